"""The players' slash commands."""

import json
from io import BytesIO
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, command, describe

from bot.casino import bets, chips, forgetting, history, playing, seating, stats
from bot.casino.settings import settings_of
from bot.casino.stats import Measure
from bot.casino.table import Visit
from bot.chat.reply import Interaction, answering, player_of
from bot.game import Move
from bot.game.record import to_record
from bot.render import notes
from bot.render.coaching import hint_page, review_page
from bot.render.guide import help_page
from bot.render.standings import leaderboard_page, stats_page
from bot.store import Unavailable

RoundNumber = Range[int, 1, 2**53 - 1]


@command(name="blackjack", description="Sit down at this channel's blackjack table")
@describe(bet="Chips to bet: 50, 1k, half or all", luck="A word of yours that changes the deal")
async def blackjack(i: Interaction, bet: str | None = None, luck: str | None = None) -> None:
    async with answering(i) as reply:
        reply.require_permissions()
        await reply.bot.tables.act(reply, seating.sit, bet, luck)


@blackjack.autocomplete("bet")
async def suggest_bets(i: Interaction, typed: str) -> list[Choice[str]]:
    if i.guild_id is None or i.channel_id is None:
        return []
    visit = Visit(i.guild_id, i.channel_id, player_of(i.user))
    try:
        room = await i.client.casino.run(chips.room_to_bet, visit)
    except Unavailable:
        return []
    return [Choice(name=bet, value=bet) for bet in bets.suggest_bets(typed, *room)]


async def _move(i: Interaction, move: Move) -> None:
    async with answering(i) as reply:
        await reply.bot.tables.require_seen(reply)
        await reply.bot.tables.act(reply, playing.command, move, i.id)


def _move_command(move: Move, description: str) -> app_commands.Command[Any, ..., None]:
    @command(name=move.value, description=description)
    async def make_move(i: Interaction) -> None:
        await _move(i, move)

    return make_move


@command(
    name="insurance", description="Answer the offer of insurance, when the dealer shows an ace"
)
@describe(take="True to insure, for half your bet")
async def insurance(i: Interaction, take: bool) -> None:
    await _move(i, Move.INSURE if take else Move.NO_INSURANCE)


@command(name="leave", description="Leave the table. A hand that was dealt stands")
async def leave(i: Interaction) -> None:
    async with answering(i) as reply:
        await reply.say(
            notes.departure(await reply.bot.tables.act_in_private(reply, seating.leave))
        )


@command(name="hint", description="Ask the coach for your best move, in private")
async def hint(i: Interaction) -> None:
    async with answering(i) as reply:
        asked = await reply.run(playing.ask_hint, reply.visit)
        await reply.say(hint_page(await reply.bot.coach.advise(*asked)))


@command(name="chips", description="See how many chips you have")
async def count_chips(i: Interaction) -> None:
    async with answering(i) as reply:
        await reply.say(notes.balance(await reply.run(chips.count, reply.visit)))


@command(name="daily", description="Collect today's free chips")
async def daily(i: Interaction) -> None:
    async with answering(i) as reply:
        await reply.say(notes.daily(await reply.run(chips.claim_daily, reply.visit)))


@command(name="stats", description="See a player's hands, winnings, streaks and skill")
@describe(player="Whose statistics; yours if left out")
async def show_stats(i: Interaction, player: discord.User | None = None) -> None:
    async with answering(i) as reply:
        who = player_of(player or i.user)
        totals, habit = await reply.run(stats.of_player, reply.visit.guild, who.id)
        await reply.say(stats_page(who, totals, habit), public=True)


@command(name="leaderboard", description="See who is ahead in this server")
@describe(by="What to rank by; winnings if left out", period="All time if left out")
@app_commands.choices(
    by=[Choice(name=measure.value, value=measure.value) for measure in Measure],
    period=[Choice(name="this week", value="week"), Choice(name="all time", value="all")],
)
async def leaderboard(i: Interaction, by: str = "winnings", period: str = "all") -> None:
    async with answering(i) as reply:
        guild, this_week = reply.visit.guild, period == "week"
        ranking = await reply.run(stats.ranking, guild, i.user.id, Measure(by), this_week)
        await reply.say(leaderboard_page(ranking), public=True)


@command(name="review", description="See how well you played a round, in private")
@describe(round="The number in the board's title; your last round if left out")
async def review(i: Interaction, round: RoundNumber | None = None) -> None:
    async with answering(i) as reply:
        past, seat = await reply.run(history.find_own, reply.visit, round)
        moves = await reply.bot.coach.review(past, seat)
        await reply.say(review_page(past.number, moves))


@command(name="verify", description="Get the proof that a round's cards were fixed before play")
@describe(round="The number in the board's title; your last round if left out")
async def verify(i: Interaction, round: RoundNumber | None = None) -> None:
    async with answering(i) as reply:
        past = await reply.run(history.find, reply.visit, round)
        name, record = f"round-{past.number}.json", json.dumps(to_record(past.round, past.number))
        file = discord.File(BytesIO(record.encode()), name)
        await reply.say(notes.verification(past, name), file=file)


@command(name="help", description="Learn how to play, and this server's rules")
async def show_help(i: Interaction) -> None:
    async with answering(i) as reply:
        policy = i.client.application.privacy_policy_url if i.client.application else None
        await reply.say(help_page(await reply.run(settings_of, reply.visit.guild), policy))


@command(name="forget", description="Delete your chips, statistics and history in this server")
async def forget(i: Interaction) -> None:
    async with answering(i) as reply:
        await reply.run(forgetting.check_free, reply.visit.guild, i.user.id)
        await reply.confirm(notes.FORGET, "forget", "Delete my data")


COMMANDS: list[app_commands.Command[Any, ..., None]] = [
    blackjack,
    _move_command(Move.HIT, "Take another card"),
    _move_command(Move.STAND, "Keep your hand, and end your turn"),
    _move_command(Move.DOUBLE, "Double your bet, and take just one more card"),
    _move_command(Move.SPLIT, "Play a pair as two hands, for a second bet"),
    _move_command(Move.SURRENDER, "Give up your hand, and keep half your bet"),
    insurance,
    leave,
    hint,
    count_chips,
    daily,
    show_stats,
    leaderboard,
    review,
    verify,
    show_help,
    forget,
]
