"""The coach's hints and reviews, in words that a beginner follows."""

from collections.abc import Sequence

from bot.casino.learning.reviews import Reviewed
from bot.casino.table.dealt_round import Decided
from bot.casino.table.model import Seen
from bot.casino.table.records import PastRound
from bot.coach import Advice, Grade
from bot.coach.advice import Excuse
from bot.coach.reasons import Reason
from bot.game import Move
from bot.language import N_, Language
from bot.render import presses, words
from bot.render.coach.reasons import explanation
from bot.render.page import Button, Page, Style

LONGEST_REVIEW = 3900
BUST = N_("To bust is to go over 21.")
_BEST = {
    Move.HIT: N_("Your best move is **{Hit}**: take another card."),
    Move.STAND: N_("Your best move is **{Stand}**: keep what you have."),
    Move.DOUBLE: N_("Your best move is **{Double}**: double your bet and take just one more card."),
    Move.SPLIT: N_(
        "Your best move is **{Split}**: play your two cards as two hands, for a second bet."
    ),
    Move.SURRENDER: N_(
        "Your best move is **{Surrender}**: give up the hand and keep half your bet."
    ),
    Move.INSURE: N_("Your best move is **{Insure}**: bet that the dealer has blackjack."),
    Move.NO_INSURANCE: N_("Your best move is **{No_insurance}**: keep your chips."),
}


def hint_page(tr: Language, reason: Reason) -> Page:
    advice, decision = reason.advice, reason.advice.decision
    lines = [
        words.against(tr, decision.hand, decision.upcard),
        tr(_BEST[advice.best]),
        explanation(tr, reason),
    ]
    ranked = sorted(advice.values, key=lambda move: -advice.values[move])
    worth = "\n".join(_worth(tr, advice, move) for move in ranked)
    footer = tr(
        "The coach sees only your cards and the dealer's upcard. "
        "A hinted move doesn't count in /stats."
    )
    return Page(
        tr("Hint"),
        "\n".join(lines),
        ((tr("Chips won or lost on average, with your bet of {bet}", bet=decision.bet), worth),),
        f"{tr(BUST)} {footer}",
    )


def hint_buttons(tr: Language, advice: Advice, seen: Seen) -> list[Button]:
    return [
        Button(
            presses.Play(*seen, move),
            words.move(tr, move),
            Style.GO if move is advice.best else Style.PLAIN,
        )
        for move in advice.affordable
    ]


def review_page(tr: Language, past: PastRound, moves: Sequence[tuple[Reviewed, Reason]]) -> Page:
    title = tr("Review · round {number}", number=str(past.number))
    if not moves:
        return Page(title, tr("You had no decision to make in this round."))
    text = _summary(tr, [move for move, _ in moves])
    if past.in_match:
        text += " " + tr("Moves in a match or a tournament don't count in `/stats`.")
    for shown, (move, reason) in enumerate(moves):
        line = f"\n\n{_reviewed(tr, move, reason)}"
        if len(text + line) > LONGEST_REVIEW:
            left = len(moves) - shown
            text += "\n\n" + tr.plural("…and {n} more move.", "…and {n} more moves.", left)
            break
        text += line
    footer = tr("A cost is an average over many hands, whatever the cards did this time.")
    return Page(title, text, footer=f"{tr(BUST)} {footer}")


def verdict(tr: Language, grade: Grade, *, with_cost: bool = False) -> str:
    moves = {"made": words.move(tr, grade.move), "best": words.move(tr, grade.best)}
    if grade.mistake and with_cost:
        cost = tr.decimal(grade.cost)
        # Translators: {made} and {best} are moves. {cost} always has a decimal, as in 12.5.
        return tr("❌ {made}. **{best}** was better, by {cost} chips.", cost=cost, **moves)
    if grade.mistake:
        return tr("❌ {made}. **{best}** was better.", **moves)
    if grade.excuse is Excuse.CHART:
        return tr("✅ {made}, as on the chart, though {best} was better just here.", **moves)
    if grade.excuse is Excuse.COUNT:
        return tr("✅ {made}, sound once you count the cards seen since the shuffle.", **moves)
    if grade.move is grade.best:
        return tr("✅ {made}, the best move.", **moves)
    return tr("✅ {made}, as good as {best}.", **moves)


def _worth(tr: Language, advice: Advice, move: Move) -> str:
    facts = [words.move(tr, move), words.signed(tr, advice.values[move] * advice.decision.bet, 1)]
    if move is Move.HIT and advice.bust_chance:
        facts.append(tr("busts {share}", share=tr.percent(advice.bust_chance)))
    if move is advice.best:
        # Translators: Marks the best move in a list.
        return f"{words.dotted(facts)} ← {tr('best')}"
    if move not in advice.affordable:
        return f"{words.dotted(facts)} ({tr('too few chips')})"
    return words.dotted(facts)


def _summary(tr: Language, moves: Sequence[Reviewed]) -> str:
    own = [move.grade for move in moves if move.info.how is Decided.UNAIDED]
    if not own:
        return tr("No move of this round counts: each was hinted or automatic.")
    if mistakes := [grade.cost for grade in own if grade.mistake]:
        return tr.plural(
            "**{n} mistake**, costing {cost} chips.",
            "**{n} mistakes**, costing {cost} chips.",
            len(mistakes),
            cost=tr.decimal(sum(mistakes)),
        )
    return tr("**No mistakes.** Well played.")


def _reviewed(tr: Language, move: Reviewed, reason: Reason) -> str:
    grade, how = move.grade, move.info.how
    situation = words.against(tr, grade.decision.hand, grade.decision.upcard)
    if how is Decided.FORCED:
        comment = tr("{move} was automatic, so it doesn't count.", move=words.move(tr, grade.move))
        return f"{situation}\n{comment}"
    comment = verdict(tr, grade, with_cost=how is Decided.UNAIDED)
    if how is Decided.HINTED:
        comment += " " + tr("You had a hint, so this move doesn't count.")
    return f"{situation}\n{comment}\n{explanation(tr, reason)}"
