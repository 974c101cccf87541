"""A match's bets stay secret until the deal, and count only for their own round."""

from tests.support.matches import begin, deal, decide, play, podium
from tests.support.simcord_driver import private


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


async def test_bets_are_secret_until_the_deal(club, trio):
    alice, bob, carol = trio
    await begin(club, *trio)
    await club.stack("10 10", "10 10", "10 10", dealer="10 9")
    typed = await alice.slash("blackjack", bet="737")
    assert typed.response.ephemeral and "You bet 737" in private(typed)
    assert "You bet 613" in private(await bob.change_bet("613", label="Other bet"))
    assert club.text().count("has bet") == 2
    assert not club.board().attachments
    assert not [m for m in club.messages() if "737" in m.embeds[0].description]
    assert "613" not in club.board().embeds[0].description
    pressed = await carol.click("All in")
    assert not pressed.followups
    for bet in ("737", "613", "1,000"):
        assert f"bet {bet} of 1,000" in club.text()


async def test_a_bet_goes_from_50_up_to_the_stack_whatever_the_servers_limits(club):
    await club.manager.slash("casino settings", min_bet=200, max_bet=300)
    await begin(club, club.alice, club.bob)
    assert "too small. Bets here go from 50 to 1,000" in await club.alice.hears(
        "blackjack", bet="49"
    )
    await play(club, {club.alice: (600, "lose"), club.bob: (50, "push")})
    assert "too big. Bets here go from 50 to 400" in private(await club.alice.click("500"))
    await club.alice.click("250")
    assert "You bet 400" in private(await club.alice.click("All in"))


async def test_after_15_seconds_silence_is_the_last_bet_or_what_is_left(club, trio):
    alice, bob, carol = trio
    await begin(club, *trio)
    await play(club, {alice: (250, "win"), bob: (700, "lose"), carol: (50, "push")})
    await deal(club, {alice: (None, "win"), bob: (None, "win"), carol: (100, "win")})
    await club.wait(14.5)
    assert "Other bet" in club.buttons()
    await club.wait(0.6)
    assert "bet 250 of 1,250" in club.text() and "bet 300 of 300" in club.text()
    assert "that bet wasn't taken" in await alice.hears("blackjack", bet="60")


async def test_bets_on_a_result_deal_the_next_round_after_its_six_seconds(club, trio):
    alice, bob, carol = trio
    await begin(club, *trio)
    await play(club, {alice: (250, "win"), bob: (100, "win"), carol: (50, "push")})
    assert "👑 **Alice** leads by 150." in club.text()
    await club.stack("10 10", "10 10", "10 10", dealer="10 9")
    for friend in trio:
        await friend.click("100")
    assert club.text().count("✓") == 3
    await club.wait(6.1)
    assert club.text().startswith("Match · round 2 of 3 · round 2\n")
    assert [seat.player.name for seat in (await club.table()).seats] == ["Bob", "Carol", "Alice"]


async def test_a_match_outlives_a_restart_with_its_secret_bets(club):
    await begin(club, club.alice, club.bob)
    await deal(club, {club.alice: (737, "win"), club.bob: (None, "lose")})
    await club.restart(after=3600)
    await club.bob.click("100")
    assert "bet 737 of 1,000" in club.text()
