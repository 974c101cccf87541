"""A tournament at a simulated server, with the cards stacked."""

from dataclasses import replace

from bot.casino.players import Caller, Player
from bot.casino.table import storage
from tests.support.matches import DEALER, HANDS
from tests.support.simcord_driver import text_of
from tests.support.stacking import dealing_order, stacked

HOUR = 3600
REFRESH = 6
"""The seconds within which the standings follow a hand."""


async def start(sim, **options):
    """Returns the public message."""
    await sim.manager.slash("casino tournament start", **{"hands": 5, "hours": 1} | options)
    return sim.board()


def standings(sim):
    return [text for text in map(text_of, sim.messages()) if text.startswith("Tournament")]


class Entrant:
    """A friend with their private board."""

    def __init__(self, friend, board):
        self.friend, self.board = friend, board

    @classmethod
    async def of(cls, friend):
        answer = await friend.slash("tournament")
        assert answer.response.ephemeral
        return cls(friend, answer.response)

    @property
    def text(self):
        return text_of(self.board)

    @property
    def buttons(self):
        rows = self.board.message.components
        return {button.label: not button.disabled for row in rows for button in row.children}

    async def click(self, label):
        return await self.friend.click(label, self.board)

    async def stack(self, hand, dealer=DEALER, draws=""):
        friend, order = self.friend, dealing_order([HANDS.get(hand, hand)], dealer, draws)
        caller = Caller(friend.member.guild.id, friend.channel.id, Player(friend.id, "", ""))

        def lay_out(s):
            table = storage.load_entrants_table(s, caller)
            field = "shoe" if table.active else "next_shoe"
            shoe = stacked(getattr(table.phase, field), order, ())
            storage.save(s, replace(table, phase=replace(table.phase, **{field: shoe})))

        await friend.sim.bot.casino.run(lay_out)

    async def deal(self, bet, hand, **cards):
        await self.stack(hand, **cards)
        await self.click(str(bet))

    async def play(self, *hands):
        """Each hand is a bet's button with "win", "push" or "lose"."""
        for bet, hand in hands:
            await self.deal(bet, hand)
            await self.click("Stand")
        return self


async def played_by(friend, *hands):
    return await (await Entrant.of(friend)).play(*hands)
