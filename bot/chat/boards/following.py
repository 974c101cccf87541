"""Decides when a board moves down to follow the chat. It counts messages, and keeps none."""

from bot.casino.table.model import Seen, Table

MESSAGES_TO_MOVE = 3


class Following:
    def __init__(self) -> None:
        self._counted_below: int | None = None
        self._messages = 0
        self._move: tuple[int | None, Seen | None] | None = None
        """The message that should move, and the decision at which its turn began."""

    def count(self, message: int, board: int | None) -> None:
        """Takes note of a new message in the channel. `board` is the board's own."""
        if board != self._counted_below:
            self._counted_below, self._messages = board, 0
        if board and message > board:
            self._messages += 1

    def note_change(self, before: Table, table: Table, board: int | None) -> None:
        """The dealer's turn counts as a turn. Solo boards stay, or they would chase each other."""
        is_pushed_up = board == self._counted_below and self._messages >= MESSAGES_TO_MOVE
        is_new_turn = table.dealt and (table.turn_id != before.turn_id or not before.dealt)
        if is_pushed_up and is_new_turn and table.mode.owner is None:
            self._move = board, table.decision

    def should_move(self, table: Table, board: int | None) -> bool:
        """A move that has had to wait is dropped once the turn's player has acted."""
        return self._move == (board, table.decision)

    def note_tried(self) -> None:
        self._move = None
