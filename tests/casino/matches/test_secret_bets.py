"""A match under slips of the thumb, late presses and early ends."""

import pytest

from bot.chat.transport.messages import Buttons
from bot.render.page import Button
from tests.support.matches import begin, deal, play, podium
from tests.support.simcord_driver import cut_off, private


async def decide(club):
    """Alice wins in the first round, whose result is up."""
    await begin(club, club.alice, club.bob)
    await play(club, {club.alice: (100, "win"), club.bob: ("all", "lose")})


async def test_a_bet_typed_as_the_match_ends_stakes_nobodys_own_chips(club):
    await decide(club)
    await podium(club)
    assert "The match has just ended" in await club.alice.hears("blackjack", bet="all")
    assert club.alice.chips == 1000
    await club.wait(15)
    assert "**Alice** bet 70" in await club.alice.reads("blackjack", bet="70")


async def test_a_bet_button_of_an_earlier_match_bets_nothing_in_the_next(club):
    await begin(club, club.alice, club.bob)
    await play(club, {club.alice: (100, "win"), club.bob: (100, "win")})
    old = club.board()
    await play(club, {club.alice: (100, "win"), club.bob: ("all", "lose")})
    await podium(club)
    await club.alice.click("Rematch")
    await club.bob.click("Join")
    await club.bob.click("Start")
    assert "That match is over" in private(await club.alice.click("All in", old))
    assert "has bet" not in club.text()


async def test_a_bet_typed_at_sign_up_is_not_shown_to_the_others(club):
    await club.alice.slash("match")
    typed = await club.bob.slash("blackjack", bet="737")
    assert typed.response.ephemeral
    assert club.text().count("is in") == 2


async def test_closing_a_match_that_is_decided_still_gives_its_podium(club):
    await decide(club)
    await club.manager.slash("casino close")
    assert "🏆 **Alice** wins" in club.text()


async def test_a_forfeit_before_any_cards_gives_nobody_a_win(club):
    await begin(club, club.alice, club.bob)
    await club.bob.slash("leave")
    assert "A match takes two" in club.text()
    assert club.sql("SELECT count(*) FROM totals") == [(0,)]


async def test_a_match_that_cant_be_shown_for_15_minutes_is_called_off(club):
    await begin(club, club.alice, club.bob)
    await deal(club, {club.alice: (100, "win"), club.bob: (100, "lose")})
    cut_off(club, status=503)
    for _ in range(17):
        await club.wait(60)
    assert not (await club.table()).active
    assert club.sql("SELECT count(*) FROM totals") == [(0,)]
    assert (club.alice.chips, club.bob.chips) == (1000, 1000)


async def test_help_wakes_a_player_where_it_stands_in_for_hint(club):
    await club.manager.slash("casino settings", hints=False)
    await begin(club, club.alice, club.bob)
    await deal(club, {club.alice: (100, "push"), club.bob: (100, "push")})
    await club.wait(30.1)
    await club.alice.click("Help")
    await club.bob.click("Stand")
    assert "away" not in club.text()


async def test_one_who_is_out_is_not_told_to_join(club):
    alice, bob, carol = club.alice, club.bob, club.carol
    await begin(club, alice, bob, carol)
    await play(club, {alice: (50, "win"), bob: (50, "win"), carol: ("all", "lose")})
    assert "**Alice** and **Bob** are level" in club.text()
    assert "Your part in this match is over" in await carol.hears("hit")
    await deal(club, {alice: (50, "win"), bob: (50, "win")})
    for command in ("hit", "hint", "leave"):
        assert "Your part in this match is over" in await carol.hears(command)


async def test_the_rival_after_the_deal_is_whoever_can_finish_highest(club):
    alice, bob, carol = club.alice, club.bob, club.carol
    await begin(club, alice, bob, carol)
    for _ in range(2):
        await play(club, {alice: (100, "win"), bob: (50, "win"), carol: (50, "push")})
    await deal(club, {alice: (50, "win"), bob: (50, "win"), carol: (900, "win")})
    told = private(await alice.click("What I need"))
    assert "ahead of **Carol**:\nIf they win: win **701** or more." in told
    assert "Someone else may still pass you both." in told


