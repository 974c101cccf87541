"""Remembering which messages show a table, so that none is lost or left behind."""

from dataclasses import replace

from bot.casino import saving
from bot.casino.session import Session
from bot.casino.table import BoardId, Posted, Table


def expect_board(s: Session, board: BoardId, receipt: str) -> None:
    """Saved before a board is posted, so that a crash or a lost reply can't orphan it."""
    if table := saving.load_board(s, board):
        _save(s, table, table.posted._replace(receipts=(*table.posted.receipts, receipt)))


def board_shown(
    s: Session, board: BoardId, message: int | None, final: bool = False, receipt: str = ""
) -> Table | None:
    """The newest message is the board: ids grow with time, whichever reply came first.

    With no message, the receipt turned out to have posted nothing.
    """
    table = saving.load_board(s, board)
    if table is None:
        return None
    posted = table.posted._replace(receipts=tuple(r for r in table.posted.receipts if r != receipt))
    if message is not None:
        older, newest = sorted((posted.board or message, message))
        litter = posted.litter if older in (newest, *posted.litter) else (*posted.litter, older)
        final = final if message == newest else posted.final
        posted = posted._replace(board=newest, litter=litter, final=final)
    return _save(s, table, posted)


def pinged(s: Session, board: BoardId, turn: str | None, message: int) -> Table | None:
    table = saving.load_board(s, board)
    if table is None:
        return None
    if table.turn == turn and table.owes_ping:
        return _save(s, table, table.posted._replace(ping=message))
    return _save(s, table, table.posted._replace(litter=(*table.posted.litter, message)))


def removed(s: Session, board: BoardId, messages: tuple[int, ...]) -> None:
    if table := saving.load_board(s, board):
        litter = tuple(message for message in table.posted.litter if message not in messages)
        _save(s, table, table.posted._replace(litter=litter))


def _save(s: Session, table: Table, posted: Posted) -> Table:
    return table if posted == table.posted else saving.save(s, replace(table, posted=posted))
