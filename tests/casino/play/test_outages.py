"""Clocks and stakes through outages, restarts, and deleted boards and channels."""

import pytest

from tests.support import matches
from tests.support.scenarios import PAUSE, keep_seats, stand
from tests.support.simcord_driver import cut_off, hands_on, pings, private, text_of

HOUR = 3600
LONG = 30 + 15 * 60
"""With the usual turn, an outage is long from here on."""


def staked(club):
    return club.sql("SELECT sum(staked) FROM accounts")[0][0]


@pytest.mark.parametrize(("down", "rounds"), [(LONG - 5, 2), (LONG + 5, 1), (10 * HOUR, 1)])
async def test_kept_seats_are_not_dealt_after_a_long_outage(club, down, rounds):
    await keep_seats(club, club.alice, club.bob)
    await stand(club, club.alice, club.bob)
    await club.restart(after=down)
    assert ("no seat is kept" in club.text()) == (rounds == 1)
    await club.wait(HOUR)
    assert club.sql("SELECT count(*) FROM rounds") == [(rounds,)]
    assert staked(club) == 0


async def test_a_lobby_returns_every_bet(club):
    await keep_seats(club, club.alice, club.bob)
    await stand(club, club.alice, club.bob)
    await club.manager.slash("casino settings", decks=2)  # so that the lobby stays open
    await club.wait(PAUSE)
    await club.carol.click("Join")
    await club.restart(after=HOUR)
    assert (club.alice.chips, club.bob.chips, club.carol.chips) == (1100, 1100, 1000)
    assert "every bet is returned" in club.text()


async def test_a_bet_in_line_is_returned_and_not_dealt_when_others_come_back(club):
    await club.deal({club.alice: "K 9"}, dealer="10 8")
    await club.carol.slash("blackjack", bet="500")
    await club.restart(after=HOUR)
    assert "bets on the next round are returned" in club.text()
    await club.alice.click("Stand")
    await club.wait(HOUR)
    assert club.carol.chips == 1000


async def test_whoever_has_forgotten_a_suspended_hand_is_told_where_it_is(club):
    await club.deal({club.alice: "K 9"}, dealer="10 8", bet="all")
    await club.restart(after=40 * 24 * HOUR)
    elsewhere = club.alice.at(club.guild.create_text_channel("other"))
    for command in ("blackjack", "forget"):
        assert f"in <#{club.channel.id}>" in await elsewhere.hears(command)
    assert "19 against a 10" in await club.alice.reads("blackjack")


@pytest.mark.parametrize(("who", "command"), [(2, "match"), (2, "blackjack"), (0, "leave")])
async def test_a_suspended_match_does_not_hold_the_channel_for_ever(club, who, command):
    await matches.begin(club, club.alice, club.bob, club.manager, rounds=30)
    await club.restart(after=HOUR)
    await [club.alice, club.bob, club.carol][who].slash(command)
    await club.wait(HOUR)
    assert "**Carol** bet 10" in await club.carol.reads("blackjack")


@pytest.mark.parametrize("act", ["Hint", "Stand", "Split", "Join", "/blackjack"])
async def test_a_round_in_play_waits_with_no_clock_until_someone_acts(club, act):
    await keep_seats(club, club.alice, club.bob, hands=["8 8", "K 9"])
    await club.restart(after=HOUR)
    await club.wait(24 * HOUR)
    assert "**Alice**: 16 against a 10. The clock stopped" in club.text()
    assert "<t:" not in club.text() and len(club.messages()) == 1
    await (club.bob.slash("blackjack") if act == "/blackjack" else club.bob.click(act))
    await club.wait(29)
    assert "**Alice**: 16 against a 10. Stands <t:" in club.text()
    await club.wait(HOUR)
    assert club.sql("SELECT count(*) FROM rounds") == [(1,)]
    assert staked(club) == 0


async def test_play_at_a_solo_table_does_not_start_the_shared_tables_clock(club):
    await club.deal({club.alice: "5 6", club.bob: "5 6"}, dealer="10 8")
    await club.restart(after=HOUR)
    await club.carol.slash("blackjack", solo=True)
    await club.wait(HOUR)
    assert (await club.table()).to_act[0].name == "Alice"


async def test_a_match_waits_between_its_rounds(club):
    await matches.begin(club, club.alice, club.bob)
    await matches.play(club, {club.alice: (100, "win"), club.bob: (100, "lose")})
    await club.restart(after=HOUR)
    await club.wait(HOUR)
    assert "The clock stopped" in club.text()
    await club.bob.click("100")
    await club.wait(PAUSE + 0.1)
    assert "round 2 of 3" in club.text()


