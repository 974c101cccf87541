"""A screen of practice: the verdict on the last hand, and the next."""

from bot.coach.practice import Hands, Lesson
from bot.game import Move
from bot.render import words
from bot.render.coaching import BUST, verdict
from bot.render.page import Button, Page, Style
from bot.render.reasons import sentence

ANSWER = "answer_"
"""A button's action is this and its move."""
_TITLES = {
    Hands.ALL: "Practice",
    Hands.HARD: "Practice · hard hands",
    Hands.SOFT: "Practice · soft hands",
    Hands.PAIRS: "Practice · pairs",
    Hands.MISTAKES: "Practice · your mistakes",
}
_INTRO = "No chips are at stake, and only you see this. Pick the move that is best on average."
_NOT_COUNTED = "That button was for an earlier screen, so this press doesn't count."
_NO_MISTAKES = (
    "You have no mistakes left to practise. They are collected as you play, outside matches and "
    "without hints."
)


def practice_page(lesson: Lesson) -> Page:
    progress, lines = lesson.progress, [_INTRO] * bool(lesson.question)
    if lesson.verdict:
        grade, reason = lesson.verdict
        last = words.against(grade.decision.hand, grade.decision.upcard)
        lines = [last, verdict(grade), sentence(reason), *[_NOT_COUNTED] * (not lesson.counted)]
    fields = [(f"Streak {progress.streak:,} · best {progress.best_streak:,}", _mastered(lesson))]
    if question := lesson.question:
        asks = "Insure, or not?" if question.is_insurance else "Your move?"
        fields.append((asks, words.against(question.hand, question.upcard)))
    else:
        lines.append(f"\n{_NO_MISTAKES}")
    return Page(
        _TITLES[lesson.hands],
        "\n".join(lines).strip(),
        tuple(fields) if lesson.topics else (),
        f"Right twice in a row masters a hand. {BUST} In a soft hand, an ace counts 11."
        * bool(question),
    )


def practice_buttons(lesson: Lesson) -> list[Button]:
    if lesson.question is None:
        return [Button("practice", "Practise all hands", Style.GO)]
    legal = lesson.question.decision(lesson.rules).moves
    shown = [Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT]
    shown += [Move.SURRENDER] * lesson.rules.surrender
    return [
        Button(ANSWER + move, words.MOVES[move], Style.MAIN, move in legal, n // 4)
        for n, move in enumerate(legal if lesson.question.is_insurance else shown)
    ]


def _mastered(lesson: Lesson) -> str:
    # Rounded down, so that only the last one makes it 100%.
    share = 100 * lesson.mastered // (lesson.topics or 1)
    return f"Mastered {lesson.mastered} of {lesson.topics} ({share}%)"
