"""With long turns, the waits for people grow too, and a turn ends with a reminder."""

import pytest

from bot.casino.play.recaps import FEWEST_ROUNDS
from bot.casino.table.phases import Lobby, Playing, Recap, Result, SignUp
from tests.support.simcord_driver import pings

HOUR = 3600


async def set_turn(sim, seconds):
    await sim.manager.slash("casino settings", channel=sim.channel, turn_seconds=seconds)


async def assert_lasts(sim, phase, seconds):
    await sim.wait(seconds - 3)
    assert isinstance((await sim.table()).phase, phase)
    await sim.wait(4)
    assert not isinstance((await sim.table()).phase, phase)


async def play_round(sim):
    await sim.alice.slash("blackjack")
    await sim.stack("K Q", "K 9", dealer="10 8")
    await sim.bob.slash("blackjack")
    if "Deal" in sim.buttons():
        await sim.alice.click("Deal")
    await sim.alice.click("Stand")
    await sim.bob.click("Stand")


def pings_sent(sim):
    posts = [call.json for call in sim.env.http_requests if "nonce" in (call.json or {})]
    return [post["allowed_mentions"]["users"] for post in posts if post.get("content")]


@pytest.mark.parametrize(("turn", "lobby"), [(10, 20), (60, 40), (HOUR, 2400)])
async def test_a_lobby_grows_with_the_turn_and_never_shrinks(sim, turn, lobby):
    await set_turn(sim, turn)
    await sim.alice.slash("blackjack")
    await assert_lasts(sim, Lobby, lobby)


async def test_an_open_lobby_begins_again_with_its_new_length(sim):
    await set_turn(sim, HOUR)
    await sim.alice.slash("blackjack")
    await sim.wait(100)
    await set_turn(sim, 60)
    await assert_lasts(sim, Lobby, 40)


async def test_a_seat_is_held_longer_and_so_is_the_last_call(sim):
    await set_turn(sim, 300)
    await play_round(sim)
    await sim.wait(1190)
    await sim.alice.click("Play again")
    await sim.wait(20)
    await sim.alice.click("Deal")
    assert "Last call for **Bob**" in sim.text()
    await assert_lasts(sim, Lobby, 60)


async def test_a_ban_frees_a_seat_that_has_been_held_for_long(sim):
    await set_turn(sim, 300)
    await play_round(sim)
    await sim.wait(1000)
    await sim.manager.slash("casino ban", player=sim.bob.member)
    assert [player.id for player in (await sim.table()).lineup.expected] == [sim.alice.id]
    await sim.wait(205)
    assert (await sim.table()).lineup.expected == ()


async def test_the_recap_waits_longer(sim):
    await set_turn(sim, 60)
    for _ in range(FEWEST_ROUNDS):
        await play_round(sim)
    await assert_lasts(sim, Result, 360)
    assert isinstance((await sim.table()).phase, Recap)


async def test_a_match_waits_longer_for_entrants_and_bets(sim):
    await set_turn(sim, 300)
    await sim.alice.slash("match")
    await sim.bob.click("Join")
    await assert_lasts(sim, SignUp, 600)
    await assert_lasts(sim, Lobby, 149)


async def test_a_restart_late_in_a_long_sign_up_is_no_outage(sim):
    await set_turn(sim, HOUR)
    await sim.alice.slash("match")
    await sim.wait(1.5 * HOUR)
    await sim.restart()
    await sim.wait(1)
    assert not (await sim.table()).countdown.suspended


@pytest.mark.parametrize("restarts", [False, True])
async def test_an_hours_turn_has_one_reminder_near_its_end(sim, restarts):
    await set_turn(sim, HOUR)
    await sim.deal({sim.alice: "2 3", sim.bob: "K Q"}, dealer="10 9")
    await sim.wait(0.9 * HOUR - 5)
    assert pings_sent(sim) == [[sim.alice.id]]
    await sim.wait(10)
    assert pings_sent(sim) == [[sim.alice.id]] * 2
    (reminder,) = pings(sim)
    if restarts:
        await sim.restart()
    await sim.wait((HOUR if restarts else 0.1 * HOUR) - 10)
    assert [message.id for message in pings(sim)] == [reminder.id]
    await sim.wait(15)
    assert "Alice ran out of time" in sim.text()
    await sim.wait(HOUR - 30)
    assert pings_sent(sim)[-2:] == [[sim.bob.id]] * 2


@pytest.mark.parametrize(("turn", "reminders"), [(HOUR - 1, 0), (HOUR, 1)])
async def test_a_player_who_is_alone_gets_only_the_reminder(sim, turn, reminders):
    await set_turn(sim, turn)
    await sim.deal({sim.alice: "2 3"}, dealer="10 9")
    await assert_lasts(sim, Playing, turn)
    assert pings_sent(sim) == [[sim.alice.id]] * reminders
