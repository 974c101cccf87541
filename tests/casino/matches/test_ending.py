"""How a match ends: the podium, ties, forfeits, and being called off."""

import pytest

from bot.chat.transport.messages import Buttons
from bot.game import Move
from bot.render import presses
from bot.render.page import Button
from tests.support.matches import begin, deal, decide, play, podium, seating
from tests.support.scenarios import start_break, stop_tidying
from tests.support.simcord_driver import cut_off, private, text_of


async def test_nobody_acting_for_two_rounds_calls_it_off(sim):
    await begin(sim, sim.alice, sim.bob, rounds=9)
    await play(sim, {sim.alice: (100, "win"), sim.bob: (100, "push")})
    for _ in range(30):
        await sim.wait(10)
    assert "round 3 of 9" in sim.text() and "the match is called off" in sim.text()
    assert list(sim.buttons()) == ["New match", "Review"]
    assert sim.sql("SELECT count(*) FROM totals") == [(0,)]


async def test_leaving_forfeits_and_an_old_leave_button_does_not(sim, trio):
    alice, bob, carol = trio
    await sim.deal({alice: "A K"}, dealer="10 9")
    old = sim.board()
    await begin(sim, *trio)
    for label in ("Leave", "Play again", "Keep my seat", "Change bet"):
        assert "You're in a match" in private(await alice.click(label, old))
    await deal(sim, {alice: (900, "win"), bob: (50, "push"), carol: (50, "lose")})
    assert "forfeited" in await alice.hears("leave")
    await bob.click("Stand")
    await carol.click("Stand")
    await sim.wait(6.1)
    assert await seating(sim) == [bob.id, carol.id]
    await carol.slash("leave")
    assert "🥇 **Bob** 1,000\n🥈 **Alice** 1,900 · left\n🥉 **Carol** 950 · left" in sim.text()


async def test_the_podium_is_a_new_message_with_a_chart_its_figures_and_a_rematch(sim, trio):
    alice, bob, carol = trio
    await begin(sim, *trio)
    await play(sim, {alice: (800, "lose"), bob: (100, "win"), carol: (500, "win")})
    await play(sim, {alice: ("all", "win"), bob: (100, "win"), carol: ("all", "lose")})
    await play(sim, {alice: ("all", "win"), bob: (100, "lose")})
    result = sim.board()
    assert (await podium(sim)).splitlines()[:9] == [
        "🏆 **Bob** wins the match!",
        "",
        "🥇 **Bob** 1,100",
        "🥈 **Alice** 800",
        "🥉 **Carol** 0 · out in round 2, from 1,500",
        "",
        "Biggest win: **Carol**, +500 in round 1",
        "Best comeback: **Alice**, from 200 to 800",
        "/leaderboard by:matches counts the wins.",
    ]
    assert sim.board().id > result.id and sim.picture().startswith(b"\x89PNG")
    shown = sim.board()
    await sim.restart()
    assert [m.id for m in sim.boards() if "🏆" in text_of(m)] == [shown.id]
    await carol.click("Rematch")
    await bob.click("Rematch", shown)
    assert "Match · 3 rounds" in sim.text() and sim.text().count("is in") == 2
    figures = private(await alice.click("Round by round", shown))
    assert "**Alice** 1,000 → 200 → 400 → 800\n\n**Carol** 1,000 → 1,500 → 0" in figures


async def test_tied_leaders_play_on_alone_for_three_rounds_and_then_share(sim, trio):
    alice, bob, carol = trio
    await begin(sim, *trio)
    for _ in range(3):
        await play(sim, {alice: (50, "win"), bob: (50, "win"), carol: (50, "push")})
    assert "**Alice** and **Bob** are level on 1,150." in sim.text()
    assert "→ 1,000 · watching" in sim.text()
    for n in (1, 2, 3):
        await play(sim, {alice: (100, "lose"), bob: (100, "lose")})
        assert sim.text().startswith(f"Match · play-off {n} of 3")
    assert "🏆 **Alice** and **Bob** share the win!" in await podium(sim)
    assert "🥉 **Carol** 1,000" in sim.text()
    assert (await alice.reads("leaderboard", by="matches")).count("🥇") == 2


async def test_when_everyone_goes_out_at_once_the_stacks_before_decide(sim):
    await begin(sim, sim.alice, sim.bob, rounds=9)
    await play(sim, {sim.alice: (50, "lose"), sim.bob: (50, "push")})
    await play(sim, {sim.alice: ("all", "lose"), sim.bob: ("all", "lose")})
    assert "**Alice** and **Bob** are out." in sim.text()
    assert "🏆 **Bob** wins" in await podium(sim)


@pytest.mark.parametrize("rounds_played", [0, 1])
async def test_a_manager_calls_it_off_and_its_buttons_then_stake_nothing(sim, rounds_played):
    stop_tidying(sim)
    await begin(sim, sim.alice, sim.bob)
    for _ in range(rounds_played):
        await play(sim, {sim.alice: (100, "win"), sim.bob: (100, "push")})
    first = sim.board()
    await sim.wait(6.1 * rounds_played)
    await sim.manager.slash("casino close")
    assert "Nobody's own chips were touched" in sim.text()
    if rounds_played:
        assert "That match is over" in private(await sim.bob.click("All in", first))
    await sim.alice.slash("blackjack")
    assert "**Alice** bet 10" in sim.text() and "Last round" not in sim.text()


