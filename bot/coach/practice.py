"""Practice: which hand to ask next, and what an answer does to a learner's progress.

A topic is a cell of the chart, or a mistake from real play. It is mastered by two right answers in
a row, and comes back soon after a wrong one.
"""

from collections.abc import Mapping
from enum import StrEnum
from random import Random
from typing import NamedTuple, Self

from bot.coach.advice import Grade, advise, grade
from bot.coach.chart import CELLS, Cell, cell_of, hands_in, moves_in
from bot.coach.decision import Decision
from bot.coach.reasons import Reason, reason_for
from bot.game import DECK, Card, Hand, Move, Rules, legal_moves
from bot.game.hand import INSURANCE_MOVES

TO_MASTER = 2
AFTER_WRONG, AFTER_RIGHT = 3, 12
"""How many other hands come before a topic is asked again."""
_BET = 100
_INSURANCE = "mistake insurance"


class Hands(StrEnum):
    ALL = "all"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    MISTAKES = "mistakes"


class Question(NamedTuple):
    hand: tuple[Card, ...]
    upcard: Card
    is_insurance: bool = False

    @classmethod
    def of(cls, decision: Decision) -> Self:
        return cls(decision.hand, decision.upcard, decision.is_insurance)

    def decision(self, rules: Rules) -> Decision:
        moves = INSURANCE_MOVES if self.is_insurance else legal_moves(Hand(self.hand, _BET), rules)
        return Decision(self.hand, self.upcard, rules, _BET, moves)


class Drill(NamedTuple):
    """How far a learner is with one topic."""

    in_a_row: int = 0
    due: int = 0
    """The topic is due once the learner has given this many answers in all."""
    learned: Move | None = None
    """The chart's move at the last answer. Other rules may make that a topic to learn again."""
    mistake: Question | None = None
    """The exact cards, for a topic that comes from a mistake in real play."""


class Progress(NamedTuple):
    user: int
    answered: int
    streak: int
    best_streak: int
    drills: Mapping[str, Drill]


class Lesson(NamedTuple):
    """One screen: the verdict on the last answer, if there was one, and the next hand."""

    hands: Hands
    rules: Rules
    progress: Progress
    question: Question | None
    """None if no mistake is left to practise."""
    mastered: int
    topics: int
    verdict: tuple[Grade, Reason] | None = None
    counted: bool = True


class Answer(NamedTuple):
    question: Question
    move: Move
    asked_at: int
    """How many answers the learner had given when asked. This exposes a repeated or late answer."""


def lesson(progress: Progress, hands: Hands, rules: Rules, answer: Answer | None = None) -> Lesson:
    """The same progress gets the same next hand, so a second tap can't skip one."""
    verdict, counted = None, answer is None or _counts(answer, progress, hands)
    if answer and answer.move in (decision := answer.question.decision(rules)).moves:
        graded = grade(decision, answer.move, can_pay=True)
        verdict = graded, reason_for(advise(decision, can_pay=True), answer.move)
        if counted:
            progress = _after(progress, hands, rules, answer.question, right=not graded.mistake)
    topics = _topics(progress, hands, rules)
    mastered = sum(drill is not None and drill.in_a_row >= TO_MASTER for drill in topics.values())
    question = _next(topics, progress, hands)
    return Lesson(hands, rules, progress, question, mastered, len(topics), verdict, counted)


def can_be_practised(mistake: Grade) -> bool:
    """False if the best move was best only because of a split, an odd bet or a lack of chips."""
    decision = mistake.decision
    alone = Question.of(decision).decision(decision.rules)
    return advise(alone, can_pay=True).best is mistake.best


def mistake_drill(decision: Decision) -> tuple[str, Drill]:
    question = Question.of(decision)
    return _topic(question, Hands.MISTAKES), Drill(mistake=question)


def _counts(answer: Answer, progress: Progress, hands: Hands) -> bool:
    topic = _topic(answer.question, hands)
    return answer.asked_at == progress.answered and (topic in _CELLS or topic in progress.drills)


def _name(cell: Cell) -> str:
    return f"{cell.kind} {cell.row} {cell.upcard}"


_CELLS = {_name(cell): cell for cell in CELLS}


def _topic(question: Question, hands: Hands) -> str:
    """A cell keeps only its latest mistake, so no learner has more than some 600 topics."""
    if question.is_insurance:
        return _INSURANCE
    name = _name(cell_of(question.hand, question.upcard))
    return f"mistake {name}" if hands is Hands.MISTAKES else name


def _topics(progress: Progress, hands: Hands, rules: Rules) -> dict[str, Drill | None]:
    """Returns each topic with its drill, or with None if the topic is new to the learner."""
    if hands is Hands.MISTAKES:
        return {topic: drill for topic, drill in progress.drills.items() if drill.mistake}
    return {
        topic: _drill_of(progress, cell, rules)
        for topic, cell in _CELLS.items()
        if hands in (Hands.ALL, cell.kind)
    }


def _drill_of(progress: Progress, cell: Cell, rules: Rules) -> Drill | None:
    drill = progress.drills.get(_name(cell))
    return drill if drill and drill.learned is moves_in(cell, rules)[0] else None


def _after(
    progress: Progress, hands: Hands, rules: Rules, question: Question, right: bool
) -> Progress:
    topic = _topic(question, hands)
    if cell := _CELLS.get(topic):
        drill = _drill_of(progress, cell, rules) or Drill(learned=moves_in(cell, rules)[0])
    else:
        drill = progress.drills[topic]
    answered, streak = progress.answered + 1, progress.streak + 1 if right else 0
    drill = drill._replace(
        in_a_row=drill.in_a_row + 1 if right else 0,
        due=answered + (AFTER_RIGHT if right else AFTER_WRONG),
    )
    best_streak, drills = max(progress.best_streak, streak), {**progress.drills, topic: drill}
    return Progress(progress.user, answered, streak, best_streak, drills)


def _next(topics: dict[str, Drill | None], progress: Progress, hands: Hands) -> Question | None:
    """Picks a topic that is due, missed ones first, else a new one, else the longest waiting."""
    chance = Random(f"{progress.user} {progress.answered} {hands}")
    met = {topic: drill for topic, drill in sorted(topics.items()) if drill}
    learning = [topic for topic, drill in met.items() if drill.in_a_row < TO_MASTER]
    if due := [topic for topic in learning if met[topic].due <= progress.answered]:
        topic = min(due, key=lambda topic: (met[topic].in_a_row, met[topic].due))
    elif new := [topic for topic in topics if topic not in met]:
        topic = chance.choice(new)
    elif hands is not Hands.MISTAKES:
        topic = min(met, key=lambda topic: met[topic].due)
    elif learning:
        topic = min(learning, key=lambda topic: met[topic].due)
    else:
        return None
    return met.get(topic, Drill()).mistake or _deal(_CELLS[topic], chance)


def _deal(cell: Cell, chance: Random) -> Question:
    """Deals a hand for the cell from one deck, with random suits and ten-value cards."""
    deck = chance.sample(DECK, len(DECK))

    def take(value: int) -> Card:
        return deck.pop(next(n for n, card in enumerate(deck) if card.value == value))

    hand = chance.sample(chance.choice(hands_in(cell)), 2)
    return Question(tuple(take(card.value) for card in hand), take(cell.upcard))
