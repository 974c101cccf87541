"""The players' slash commands."""

import json
from collections.abc import Callable, Coroutine
from functools import partial
from io import BytesIO
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, describe

from bot.casino import (
    bets,
    breaks,
    chips,
    history,
    leaving,
    match_entry,
    playing,
    seating,
    stats,
)
from bot.casino.people import Visit
from bot.casino.stats import Measure, Period
from bot.chat import advice, confirmations, permissions
from bot.chat.coach import Coach
from bot.chat.dispatch import Dispatch
from bot.chat.lessons import Lessons
from bot.chat.limiter import Limiter
from bot.chat.reply import PUBLIC, Reply, answering, player_of
from bot.coach.practice import Hands
from bot.game import Move
from bot.game.record import to_record
from bot.match.match import FEWEST_ROUNDS, MOST_ROUNDS, USUAL_ROUNDS
from bot.render import asides, notes
from bot.render.standings import PERIODS, leaderboard_page, stats_page
from bot.store import Unavailable

Command = app_commands.Command[Any, ..., None]
Handler = Callable[..., Coroutine[Any, Any, None]]
RoundNumber = Range[int, 1, 2**53 - 1]


class PlayerCommands:
    def __init__(
        self, dispatch: Dispatch, coach: Coach, lessons: Lessons, limiter: Limiter
    ) -> None:
        self._dispatch, self._run = dispatch, dispatch.run
        self._coach, self._lessons, self._limiter = coach, lessons, limiter

    def commands(self) -> list[Command]:
        sit = _command("blackjack", "Sit down at this channel's blackjack table", self.blackjack)
        sit.autocomplete("bet")(self.suggest_bets)
        return [
            sit,
            _command("match", "Play a match against your friends, with a winner", self.match),
            self._move(Move.HIT, "Take another card"),
            self._move(Move.STAND, "Keep your hand, and end your turn"),
            self._move(Move.DOUBLE, "Double your bet, and take just one more card"),
            self._move(Move.SPLIT, "Play a pair as two hands, for a second bet"),
            self._move(Move.SURRENDER, "Give up your hand, and keep half your bet"),
            _command(
                "insurance",
                "Answer the offer of insurance, when the dealer shows an ace",
                self.insurance,
            ),
            _command("leave", "Leave the table. A hand that was dealt stands", self.leave),
            _command("hint", "Ask the coach for your best move, in private", self.hint),
            _command("chips", "See how many chips you have", self.count_chips),
            _command("daily", "Collect today's free chips", self.daily),
            _command(
                "stats",
                "See a player's hands, winnings, streaks and skill",
                self.show_stats,
                public=True,
            ),
            _command(
                "leaderboard", "See who is ahead in this server", self.leaderboard, public=True
            ),
            _command("review", "See how well you played a round, in private", self.review),
            _command(
                "verify", "Get the proof that a round's cards were fixed before play", self.verify
            ),
            _command("practice", "Learn the best moves in private, with no chips", self.practice),
            _command(
                "chart", "See the best move for every hand, under this server's rules", self.chart
            ),
            _command(
                "break",
                "Shut yourself out of blackjack in this server for a while",
                self.take_break,
            ),
            _command("help", "Learn how to play, and this server's rules", self.show_help),
            _command(
                "forget", "Delete your chips, statistics and history in this server", self.forget
            ),
        ]

    async def suggest_bets(self, i: Interaction, typed: str) -> list[Choice[str]]:
        if i.guild_id is None or i.channel_id is None:
            return []
        visit = Visit(i.guild_id, i.channel_id, player_of(i.user))
        try:
            budget = await self._run(chips.budget, visit)
        except Unavailable:
            return []
        return [Choice(name=bet, value=bet) for bet in bets.suggest_bets(typed, *budget)]

    @describe(
        bet="Chips to bet: 50, 1k, half or all",
        luck="A word of yours that changes the deal",
        solo="A table of your own, dealt at once",
    )
    async def blackjack(
        self, i: Interaction, bet: str | None = None, luck: str | None = None, solo: bool = False
    ) -> None:
        async with answering(i) as reply:
            await permissions.require(reply, self._limiter)
            sit = partial(seating.sit, bet=bet, luck=luck, alone=solo)
            await self._dispatch.act_with_repost_limit(reply, sit)

    @describe(rounds=f"How many rounds; {USUAL_ROUNDS} if left out")
    async def match(
        self, i: Interaction, rounds: Range[int, FEWEST_ROUNDS, MOST_ROUNDS] | None = None
    ) -> None:
        async with answering(i) as reply:
            await permissions.require(reply, self._limiter)
            call = partial(match_entry.call, rounds=rounds)
            await self._dispatch.act_with_repost_limit(reply, call)

    def _move(self, move: Move, description: str) -> Command:
        async def make_move(i: Interaction) -> None:
            async with answering(i) as reply:
                await self._play(reply, move)

        return _command(move.value, description, make_move)

    @describe(take="True to insure, for half your bet")
    async def insurance(self, i: Interaction, take: bool) -> None:
        async with answering(i) as reply:
            await self._play(reply, Move.INSURE if take else Move.NO_INSURANCE)

    async def _play(self, reply: Reply, move: Move) -> None:
        await self._dispatch.act(reply, playing.play, move, await self._dispatch.seen(reply))

    async def leave(self, i: Interaction) -> None:
        async with answering(i) as reply:
            change = await self._dispatch.ask(
                reply, leaving.leave, await self._dispatch.seen(reply)
            )
            self._dispatch.publish(change)
            await reply.say("\n".join(asides.told(change.asides)))

    async def hint(self, i: Interaction) -> None:
        async with answering(i) as reply:
            await advice.hint(reply, self._dispatch, self._coach)

    async def count_chips(self, i: Interaction) -> None:
        async with answering(i) as reply:
            await reply.say(notes.balance(await self._run(chips.count, reply.visit)))

    async def daily(self, i: Interaction) -> None:
        async with answering(i) as reply:
            purse = await self._run(chips.claim_daily, reply.visit)
            await reply.say(notes.daily(purse))
            if purse.staked:
                guild = reply.visit.guild
                self._dispatch.publish(*await self._run(playing.chips_changed, guild, i.user.id))

    @describe(player="Whose statistics; yours if left out")
    async def show_stats(self, i: Interaction, player: discord.User | None = None) -> None:
        async with answering(i) as reply:
            who = player_of(player or i.user)
            totals, habit = await self._run(stats.of_player, reply.visit.guild, who.id)
            await reply.say(stats_page(who, totals, habit), public=True)

    @describe(by="What to rank by; winnings if left out", period="All time if left out")
    @app_commands.choices(
        by=[Choice(name=measure.value, value=measure.value) for measure in Measure],
        period=[Choice(name=name, value=period.value) for period, (name, _) in PERIODS.items()],
    )
    async def leaderboard(self, i: Interaction, by: str = "winnings", period: str = "all") -> None:
        async with answering(i) as reply:
            guild = reply.visit.guild
            await self._run(chips.rename, guild, reply.visit.player)
            ranking = await self._run(stats.ranking, guild, i.user.id, Measure(by), Period(period))
            await reply.say(leaderboard_page(ranking), public=True)

    @describe(round="The number in the board's title; your last round if left out")
    async def review(self, i: Interaction, round: RoundNumber | None = None) -> None:
        async with answering(i) as reply:
            await advice.review(reply, self._dispatch, self._coach, round)

    @describe(round="The number in the board's title; your last round if left out")
    async def verify(self, i: Interaction, round: RoundNumber | None = None) -> None:
        async with answering(i) as reply:
            past = await self._run(history.find, reply.visit, round)
            name, record = f"round-{past.number}.json", to_record(past.round, past.number)
            file = discord.File(BytesIO(json.dumps(record).encode()), name)
            await reply.say(notes.verification(past, name), file=file)

    async def show_help(self, i: Interaction) -> None:
        async with answering(i) as reply:
            await self._lessons.help(reply)

    @describe(hands="Which hands to practise; all if left out")
    @app_commands.choices(hands=[Choice(name=hands.value, value=hands.value) for hands in Hands])
    async def practice(self, i: Interaction, hands: str = "all") -> None:
        async with answering(i) as reply:
            await self._lessons.practise(reply, Hands(hands))

    async def chart(self, i: Interaction) -> None:
        async with answering(i) as reply:
            await self._lessons.chart(reply)

    async def forget(self, i: Interaction) -> None:
        async with answering(i) as reply:
            await confirmations.ask_forget(reply, self._dispatch)

    @describe(days=f"For how many days, from 1 to {breaks.LONGEST}")
    async def take_break(self, i: Interaction, days: Range[int, 1, breaks.LONGEST]) -> None:
        async with answering(i) as reply:
            await confirmations.ask_break(reply, self._dispatch, days)


def _command(name: str, description: str, handler: Handler, *, public: bool = False) -> Command:
    extras = PUBLIC if public else {}
    return Command(name=name, description=description, callback=handler, extras=extras)
