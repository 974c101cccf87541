"""The driver for SimCord: the real bot and its real store, in this process, on a virtual clock.

The workarounds for SimCord's quirks are all in this file.
"""

import asyncio
import itertools
import sqlite3
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from unittest.mock import patch

import simcord
from discord import Permissions

from bot.casino import Casino, Clock
from bot.casino.admin.audit import audit
from bot.casino.table import storage
from bot.chat import BlackjackBot
from bot.chat.transport.limiter import Limiter
from bot.store import Database
from tests.support.stacking import dealing_order, stacked

READING_SECONDS = 0.71
LONG_AGO = datetime.fromtimestamp(0, UTC)


def counted_seeds():
    numbers = itertools.count()
    return lambda: next(numbers).to_bytes(32, "big")


def stack(s, channel, order, luck=(), owner=None):
    """An action that lays out the shoe of the channel's coming deal."""
    table = storage.load(s, channel, owner)
    field = "next_shoe" if hasattr(table.phase, "next_shoe") else "shoe"
    shoe = stacked(getattr(table.phase, field), order, luck)
    storage.save(s, replace(table, phase=replace(table.phase, **{field: shoe})))


def text_of(message):
    """All that a message says, as one string, less the invisible selector after each suit."""
    parts = [message.content]
    for embed in message.embeds:
        fields = [f"{field.name}\n{field.value}" for field in embed.fields]
        parts += [embed.title, embed.description, *fields, embed.footer.text]
    return "\n".join(part for part in parts if part).replace("\N{VARIATION SELECTOR-15}", "")


def seconds_until_read(env, channel, *also):
    """How long a brisk player needs to take in the channel's latest change, and any at `also`."""
    messages = env.backend.messages[channel.id].values()
    times = [datetime.fromisoformat(m.edited_timestamp or m.timestamp) for m in messages]
    return max(0, READING_SECONDS - (env.now() - max([*times, *also])).total_seconds())


class Friend:
    """A player in one channel. Every interaction must be acknowledged."""

    def __init__(self, sim, member, channel):
        self.sim, self.member, self.channel, self.id = sim, member, channel, member.id

    def at(self, channel):
        return Friend(self.sim, self.member, channel)

    async def slash(self, name, **options):
        return await self._answered(await self.member.slash(self.channel, name, **options))

    async def click(self, label, message=None):
        """Looks at the screen first, as a player does, so that the press counts."""
        pressed_at = self.sim.pressed_at.get(self.id, LONG_AGO)
        await self.sim.wait(seconds_until_read(self.sim.env, self.channel, pressed_at))
        return await self.tap(label, message)

    async def tap(self, label, message=None):
        """Presses at once."""
        message = message or self.sim.board(self.channel)
        self.sim.pressed_at[self.id] = self.sim.env.now()
        return await self._answered(await self.member.click(message, label=label))

    async def change_bet(self, text, message=None, label="Change bet"):
        return await self.submit(await self.click(label, message), text)

    async def submit(self, form, bet):
        self.sim.pressed_at[self.id] = self.sim.env.now()
        return await self._answered(await self.member.submit_modal(form, {"bet": bet}))

    async def confirm(self, name, label):
        """What a command's question turns into, once that button is pressed."""
        asked = await self.slash(name)
        await self.click(label, asked.response)
        return text_of(asked.response)

    async def hears(self, name, **options):
        """What a command says in private."""
        return private(await self.slash(name, **options))

    async def reads(self, name, **options):
        """What a command says in public."""
        response = (await self.slash(name, **options)).response
        assert not response.ephemeral, text_of(response)
        return text_of(response)

    @property
    def chips(self):
        query = "SELECT balance FROM accounts WHERE guild = ? AND user = ?"
        rows = self.sim.sql(query, self.member.guild.id, self.id)
        return rows[0][0] if rows else None

    async def _answered(self, result):
        assert result.acknowledged
        await self.sim.wait_out_dealers_turn()
        return result


def private(result):
    (message,) = [m for m in [result.response, *result.followups] if m and m.ephemeral]
    return text_of(message)


