"""The demo's friends, on its own simulated server with no page."""

import pytest

from bot.casino.play.recaps import FEWEST_ROUNDS
from bot.casino.table.dealt_round import Decided
from bot.casino.table.phases import Podium, Recap
from bot.coach import decisions, grade
from bot.demo.friends import THINKING_SECONDS, Friends
from bot.demo.page import seconds_to_skip
from bot.demo.server import open_server
from tests.support.simcord_driver import Friend, SimCordDriver
from tests.support.tournaments import standings


@pytest.fixture
async def demo(tmp_path):
    """A driver for the demo's own server, with the friends that the demo plays for."""
    async with open_server(tmp_path / "demo.db") as server:
        driver = SimCordDriver(tmp_path / "demo.db")
        driver.env, driver.bot, driver.channel = server.env, server.bot, server.channel
        driver.alice, driver.bob, driver.carol = (
            Friend(driver, member, server.channel) for member in server.friends
        )
        driver.waits_for_results = False
        driver.computer_players = Friends(server)
        yield driver


async def let_friends_play(demo, seconds, *people):
    """Returns the table after that time. `people` are the friends whom a browser tab shows."""
    for _ in range(int(seconds * 2)):
        await demo.wait(0.5)
        await demo.computer_players.act({person.id for person in people})
    return await demo.table()


async def finish_round(demo):
    """Alice stands whenever it is her turn. Returns the table once its result is on screen."""
    for _ in range(100):
        table = await let_friends_play(demo, 1, demo.alice)
        if table.in_play and table.in_play.index_of(demo.alice.id) in table.in_play.round.to_act:
            await demo.alice.slash("stand")
        elif not table.active:
            return await let_friends_play(demo, 10, demo.alice)
    pytest.fail(f"The round is stuck at:\n{demo.text()}")


async def play_round(demo, bet, hands=("10 9", "10 8", "10 7"), dealer="10 10"):
    """Alice bets, and the round is played. Returns each player's bet in it."""
    await demo.stack(*hands, dealer=dealer)
    await demo.alice.slash("blackjack", bet=str(bet))
    return bets_at(await finish_round(demo))


def bets_at(table):
    return {seat.player.name: seat.bet.chips for seat in table.dealt.seats}


async def set_chips(demo, friend, chips):
    await demo.alice.slash("casino take", player=friend.member, amount=friend.chips - chips)


async def test_friends_play_as_the_coach_would_and_follow_a_person_into_the_next_round(demo):
    assert (await let_friends_play(demo, 10, demo.alice)).dealt.step == 0
    await demo.alice.click("Stand")
    assert (await let_friends_play(demo, THINKING_SECONDS[0] - 0.5, demo.alice)).dealt.step == 1
    table = await let_friends_play(demo, 40, demo.alice)
    assert (table.number, table.dealt.round.over) == (1, True)
    assert {info.how for info in table.dealt.move_info} == {Decided.UNAIDED}
    theirs = [(action.move, faced) for action, faced in decisions(table.dealt.round) if action.seat]
    assert theirs and all(grade(faced, move, True).best is move for move, faced in theirs)

    await demo.alice.click("Play again")
    table = await let_friends_play(demo, 5, demo.alice)
    assert (table.number, len(table.dealt.round.seats)) == (2, 3)


async def test_nobody_plays_for_a_friend_whom_a_tab_shows_or_with_no_tab_open(demo):
    await demo.alice.click("Stand")
    assert (await let_friends_play(demo, 10, demo.alice, demo.bob)).dealt.step == 1
    assert (await let_friends_play(demo, 10)).dealt.step == 1


async def test_friends_join_a_match_and_play_it_to_its_podium(demo):
    await demo.alice.click("Stand")
    await let_friends_play(demo, 40, demo.alice)
    await demo.alice.slash("match", rounds=3)
    assert len((await let_friends_play(demo, 5, demo.alice)).mode.match.entrants) == 3
    await demo.alice.click("Start")
    await demo.alice.slash("leave")
    while (table := await let_friends_play(demo, 5, demo.alice)).active:
        pass
    assert isinstance(table.phase, Podium) and table.mode.match.played


