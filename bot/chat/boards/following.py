"""Decides when a board moves down to follow the chat. It counts messages, and keeps none."""

from bot.casino.table.model import Seen, Table

MESSAGES_TO_REPOST = 3


class Following:
    def __init__(self) -> None:
        self._counted_below: int | None = None
        self._messages = 0
        self._repost: tuple[int | None, Seen | None] | None = None
        """The message that should be reposted, and the decision at which its turn began."""

    def count(self, message: int, board: int | None) -> None:
        """Takes note of a new message in the channel. `board` is the board's message id."""
        if board != self._counted_below:
            self._counted_below, self._messages = board, 0
        if board and message > board:
            self._messages += 1

    def note_change(self, before: Table, table: Table, board: int | None) -> None:
        """Plans a repost if a turn begins, even the dealer's, while chat has pushed the board up.

        Solo boards are never reposted, because each would push the others up.
        """
        is_pushed_up = board == self._counted_below and self._messages >= MESSAGES_TO_REPOST
        is_new_turn = table.dealt and (table.turn_id != before.turn_id or not before.dealt)
        if is_pushed_up and is_new_turn and table.mode.owner is None:
            self._repost = board, table.decision

    def should_repost(self, table: Table, board: int | None) -> bool:
        """True if a repost is planned. The plan lapses once the turn's player has acted."""
        return self._repost == (board, table.decision)

    def note_tried(self) -> None:
        self._repost = None
