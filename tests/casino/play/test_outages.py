"""Clocks and stakes through outages, restarts, and deleted boards and channels."""

import pytest

from tests.support import matches
from tests.support.scenarios import PAUSE, keep_seats, stand
from tests.support.simcord_driver import cut_off, hands_on, pings, private, text_of

HOUR = 3600
LONG = 30 + 15 * 60
"""With the usual turn, an outage is long from here on."""


def staked(sim):
    return sim.sql("SELECT sum(staked) FROM accounts")[0][0]


@pytest.mark.parametrize(("down", "rounds"), [(LONG - 5, 2), (LONG + 5, 1), (10 * HOUR, 1)])
async def test_kept_seats_are_not_dealt_after_a_long_outage(sim, down, rounds):
    await keep_seats(sim, sim.alice, sim.bob)
    await stand(sim, sim.alice, sim.bob)
    await sim.restart(after=down)
    assert ("no seat is kept" in sim.text()) == (rounds == 1)
    await sim.wait(HOUR)
    assert sim.sql("SELECT count(*) FROM rounds") == [(rounds,)]
    assert staked(sim) == 0


async def test_a_lobby_returns_every_bet(sim):
    await keep_seats(sim, sim.alice, sim.bob)
    await stand(sim, sim.alice, sim.bob)
    await sim.manager.slash("casino settings", decks=2)  # so that the lobby stays open
    await sim.wait(PAUSE)
    await sim.carol.click("Join")
    await sim.restart(after=HOUR)
    assert (sim.alice.chips, sim.bob.chips, sim.carol.chips) == (1100, 1100, 1000)
    assert "every bet is returned" in sim.text()


async def test_a_queued_bet_is_returned_and_not_dealt_when_others_come_back(sim):
    await sim.deal({sim.alice: "K 9"}, dealer="10 8")
    await sim.carol.slash("blackjack", bet="500")
    await sim.restart(after=HOUR)
    assert "bets on the next round are returned" in sim.text()
    await sim.alice.click("Stand")
    await sim.wait(HOUR)
    assert sim.carol.chips == 1000


async def test_whoever_has_forgotten_a_suspended_hand_is_told_where_it_is(sim):
    await sim.deal({sim.alice: "K 9"}, dealer="10 8", bet="all")
    await sim.restart(after=40 * 24 * HOUR)
    elsewhere = sim.alice.at(sim.guild.create_text_channel("other"))
    for command in ("blackjack", "forget"):
        assert f"in <#{sim.channel.id}>" in await elsewhere.hears(command)
    assert "19 against a 10" in await sim.alice.reads("blackjack")


@pytest.mark.parametrize(("who", "command"), [(2, "match"), (2, "blackjack"), (0, "leave")])
async def test_a_suspended_match_does_not_hold_the_channel_for_ever(sim, who, command):
    await matches.begin(sim, sim.alice, sim.bob, sim.manager, rounds=30)
    await sim.restart(after=HOUR)
    await [sim.alice, sim.bob, sim.carol][who].slash(command)
    await sim.wait(HOUR)
    assert "**Carol** bet 10" in await sim.carol.reads("blackjack")


@pytest.mark.parametrize("act", ["Hint", "Stand", "Split", "Join", "/blackjack"])
async def test_a_round_in_play_waits_with_no_clock_until_someone_acts(sim, act):
    await keep_seats(sim, sim.alice, sim.bob, hands=["8 8", "K 9"])
    await sim.restart(after=HOUR)
    await sim.wait(24 * HOUR)
    assert "**Alice**, your turn: 16 against a 10. The clock stopped" in sim.text()
    assert "<t:" not in sim.text() and len(sim.messages()) == 1
    await (sim.bob.slash("blackjack") if act == "/blackjack" else sim.bob.click(act))
    await sim.wait(29)
    assert "**Alice**, your turn: 16 against a 10.\nYou stand automatically <t:" in sim.text()
    await sim.wait(HOUR)
    assert sim.sql("SELECT count(*) FROM rounds") == [(1,)]
    assert staked(sim) == 0


async def test_play_at_a_solo_table_does_not_start_the_shared_tables_clock(sim):
    await sim.deal({sim.alice: "5 6", sim.bob: "5 6"}, dealer="10 8")
    await sim.restart(after=HOUR)
    await sim.carol.slash("blackjack", solo=True)
    await sim.wait(HOUR)
    assert (await sim.table()).in_play.to_act[0].name == "Alice"


async def test_a_match_waits_between_its_rounds(sim):
    await matches.begin(sim, sim.alice, sim.bob)
    await matches.play(sim, {sim.alice: (100, "win"), sim.bob: (100, "lose")})
    await sim.restart(after=HOUR)
    await sim.wait(HOUR)
    assert "The clock stopped" in sim.text()
    await sim.bob.click("100")
    await sim.wait(PAUSE + 0.1)
    assert "round 2 of 3" in sim.text()


