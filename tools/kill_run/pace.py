"""When a player has looked at a board for long enough that the bot should take their press.

`Player.click` waits after any change in the channel. A crowd would hardly ever press that way, so
it waits only for the changes that the bot's rule counts. It can be wrong, as people can: a press
that comes too soon is ignored.
"""

from dataclasses import replace
from time import perf_counter

from bot.render.presses import Play
from tests.support.board_checks import presses_of
from tests.support.loopback.players import READING_SECONDS


class Pace:
    """For one run of the bot, since a start redraws every board."""

    def __init__(self, channel):
        self._channel = channel
        self._began = channel.changed_at
        self._phases = {}
        """By message, its phase and when that appeared."""
        self._answered_at = {}

    def note_answer(self, player):
        self._answered_at[player] = perf_counter()

    def seconds_for_board(self, board):
        """How long until anyone may press it."""
        phase = _phase_of(board)
        if board.id not in self._phases or self._phases[board.id][0] != phase:
            self._phases[board.id] = phase, self._channel.changed_at
        return self._phases[board.id][1] + READING_SECONDS - perf_counter()

    def seconds_for_player(self, player):
        """How long until they have read the answer to their last press."""
        return self._answered_at.get(player, self._began) + READING_SECONDS - perf_counter()


def _phase_of(board):
    """Each phase of a round has its own first button."""
    first = presses_of(board.components)[0]
    return replace(first, step=0) if isinstance(first, Play) else first
