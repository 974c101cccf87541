"""A match's bets stay secret until the deal, and count only for their own round."""

from tests.support.matches import begin, deal, decide, play, podium
from tests.support.scenarios import stop_tidying
from tests.support.simcord_driver import private


async def test_a_bet_typed_as_the_match_ends_stakes_nobodys_own_chips(sim):
    await decide(sim)
    await podium(sim)
    assert "The match has just ended" in await sim.alice.hears("blackjack", bet="all")
    assert sim.alice.chips == 1000
    await sim.wait(15)
    assert "**Alice** bet 70" in await sim.alice.reads("blackjack", bet="70")


async def test_a_bet_button_of_an_earlier_match_bets_nothing_in_the_next(sim):
    stop_tidying(sim)
    await begin(sim, sim.alice, sim.bob)
    await play(sim, {sim.alice: (100, "win"), sim.bob: (100, "win")})
    old = sim.board()
    await play(sim, {sim.alice: (100, "win"), sim.bob: ("all", "lose")})
    await podium(sim)
    await sim.alice.click("Rematch")
    await sim.bob.click("Join")
    await sim.alice.click("Start")
    assert "That match is over" in private(await sim.alice.click("All in", old))
    assert "has bet" not in sim.text()


async def test_a_bet_typed_at_sign_up_is_not_shown_to_the_others(sim):
    await sim.alice.slash("match")
    typed = await sim.bob.slash("blackjack", bet="737")
    assert typed.response.ephemeral
    assert sim.text().count("is in") == 2


async def test_a_bet_typed_for_a_match_is_refused_after_the_rival_has_opened_a_lobby(sim):
    await begin(sim, sim.alice, sim.bob)
    await sim.bob.slash("leave")
    await sim.bob.slash("blackjack", bet="20")
    assert "match has just ended" in await sim.alice.hears("blackjack", bet="all")
    assert (sim.alice.chips, sim.bob.chips) == (1000, 980)
    await sim.wait(15)
    assert "**Alice** bet 1,000" in await sim.alice.reads("blackjack", bet="all")


async def test_a_bet_typed_for_one_match_does_not_enter_the_next(sim):
    await begin(sim, sim.alice, sim.bob)
    await sim.bob.slash("leave")
    await sim.bob.slash("match")
    assert "match has just ended" in await sim.alice.hears("blackjack", bet="all")
    assert "Alice" not in sim.text()


async def test_a_bets_button_or_form_counts_only_for_its_own_round(sim):
    stop_tidying(sim)
    pushes = {sim.alice: (100, "push"), sim.bob: (100, "push")}
    await begin(sim, sim.alice, sim.bob, rounds=5)
    await play(sim, pushes)
    first_result, form = sim.board(), await sim.alice.click("Other bet")
    await sim.wait(4)
    await play(sim, pushes)
    for _ in ("on the second result", "in the third lobby"):
        assert "earlier round" in private(await sim.alice.click("All in", first_result))
        await sim.wait(6)
    assert "earlier round" in private(await sim.alice.submit(form, "all"))
    assert (await sim.table()).lineup.bets == ()


async def test_bets_are_secret_until_the_deal(sim, trio):
    alice, bob, carol = trio
    await begin(sim, *trio)
    await sim.stack("10 10", "10 10", "10 10", dealer="10 9")
    typed = await alice.slash("blackjack", bet="737")
    assert typed.response.ephemeral and "You bet 737" in private(typed)
    assert "You bet 613" in private(await bob.change_bet("613", label="Other bet"))
    assert sim.text().count("has bet") == 2
    assert not sim.board().attachments
    assert not [m for m in sim.messages() if "737" in m.embeds[0].description]
    assert "613" not in sim.board().embeds[0].description
    pressed = await carol.click("All in")
    assert not pressed.followups
    for bet in ("737", "613", "1,000"):
        assert f"bet {bet} of 1,000" in sim.text()


async def test_a_bet_goes_from_50_up_to_the_stack_whatever_the_servers_limits(sim):
    await sim.manager.slash("casino settings", min_bet=200, max_bet=300)
    await begin(sim, sim.alice, sim.bob)
    assert "too small. Bets here go from 50 to 1,000" in await sim.alice.hears(
        "blackjack", bet="49"
    )
    await play(sim, {sim.alice: (600, "lose"), sim.bob: (50, "push")})
    assert "too big. Bets here go from 50 to 400" in private(await sim.alice.click("500"))
    await sim.alice.click("250")
    assert "You bet 400" in private(await sim.alice.click("All in"))


async def test_after_15_seconds_silence_is_the_last_bet_or_what_is_left(sim, trio):
    alice, bob, carol = trio
    await begin(sim, *trio)
    await play(sim, {alice: (250, "win"), bob: (700, "lose"), carol: (50, "push")})
    await deal(sim, {alice: (None, "win"), bob: (None, "win"), carol: (100, "win")})
    await sim.wait(14.5)
    assert "Other bet" in sim.buttons()
    await sim.wait(0.6)
    assert "bet 250 of 1,250" in sim.text() and "bet 300 of 300" in sim.text()
    assert "that bet wasn't taken" in await alice.hears("blackjack", bet="60")


async def test_bets_on_a_result_deal_the_next_round_after_its_six_seconds(sim, trio):
    alice, bob, carol = trio
    await begin(sim, *trio)
    await play(sim, {alice: (250, "win"), bob: (100, "win"), carol: (50, "push")})
    assert "👑 **Alice** leads by 150." in sim.text()
    await sim.stack("10 10", "10 10", "10 10", dealer="10 9")
    for friend in trio:
        await friend.click("100")
    assert sim.text().count("✓") == 3
    await sim.wait(6.1)
    assert sim.text().startswith("Match · round 2 of 3\n")
    assert [seat.player.name for seat in (await sim.table()).dealt.seats] == [
        "Bob",
        "Carol",
        "Alice",
    ]


async def test_a_match_outlives_a_restart_with_its_secret_bets(sim):
    await begin(sim, sim.alice, sim.bob)
    await deal(sim, {sim.alice: (737, "win"), sim.bob: (None, "lose")})
    await sim.restart(after=3600)
    await sim.bob.click("100")
    assert "bet 737 of 1,000" in sim.text()


async def test_the_bet_that_brings_the_deal_is_not_said_to_be_changeable(sim):
    await begin(sim, sim.alice, sim.bob)
    assert "can be changed" in await sim.alice.hears("blackjack", bet="100")
    assert await sim.bob.hears("blackjack", bet="60") == (
        "You bet 60 match chips, and the cards are out."
    )
