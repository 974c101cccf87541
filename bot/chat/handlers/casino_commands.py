"""`/casino`, for those who manage a server. Its admins may open it to others."""

from io import BytesIO
from sqlite3 import Connection
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, command, describe
from discord.utils import MISSING

from bot.casino.admin import managing, server_history
from bot.casino.admin.server_history import Act, History
from bot.casino.players import Player
from bot.casino.session import DAY
from bot.casino.settings import AUTOMATIC, FEWEST_SEATS, LOWEST_BET, MOST_CHIPS, SHORTEST_TURN
from bot.chat.boards.dispatch import Dispatch
from bot.chat.handlers import confirmations
from bot.chat.transport.announcements import Announcer
from bot.chat.transport.languages import ServerLanguages
from bot.chat.transport.reply import PUBLIC, Declined, Reply, answering, player_of
from bot.game import MAX_SEATS
from bot.game.rules import MAX_DECKS
from bot.language import N_, catalogues
from bot.render.replies import answers
from bot.render.replies import managing as said
from bot.render.replies.server_history import SHORTEST_ROW, Sheet, history_page, sheet
from bot.store import Database

Chips = Range[int, 1, MOST_CHIPS]
LONGEST_BAN = 3650
# Discord's usual limit. A boosted server's is higher, but the file is held in memory.
LARGEST_FILE = 10 * 2**20


def _languages() -> list[Choice[str]]:
    return [
        # Translators: The name of your language, in your language.
        *(Choice(name=tr("English"), value=code) for code, tr in catalogues.languages().items()),
        Choice(name=said.SERVERS_OWN, value=AUTOMATIC),
    ]


