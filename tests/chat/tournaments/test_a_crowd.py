"""Forty entrants on the real process, each of whose boards is judged by the referee."""

import asyncio
import random

import pytest

from bot.casino.table import records
from bot.render import words
from bot.store import rounds
from tests.chat.tournaments.referee import Referee, places_due, places_on, plays
from tests.conftest import assert_no_harm_done
from tests.support.board_checks import (
    is_tournament_podium,
    plain,
    prizes_paid,
    reading,
    round_of,
)
from tests.support.loopback import BotProcess, LoopbackDiscord, Response
from tests.support.loopback.players import READING_SECONDS
from tests.support.loopback_driver import PATIENCE, LoopbackDriver

ENTRANTS, HANDS, PRIZE, HOUR = 40, 5, 1001, 3600
WEIGHTS = {"Split": 30, "Stand": 3, "Hit": 2, "Surrender": 0.5, "All in": 0.2, "500": 0.5}
"""How much likelier than any other button."""


async def play(player, standings, hands, leaves_one_open):
    """Returns the player's referee and their last board."""
    chance = random.Random(player.name)
    board = await board_from(player.tap(standings, "Play", wait=READING_SECONDS))
    referee = Referee(HANDS, board)
    while labels := plays(board):
        if len(referee.nets) >= hands and referee.has_open_hand == leaves_one_open:
            break
        (label,) = chance.choices(labels, [WEIGHTS.get(label, 1) for label in labels])
        board = await board_from(player.tap(board, label, wait=READING_SECONDS))
        referee.follow(label, board)
    return referee, board


async def board_from(press):
    """A busy machine acknowledges the press first, and shows the board later."""
    version = press.source.version
    if (await press).type is Response.DEFERRED_UPDATE:
        if not press.source.private:
            return (await press.channel.until(lambda: press.followups, PATIENCE))[0]
        await press.channel.until(lambda: press.source.version > version, PATIENCE)
    assert press.private
    return press.message


def final_cards(db, guild, board):
    """The dealer's and each hand's, in the stored round that the board left open."""
    round_ = records.read_round(rounds.find(db, guild.id, round_of(board.components))).round
    dealer, *hands = (
        plain(words.cards(cards)).replace("`", "").split()
        for cards in (round_.dealer, *(hand.cards for hand in round_.seats[0].hands))
    )
    return dealer, hands


@pytest.mark.slow
async def test_forty_play_and_a_close_while_the_bot_is_down_gives_one_podium_and_prize(tmp_path):
    async with LoopbackDiscord() as discord:
        bot = BotProcess(discord, tmp_path, clock_off=0)
        loopback = LoopbackDriver(discord, bot)
        guild, channel, posted = loopback.guild, loopback.channel, []
        channel.on_post = posted.append
        players = [guild.add_player(f"Entrant{n}") for n in range(ENTRANTS)]
        async with bot:
            manager = guild.add_player("Manager", admin=True)
            terms = {"hands": HANDS, "hours": 1, "prize": PRIZE}
            await loopback.slash(manager, "casino tournament start", **terms)
            standings = await loopback.until(lambda: channel.last)
            # Half play to the end. The rest stop after 0 to 3 hands, half of them in mid-hand.
            played = await asyncio.gather(
                *(
                    play(player, standings, HANDS if n % 2 else n // 4 % 4, n % 4 == 2)
                    for n, player in enumerate(players)
                )
            )
            referees = {
                player.name: each for player, (each, _) in zip(players, played, strict=True)
            }
            left_open = [(referee, board) for referee, board in played if referee.has_open_hand]
            assert left_open

            def due():
                return places_due({name: each.score for name, each in referees.items()}, PRIZE)

            # Those who tie come in the order of their ids, which is that of `players`.
            top_ten = [place._replace(prize=0) for place in due()[:10]]
            await loopback.until(lambda: places_on(standings) == top_ten)

            await bot.kill()
            assert_no_harm_done(bot, bot.output)
            bot.step_clock(2 * HOUR)
            await bot.start().ready()
            await loopback.until(lambda: len(posted) > 1)
            with reading(bot.database) as db:
                for referee, board in left_open:
                    referee.stand_at_the_close(*final_cards(db, guild, board))
            prizes = {place.name: place.prize for place in due()}

            async def check_the_close():
                await loopback.round_trip()
                await loopback.up_to_date()
                _, podium = posted
                assert channel.messages == [standings, podium]
                assert ("has closed" in standings.text, standings.buttons) == (True, [])
                assert is_tournament_podium(podium)
                assert places_on(podium) == due()[:10]
                assert podium.text.endswith("40 entrants")
                with reading(bot.database) as db:
                    balances = dict(db.execute("SELECT name, balance FROM accounts"))
                    for player in players:
                        prize = prizes[player.name]
                        assert prizes_paid(db, player) == ([prize] if prize else [])
                        assert balances[player.name] == 1000 + prize
                assert_no_harm_done(bot, bot.output)

            await check_the_close()
            await bot.restart()
            await check_the_close()
