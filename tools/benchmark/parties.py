"""Players who read the board and press what comes next, round after round."""

import asyncio
import itertools
import re
from time import perf_counter

from tests.support.board_checks import is_frame, is_result
from tests.support.loopback.players import READING_SECONDS
from tools.benchmark.answers import answer_to
from tools.benchmark.turns import seats_on, to_act

NAMES = ("Alice", "Bob", "Chloé", "Дмитрий", "Eve", "Nguyễn", "Gus")
_TOTAL = re.compile(r"· (?:soft )?(\d+) · bet")
_RANK = re.compile(r"`(\w+)[^`]+`")
DEALER_PATIENCE = 120
"""The seconds to wait for a result. An overloaded bot can take long over one."""
_serial = itertools.count(1)


def new_players(guild, seats):
    """No two names are alike, or the picture's caches would flatter it."""
    return [guild.add_player(f"{name} {next(_serial)}") for name in NAMES[:seats]]


def mixed_parties(discord, count):
    """Tables of one, two and three seats, each in a server of its own."""
    guilds = [discord.add_guild() for _ in range(count)]
    return [Party(guild, new_players(guild, 1 + n % 3)) for n, guild in enumerate(guilds)]


async def turn_pictures_off(guild):
    manager = guild.add_player("Manager", admin=True)
    await manager.slash(guild.add_channel(), "casino settings", pictures=False)


def seconds_until_read(channel):
    return channel.changed_at + READING_SECONDS - perf_counter()


async def read(channel):
    """Waits until the channel has been still for so long that the bot must take a press."""
    while (wait := seconds_until_read(channel)) > 0:
        await asyncio.sleep(wait)


class Party:
    def __init__(self, guild, players):
        self.channel = guild.add_channel()
        self.players = players
        self.rounds = 0
        """How many rounds its presses have ended."""
        self._refused = False

    @property
    def board(self):
        return next((m for m in reversed(self.channel.messages) if m.components), None)

    @property
    def in_play(self):
        return self.board is not None and bool({"Stand", "No insurance"} & set(self.board.buttons))

    @property
    def watches_dealer(self):
        return self.board is not None and is_frame(self.board.components)

    @property
    def at_result(self):
        return self.board is not None and is_result(self.board.components)

    async def ready(self):
        """Waits until the board has something to press, and has been read."""
        await read(self.channel)
        while self.watches_dealer:
            await self.channel.until(lambda: not self.watches_dealer, DEALER_PATIENCE)
            await read(self.channel)

    async def press(self):
        await self.ready()
        answer = await answer_to(self._next_interaction(), move=self.in_play)
        self._refused = answer.refused
        has_ended = self.at_result or self.watches_dealer
        self.rounds += has_ended and not (answer.refused or answer.late)
        return answer

    def _next_interaction(self):
        board, first = self.board, self.players[0]
        if board is None:
            return first.slash(self.channel, "blackjack")
        if self.at_result:
            return first.tap(board, "Play again")
        seats = seats_on(board.embed)
        if "Deal" in board.buttons:
            absent = [player for player in self.players if player.name not in seats]
            return absent[0].tap(board, "Join") if absent else first.tap(board, "Deal")
        name = to_act(board.embed)
        player = next(player for player in self.players if player.name == name)
        return player.tap(board, self._choose(board.buttons, seats[name]))

    def _choose(self, buttons, hands):
        """Plausible play, with mistakes for the coach. After a refusal, nothing that costs.

        A move may be lit for a later player's sake, so this looks at the cards too.
        """
        if "No insurance" in buttons:
            return "No insurance"
        hand = next((line for line in hands.splitlines() if "◀" in line), hands)
        total = int(_TOTAL.search(hand)[1])
        ranks = _RANK.findall(hand)
        if len(ranks) == 2 and not self._refused:
            if "Split" in buttons and ranks[0] == ranks[1] and total < 20:
                return "Split"
            if "Double" in buttons and total in (10, 11):
                return "Double"
        return "Hit" if total < 17 else "Stand"


class FloorParty:
    """The same, for the floor bot, where every click is a move."""

    watches_dealer = False

    def __init__(self, guild):
        self.channel = guild.add_channel()
        self.player = guild.add_player(NAMES[0])

    @property
    def in_play(self):
        return self.channel.last is not None

    async def ready(self):
        await read(self.channel)

    async def press(self):
        await self.ready()
        if self.in_play:
            return await answer_to(self.player.tap(self.channel.last, "Hit"), move=True)
        return await answer_to(self.player.slash(self.channel, "floor"))
