"""Explains why a move is the best one, and why the chart gives another if it does."""

from bot.coach.departures import Cause
from bot.coach.reasons import CLOSE, Reason, Why
from bot.game import score
from bot.language import N_, Language
from bot.render import words

_SENTENCES = {
    Why.ONLY_MOVE: N_("You have too few chips to insure."),
    # Translators: In these reasons {best} and {other} are moves, {card}, {upcard} and {total} are
    # such as 8, K and 16, and every other placeholder is a percentage.
    Why.INSURANCE_LOSES: N_(
        "The dealer has blackjack {natural} of the time, and insurance pays off only above {even}."
    ),
    Why.INSURANCE_WINS: N_(
        "The dealer has blackjack {natural} of the time, and insurance pays off above {even}."
    ),
    Why.INSURANCE_IS_EVEN: N_(
        "The dealer has blackjack {natural} of the time, so insurance about breaks even."
    ),
    Why.CLOSE_CALL: N_("It's a close call: {best} beats {other} by under {close} of your bet."),
    Why.PLAYING_LOSES_MORE: N_(
        "With {other} you lose {other_loses} of your bet on average, and by giving up only "
        "{best_loses}."
    ),
    Why.PLAYING_LOSES_LESS: N_(
        "With {best} you lose only {best_loses} of your bet on average, and by giving up "
        "{other_loses}."
    ),
    Why.PLAYING_WINS: N_(
        "This hand wins chips on average, and giving up always loses {other_loses} of your bet."
    ),
    Why.ONE_CARD_WINS: N_(
        "With just one more card you win {card_wins} of the time and lose only {card_loses}, so "
        "it pays to bet more."
    ),
    Why.ONE_CARD_LOSES: N_(
        "A double loses {card_loses} of the time and wins only {card_wins}, so {best} is better: "
        "it risks no extra chips."
    ),
    Why.ONE_CARD_IS_TOO_FEW: N_(
        "One card leaves you under 17 in {card_is_short} of hands, and a hit lets you take "
        "another, which a double doesn't."
    ),
    Why.TWO_ACES: N_(
        "Together the aces make just 12, but apart each needs only a 10, J, Q or K for 21, so "
        "{Split} beats {other} by {gap} of your bet on average."
    ),
    Why.TWO_HANDS_ON_A_WEAK_DEALER: N_(
        "A dealer's {upcard} busts {dealer_busts} of the time, so it pays to have two hands "
        "against it."
    ),
    Why.TWO_HANDS_ARE_BETTER: N_(
        "Two hands that each start from {card} do better than one of {total}, by {gap} of your "
        "bet on average."
    ),
    Why.ONE_HAND_IS_BETTER: N_(
        "One hand of {total} does better than two that each start from {card}, by {gap} of your "
        "bet on average."
    ),
    Why.TOO_FEW_CHIPS_TO_SPLIT: N_(
        "With too few chips left to double or split again, a split does worse by {gap} of your "
        "bet on average."
    ),
    Why.CANNOT_BUST: N_("A hit can't bust you, and standing wins only {stand_wins} of the time."),
    Why.CANNOT_BUST_SOFT: N_(
        "A hit can't bust you, as an ace can count 1, and standing wins only {stand_wins} of the "
        "time."
    ),
    Why.WORTH_THE_RISK: N_(
        "Standing wins only if the dealer busts, just {dealer_busts} of the time here, so a hit "
        "is worth its {bust} risk of a bust."
    ),
    Why.DEALER_MAY_BUST: N_(
        "A dealer's {upcard} busts {dealer_busts} of the time and a hit would bust you {bust}, so "
        "let the dealer take the risk."
    ),
    Why.HIT_MAY_BUST: N_("Another card would bust you {bust} of the time, so keep your {total}."),
    Why.STANDING_WINS_MORE: N_(
        "Standing wins {stand_wins} of the time, and taking one more card only {card_wins}."
    ),
    Why.STANDING_LOSES_LESS: N_(
        "Standing loses only {stand_loses} of the time, and taking one more card {card_loses}."
    ),
    Why.BETTER_ON_AVERAGE: N_("{best} does better than {other}, by {gap} of your bet on average."),
}
_DEPARTURES = {
    # Translators: In these three notes {move} is the move that the strategy chart gives.
    Cause.EXACT_CARDS: N_(
        "`/chart` goes by totals and says {move}, but these exact cards are an exception."
    ),
    Cause.ODD_BET: N_("`/chart` says {move}, but giving up an odd bet returns a little over half."),
    Cause.TOO_FEW_CHIPS: N_(
        "`/chart` says {move}, but it assumes that you have the chips to double or split again."
    ),
}


def explanation(tr: Language, reason: Reason) -> str:
    """Returns the reason, with a second line if the chart gives another move."""
    if reason.departure is None:
        return sentence(tr, reason)
    charted, cause = reason.departure
    return f"{sentence(tr, reason)}\n{tr(_DEPARTURES[cause], move=words.move(tr, charted))}"


def sentence(tr: Language, reason: Reason) -> str:
    why, advice, other, chances, _ = reason
    hand, upcard = advice.decision.hand, advice.decision.upcard
    shares = {
        "close": CLOSE,
        "gap": advice.gap(other),
        "best_loses": -advice.values[advice.best],
        "other_loses": -advice.values[other],
        **(chances._asdict() if chances else {}),
    }
    return tr(
        _SENTENCES[why],
        best=words.move(tr, advice.best),
        other=words.move(tr, other),
        card=hand[0].value,
        total=score(hand).total,
        upcard=upcard.rank,
        natural=tr.percent(advice.dealer_natural_chance or 0, 1),
        even=tr.percent(1 / 3, 1),
        **{name: tr.percent(share) for name, share in shares.items()},
    )
