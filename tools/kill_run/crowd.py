"""Friends who play at random from what the channel shows, and remember what they asked for."""

import asyncio
import re
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.chat.transport import custom_ids
from bot.game import Move
from bot.game.hand import INSURANCE_MOVES
from bot.render.presses import OfferedBet
from bot.render.words import MOVES
from tests.support.board_checks import (
    boards,
    is_frame,
    is_recap,
    is_solo,
    lags,
    number_of,
    presses_of,
)
from tests.support.loopback import Response, Unanswered
from tools.kill_run.pace import Pace

WEIGHTS = {Move.HIT: 4, Move.STAND: 3, Move.DOUBLE: 2, Move.SPLIT: 20, Move.SURRENDER: 1}
DOUBLE_TAP_SECONDS = 0.2, 0.6
LATEST_DOUBLE_TAP = 0.68
"""If a busy machine delays a second tap for longer, it might count, and so it is not made."""
ONLY_SHOW = {"Hint", "Review", "Round by round", "What I need"}
"""The buttons that work at once."""
MOST_REMARKS_AT_ONCE = 4
CHAT_SECONDS = 0.3, 1.5
"""The shortest and the longest silence in a channel."""
SCALES = "½", "×2"


class Pressed(NamedTuple):
    user: int
    number: int
    step: int
    """Of the board that was pressed."""
    move: Move


class Choice(NamedTuple):
    """A press of a move before the player's turn. The same move again withdraws the choice."""

    move: Move
    taps: list
    """More than one if it was tapped twice at once. Only one of them may count."""

    @property
    def confirmed(self):
        """Whether its answer was a board on which the player's turn was still to come."""
        return any(
            tap.type is Response.UPDATE
            and tap.player.name in _names_to_come(tap.payload["embeds"][0]["description"])
            for tap in self.taps
        )