async def test_alice_waits_for_the_person_who_has_picked_bob(demo):
    assert (await let_friends_play(demo, 20, demo.bob)).dealt.step == 0


@pytest.mark.parametrize(
    ("limit", "bets"),
    [
        ({"min_bet": 200}, {"Alice": 200, "Bob": 200, "Carol": 200}),
        ({"max_bet": 40}, {"Alice": 40, "Bob": 40, "Carol": 25}),
    ],
)
async def test_friends_bet_within_new_limits(demo, limit, bets):
    await finish_round(demo)
    await demo.alice.slash("casino settings", **limit)
    assert await play_round(demo, bets["Alice"]) == bets


async def test_a_friend_who_cannot_cover_their_last_bet_bets_what_they_have(demo):
    await finish_round(demo)
    await set_chips(demo, demo.bob, 60)
    await set_chips(demo, demo.carol, 0)
    # Both hands call for a double. Carol can pay for it after her top-up, and Bob can't.
    assert await play_round(demo, 50, hands=("10 9", "6 5", "6 5"), dealer="6 10") == {
        "Alice": 50,
        "Bob": 60,
        "Carol": 25,
    }


async def test_a_friend_with_no_legal_bet_asks_once_for_chips_and_then_joins(demo):
    await finish_round(demo)
    await demo.alice.slash("casino grant", player=demo.alice.member, amount=5000)
    await demo.alice.slash("casino settings", min_bet=5000)
    await demo.alice.slash("blackjack", bet="5000")
    await let_friends_play(demo, 20, demo.alice)
    (said,) = [m.content for m in demo.messages() if m.author.id == demo.bob.id]
    assert "/casino grant player:Bob amount:5000" in said

    await demo.alice.slash("casino grant", player=demo.bob.member, amount=5000)
    assert (await let_friends_play(demo, 5, demo.alice)).lineup.bet_of(demo.bob.id).chips == 5000


@pytest.mark.parametrize("language", ["de", "ru"])
async def test_friends_play_on_in_another_language(demo, language):
    await demo.alice.slash("casino settings", language=language, min_bet=50)
    await finish_round(demo)
    assert "Play again" not in demo.buttons()
    assert await play_round(demo, 50) == {"Alice": 50, "Bob": 100, "Carol": 50}
    await demo.alice.slash("match", rounds=3)
    assert len((await let_friends_play(demo, 5, demo.alice)).mode.match.entrants) == 3


async def test_friends_wait_out_the_dealers_turn_and_follow_a_kept_seat(demo):
    await finish_round(demo)
    await demo.stack("10 9", "10 8", "10 7", dealer="2 2", draws="2 2 3 2 4")
    await demo.alice.click("Keep my seat")
    await let_friends_play(demo, 5, demo.alice)
    await demo.alice.slash("stand")
    frames = set()
    while (table := await let_friends_play(demo, 0.5, demo.alice)).number == 2:
        if not any(demo.buttons().values()):
            frames.add(demo.text())
    assert len(frames) > THINKING_SECONDS[1]
    assert len(bets_at(table)) == 3


async def test_friends_stop_when_the_person_stops_so_that_the_recap_comes(demo):
    await finish_round(demo)
    for _ in range(FEWEST_ROUNDS - 1):
        await play_round(demo, 10)
    await let_friends_play(demo, 20, demo.alice)
    await demo.wait(seconds_to_skip(demo.env))
    assert isinstance((await demo.table()).phase, Recap)
    assert demo.buttons() == {"Play again": True}


async def test_friends_give_up_seats_that_a_person_kept_for_them(demo):
    await finish_round(demo)
    await demo.stack("10 9", "10 8", dealer="10 10")
    for friend in (demo.bob, demo.carol):
        await friend.click("Keep my seat")
    await demo.bob.click("Deal")
    table = await let_friends_play(demo, 130, demo.alice)  # the last call takes 80 s of these
    assert (table.number, table.active) == (2, False)


async def test_friends_play_all_their_hands_in_a_tournament(demo):
    await demo.alice.slash("casino tournament start", hands=5, hours=1)
    await let_friends_play(demo, 120, demo.alice)
    assert demo.sql("SELECT hands_left, in_play FROM entries") == [(0, 0), (0, 0)]
    assert "2 entrants" in standings(demo)[0]
