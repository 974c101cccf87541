"""Someone who plays a tournament at random, with a referee who follows their private boards."""

import asyncio

from tests.chat.tournaments.referee import Referee, plays
from tests.support.board_checks import is_of_a_tournament, presses_of
from tests.support.loopback import Response
from tests.support.loopback.players import READING_SECONDS

WEIGHTS = {"Split": 20, "Hit": 3, "Stand": 2, "50": 2, "500": 0.5, "All in": 0.2}
"""How much likelier than any other button."""


class Entrant:
    """One player in one tournament, of so many hands."""

    def __init__(self, player, channel, hands, chance, counts):
        self.player, self.channel, self.hands = player, channel, hands
        self.chance, self.counts = chance, counts
        self.referee = self.tournament_number = None
        """Both are None until a first board has been shown."""
        self.unconfirmed = None
        """The label of a press whose outcome no board has shown yet. It may have counted, once."""
        self.problems = []
        self._board = None

    async def act(self):
        """Makes a press, or makes the unconfirmed one again on the board that it was made on."""
        if self.referee is None or self.chance.random() < 0.05:
            await self.ask_for_board()
        elif labels := plays(self._board):
            weights = [WEIGHTS.get(label, 1) for label in labels]
            await self._press(self.unconfirmed or self.chance.choices(labels, weights)[0])
        await asyncio.sleep(READING_SECONDS)

    async def ask_for_board(self):
        answer = await self.player.slash(self.channel, "tournament")
        await self.channel.until(lambda: not answer.message.loading, 30)
        self._look_at(answer.message)

    async def _press(self, label):
        self.counts["tournament presses repeated"] += self.unconfirmed is not None
        self.unconfirmed = label
        press = self.player.tap(self._board, label)
        if self.chance.random() < 0.1:
            press.repeat()
        if (await press).type is Response.UPDATE:
            self._look_at(press.message, must_have_counted=True)

    def _look_at(self, board, must_have_counted=False):
        """Anything but a board of this tournament is passed over, since it may have closed."""
        if not (is_of_a_tournament(board.embed) and f" of {self.hands}\n" in board.text):
            return
        self.counts["private boards"] += 1
        try:
            if self.referee is None:
                self.referee = Referee(self.hands, board)
                self.tournament_number = presses_of(board.components)[0].hand.tournament
            elif must_have_counted or not self.referee.is_unchanged(board):
                assert self.unconfirmed, f"nothing was pressed since {self._board}"
                self.referee.follow(self.unconfirmed, board)
                self.unconfirmed = None
        except AssertionError as error:
            self.problems.append(f"lost or applied twice: {self.player.name} got {board}: {error}")
        self._board = board.snapshot()
