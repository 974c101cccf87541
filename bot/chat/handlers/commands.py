"""The players' slash commands."""

import json
from collections.abc import Callable, Coroutine, Mapping
from functools import partial
from io import BytesIO
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, describe

from bot.casino.accounts import chips, stats
from bot.casino.accounts.stats import Measure, Period
from bot.casino.learning import reviews
from bot.casino.matches import entry
from bot.casino.play import breaks, joining, leaving, playing
from bot.casino.players import Visit
from bot.chat.boards.dispatch import Dispatch
from bot.chat.handlers import confirmations
from bot.chat.handlers.lessons import Lessons
from bot.chat.transport import permissions
from bot.chat.transport.languages import with_values
from bot.chat.transport.limiter import Limiter
from bot.chat.transport.reply import PUBLIC, Reply, answering, player_of
from bot.coach.practice import Hands
from bot.game import Move
from bot.game.record import to_record
from bot.language import N_, bets, catalogues
from bot.match.match import FEWEST_ROUNDS, MOST_ROUNDS, USUAL_ROUNDS
from bot.render.coach.practice import HANDS
from bot.render.replies import answers, private_events
from bot.render.replies.standings import MEASURES, PERIODS, leaderboard_page
from bot.render.replies.statistics import stats_page
from bot.store import Unavailable

Command = app_commands.Command[Any, ..., None]
Handler = Callable[..., Coroutine[Any, Any, None]]
RoundNumber = Range[int, 1, 2**53 - 1]

_TYPED_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
_PUBLIC = {"stats", "leaderboard"}
_DESCRIPTIONS = {
    # Translators: The descriptions of commands and of their options have at most 100 characters.
    "blackjack": N_("Sit down at this channel's blackjack table"),
    "match": N_("Play a match against your friends, with a winner"),
    "hit": N_("Take another card"),
    "stand": N_("Keep your hand, and end your turn"),
    "double": N_("Double your bet, and take just one more card"),
    "split": N_("Play a pair as two hands, for a second bet"),
    "surrender": N_("Give up your hand, and keep half your bet"),
    "insurance": N_("Answer the offer of insurance, when the dealer shows an ace"),
    "leave": N_("Leave the table. A hand that was dealt stands"),
    "hint": N_("Ask the coach for your best move, in private"),
    "chips": N_("See how many chips you have"),
    "daily": N_("Collect today's free chips"),
    "stats": N_("See a player's hands, winnings, streaks and skill"),
    "leaderboard": N_("See who is ahead in this server"),
    "review": N_("See how well you played a round, in private"),
    "verify": N_("Get the proof that a round's cards were fixed before play"),
    "practice": N_("Learn the best moves in private, with no chips"),
    "chart": N_("See the best move for every hand, under this server's rules"),
    "break": N_("Shut yourself out of blackjack in this server for a while"),
    "help": N_("Learn how to play, and this server's rules"),
    "forget": N_("Delete your chips, statistics and history in this server"),
}


def _choices(names: Mapping[Any, str]) -> list[Choice[str]]:
    return [Choice(name=name, value=member.value) for member, name in names.items()]