class Party:
    """One channel's players. Each plays nowhere else."""

    def __init__(self, guild, name, size, chance):
        self.channel = guild.add_channel(name)
        self.players = {f"{name}P{n}": guild.add_player(f"{name}P{n}") for n in range(size)}
        self.chance = chance
        self.pressed = set()
        self.chosen = defaultdict(list)
        """By user and round, each `Choice` in order."""
        self.left = set()
        """Each user who typed `/leave`, with each round that was on screen then."""
        self.typed = []
        self.double_taps = []
        """Second taps that came so soon after a press that counted that they must be ignored."""
        self._unanswered = self._pace = self._tasks = None

    def take_typed(self):
        """How often each player typed each move and was not refused, since the last asking."""
        typed, self.typed = self.typed, []
        return Counter((sent.player.id, move) for sent, move in typed if not _refused(sent))

    def lags(self, db):
        return lags(db, self.channel, may_be_untidy=True)

    async def play(self):
        """Until it is cancelled. Call it again after each start of the bot."""
        self._pace = Pace(self.channel)
        async with asyncio.TaskGroup() as self._tasks:
            self._tasks.create_task(self._chat())
            while True:
                with suppress(Unanswered):
                    # Anyone would repeat a press that failed, though it may have counted.
                    await (self._unanswered or self._act)()
                    self._unanswered = None
                await asyncio.sleep(self.chance.uniform(0, 0.02))

    async def _chat(self):
        """Talk pushes the board up, so that it is posted again when a turn begins."""
        while True:
            for _ in range(self.chance.randint(0, MOST_REMARKS_AT_ONCE)):
                self.chance.choice(list(self.players.values())).say(self.channel)
            await asyncio.sleep(self.chance.uniform(*CHAT_SECONDS))

    async def _act(self):
        anyone = self.chance.choice(list(self.players.values()))
        shown = boards(self.channel)
        shared = [board for board in shown if not is_solo(board)]
        own = [board for board in shown if is_solo(board) and f"**{anyone.name}**" in board.text]
        if not await self._has_read(*shared[-1:], *own[-1:]):
            return
        in_mid_round = own and "Play again" not in own[-1].buttons
        roll = self.chance.random()
        if own and self.chance.random() < (0.7 if in_mid_round else 0.15):
            await self._solo(own[-1].snapshot(), anyone)
        elif roll < 0.035:
            await anyone.slash(self.channel, "blackjack", bet=self._bet(), solo=True)
        elif not shared or roll < 0.08:
            # Without the option, someone who last played solo stays solo.
            option = self.chance.choice([{}, {"solo": False}, {"solo": False}])
            await anyone.slash(self.channel, "blackjack", bet=self._bet(), **option)
        elif roll < 0.1:
            await self.leave(anyone)
        else:
            await self._shared(shared[-1].snapshot(), anyone)

    async def _has_read(self, *shown):
        """If not, this waits a little, and the caller has to look at the channel again."""
        wait = max(map(self._pace.seconds_for_board, shown), default=0)
        if wait > 0:
            await asyncio.sleep(min(wait, 0.1))
        return wait <= 0

    async def leave(self, player):
        self.left |= {(player.id, number_of(board)) for board in boards(self.channel)}
        await player.slash(self.channel, "leave")

    async def _solo(self, board, owner):
        if "Play again" not in board.buttons:
            await self._decide(board)
        elif self.chance.random() < 0.2:
            await self._change_bet(board, owner)
        else:
            await self._click(owner, board, "Play again")

    async def _shared(self, board, anyone):
        if is_frame(board.components):
            await asyncio.sleep(0.02)
        elif is_recap(board.components):
            await self._together(board, "Play again")
        elif "Keep my seat" in board.buttons:
            await self._between_rounds(board, anyone)
        elif self.chance.random() < 0.07:
            await self._click(anyone, board, "Join")
        else:
            await self._in_play(board)

    async def _in_play(self, board):
        later = [] if _answers(board) else self._to_come(board)
        ready = [player for player in later if self._pace.seconds_for_player(player) <= 0]
        keen = [player for player in ready if self.chance.random() < 0.5]
        await asyncio.gather(*(self._choose_early(player, board) for player in keen))
        if not keen or self.chance.random() < 0.8:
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
        else:
            await self._in_lobby(board)

    async def _in_lobby(self, board):
        seated = [player for player in self.players.values() if f"**{player.name}**" in board.text]
        absent = [player for player in self.players.values() if player not in seated]
        await self._together(board, "Join", absent)
        if seated and self.chance.random() < 0.8:
            await self._click(self.chance.choice(seated), board, "Deal")

    async def _change_bet(self, board, player):
        if self.chance.random() < 0.5:
            await self._click(player, board, self.chance.choice(SCALES))
        elif (opened := await self._click(player, board, "Change bet")).modal:
            await player.submit(opened, self._bet())
            self._pace.note_answer(player)

    async def _together(self, board, label, players=None):
        players = self.players.values() if players is None else players
        keen = [player for player in players if self.chance.random() < 0.9]
        await asyncio.gather(*(self._click(player, board, label) for player in keen))

    async def _decide(self, board):
        if lit := _answers(board):
            answers = [(p, self.chance.choice(lit)) for p in self._to_act(board)]
            await asyncio.gather(*(self._move(player, board, move) for player, move in answers))
        else:
            await self._move(self._to_act(board)[0], board, self._lit_move(board))

    async def _choose_early(self, player, board):
        """A player whose choice is on the board often presses it again, which withdraws it."""
        move = self._lit_move(board)
        shown = re.search(rf"^\*\*{player.name}\*\* `.*will (\w+)", board.text, re.MULTILINE)
        if shown and MOVES[Move(shown[1])] in board.buttons and self.chance.random() < 0.7:
            move = Move(shown[1])
        await self._press_early(player, board, move)

    async def _press_early(self, player, board, move):
        await asyncio.sleep(self._pace.seconds_for_player(player))
        self._unanswered = partial(self._press_early, player, board, move)
        taps = self._tap(player, board, MOVES[move])
        self.chosen[player.id, number_of(board)].append(Choice(move, taps))
        await self._answer_to(taps)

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
        press = custom_ids.decode(board.button(MOVES[move])["custom_id"])
        self.pressed.add(Pressed(player.id, press.round, press.step, move))
        await self._click(player, board, MOVES[move])

    async def _click(self, player, board, label):
        await asyncio.sleep(self._pace.seconds_for_player(player))
        self._unanswered = partial(self._click, player, board, label)
        sent = await self._answer_to(self._tap(player, board, label))
        if sent.private and _offers_bets(sent.message):
            offer = sent.message.snapshot()
            await self._click(player, offer, self.chance.choice(offer.buttons))
        return sent

    def _tap(self, player, board, label):
        return [player.tap(board, label) for _ in range(2 if self.chance.random() < 0.1 else 1)]

    async def _answer_to(self, taps):
        first, *_ = taps
        await asyncio.gather(*map(self._sometimes_twice, taps))
        if any(tap.type is not Response.DEFERRED_UPDATE for tap in taps):
            self._pace.note_answer(first.player)
            if not first.modal and self.chance.random() < 0.25:
                self._tasks.create_task(self._tap_again(first))
        return first

    async def _tap_again(self, first):
        """The second half of a double tap, on whichever button is there by then."""
        await asyncio.sleep(self.chance.uniform(*DOUBLE_TAP_SECONDS) - first.age)
        board = first.source.live
        lit = [label for label in board.buttons if label not in ONLY_SHOW]
        if lit and not board.deleted and first.age < LATEST_DOUBLE_TAP:
            self.double_taps.append(first.player.tap(board.snapshot(), self.chance.choice(lit)))

    async def _sometimes_twice(self, sent):
        if self.chance.random() < 0.1:
            sent.repeat()
        await sent

    def _to_act(self, board):
        return [self.players[name] for name in re.findall(r"(?m)^▶ \*\*(\w+)", board.text)]

    def _to_come(self, board):
        return [self.players[name] for name in _names_to_come(board.text)]

    def _bet(self):
        return str(self.chance.randrange(10, 100))


def _names_to_come(text):
    return re.findall(r"(?m)^\*\*(\w+)\*\* `", text.partition("▶")[2])


def _answers(board):
    """The answers on insurance that are lit."""
    return [move for move in INSURANCE_MOVES if MOVES[move] in board.buttons]


def _offers_bets(message):
    """Whether it asks a player who can't cover their last bet for another."""
    return any(isinstance(press, OfferedBet) for press in presses_of(message.components))


def _refused(sent):
    return sent.private and "Done." not in sent.text and not sent.message.loading