async def test_a_suspended_round_that_cant_be_shown_is_still_paid(sim):
    await sim.deal({sim.alice: "K K"}, dealer="10 8")
    sim.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await sim.restart(after=HOUR)
    await sim.wait(16 * 60)
    assert sim.alice.chips == 1100


@pytest.mark.parametrize("deleted", [False, True])
async def test_a_lone_hand_stands_only_on_a_board_that_still_exists(sim, deleted):
    await sim.deal({sim.alice: "5 6"}, dealer="10 8")
    if deleted:
        await sim.bot.get_channel(sim.channel.id).get_partial_message(sim.board().id).delete()
    await sim.wait(601)
    assert ("ran out of time" not in sim.text()) == deleted
    await sim.wait(597)
    assert ("ran out of time" not in sim.text()) == deleted
    await sim.wait(2)
    assert "Alice ran out of time" in sim.text() and len(sim.messages()) == 1


async def test_a_board_that_is_deleted_after_the_ping_and_a_move_is_replaced_too(sim):
    await sim.deal({sim.alice: "2 3", sim.bob: "K 9"}, dealer="10 8", draws="4")
    await sim.wait(16)
    await sim.alice.click("Hit")
    await sim.bot.get_channel(sim.channel.id).get_partial_message(sim.board().id).delete()
    await sim.wait(58)
    assert "**Alice**, your turn: 9 against a 10" in sim.text()


async def test_a_shown_hand_is_paid_if_its_channel_is_deleted_while_the_bot_is_down(sim):
    await sim.deal({sim.alice: "K K", sim.bob: "K 6"}, dealer="10 8")
    sim.env.inject_error("*", "/channels/*", status=404, code=10003, times=None)
    await sim.restart(after=60)
    await sim.wait(1)
    assert (sim.alice.chips, sim.bob.chips, staked(sim)) == (1100, 900, 0)


async def test_a_refused_press_starts_the_clock_too(sim):
    await sim.deal({sim.alice: "5 6", sim.bob: "5 6"}, dealer="10 8")
    await sim.restart(after=HOUR)
    assert "not in this round" in private(await sim.carol.click("Hit"))
    assert "You stand automatically <t:" in sim.text()


async def test_a_deleted_channel_settles_hands_and_returns_undealt_stakes(sim, mid_round):
    await sim.carol.click("Join")
    sim.env.backend.delete_channel(sim.channel.id)
    await sim.env.settle()
    assert (sim.alice.chips, sim.bob.chips, sim.carol.chips) == (900, 1100, 1000)
    assert sim.sql("SELECT * FROM tables") == []


async def test_a_table_waits_while_discord_is_down_and_then_gives_a_full_turn(sim, mid_round):
    cut_off(sim, status=503)
    await sim.wait(15 + 1 + 2 + 5 + 15 + 30 + 59)
    sim.env.backend.faults.clear()
    await sim.wait(1 + 29)
    assert "▶ **Alice**" in sim.text()
    await sim.wait(2)
    assert "▶ **Bob**" in sim.text()


async def test_a_restart_keeps_cards_turn_and_buttons_and_gives_a_full_turn(sim, mid_round):
    await sim.alice.click("Hit")
    await sim.wait(29)
    before = sim.board()
    was = hands_on(before)
    await sim.restart(after=500)
    after = sim.board()
    assert (after.id, hands_on(after)) == (before.id, was)
    assert "▶ **Alice** `2♠` `3♠` `2♠` · 7" in was
    assert f"<t:{int(sim.env.now().timestamp()) + 30}:R>" in text_of(after)
    await sim.wait(29)
    await sim.alice.click("Hit", before)
    assert " · 9 · " in sim.text()
    await sim.wait(61)
    assert (sim.bob.chips, pings(sim)) == (1100, [])


async def test_a_restart_draws_a_result_that_never_got_through(sim, mid_round):
    cut_off(sim, status=403, code=50013)
    await sim.wait(15 + 15 * 60 + 1)
    assert (sim.bob.chips, "+100 → 1,100" in sim.text()) == (1100, False)
    sim.env.backend.faults.clear()
    await sim.restart()
    assert "+100 → 1,100" in sim.text()
    calls = len(sim.env.http_requests)
    await sim.restart()
    assert not [call for call in sim.env.http_requests[calls:] if "channels" in call.path]


async def test_a_lobby_outlives_a_restart(sim):
    await sim.alice.slash("blackjack")
    await sim.restart(after=500)
    assert "Deal" in sim.buttons()
    await sim.wait(21)
    assert "Deal" not in sim.buttons()


@pytest.mark.parametrize("command", ["hit", "hint", "leave"])
async def test_a_command_of_someone_who_is_not_playing_starts_no_clock(sim, command):
    await sim.deal({sim.alice: "5 6", sim.bob: "5 6"}, dealer="10 8")
    await sim.restart(after=HOUR)
    assert "not in this round" in await sim.carol.hears(command)
    await sim.wait(HOUR)
    assert "The clock stopped" in sim.text()
    await sim.bob.slash(command)
    assert "You stand automatically <t:" in sim.text()