async def test_a_suspended_round_that_cant_be_shown_is_still_paid(club):
    await club.deal({club.alice: "K K"}, dealer="10 8")
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await club.restart(after=HOUR)
    await club.wait(16 * 60)
    assert club.alice.chips == 1100


@pytest.mark.parametrize("deleted", [False, True])
async def test_a_lone_hand_stands_only_on_a_board_that_still_exists(club, deleted):
    await club.deal({club.alice: "5 6"}, dealer="10 8")
    if deleted:
        await club.bot.get_channel(club.channel.id).get_partial_message(club.board().id).delete()
    await club.wait(601)
    assert ("ran out of time" not in club.text()) == deleted
    await club.wait(598)
    assert ("ran out of time" not in club.text()) == deleted
    await club.wait(2)
    assert "Alice ran out of time" in club.text() and len(club.messages()) == 1


async def test_a_board_that_is_deleted_after_the_ping_and_a_move_is_replaced_too(club):
    await club.deal({club.alice: "2 3", club.bob: "K 9"}, dealer="10 8", draws="4")
    await club.wait(16)
    await club.alice.click("Hit")
    await club.bot.get_channel(club.channel.id).get_partial_message(club.board().id).delete()
    await club.wait(59)
    assert "**Alice**: 9 against a 10" in club.text()


async def test_a_shown_hand_is_paid_if_its_channel_is_deleted_while_the_bot_is_down(club):
    await club.deal({club.alice: "K K", club.bob: "K 6"}, dealer="10 8")
    club.env.inject_error("*", "/channels/*", status=404, code=10003, times=None)
    await club.restart(after=60)
    await club.wait(1)
    assert (club.alice.chips, club.bob.chips, staked(club)) == (1100, 900, 0)


async def test_a_refused_press_starts_the_clock_too(club):
    await club.deal({club.alice: "5 6", club.bob: "5 6"}, dealer="10 8")
    await club.restart(after=HOUR)
    assert "not in this round" in private(await club.carol.click("Hit"))
    assert "Stands <t:" in club.text()


async def test_a_deleted_channel_settles_hands_and_returns_undealt_stakes(club, mid_round):
    await club.carol.click("Join")
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert (club.alice.chips, club.bob.chips, club.carol.chips) == (900, 1100, 1000)
    assert club.sql("SELECT * FROM tables") == []


async def test_a_table_waits_while_discord_is_down_and_then_gives_a_full_turn(club, mid_round):
    cut_off(club, status=503)
    await club.wait(15 + 1 + 2 + 5 + 15 + 30 + 59)
    club.env.backend.faults.clear()
    await club.wait(1 + 29)
    assert "▶ **Alice**" in club.text()
    await club.wait(2)
    assert "▶ **Bob**" in club.text()


async def test_a_restart_keeps_cards_turn_and_buttons_and_gives_a_full_turn(club, mid_round):
    await club.alice.click("Hit")
    await club.wait(29)
    before = club.board()
    was = hands_on(before)
    await club.restart(after=500)
    after = club.board()
    assert (after.id, hands_on(after)) == (before.id, was)
    assert "▶ **Alice** `2♠` `3♠` `2♠` · 7" in was
    assert f"<t:{int(club.env.now().timestamp()) + 30}:R>" in text_of(after)
    await club.wait(29)
    await club.alice.click("Hit", before)
    assert " · 9 · " in club.text()
    await club.wait(61)
    assert (club.bob.chips, pings(club)) == (1100, [])


async def test_a_restart_draws_a_result_that_never_got_through(club, mid_round):
    cut_off(club, status=403, code=50013)
    await club.wait(15 + 15 * 60 + 1)
    assert (club.bob.chips, "+100 → 1,100" in club.text()) == (1100, False)
    club.env.backend.faults.clear()
    await club.restart()
    assert "+100 → 1,100" in club.text()
    calls = len(club.env.http_requests)
    await club.restart()
    assert not [call for call in club.env.http_requests[calls:] if "channels" in call.path]


async def test_a_lobby_outlives_a_restart(club):
    await club.alice.slash("blackjack")
    await club.restart(after=500)
    assert "Deal" in club.buttons()
    await club.wait(21)
    assert "Deal" not in club.buttons()
