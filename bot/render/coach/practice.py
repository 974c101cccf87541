"""The practice message: the verdict on the last answer, and the next question."""

from bot.coach.practice import Answer, Hands, Lesson
from bot.game import Move
from bot.language import N_, NP_, Language
from bot.render import presses, words
from bot.render.coach.hints_and_reviews import BUST, verdict
from bot.render.coach.reasons import explanation
from bot.render.page import Button, Page, Style

HANDS = {
    # Translators: Which hands to practise.
    Hands.ALL: NP_("choice", "all"),
    Hands.HARD: NP_("choice", "hard"),
    Hands.SOFT: NP_("choice", "soft"),
    Hands.PAIRS: NP_("choice", "pairs"),
    Hands.MISTAKES: NP_("choice", "mistakes"),
}
_TITLES = {
    Hands.ALL: N_("Practice"),
    Hands.HARD: N_("Practice · hard hands"),
    Hands.SOFT: N_("Practice · soft hands"),
    Hands.PAIRS: N_("Practice · pairs"),
    Hands.MISTAKES: N_("Practice · your mistakes"),
}
_INTRO = N_("No chips are at stake, and only you see this. Pick the move that is best on average.")
_NOT_COUNTED = N_("That button was for an earlier screen, so this press doesn't count.")
_NO_MISTAKES = N_(
    "No mistakes are left to practise. They come from play without hints, outside matches and "
    "tournaments."
)


def practice_page(tr: Language, lesson: Lesson) -> Page:
    progress, footer = lesson.progress, []
    lines = [tr(_INTRO)] if lesson.question else []
    if lesson.verdict:
        grade, reason = lesson.verdict
        last = words.against(tr, grade.decision.hand, grade.decision.upcard)
        lines = [last, verdict(tr, grade), explanation(tr, reason)]
        if not lesson.counted:
            lines.append(tr(_NOT_COUNTED))
    streak = tr("Streak {streak} · best {best}", streak=progress.streak, best=progress.best_streak)
    fields = [(streak, _mastered(tr, lesson))]
    if question := lesson.question:
        asks = tr("Insure, or not?") if question.is_insurance else tr("Your move?")
        fields.append((asks, words.against(tr, question.hand, question.upcard)))
        footer = [
            tr("Right twice in a row masters a hand."),
            tr(BUST),
            tr("In a soft hand, an ace counts 11."),
        ]
    else:
        lines.append(f"\n{tr(_NO_MISTAKES)}")
    return Page(
        tr(_TITLES[lesson.hands]),
        "\n".join(lines).strip(),
        tuple(fields) if lesson.topics else (),
        " ".join(footer),
    )


def practice_buttons(tr: Language, lesson: Lesson) -> list[Button]:
    if lesson.question is None:
        return [Button(presses.Practise(), tr.context("button", "Practise all hands"), Style.GO)]
    question, answered = lesson.question, lesson.progress.answered
    legal = question.decision(lesson.rules).moves
    shown = [Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT]
    if lesson.rules.surrender:
        shown.append(Move.SURRENDER)
    return [
        Button(
            presses.PracticeAnswer(lesson.hands, Answer(question, move, answered)),
            words.move(tr, move),
            Style.MAIN,
            enabled=move in legal,
            row=n // 4,
        )
        for n, move in enumerate(legal if question.is_insurance else shown)
    ]


def _mastered(tr: Language, lesson: Lesson) -> str:
    # Round down, so that 100% is shown only when every topic is mastered.
    share = tr.percent(100 * lesson.mastered // (lesson.topics or 1) / 100)
    return tr(
        "Mastered {some} of {all} ({share})", some=lesson.mastered, all=lesson.topics, share=share
    )