async def test_closing_a_match_that_is_decided_still_gives_its_podium(sim):
    await decide(sim)
    await sim.manager.slash("casino close")
    assert "🏆 **Alice** wins" in sim.text()


async def test_a_forfeit_before_any_cards_gives_nobody_a_win(sim):
    await begin(sim, sim.alice, sim.bob)
    await sim.bob.slash("leave")
    assert "A match takes two" in sim.text()
    assert sim.sql("SELECT count(*) FROM totals") == [(0,)]


async def test_a_match_that_cant_be_shown_for_15_minutes_is_called_off(sim):
    await begin(sim, sim.alice, sim.bob)
    await deal(sim, {sim.alice: (100, "win"), sim.bob: (100, "lose")})
    cut_off(sim, status=503)
    for _ in range(17):
        await sim.wait(60)
    assert not (await sim.table()).active
    assert sim.sql("SELECT count(*) FROM totals") == [(0,)]
    assert (sim.alice.chips, sim.bob.chips) == (1000, 1000)


@pytest.mark.parametrize("rounds", [1, 2, 3])
async def test_a_match_is_ranked_only_if_two_players_played_three_rounds(sim, rounds):
    await begin(sim, sim.alice, sim.bob, rounds=30)
    for _ in range(rounds):
        await play(sim, {sim.alice: (100, "push"), sim.bob: (100, "push")})
    await sim.bob.slash("leave")
    assert ("Not ranked" in await podium(sim)) == (rounds < 3)
    assert ("1 match won" in await sim.alice.reads("leaderboard", by="matches")) == (rounds == 3)


@pytest.mark.parametrize("end", ["unshown", "closed"])
async def test_a_win_by_forfeit_counts_although_its_last_hand_is_never_played(sim, end):
    await begin(sim, sim.alice, sim.bob, rounds=30)
    for _ in range(3):
        await play(sim, {sim.alice: (100, "push"), sim.bob: (100, "push")})
    await deal(sim, {sim.alice: (100, "lose"), sim.bob: (100, "win")})
    await sim.bob.slash("leave")
    assert "**Alice** has won" in sim.text()
    if end == "closed":
        await sim.manager.slash("casino close")
    else:
        cut_off(sim, status=403, code=50001)
        await sim.wait(20 * 60)
        sim.env.backend.faults.clear()
    assert "**Alice** · 1 match won" in await sim.carol.reads("leaderboard", by="matches")


async def test_the_podium_uses_up_no_round_number_and_leaves_the_last_result_alone(sim):
    await begin(sim, sim.alice, sim.bob)
    await deal(sim, {sim.alice: (100, "win"), sim.bob: ("all", "lose")})
    await sim.alice.click("Stand")
    last_round = sim.board()
    await sim.bob.click("Stand")
    await podium(sim)
    stale = Buttons([Button(presses.Play(1, 1, Move.STAND), "Stand")])
    await (
        sim.bot.get_partial_messageable(sim.channel.id)
        .get_partial_message(last_round.id)
        .edit(view=stale)
    )
    assert "moved on" in private(await sim.bob.click("Stand", sim.boards()[0]))
    assert [text_of(board).startswith("🏆") for board in sim.boards()] == [False, True]
    assert "round 2" in await sim.carol.reads("blackjack")


async def test_a_player_who_ran_out_of_time_and_then_leaves_is_shown_as_left(sim):
    await begin(sim, sim.alice, sim.bob, sim.carol)
    await deal(sim, dict.fromkeys([sim.alice, sim.bob, sim.carol], (100, "win")))
    await sim.wait(31)
    await sim.alice.slash("leave")
    assert "bet 100 of 1,000 · left\n▶ **Bob**" in sim.text()


async def test_forgetting_a_player_on_the_podium_posts_no_second_podium(sim):
    await decide(sim)
    await podium(sim)
    await sim.bob.confirm("forget", "Delete my data")
    assert sum(text_of(board).startswith("🏆") for board in sim.boards()) == 1


@pytest.mark.parametrize("is_paid", [False, True])
async def test_a_reset_in_mid_match_does_not_say_that_nobodys_chips_were_touched(sim, is_paid):
    await begin(sim, sim.alice, sim.bob)
    await (play if is_paid else deal)(sim, {sim.alice: (100, "win"), sim.bob: (100, "lose")})
    await sim.manager.confirm("casino reset", "Start a new season")
    assert "A new season has begun, so the match is called off." in sim.text()
    assert "touched" not in sim.text()


async def test_a_break_in_mid_hand_leaves_the_hand_to_play_and_offers_no_solo_table(sim):
    await begin(sim, sim.alice, sim.bob, sim.carol)
    await deal(sim, dict.fromkeys([sim.alice, sim.bob, sim.carol], (100, "5 6")))
    await start_break(sim.alice, 1)
    assert "on a break" in await sim.alice.hears("blackjack", bet="100")
    assert "Your hand stands" in await sim.alice.hears("leave")
    assert "**Bob**, your turn" in sim.text()
    refused = await sim.alice.slash("leave")
    assert "on a break" in private(refused)
    assert not refused.response.message.components