class SimCordDriver:
    """A server with one channel, three friends and a manager."""

    def __init__(self, path):
        self.path, self._seeds, self._open = path, counted_seeds(), AsyncExitStack()
        self.locales = {}
        """The Discord language of each friend who doesn't have it in English."""
        self.pressed_at = {}
        """By friend."""
        self.waits_for_results = True
        """Set it to False to look at the dealer's turn, which each step otherwise sits through."""

    async def new_bot(self):
        async def sleep(seconds):
            await self.env.external_wait(asyncio.sleep(seconds), reason="an alarm")

        database = await self._open.enter_async_context(Database.open(self.path))
        clock = Clock(lambda: self.env.now().timestamp(), sleep)
        # SimCord has no rate limits, and never settles if the bot waits for one during a restart.
        with patch("bot.chat.client.Limiter", partial(Limiter, burst=1000)):
            self.bot = BlackjackBot(Casino(database, clock, self._seeds))
        self._open.push_async_callback(self.bot.stop_work)
        return self.bot

    async def restart(self, after=0):
        await self._open.aclose()
        await self.env.advance_time(after)
        await self.env.restart_bot(await self.new_bot())
        await self.wait(0.001)

    def friend(self, name, *, guild=None, channel=None, locale=None, **member):
        joined = (guild or self.guild).add_member(self.env.create_user(name), **member)
        if locale:
            self.locales[joined.id] = locale
        return Friend(self, joined, channel or self.channel)

    async def set_locale(self, locale):
        """The server's own, which a Community server can choose."""
        self.env.backend.edit_guild(self.guild.id, {"preferred_locale": locale})
        await self.env.settle()

    async def wait(self, seconds):
        await self.env.advance_time(seconds)
        await self.wait_out_dealers_turn()

    async def wait_out_dealers_turn(self):
        while self.waits_for_results and any(b._screen.frames.is_waiting for b in self.bot.boards):
            await self.env.advance_time(0.25)

    async def stack(self, *hands, dealer, draws="", channel=None, luck=(), owner=None):
        order = dealing_order(hands, dealer, draws)
        await self.bot.casino.run(
            stack, (channel or self.channel).id, order, luck, owner and owner.id
        )

    async def deal(self, hands, *, dealer, draws="", bet=100):
        """`deal({alice: "8 8", bob: "K 9"}, dealer="6 10")` seats them and starts the round."""
        first = next(iter(hands))
        if self.sql("SELECT 1 FROM tables WHERE channel = ?", first.channel.id):
            await self.wait(121)  # so that the lobby expects nobody, and waits for Deal
        for n, friend in enumerate(hands):
            await friend.slash("blackjack", bet=str(bet))
            if n == 0:
                await self.stack(*hands.values(), dealer=dealer, draws=draws, channel=first.channel)
        label = self.bot.languages.of(first.member.guild.id).button("Deal")
        if label in self.buttons(first.channel):
            await first.click(label)

    async def table(self):
        return await self.bot.casino.run(storage.load, self.channel.id)

    def messages(self, channel=None):
        return [m for m in (channel or self.channel).history() if not m.flags.ephemeral]

    def boards(self, channel=None):
        return [m for m in self.messages(channel) if m.embeds and m.components]

    def board(self, channel=None):
        return self.boards(channel)[-1]

    def text(self, channel=None):
        return text_of(self.board(channel))

    def picture(self):
        (attachment,) = self.env.backend.get_message(self.channel.id, self.board().id).attachments
        return self.env.backend.cdn.get(attachment["url"])

    def buttons(self, channel=None):
        """Each button's label, and whether it is enabled."""
        rows = self.board(channel).components
        return {button.label: not button.disabled for row in rows for button in row.children}

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as db:
            return db.execute(query, values).fetchall()

    def rows(self):
        """Of every table but those that belong to no server."""
        names = self.sql(
            "SELECT name FROM sqlite_master"
            " WHERE type = 'table' AND name NOT IN ('commit_stamp', 'hash_key', 'sqlite_sequence')"
        )
        return [row for (name,) in names for row in self.sql(f"SELECT * FROM {name}")]


def _with_locales(sim):
    """SimCord gives every interaction the locale en-US."""
    plain = simcord.interactions.base_payload

    def localised(*args, **kwargs):
        record, payload = plain(*args, **kwargs)
        return record, payload | {"locale": sim.locales.get(kwargs["user_id"], "en-US")}

    return patch.object(simcord.interactions, "base_payload", localised)


@asynccontextmanager
async def open_simcord(path):
    sim = SimCordDriver(path)
    try:
        sim.env = simcord.Env(await sim.new_bot(), shard_count=1, settle_timeout=30)
        await sim.env.start()
        try:
            sim.guild = sim.env.create_guild()
            sim.channel = sim.guild.create_text_channel("blackjack")
            sim.alice, sim.bob, sim.carol = map(sim.friend, ["Alice", "Bob", "Carol"])
            managers = sim.guild.create_role("Managers", permissions=Permissions(manage_guild=True))
            sim.manager = sim.friend("Meg", roles=[managers])
            await sim.env.settle()
            with _with_locales(sim):
                yield sim
        finally:
            await sim.env.shutdown()
    finally:
        await sim._open.aclose()
    assert audit(path).problems == []


def cut_off(sim, **error):
    for route in ("/webhooks/*", "/channels/*"):
        sim.env.inject_error("*", route, times=None, **error)


def ledger(sim, friend):
    return sim.sql("SELECT reason, amount FROM ledger WHERE user = ? ORDER BY rowid", friend.id)


def pings(sim):
    return [message for message in sim.messages() if "<@" in message.content]


def hands_on(message):
    return text_of(message).split("\n\n")[0]


def title(sim):
    return sim.board().embeds[0].title
