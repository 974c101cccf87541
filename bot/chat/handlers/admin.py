"""The `/casino` commands, for those who manage a server. Its admins may open them to others."""

from io import BytesIO
from itertools import chain, islice
from sqlite3 import Connection
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, describe
from discord.utils import MISSING

from bot.casino.admin import managing, server_history
from bot.casino.admin.server_history import Act
from bot.casino.players import Player
from bot.casino.settings import (
    AUTOMATIC,
    FEWEST_SEATS,
    LONGEST_TURN,
    LOWEST_BET,
    MOST_CHIPS,
    SHORTEST_TURN,
)
from bot.chat.handlers import channel_settings, confirmations, time_zones
from bot.chat.handlers.context import Context
from bot.chat.handlers.routing import Handlers
from bot.chat.transport.messages import Buttons
from bot.chat.transport.reply import Declined, player_of
from bot.game import MAX_SEATS
from bot.game.rules import MAX_DECKS
from bot.language import N_, NP_, catalogues
from bot.render import presses
from bot.render.replies import manager_actions, panel, short_replies
from bot.render.replies.channel_settings import CLEAR_NEEDS_CHANNEL
from bot.render.replies.leaderboard import season_page
from bot.render.replies.server_history import (
    SHORTEST_ROW,
    Excerpt,
    Sheet,
    entries_needed,
    excerpt,
    file_footer,
    history_buttons,
    history_page,
    sheet,
)

Chips = Range[int, 1, MOST_CHIPS]
LONGEST_BAN = 3650
# Discord's usual limit. A boosted server's is higher, but the file is held in memory.
LARGEST_FILE = 10 * 2**20

casino = app_commands.Group(
    name="casino",
    description=N_("Manage blackjack in this server"),
    default_permissions=discord.Permissions(manage_guild=True),
)
handlers = Handlers(casino)


def _languages() -> list[Choice[str]]:
    names = {code: manager_actions.own_name(tr) for code, tr in catalogues.languages().items()}
    names[AUTOMATIC] = manager_actions.SERVERS_OWN
    return [Choice(name=name, value=code) for code, name in names.items()]


@handlers.command("settings", N_("Show the settings, and change those that you give"))
@describe(
    decks=N_("Decks in the shoe"),
    hits_soft_17=N_("Whether the dealer draws on a soft 17"),
    blackjack_pays=N_("What a blackjack pays"),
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
    reveal=N_("Whether the dealer's cards are turned one by one"),
    language=N_("The language of boards, and of all that is said in public"),
    timezone=N_("The time zone of the server's days and weeks, such as Europe/Berlin"),
    channel=N_("Show or set the bets, turn time and seats of just this channel and its threads"),
    clear=N_("Remove that channel's own settings, so that it follows the server's"),
)
@app_commands.autocomplete(timezone=time_zones.suggest)
@app_commands.choices(language=_languages())
async def settings(
    ctx: Context,
    decks: Range[int, 1, MAX_DECKS] | None = None,
    hits_soft_17: bool | None = None,
    blackjack_pays: Literal["3:2", "6:5"] | None = None,
    double_after_split: bool | None = None,
    surrender: bool | None = None,
    min_bet: Range[int, LOWEST_BET, MOST_CHIPS] | None = None,
    max_bet: Range[int, LOWEST_BET, MOST_CHIPS] | None = None,
    turn_seconds: Range[int, SHORTEST_TURN, LONGEST_TURN] | None = None,
    seats: Range[int, FEWEST_SEATS, MAX_SEATS] | None = None,
    starting_chips: Range[int, 0, MOST_CHIPS] | None = None,
    daily_chips: Range[int, 0, MOST_CHIPS] | None = None,
    pictures: bool | None = None,
    hints: bool | None = None,
    reveal: bool | None = None,
    language: str | None = None,
    timezone: str | None = None,
    channel: channel_settings.Channel | None = None,
    clear: bool = False,
) -> None:
    options = iter(ctx.interaction.namespace)
    given = {name: value for name, value in options if name not in ("channel", "clear")}
    if channel:
        await channel_settings.configure(ctx, channel.id, given, clear=clear)
    elif clear:
        raise Declined(ctx.tr(CLEAR_NEEDS_CHANNEL))
    else:
        await _configure_server(ctx, given)


async def _configure_server(ctx: Context, given: dict[str, Any]) -> None:
    if "timezone" in given:
        given["timezone"] = time_zones.read(ctx.tr, given["timezone"])
    options, changed = await ctx.run(managing.configure, ctx.caller, given)
    ctx.services.languages.set_language(ctx.caller.guild, options["language"])
    try:
        await ctx.say(manager_actions.settings_page(ctx.tr, options, set(given)))
    finally:
        if changed:
            news = manager_actions.changed_settings(ctx.public_tr, ctx.caller.player, changed)
            await ctx.services.announcer.announce(ctx, news)


@handlers.command(
    "panel",
    N_("Post buttons for playing in this channel, for you to pin"),
    needs_permissions=True,
    public=True,
)
async def post_panel(ctx: Context) -> None:
    await ctx.say(
        panel.page(ctx.public_tr), public=True, view=Buttons(panel.buttons(ctx.public_tr))
    )


