"""The rule on presses, for the state machine: the real guard, and an account to check it by."""

from collections import defaultdict

from bot.chat.transport.press_guard import PressGuard, PressTimes

WINDOW = 0.7


def ms(seconds):
    return round(seconds * 1000)


class Taps:
    """A table's id stands for its message."""

    def __init__(self, shown):
        self.guard, self.shown = PressGuard(), shown
        self.posted_at = {}
        self.answers = defaultdict(list)
        """By channel and user: the table, as each of their presses left it."""

    def note_post(self, table_id, at):
        self.posted_at[table_id] = at

    def before_edit(self, screen):
        if screen.has_new_phase:
            screen.when_shown(self.guard.expect_new_phase(screen.table.id, screen.stamp))

    def counts(self, caller, table, now):
        boards = self.shown[table.id]
        times = ms(now), table.id, ms(self.posted_at.get(table.id, boards[0][0])), ms(boards[-1][0])
        if self.guard.is_too_soon(PressTimes(caller.channel, caller.player.id, *times)):
            return False
        changes = [*self._new_phases(table), *self._answers_seen(caller)]
        assert all(ms(now) - ms(at) >= ms(WINDOW) for at in changes), "a press acted in the window"
        return True

    def answer(self, caller, screen, now):
        """Call this once the screen has the press's change, and before it is drawn."""
        self.answers[caller.channel, caller.player.id].append(screen.table)
        screen.when_shown(self.guard.expect_answer(caller.channel, caller.player.id, ms(now)))

    def _new_phases(self, table):
        first_shown = {}
        for at, board in self.shown[table.id]:
            first_shown.setdefault((type(board.phase), board.dealt and board.dealt.round.phase), at)
        return first_shown.values()

    def _answers_seen(self, caller):
        for answer in self.answers[caller.channel, caller.player.id][-3:]:
            times = [at for at, board in self.shown[answer.id] if board.version >= answer.version]
            yield from times[:1]