class PlayerCommands:
    def __init__(self, dispatch: Dispatch, lessons: Lessons, limiter: Limiter) -> None:
        self._dispatch, self._run = dispatch, dispatch.run
        self._lessons, self._limiter = lessons, limiter

    def commands(self) -> list[Command]:
        handlers: dict[str, Handler] = {
            "blackjack": self.blackjack,
            "match": self.match,
            **{move.value: self._move(move) for move in _TYPED_MOVES},
            "insurance": self.insurance,
            "leave": self.leave,
            "hint": self.hint,
            "chips": self.count_chips,
            "daily": self.daily,
            "stats": self.show_stats,
            "leaderboard": self.leaderboard,
            "review": self.review,
            "verify": self.verify,
            "practice": self.practice,
            "chart": self.chart,
            "break": self.take_break,
            "help": self.show_help,
            "forget": self.forget,
        }
        made = {name: _command(name, handler) for name, handler in handlers.items()}
        made["blackjack"].autocomplete("bet")(self.suggest_bets)
        return list(made.values())

    async def suggest_bets(self, i: Interaction, typed: str) -> list[Choice[str]]:
        if i.guild_id is None or i.channel_id is None:
            return []
        visit = Visit(i.guild_id, i.channel_id, player_of(i.user))
        try:
            budget = await self._run(chips.budget, visit)
        except Unavailable:
            return []
        ideas = bets.suggest_bets(typed, catalogues.find(i.locale.value), *budget)
        return [Choice(name=bet, value=bet) for bet in ideas]

    @describe(
        # Translators: For "half" and "all", use the first of the words that a player may type.
        bet=N_("Chips to bet: 50, 1k, half or all"),
        luck=N_("A word of yours that changes the deal"),
        solo=N_("A table of your own, dealt at once"),
    )
    async def blackjack(
        self, i: Interaction, bet: str | None = None, luck: str | None = None, solo: bool = False
    ) -> None:
        async with answering(i) as reply:
            await permissions.require(reply, self._limiter)
            wanted = None if bet is None else bets.read_bet(bet, reply.tr)
            sit = partial(joining.sit, bet=wanted, luck=luck, alone=solo)
            await self._dispatch.act_with_repost_limit(reply, sit)

    @describe(rounds=with_values(N_("How many rounds; {usual} if left out"), usual=USUAL_ROUNDS))
    async def match(
        self, i: Interaction, rounds: Range[int, FEWEST_ROUNDS, MOST_ROUNDS] | None = None
    ) -> None:
        async with answering(i) as reply:
            await permissions.require(reply, self._limiter)
            call = partial(entry.call, rounds=rounds)
            await self._dispatch.act_with_repost_limit(reply, call)

    def _move(self, move: Move) -> Handler:
        async def make_move(i: Interaction) -> None:
            async with answering(i) as reply:
                await self._play(reply, move)

        return make_move

    @describe(take=N_("True to insure, for half your bet"))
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
            self._dispatch.recovery.resume_if_suspended(self._dispatch.boards.find(change.table))
            await reply.say("\n".join(private_events.told(reply.tr, change.asides)))

    async def hint(self, i: Interaction) -> None:
        async with answering(i) as reply:
            await self._lessons.hint(reply)

    async def count_chips(self, i: Interaction) -> None:
        async with answering(i) as reply:
            await reply.say(answers.balance(reply.tr, await self._run(chips.count, reply.visit)))

    async def daily(self, i: Interaction) -> None:
        async with answering(i) as reply:
            purse = await self._run(chips.claim_daily, reply.visit)
            await reply.say(answers.daily(reply.tr, purse))
            if purse.staked:
                guild = reply.visit.guild
                self._dispatch.publish(*await self._run(playing.chips_changed, guild, i.user.id))

    @describe(player=N_("Whose statistics; yours if left out"))
    async def show_stats(self, i: Interaction, player: discord.User | None = None) -> None:
        async with answering(i) as reply:
            who = player_of(player or i.user)
            totals, habit = await self._run(stats.of_player, reply.visit.guild, who.id)
            await reply.say(stats_page(reply.public_tr, who, totals, habit), public=True)

    @describe(by=N_("What to rank by; winnings if left out"), period=N_("All time if left out"))
    @app_commands.choices(by=_choices(MEASURES), period=_choices(PERIODS))
    async def leaderboard(self, i: Interaction, by: str = "winnings", period: str = "all") -> None:
        async with answering(i) as reply:
            guild = reply.visit.guild
            await self._run(chips.rename, guild, reply.visit.player)
            ranking = await self._run(stats.ranking, guild, i.user.id, Measure(by), Period(period))
            await reply.say(leaderboard_page(reply.public_tr, ranking), public=True)

    @describe(round=N_("The number in the board's title; your last round if left out"))
    async def review(self, i: Interaction, round: RoundNumber | None = None) -> None:
        async with answering(i) as reply:
            await self._lessons.review(reply, round)

    @describe(round=N_("The number in the board's title; your last round if left out"))
    async def verify(self, i: Interaction, round: RoundNumber | None = None) -> None:
        async with answering(i) as reply:
            past = await self._run(reviews.find, reply.visit, round)
            name, record = f"round-{past.number}.json", to_record(past.round, past.number)
            file = discord.File(BytesIO(json.dumps(record).encode()), name)
            said = answers.verification(reply.tr, past, name)
            await reply.with_file(
                lambda ok: (
                    reply.say(said, file=file) if ok else reply.say(reply.tr(answers.NO_FILE))
                )
            )

    async def show_help(self, i: Interaction) -> None:
        async with answering(i) as reply:
            await self._lessons.help(reply)

    @describe(hands=N_("Which hands to practise; all if left out"))
    @app_commands.choices(hands=_choices(HANDS))
    async def practice(self, i: Interaction, hands: str = "all") -> None:
        async with answering(i) as reply:
            await self._lessons.practise(reply, Hands(hands))

    async def chart(self, i: Interaction) -> None:
        async with answering(i) as reply:
            await self._lessons.chart(reply)

    async def forget(self, i: Interaction) -> None:
        async with answering(i) as reply:
            await confirmations.ask_forget(reply, self._dispatch)

    @describe(days=with_values(N_("For how many days, from 1 to {most}"), most=breaks.LONGEST))
    async def take_break(self, i: Interaction, days: Range[int, 1, breaks.LONGEST]) -> None:
        async with answering(i) as reply:
            await confirmations.ask_break(reply, self._dispatch, days)


def _command(name: str, handler: Handler) -> Command:
    extras = PUBLIC if name in _PUBLIC else {}
    return Command(name=name, description=_DESCRIPTIONS[name], callback=handler, extras=extras)
