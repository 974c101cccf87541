"""The boards that are open: those of tables in play, and those with a call to Discord left."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from bot.casino.table.model import Table
from bot.casino.table.storage import TableSaved
from bot.chat.boards.board import Board, BoardListener
from bot.chat.boards.tidying import Tidier
from bot.chat.boards.writer import BoardTools
from bot.store.boards import PendingPost, Row


@dataclass
class _Place:
    """The open boards of a channel's own tables, or of one player's solo tables there."""

    boards: dict[int, Board] = field(default_factory=dict)
    """By table id."""
    newest: Board | None = None
    """The board of the newest table, unless that board has finished."""


class Boards:
    def __init__(
        self,
        tools: BoardTools,
        is_connected: Callable[[int], bool],
        set_alarm: Callable[[Board], None],
        channel_gone: Callable[[int], None],
    ) -> None:
        self._tools, self._is_connected, self._set_alarm = tools, is_connected, set_alarm
        self._listener = BoardListener(
            self._updated,
            self.close,
            Tidier(tools).tidy_above,
            channel_gone,
            self._newest_in_place,
            self._beside,
        )
        self._places: dict[int, dict[int | None, _Place]] = {}
        """By channel, and then by owner."""
        self._not_saving: set[int] = set()
        """The channels where the disk has failed an action, and has not worked since."""

    def __iter__(self) -> Iterator[Board]:
        return iter([board for channel in self._places for board in self.in_channel(channel)])

    def in_channel(self, channel: int) -> list[Board]:
        places = self._places.get(channel, {}).values()
        return [board for place in places for board in place.boards.values()]

    def in_server(self, guild: int) -> list[Board]:
        return [board for board in self if board.table.guild == guild]

    def current(self, channel: int, owner: int | None = None) -> Board | None:
        """Returns the board of the channel's own table, or of that owner's solo table."""
        place = self._places.get(channel, {}).get(owner)
        return place.newest if place else None

    def for_player(self, channel: int, user: int) -> Board | None:
        """Returns the board that the user's typed commands go to, as in `storage.load_for`."""
        own = self.current(channel, user)
        return own if own and own.table.in_play else self.current(channel)

    def find(self, table: Table) -> Board | None:
        place = self._places.get(table.channel, {}).get(table.mode.owner)
        return place.boards.get(table.id) if place else None

    def open(
        self,
        saved: TableSaved,
        stored: Row | None = None,
        pending: Iterable[PendingPost] = (),
        *,
        is_newest: bool = True,
    ) -> Board:
        table = saved.table
        stored, playable = stored or Row(table.id), self._is_playable(table)
        board = Board(self._tools, self._listener, saved, stored, list(pending), playable)
        place = self._places.setdefault(table.channel, {}).setdefault(table.mode.owner, _Place())
        place.boards[table.id] = board
        if is_newest:
            place.newest = board
        return board

    def find_or_reopen(self, table: Table) -> Board:
        """A finished board is reopened only to answer a press, and is not posted by itself."""
        if (board := self.find(table)) is None:
            board = self.open(TableSaved(table, ()), is_newest=False)
            board.assume_phase_shown()
        return board

    def close(self, board: Board) -> None:
        table = board.table
        if self.find(table) is not board:
            return
        places = self._places[table.channel]
        place = places[table.mode.owner]
        del place.boards[table.id]
        if place.newest is board:
            place.newest = None
        if not place.boards:
            del places[table.mode.owner]
        if not places:
            del self._places[table.channel]
        board.close()
        self._set_alarm(board)

    def hand_over(self, message: int, board: Board) -> None:
        """Gives a solo table's next round the message of its last result."""
        for other in self._beside(board):
            if other.message == message:
                other.release_message()
        board.take_message(message)

    def note_message(self, channel: int, message: int) -> None:
        if board := self.current(channel):
            board.note_message(message)

    def retry_channel(self, channel: int) -> None:
        for board in self.in_channel(channel):
            board.retry()

    def pause_channel(self, channel: int) -> None:
        for board in self.in_channel(channel):
            board.pause_timers()

    def redraw_server(self, guild: int) -> None:
        """Draws all of a server's boards again, for example after a change of language."""
        for board in self.in_server(guild):
            board.pause_timers()

    def set_saving(self, channel: int, *, works: bool) -> None:
        if works == (channel in self._not_saving):
            self._not_saving ^= {channel}
            self.update_playable(self.in_channel(channel))

    def update_playable(self, boards: Iterable[Board]) -> list[Board]:
        """Pauses or resumes each board's clock, and returns the boards that have resumed."""
        changed = [board for board in boards if self._is_playable(board.table) != board.playable]
        for board in changed:
            board.set_playable(not board.playable)
        return [board for board in changed if board.playable]

    def _is_playable(self, table: Table) -> bool:
        return self._is_connected(table.guild) and table.channel not in self._not_saving

    def _newest_in_place(self, board: Board) -> Board | None:
        return self.current(board.table.channel, board.table.mode.owner)

    def _beside(self, board: Board) -> list[Board]:
        place = self._places[board.table.channel][board.table.mode.owner]
        return [other for other in place.boards.values() if other is not board]

    def _updated(self, board: Board) -> None:
        self._set_alarm(board)
        if board is self._newest_in_place(board):
            for older in self._beside(board):  # these may have been waiting for it to be posted
                older.update()
