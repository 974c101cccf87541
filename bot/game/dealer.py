"""The dealer, who has no choices and never looks at a player's hand."""

from bot.game.cards import Card
from bot.game.rules import Rules
from bot.game.scoring import Score, score
from bot.game.shoe import Shoe


def must_draw(hand: Score, rules: Rules) -> bool:
    return hand.total < 17 or (hand.total == 17 and hand.soft and rules.hits_soft_17)


def play_out(cards: tuple[Card, ...], shoe: Shoe, rules: Rules) -> tuple[tuple[Card, ...], Shoe]:
    while must_draw(score(cards), rules):
        card, shoe = shoe.draw()
        cards += (card,)
    return cards, shoe
