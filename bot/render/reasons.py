"""A reason as one plain sentence."""

from bot.coach.reasons import Reason, Why
from bot.game import score
from bot.render import words

_SENTENCES = {
    Why.ONLY_MOVE: "You have too few chips to insure.",
    Why.INSURANCE_LOSES: "The dealer has blackjack {natural:.1%} of the time, and insurance pays "
    "off only above 33.3%.",
    Why.INSURANCE_WINS: "The dealer has blackjack {natural:.1%} of the time, and insurance pays "
    "off above 33.3%.",
    Why.INSURANCE_IS_EVEN: "The dealer has blackjack {natural:.1%} of the time, so insurance about "
    "breaks even.",
    Why.CLOSE_CALL: "It's a close call: {best} beats {other} by under 1% of your bet.",
    Why.PLAYING_LOSES_MORE: "With {other} you lose {other_loses:.0%} of your bet on average, and "
    "by giving up only {best_loses:.0%}.",
    Why.PLAYING_LOSES_LESS: "With {best} you lose only {best_loses:.0%} of your bet on average, "
    "and by giving up {other_loses:.0%}.",
    Why.PLAYING_WINS: "This hand wins chips on average, and giving up always loses "
    "{other_loses:.0%} of your bet.",
    Why.ONE_CARD_WINS: "With just one more card you win {card_wins:.0%} of the time and lose only "
    "{card_loses:.0%}, so it pays to bet more.",
    Why.ONE_CARD_LOSES: "With just one more card you lose {card_loses:.0%} of the time and win "
    "only {card_wins:.0%}, so it doesn't pay to double.",
    Why.ONE_CARD_IS_TOO_FEW: "One card leaves you under 17 in {card_is_short:.0%} of hands, and "
    "after a double you can't take another.",
    Why.TWO_ACES: "Together the aces make just 12, but apart each needs only a 10, J, Q or K for "
    "21, so Split beats {other} by {gap:.0%} of your bet on average.",
    Why.TWO_HANDS_ON_A_WEAK_DEALER: "A dealer's {upcard} busts {dealer_busts:.0%} of the time, so "
    "it pays to have two hands against it.",
    Why.TWO_HANDS_ARE_BETTER: "Two hands that each start from {card} do better than one of "
    "{total}, by {gap:.0%} of your bet on average.",
    Why.ONE_HAND_IS_BETTER: "One hand of {total} does better than two that each start from "
    "{card}, by {gap:.0%} of your bet on average.",
    Why.TOO_FEW_CHIPS_TO_SPLIT: "With too few chips left to double or split again, a split does "
    "worse by {gap:.0%} of your bet on average.",
    Why.CANNOT_BUST: "A hit can't bust you, and standing wins only {stand_wins:.0%} of the time.",
    Why.CANNOT_BUST_SOFT: "A hit can't bust you, as an ace can count 1, and standing wins only "
    "{stand_wins:.0%} of the time.",
    Why.WORTH_THE_RISK: "Standing wins only if the dealer busts, just {dealer_busts:.0%} of the "
    "time here, so a hit is worth its {bust:.0%} risk of a bust.",
    Why.DEALER_MAY_BUST: "A dealer's {upcard} busts {dealer_busts:.0%} of the time and a hit would "
    "bust you {bust:.0%}, so let the dealer take the risk.",
    Why.HIT_MAY_BUST: "Another card would bust you {bust:.0%} of the time, so keep your {total}.",
    Why.STANDING_WINS_MORE: "Standing wins {stand_wins:.0%} of the time, and taking one more card "
    "only {card_wins:.0%}.",
    Why.STANDING_LOSES_LESS: "Standing loses only {stand_loses:.0%} of the time, and taking one "
    "more card {card_loses:.0%}.",
    Why.BETTER_ON_AVERAGE: "{best} does better than {other}, by {gap:.0%} of your bet on average.",
}


def sentence(reason: Reason) -> str:
    why, advice, other, chances = reason
    hand, upcard = advice.decision.hand, advice.decision.upcard
    return _SENTENCES[why].format(
        best=words.MOVES[advice.best],
        other=words.MOVES[other],
        card=hand[0].value,
        total=score(hand).total,
        upcard=upcard.rank,
        gap=advice.gap(other),
        best_loses=-advice.values[advice.best],
        other_loses=-advice.values[other],
        natural=advice.dealer_natural_chance,
        **(chances._asdict() if chances else {}),
    )