async def test_what_i_need_counts_the_insurance_that_the_rival_has_lost(club):
    alice, bob = club.alice, club.bob
    await begin(club, alice, bob)
    for _ in range(2):
        await play(club, {alice: (50, "push"), bob: (50, "push")})
    await deal(club, {alice: (300, "win"), bob: (200, "win")}, dealer="A 7")
    await alice.click("No insurance")
    await bob.click("Insure")
    assert (
        "If they win: win **101** or more.\n"
        "If they push: lose no more than **99**.\n"
        "If they lose: lose no more than **299**."
    ) in private(await alice.click("What I need"))


async def test_a_bet_typed_for_a_match_is_refused_after_the_rival_has_opened_a_lobby(club):
    await begin(club, club.alice, club.bob)
    await club.bob.slash("leave")
    await club.bob.slash("blackjack", bet="20")
    assert "match has just ended" in await club.alice.hears("blackjack", bet="all")
    assert (club.alice.chips, club.bob.chips) == (1000, 980)
    await club.wait(15)
    assert "**Alice** bet 1,000" in await club.alice.reads("blackjack", bet="all")


async def test_a_bet_typed_for_one_match_does_not_enter_the_next(club):
    await begin(club, club.alice, club.bob)
    await club.bob.slash("leave")
    await club.bob.slash("match")
    assert "match has just ended" in await club.alice.hears("blackjack", bet="all")
    assert "Alice" not in club.text()


async def test_a_bets_button_or_form_counts_only_for_its_own_round(club):
    pushes = {club.alice: (100, "push"), club.bob: (100, "push")}
    await begin(club, club.alice, club.bob, rounds=5)
    await play(club, pushes)
    first_result, form = club.board(), await club.alice.click("Other bet")
    await club.wait(4)
    await play(club, pushes)
    for _ in ("on the second result", "in the third lobby"):
        assert "earlier round" in private(await club.alice.click("All in", first_result))
        await club.wait(6)
    assert "earlier round" in private(await club.alice.submit(form, "all"))
    assert (await club.table()).undealt == ()


async def test_join_on_an_old_sign_up_enters_no_later_match(club):
    await club.alice.slash("match")
    await club.manager.slash("casino close")
    view = Buttons([Button("enter", "Join")], 1)  # as on a phone that has missed an edit
    stale = await club.bot.get_partial_messageable(club.channel.id).send(view=view)
    await club.alice.slash("match")
    assert "That match is over" in private(await club.bob.click("Join", stale))


@pytest.mark.parametrize("rounds", [1, 2, 3])
async def test_a_match_is_ranked_only_if_two_players_played_three_rounds(club, rounds):
    await begin(club, club.alice, club.bob, rounds=30)
    for _ in range(rounds):
        await play(club, {club.alice: (100, "push"), club.bob: (100, "push")})
    await club.bob.slash("leave")
    assert ("Not ranked" in await podium(club)) == (rounds < 3)
    assert ("1 match won" in await club.alice.reads("leaderboard", by="matches")) == (rounds == 3)


@pytest.mark.parametrize("end", ["unshown", "closed"])
async def test_a_win_by_forfeit_counts_although_its_last_hand_is_never_played(club, end):
    await begin(club, club.alice, club.bob, rounds=30)
    for _ in range(3):
        await play(club, {club.alice: (100, "push"), club.bob: (100, "push")})
    await deal(club, {club.alice: (100, "lose"), club.bob: (100, "win")})
    await club.bob.slash("leave")
    assert "**Alice** has won" in club.text()
    if end == "closed":
        await club.manager.slash("casino close")
    else:
        cut_off(club, status=403, code=50001)
        await club.wait(20 * 60)
        club.env.backend.faults.clear()
    assert "**Alice** · 1 match won" in await club.carol.reads("leaderboard", by="matches")
