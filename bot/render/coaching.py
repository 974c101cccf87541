"""The coach's hints and reviews, in words that a beginner follows."""

from collections.abc import Sequence

from bot.casino.history import Reviewed
from bot.casino.table import Decided
from bot.coach import Advice, Decision
from bot.game import Move
from bot.render import words
from bot.render.page import Button, Page, Style

LONGEST_REVIEW = 3900
_MEANS = {
    Move.HIT: "take another card",
    Move.STAND: "keep what you have",
    Move.DOUBLE: "double your bet and take just one more card",
    Move.SPLIT: "play your two cards as two hands, for a second bet",
    Move.SURRENDER: "give up the hand and keep half your bet",
    Move.INSURE: "bet that the dealer has blackjack",
    Move.NO_INSURANCE: "keep your chips",
}


def hint_page(advice: Advice) -> Page:
    decision, best = advice.decision, advice.best
    lines = [_situation(decision), f"Your best move is **{words.MOVES[best]}**: {_MEANS[best]}."]
    if advice.bust_chance:
        lines.append(f"A hit takes you over 21 (a bust) {advice.bust_chance:.0%} of the time.")
    elif advice.bust_chance is not None:
        lines.append("A hit can't bust you.")
    if advice.dealer_natural_chance is not None:
        lines.append(
            f"The dealer has blackjack {advice.dealer_natural_chance:.0%} of the time. "
            "Insurance pays off only above 33%."
        )
    worth = [
        f"{words.MOVES[move]} · {words.signed(value * decision.bet, 1)}"
        + (" ← best" if move is best else "" if move in advice.affordable else " (too few chips)")
        for move, value in sorted(advice.values.items(), key=lambda item: -item[1])
    ]
    return Page(
        "Hint",
        "\n".join(lines),
        ((f"Chips won or lost on average, with your bet of {decision.bet:,}", "\n".join(worth)),),
        "The coach sees only your cards and the dealer's upcard. A hinted move isn't graded.",
    )


def hint_buttons(advice: Advice) -> list[Button]:
    return [
        Button(move, words.MOVES[move], Style.GO if move is advice.best else Style.PLAIN)
        for move in advice.affordable
    ]


def review_page(number: int, moves: Sequence[Reviewed]) -> Page:
    title = f"Review · round {number}"
    if not moves:
        return Page(title, "You had no decision to make in this round.")
    mistakes = [
        move.grade for move in moves if move.grade.mistake and move.how is not Decided.FORCED
    ]
    verdict = "**No mistakes.** Well played."
    if all(move.how is Decided.FORCED for move in moves):
        verdict = "You made no move of your own in this round."
    elif mistakes:
        cost = sum(grade.cost for grade in mistakes)
        verdict = f"**{words.count(len(mistakes), 'mistake')}**, costing {cost:,.1f} chips."
    text = verdict
    for shown, move in enumerate(moves):
        line = f"\n\n{_reviewed(move)}"
        if len(text + line) > LONGEST_REVIEW:
            text += f"\n\n…and {len(moves) - shown} more."
            break
        text += line
    footer = "A cost is an average over many hands, whatever the cards did this time."
    return Page(title, text, footer=footer)


def _situation(decision: Decision) -> str:
    return words.against(decision.hand, decision.upcard)


def _reviewed(move: Reviewed) -> str:
    grade = move.grade
    made = words.MOVES[grade.move] + (" (hinted)" if move.how is Decided.HINTED else "")
    best = words.MOVES[grade.best]
    if move.how is Decided.FORCED:
        verdict = f"{made} (automatic), which isn't graded."
    elif grade.mistake:
        verdict = f"❌ {made}. **{best}** was better, by {grade.cost:,.1f} chips."
    elif grade.move is grade.best:
        verdict = f"✅ {made}, the best move."
    else:
        verdict = f"✅ {made}. {best} was better by a hair."
    return f"{_situation(grade.decision)}\n{verdict}"
