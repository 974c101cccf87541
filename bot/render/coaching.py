"""The coach's hints and reviews, in words that a beginner follows."""

from collections.abc import Sequence

from bot.casino.formats import PastRound
from bot.casino.history import Reviewed
from bot.casino.table import Decided
from bot.coach import Advice, Decision, Grade
from bot.coach.advice import Excuse
from bot.coach.reasons import Reason
from bot.game import Move
from bot.render import words
from bot.render.page import Button, Page, Style
from bot.render.reasons import sentence

LONGEST_REVIEW = 3900
BUST = "To bust is to go over 21."
_MEANS = {
    Move.HIT: "take another card",
    Move.STAND: "keep what you have",
    Move.DOUBLE: "double your bet and take just one more card",
    Move.SPLIT: "play your two cards as two hands, for a second bet",
    Move.SURRENDER: "give up the hand and keep half your bet",
    Move.INSURE: "bet that the dealer has blackjack",
    Move.NO_INSURANCE: "keep your chips",
}


def hint_page(reason: Reason) -> Page:
    advice = reason.advice
    decision, best = advice.decision, advice.best
    lines = [
        _situation(decision),
        f"Your best move is **{words.MOVES[best]}**: {_MEANS[best]}.",
        sentence(reason),
    ]
    ranked = sorted(advice.values, key=lambda move: -advice.values[move])
    worth = "\n".join(_worth(advice, move) for move in ranked)
    return Page(
        "Hint",
        "\n".join(lines),
        ((f"Chips won or lost on average, with your bet of {decision.bet:,}", worth),),
        f"{BUST} The coach sees only your cards and the dealer's upcard. "
        "A hinted move doesn't count in /stats.",
    )


def hint_buttons(advice: Advice) -> list[Button]:
    return [
        Button(move, words.MOVES[move], Style.GO if move is advice.best else Style.PLAIN)
        for move in advice.affordable
    ]


def review_page(past: PastRound, moves: Sequence[tuple[Reviewed, Reason]]) -> Page:
    title = f"Review · round {past.number}"
    if not moves:
        return Page(title, "You had no decision to make in this round.")
    text = _summary([move for move, _ in moves])
    if past.in_match:
        text += " A match's moves don't count in `/stats`."
    for shown, (move, reason) in enumerate(moves):
        line = f"\n\n{_reviewed(move, reason)}"
        if len(text + line) > LONGEST_REVIEW:
            text += f"\n\n…and {len(moves) - shown} more."
            break
        text += line
    footer = f"{BUST} A cost is an average over many hands, whatever the cards did this time."
    return Page(title, text, footer=footer)


def verdict(grade: Grade, *, with_cost: bool = False) -> str:
    made, best = words.MOVES[grade.move], words.MOVES[grade.best]
    if grade.mistake and with_cost:
        return f"❌ {made}. **{best}** was better, by {grade.cost:,.1f} chips."
    if grade.mistake:
        return f"❌ {made}. **{best}** was better."
    if grade.excuse is Excuse.CHART:
        return f"✅ {made}, as on the chart, though {best} was better just here."
    if grade.excuse is Excuse.COUNT:
        return f"✅ {made}, sound once you count the cards seen since the shuffle."
    if grade.move is grade.best:
        return f"✅ {made}, the best move."
    return f"✅ {made}, as good as {best}."


def _worth(advice: Advice, move: Move) -> str:
    facts = [words.MOVES[move], words.signed(advice.values[move] * advice.decision.bet, 1)]
    if move is Move.HIT and advice.bust_chance:
        facts.append(f"busts {advice.bust_chance:.0%}")
    if move is advice.best:
        return f"{words.dotted(facts)} ← best"
    return words.dotted(facts) + " (too few chips)" * (move not in advice.affordable)


def _summary(moves: Sequence[Reviewed]) -> str:
    own = [move.grade for move in moves if move.info.how is Decided.ALONE]
    if not own:
        return "No move of this round counts: each was hinted or automatic."
    if mistakes := [grade.cost for grade in own if grade.mistake]:
        return f"**{words.count(len(mistakes), 'mistake')}**, costing {sum(mistakes):,.1f} chips."
    return "**No mistakes.** Well played."


def _situation(decision: Decision) -> str:
    return words.against(decision.hand, decision.upcard)


def _reviewed(move: Reviewed, reason: Reason) -> str:
    grade, how = move.grade, move.info.how
    situation = _situation(grade.decision)
    if how is Decided.FORCED:
        return f"{situation}\n{words.MOVES[grade.move]} was automatic, so it doesn't count."
    said = verdict(grade, with_cost=how is Decided.ALONE)
    if how is Decided.HINTED:
        said += " You had a hint, so this move doesn't count."
    return f"{situation}\n{said}\n{sentence(reason)}"
