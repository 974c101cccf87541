"""Which of Discord's messages belong to a board. These are stored, so that a crash loses none."""

import secrets
from sqlite3 import Connection

from bot.casino.table.model import Table
from bot.casino.table.phases import Ended, Paid, Podium, Recap
from bot.store import Database, boards, shown_results, tables
from bot.store.boards import PendingPost, Row


class MessageIds:
    def __init__(self, database: Database, stored: Row, pending: list[PendingPost]) -> None:
        self._database, self._stored = database, stored
        self.current = stored.message
        """The message that is the board. It is always the newest that shows the table."""
        self.pinged_turn, self.reminded_turn = stored.pinged_turn, stored.reminded_turn
        self.pending_deletes = stored.pending_deletes
        self.lost_posts = pending
        """Posts that may have made a message whose id isn't known."""
        self._ended_posts: list[PendingPost] = []
        """Posts whose outcome is known, and that the store still has as pending."""

    def adopt(self, message: int) -> bool:
        """Takes note of a message that shows the table. Returns True if it becomes the board.

        Ids grow with time, so the highest is the newest, whichever reply from Discord came first.
        """
        old = self.current
        if message == old:
            return False
        if old is not None and (older := min(message, old)) not in self.pending_deletes:
            self.pending_deletes += (older,)
        self.current = max(message, old or 0)
        return self.current == message

    def take_over(self, message: int) -> None:
        """Takes note of a message that the store has already given to this board."""
        self.current, self._stored = message, self._stored._replace(message=message)

    def note_deleted(self, message: int) -> None:
        self.pending_deletes = tuple(other for other in self.pending_deletes if other != message)

    async def begin_post(self) -> PendingPost:
        """Stores a nonce before it is sent, so that its message can be found after a crash."""
        post = PendingPost(secrets.token_hex(12), is_response=False)
        await self._database.transact(lambda db: boards.add_post(db, self._stored.table_id, post))
        return post

    def end_post(self, post: PendingPost) -> None:
        self.lost_posts = [lost for lost in self.lost_posts if lost != post]
        self._ended_posts.append(post)

    def needs_saving(self, deal_shown: bool) -> bool:
        return self._row(deal_shown) != self._stored or bool(self._ended_posts)

    async def save(self, deal_shown: bool) -> None:
        row, ended = self._row(deal_shown), self._ended_posts[:]

        def write(db: Connection) -> None:
            boards.save(db, row)
            boards.delete_posts(db, row.table_id, ended)

        await self._database.transact(write)
        self._stored = row
        del self._ended_posts[: len(ended)]

    async def finish(self, table: Table) -> bool:
        """Deletes the board's row, and leaves its message for `tidying.py` to find.

        Returns True if the board of a later result has finished first.
        """
        phase, message = table.phase, self.current
        assert isinstance(phase, Ended)
        is_tidied = not isinstance(phase, Podium)  # none of its buttons stakes chips
        stays = _is_worth_keeping(table)
        place = table.guild, table.channel, table.mode.owner

        def write(db: Connection) -> bool:
            # The table is missing if its channel or its owner's data has been deleted meanwhile.
            if message and is_tidied and tables.find(db, table.id):
                shown_results.put(db, shown_results.Row(message, *place, stays, phase.ended_at))
            boards.delete(db, table.id)
            return bool(message and shown_results.any_below(db, *place[1:], message))

        return await self._database.transact(write)

    def _row(self, deal_shown: bool) -> Row:
        turns = self.pinged_turn, self.reminded_turn
        return Row(self._stored.table_id, self.current, *turns, deal_shown, self.pending_deletes)


def _is_worth_keeping(table: Table) -> bool:
    """True for a recap, a round with a highlight, and one that has decided a match."""
    if isinstance(table.phase, Paid):
        return table.phase.highlight is not None or table.mode.has_winner(table)
    return isinstance(table.phase, Recap)