class CasinoCommands(app_commands.Group):
    def __init__(
        self,
        dispatch: Dispatch,
        database: Database,
        languages: ServerLanguages,
        announcer: Announcer,
    ) -> None:
        super().__init__(
            name="casino",
            description=N_("Manage blackjack in this server"),
            default_permissions=discord.Permissions(manage_guild=True),
        )
        self._dispatch, self._database, self._languages = dispatch, database, languages
        self._announcer = announcer

    @command(description=N_("Show the settings, and change those that you give"))
    @describe(
        decks=N_("Decks in the shoe"),
        hits_soft_17=N_("Whether the dealer draws on a soft 17"),
        blackjack_pays=N_("What a natural blackjack pays"),
        double_after_split=N_("Whether a split hand may double"),
        surrender=N_("Whether a player may give up for half the bet"),
        min_bet=N_("The smallest bet"),
        max_bet=N_("The largest bet"),
        turn_seconds=N_("Seconds for each move"),
        seats=N_("Seats at a table"),
        starting_chips=N_("A new player's chips"),
        daily_chips=N_("Chips from /daily; 0 turns it off"),
        pictures=N_("Whether the board has a picture of the table"),
        hints=N_("Whether players may ask for hints"),
        language=N_("The language of boards, and of all that is said in public"),
    )
    @app_commands.choices(language=_languages())
    async def settings(
        self,
        i: Interaction,
        decks: Range[int, 1, MAX_DECKS] | None = None,
        hits_soft_17: bool | None = None,
        blackjack_pays: Literal["3:2", "6:5"] | None = None,
        double_after_split: bool | None = None,
        surrender: bool | None = None,
        min_bet: Range[int, LOWEST_BET, MOST_CHIPS] | None = None,
        max_bet: Range[int, LOWEST_BET, MOST_CHIPS] | None = None,
        turn_seconds: Range[int, SHORTEST_TURN, DAY] | None = None,
        seats: Range[int, FEWEST_SEATS, MAX_SEATS] | None = None,
        starting_chips: Range[int, 0, MOST_CHIPS] | None = None,
        daily_chips: Range[int, 0, MOST_CHIPS] | None = None,
        pictures: bool | None = None,
        hints: bool | None = None,
        language: str | None = None,
    ) -> None:
        async with answering(i) as reply:
            given = dict(iter(i.namespace))
            now, changed, tables = await self._dispatch.run(managing.configure, reply.visit, given)
            self._languages.set_language(reply.visit.guild, now["language"])
            self._dispatch.publish(*tables)
            try:
                await reply.say(said.settings_page(reply.tr, now, set(given)))
            finally:
                if changed:
                    news = said.changed_settings(reply.public_tr, reply.visit.player, changed)
                    await self._announcer.announce(reply, news)

    @command(description=N_("Give a player chips. They don't count in the rankings"), extras=PUBLIC)
    @describe(player=N_("Who gets the chips"), amount=N_("How many"))
    async def grant(self, i: Interaction, player: discord.User, amount: Chips) -> None:
        await self._move_chips(i, Act.GRANT, player, amount)

    @command(
        description=N_("Take chips from a player, such as a grant made by mistake"), extras=PUBLIC
    )
    @describe(player=N_("Whose chips"), amount=N_("How many, at most"))
    async def take(self, i: Interaction, player: discord.User, amount: Chips) -> None:
        await self._move_chips(i, Act.TAKE, player, amount)

    async def _move_chips(self, i: Interaction, what: Act, user: discord.User, chips: int) -> None:
        async with answering(i) as reply:
            action = managing.grant if what is Act.GRANT else managing.take
            player = _person(reply, user)
            moved = await self._dispatch.run(action, reply.visit, player, chips)
            self._dispatch.publish(*moved.tables)
            news = said.moved_chips(reply.public_tr, what, reply.visit.player, player, moved)
            await self._announcer.announce(reply, news)

    @command(description=N_("Keep a player from playing, and off the rankings"))
    @describe(player=N_("Who is banned"), days=N_("For how many days; with no end if left out"))
    async def ban(
        self, i: Interaction, player: discord.User, days: Range[int, 1, LONGEST_BAN] | None = None
    ) -> None:
        async with answering(i) as reply:
            banned = _person(reply, player)
            until, tables = await self._dispatch.run(managing.ban, reply.visit, banned, days)
            self._dispatch.publish(*tables)
            await reply.say(said.banned(reply.tr, banned, until))

    @command(description=N_("Lift a player's ban"))
    @describe(player=N_("Whose ban"))
    async def unban(self, i: Interaction, player: discord.User) -> None:
        async with answering(i) as reply:
            await self._dispatch.run(managing.unban, reply.visit, _person(reply, player))
            await reply.say(said.unbanned(reply.tr, _person(reply, player)))

    @command(description=N_("See every change to chips, and what managers have done"))
    @describe(player=N_("Whose history; everyone's if left out"))
    async def history(self, i: Interaction, player: discord.User | None = None) -> None:
        async with answering(i) as reply:
            guild, size = reply.visit.guild, min(i.filesize_limit, LARGEST_FILE)
            user, tr = player.id if player else None, reply.tr

            def look(db: Connection) -> tuple[History, Sheet]:
                found = server_history.history(db, guild, user, size // SHORTEST_ROW)
                return found, sheet(tr, found.entries, size)

            reply.defer_now()  # a large upload could miss the 3 s that a first response has
            found, file = await self._database.read(look)
            attached = discord.File(BytesIO(file.data), "history.csv") if file.rows else MISSING
            await reply.with_file(
                lambda ok: (
                    reply.say(history_page(tr, found, file), file=attached)
                    if ok
                    else reply.say(history_page(tr, found, None))
                )
            )

    @command(description=N_("Call off this channel's rounds, and return the stakes"))
    async def close(self, i: Interaction) -> None:
        async with answering(i) as reply:
            await self._dispatch.act(reply, managing.close)

    @command(description=N_("Start a new season: everyone's chips and statistics start again"))
    async def reset(self, i: Interaction) -> None:
        async with answering(i) as reply:
            await confirmations.ask_reset(reply, self._dispatch)


def _person(reply: Reply, user: discord.User) -> Player:
    if user.bot:
        raise Declined(reply.tr(answers.NO_BOTS))
    return player_of(user)