@handlers.command("grant", N_("Give a player chips. They don't count as winnings"), public=True)
@describe(player=N_("Who gets the chips"), amount=N_("How many"))
async def grant(ctx: Context, player: discord.User, amount: Chips) -> None:
    await _move_chips(ctx, Act.GRANT, _person(ctx, player), amount)


@handlers.command(
    "take", N_("Take chips from a player, such as a grant made by mistake"), public=True
)
@describe(player=N_("Whose chips"), amount=N_("How many, at most"))
async def take(ctx: Context, player: discord.User, amount: Chips) -> None:
    await _move_chips(ctx, Act.TAKE, _person(ctx, player), amount)


async def _move_chips(ctx: Context, what: Act, player: Player, chips: int) -> None:
    action = managing.grant if what is Act.GRANT else managing.take
    moved = await ctx.run(action, ctx.caller, player, chips)
    news = manager_actions.moved_chips(ctx.public_tr, what, ctx.caller.player, player, moved)
    await ctx.services.announcer.announce(ctx, news)


@handlers.command("ban", N_("Keep a player from playing, and off the rankings"))
@describe(player=N_("Who is banned"), days=N_("For how many days; with no end if left out"))
async def ban(
    ctx: Context, player: discord.User, days: Range[int, 1, LONGEST_BAN] | None = None
) -> None:
    banned = _person(ctx, player)
    until = await ctx.run(managing.ban, ctx.caller, banned, days)
    await ctx.say(manager_actions.banned(ctx.tr, banned, until))


@handlers.command("unban", N_("Lift a player's ban"))
@describe(player=N_("Whose ban"))
async def unban(ctx: Context, player: discord.User) -> None:
    unbanned = _person(ctx, player)
    await ctx.run(managing.unban, ctx.caller, unbanned)
    await ctx.say(manager_actions.unbanned(ctx.tr, unbanned))


@handlers.command("history", N_("See every change to chips, and what managers have done"))
@describe(player=N_("Whose history; everyone's if left out"))
async def history(ctx: Context, player: discord.User | None = None) -> None:
    guild, size = ctx.caller.guild, min(ctx.interaction.filesize_limit, LARGEST_FILE)
    user, tr = player.id if player else None, ctx.tr

    def read(db: Connection) -> tuple[Excerpt, Sheet]:
        entries = server_history.history(db, guild, user, size // SHORTEST_ROW)
        newest = list(islice(entries, entries_needed(0)))
        return excerpt(tr, newest, 0), sheet(tr, chain(newest, entries), size)

    ctx.defer_now()  # a large upload could miss the 3 s that a first response has
    shown, file = await ctx.services.database.read(read)
    attached = discord.File(BytesIO(file.data), "history.csv") if file.rows else MISSING
    asked = presses.ShowHistory(user, 0, confirmations.roles_checksum(ctx.interaction))
    view = Buttons(history_buttons(tr, shown, asked))
    await ctx.with_file(
        lambda: ctx.say(history_page(tr, shown, file_footer(tr, file)), view=view, file=attached),
        otherwise=lambda _: ctx.say(history_page(tr, shown, file_footer(tr, None)), view=view),
    )


@handlers.button(presses.ShowHistory, only_shows=True)
async def turn_history_page(ctx: Context, press: presses.ShowHistory) -> None:
    confirmations.check_roles(ctx, press.roles)
    guild, tr, message = ctx.caller.guild, ctx.tr, ctx.interaction.message
    most = min(entries_needed(press.page), LARGEST_FILE // SHORTEST_ROW)
    shown = await ctx.services.database.read(
        lambda db: excerpt(tr, server_history.history(db, guild, press.user, most), press.page)
    )
    # The message keeps the file that it has, and the footer that describes it.
    file = message.attachments[0] if message and message.attachments else None
    footer = message.embeds[0].footer.text if message and message.embeds else None
    page, view = history_page(tr, shown, footer or ""), Buttons(history_buttons(tr, shown, press))
    await ctx.replace(page, view, file)


@handlers.command("close", N_("Call off this channel's rounds, and return the stakes"))
async def close(ctx: Context) -> None:
    await ctx.act(managing.close)


@handlers.command("reset", N_("Start a new season: everyone's chips and statistics start again"))
async def ask_reset(ctx: Context) -> None:
    season = await ctx.run(managing.season, ctx.caller.guild)
    yes = presses.ConfirmReset(True, season, confirmations.roles_checksum(ctx.interaction))
    await confirmations.ask(
        ctx, ctx.tr(short_replies.RESET), yes, NP_("button", "Start a new season")
    )


@handlers.button(presses.ConfirmReset)
async def reset(ctx: Context, press: presses.ConfirmReset) -> None:
    caller = ctx.caller
    await ctx.run(managing.check_season, caller.guild, press.season)
    if not await confirmations.is_confirmed(ctx, press):
        return
    confirmations.check_roles(ctx, press.roles)
    ended = await ctx.run_in_thread(lambda s: managing.reset(s, caller, press.season))
    try:
        await ctx.replace(ctx.tr(short_replies.NEW_SEASON))
    finally:
        await ctx.services.announcer.announce(ctx, season_page(ctx.public_tr, ended, caller.player))


def _person(ctx: Context, user: discord.User) -> Player:
    if user.bot:
        raise Declined(ctx.tr(short_replies.NO_BOTS))
    return player_of(user)
