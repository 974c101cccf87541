"""Loading and saving a learner's progress. Practice opens no account, and moves no chip."""

from collections.abc import Iterable

from bot.casino.players import Caller
from bot.casino.session import Session
from bot.casino.settings import settings_of
from bot.coach import Grade
from bot.coach.practice import Drill, Progress, Question, mistake_drill
from bot.game import Card, Move, Rules
from bot.store import learners, servers
from bot.store.learners import Learner

_INSURANCE = "?"


def load(s: Session, caller: Caller) -> tuple[Progress, Rules]:
    guild, user = caller.guild, caller.player.id
    _, answered, streak, best_streak = learners.find(s.db, guild, user) or Learner(s.now)
    drills = {row.topic: _read_drill(row) for row in learners.drills(s.db, guild, user)}
    return Progress(user, answered, streak, best_streak, drills), settings_of(s, guild).rules


def save(s: Session, guild: int, before: Progress, after: Progress) -> bool:
    """Returns False, and saves nothing, if another answer has been counted since `before`."""
    learner = learners.find(s.db, guild, before.user) or Learner(s.now)
    if learner.answered != before.answered:
        return False
    servers.ensure(s.db, guild)
    learner = Learner(learner.started_at, after.answered, after.streak, after.best_streak)
    learners.save(s.db, guild, after.user, learner)
    changed = [_row(*item) for item in after.drills.items() if item not in before.drills.items()]
    learners.save_drills(s.db, guild, after.user, changed)
    return True


def add_mistakes(s: Session, guild: int, user: int, mistakes: Iterable[Grade]) -> None:
    rows = [_row(*mistake_drill(mistake.decision)) for mistake in mistakes]
    learners.save_drills(s.db, guild, user, rows)


def _write_question(question: Question) -> str:
    """Returns the upcard and the hand, such as `AS 10H 6D`, followed by `?` for insurance."""
    cards = " ".join(map(str, [question.upcard, *question.hand]))
    return cards + _INSURANCE if question.is_insurance else cards


def _read_question(text: str) -> Question:
    upcard, *hand = map(Card.parse, text.removesuffix(_INSURANCE).split())
    return Question(tuple(hand), upcard, text.endswith(_INSURANCE))


def _row(topic: str, drill: Drill) -> learners.Row:
    mistake = drill.mistake and _write_question(drill.mistake)
    return learners.Row(topic, drill.in_a_row, drill.due, drill.learned, mistake)


def _read_drill(row: learners.Row) -> Drill:
    learned = Move(row.learned) if row.learned else None
    return Drill(
        row.in_a_row, row.due, learned, _read_question(row.mistake) if row.mistake else None
    )
