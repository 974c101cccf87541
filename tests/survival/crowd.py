"""Friends who play at random from what the channel shows, and remember what they asked for."""

import asyncio
import re
from collections import Counter
from typing import NamedTuple

from bot.chat.messages import Press
from bot.game import Move
from bot.game.hand import INSURANCE_MOVES
from bot.render.words import MOVES
from tests.survival.level import boards

WEIGHTS = {Move.HIT: 4, Move.STAND: 3, Move.DOUBLE: 2, Move.SPLIT: 20, Move.SURRENDER: 1}


class Pressed(NamedTuple):
    user: int
    number: int
    step: int | None
    """None for insurance, which is answered in any order."""
    move: Move


class Party:
    """One channel's players. Each plays nowhere else."""

    def __init__(self, guild, name, size, chance):
        self.channel = guild.add_channel(name)
        self.players = {f"{name}P{n}": guild.add_player(f"{name}P{n}") for n in range(size)}
        self.chance = chance
        self.pressed = set()
        self.typed = []
        self._unanswered = None

    def take_typed(self):
        """How often each player typed each move and was not refused, since the last asking."""
        typed, self.typed = self.typed, []
        return Counter((sent.player.id, move) for sent, move in typed if not _refused(sent))

    async def play(self):
        if self._unanswered:
            # As anyone would after "This interaction failed", though the first may have counted.
            player, message, label = self._unanswered
            await player.click(message, label)
        while True:
            self._unanswered = None
            await self._act()
            await asyncio.sleep(self.chance.uniform(0, 0.02))

    async def _act(self):
        shown = boards(self.channel)
        anyone = self.chance.choice(list(self.players.values()))
        roll = self.chance.random()
        if not shown or roll < 0.05:
            await anyone.slash(self.channel, "blackjack", bet=self._bet())
            return
        board = shown[-1].snapshot()
        if roll < 0.08:
            await anyone.slash(self.channel, "leave")
        elif "Play again" in board.buttons:
            await self._together(board, "Play again")
        elif "Deal" in board.buttons:
            await self._lobby(board, anyone)
        elif roll < 0.14:
            await self._click(anyone, board, "Join")
        elif "Insure" in board.buttons:
            answers = [(p, self.chance.choice(INSURANCE_MOVES)) for p in self._to_act(board)]
            await asyncio.gather(*(self._move(player, board, move) for player, move in answers))
        else:
            legal = [move for move in WEIGHTS if MOVES[move] in board.buttons]
            (move,) = self.chance.choices(legal, [WEIGHTS[move] for move in legal])
            await self._move(self._to_act(board)[0], board, move)

    async def _lobby(self, board, anyone):
        roll = self.chance.random()
        if roll < 0.1:
            await anyone.submit(await anyone.click(board, "Change bet"), self._bet())
        elif roll < 0.2:
            await self._click(anyone, board, "Leave")
        elif roll < 0.6:
            await self._together(board, "Join")
        else:
            await self._click(anyone, board, "Deal")

    async def _together(self, board, label):
        keen = [player for player in self.players.values() if self.chance.random() < 0.8]
        await asyncio.gather(*(self._click(player, board, label) for player in keen))

    async def _move(self, player, board, move):
        if self.chance.random() < 0.3:
            if move in INSURANCE_MOVES:
                sent = player.slash(self.channel, "insurance", take=move is Move.INSURE)
            else:
                sent = player.slash(self.channel, move.value)
            self.typed.append((sent, move))
            await self._sometimes_twice(sent)
            return
        _, number, step = Press.parse(board.button(MOVES[move])["custom_id"])
        self.pressed.add(
            Pressed(player.id, number, None if move in INSURANCE_MOVES else step, move)
        )
        clicks = 2 if self.chance.random() < 0.15 else 1
        await asyncio.gather(*(self._click(player, board, MOVES[move]) for _ in range(clicks)))

    async def _click(self, player, board, label):
        self._unanswered = (player, board, label)
        await self._sometimes_twice(player.click(board, label))

    async def _sometimes_twice(self, sent):
        if self.chance.random() < 0.1:
            sent.repeat()
        await sent

    def _to_act(self, board):
        return [self.players[name] for name in re.findall(r"^▶ (\w+)", board.text, re.MULTILINE)]

    def _bet(self):
        return str(self.chance.randrange(10, 100))


def _refused(sent):
    return sent.private and "Done." not in sent.text and not sent.message.loading
