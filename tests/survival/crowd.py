"""Friends who play at random from what the channel shows, and remember what they asked for."""

import asyncio
import re
from collections import Counter, defaultdict
from typing import NamedTuple

from bot.chat.messages import Press
from bot.game import Move
from bot.game.hand import INSURANCE_MOVES
from bot.render.words import MOVES
from tests.survival.level import boards, is_solo, lags, number_of

WEIGHTS = {Move.HIT: 4, Move.STAND: 3, Move.DOUBLE: 2, Move.SPLIT: 20, Move.SURRENDER: 1}


class Pressed(NamedTuple):
    user: int
    number: int
    step: int
    """Of the board that was pressed."""
    move: Move


class Party:
    """One channel's players. Each plays nowhere else."""

    def __init__(self, guild, name, size, chance):
        self.channel = guild.add_channel(name)
        self.players = {f"{name}P{n}": guild.add_player(f"{name}P{n}") for n in range(size)}
        self.chance = chance
        self.pressed = set()
        self.chosen = defaultdict(list)
        """By user and round, the moves pressed before their turn, in order."""
        self.typed = []
        self._unanswered = None

    def take_typed(self):
        """How often each player typed each move and was not refused, since the last asking."""
        typed, self.typed = self.typed, []
        return Counter((sent.player.id, move) for sent, move in typed if not _refused(sent))

    def lags(self, db):
        return lags(db, self.channel)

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
        anyone = self.chance.choice(list(self.players.values()))
        shown = boards(self.channel)
        shared = [board for board in shown if not is_solo(board)]
        own = [board for board in shown if is_solo(board) and f"**{anyone.name}**" in board.text]
        in_mid_round = own and "Play again" not in own[-1].buttons
        roll = self.chance.random()
        if own and self.chance.random() < (0.7 if in_mid_round else 0.08):
            await self._solo(own[-1].snapshot(), anyone)
        elif roll < 0.015:
            await anyone.slash(self.channel, "blackjack", bet=self._bet(), solo=True)
        elif not shared or roll < 0.06:
            await anyone.slash(self.channel, "blackjack", bet=self._bet())
        elif roll < 0.08:
            await anyone.slash(self.channel, "leave")
        else:
            await self._shared(shared[-1].snapshot(), anyone)

    async def _solo(self, board, owner):
        if "Play again" not in board.buttons:
            await self._decide(board)
        elif self.chance.random() < 0.2:
            await self._change_bet(board, owner)
        else:
            await self._click(owner, board, "Play again")

    async def _shared(self, board, anyone):
        roll = self.chance.random()
        if "Keep my seat" in board.buttons:
            await self._between_rounds(board, anyone)
        elif roll < 0.07:
            await self._click(anyone, board, "Join")
        else:
            await self._in_play(board, roll)

    async def _in_play(self, board, roll):
        if roll < 0.45 and not _answers(board) and (later := self._to_come(board)):
            await self._choose_early(self.chance.choice(later), board)
        else:
            await self._decide(board)

    async def _between_rounds(self, board, anyone):
        roll = self.chance.random()
        if roll < 0.08:
            await self._change_bet(board, anyone)
        elif roll < 0.16:
            await self._click(anyone, board, "Leave")
        elif roll < 0.3:
            await self._together(board, "Keep my seat")
        elif "Play again" in board.buttons:
            await self._together(board, "Play again")
        elif roll < 0.65:
            await self._together(board, "Join")
        else:
            await self._click(anyone, board, "Deal")

    async def _change_bet(self, board, player):
        if (opened := await player.click(board, "Change bet")).modal:
            await player.submit(opened, self._bet())

    async def _together(self, board, label):
        keen = [player for player in self.players.values() if self.chance.random() < 0.8]
        await asyncio.gather(*(self._click(player, board, label) for player in keen))

    async def _decide(self, board):
        if lit := _answers(board):
            answers = [(p, self.chance.choice(lit)) for p in self._to_act(board)]
            await asyncio.gather(*(self._move(player, board, move) for player, move in answers))
        else:
            await self._move(self._to_act(board)[0], board, self._lit_move(board))

    async def _choose_early(self, player, board):
        move = self._lit_move(board)
        self.chosen[player.id, number_of(board)].append(move)
        await self._press(player, board, move)

    def _lit_move(self, board):
        lit = [move for move in WEIGHTS if MOVES[move] in board.buttons]
        return self.chance.choices(lit, [WEIGHTS[move] for move in lit])[0]

    async def _move(self, player, board, move):
        if self.chance.random() < 0.3:
            if move in INSURANCE_MOVES:
                sent = player.slash(self.channel, "insurance", take=move is Move.INSURE)
            else:
                sent = player.slash(self.channel, move.value)
            self.typed.append((sent, move))
            await self._sometimes_twice(sent)
        else:
            await self._press(player, board, move)

    async def _press(self, player, board, move):
        _, number, step, _ = Press.parse(board.button(MOVES[move])["custom_id"])
        self.pressed.add(Pressed(player.id, number, step, move))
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
        return self._named(r"^▶ \*\*(\w+)", board.text)

    def _to_come(self, board):
        return self._named(r"^\*\*(\w+)\*\* `", board.text.partition("▶")[2])

    def _named(self, pattern, text):
        return [self.players[name] for name in re.findall(pattern, text, re.MULTILINE)]

    def _bet(self):
        return str(self.chance.randrange(10, 100))


def _answers(board):
    """The answers on insurance that are lit."""
    return [move for move in INSURANCE_MOVES if MOVES[move] in board.buttons]


def _refused(sent):
    return sent.private and "Done." not in sent.text and not sent.message.loading
