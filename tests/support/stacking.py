"""Stack the cards with no switch in the product: lay out a shoe to suit its seed."""

from dataclasses import replace

from bot.casino.settings import Settings
from bot.casino.table.dealt_round import DealtRound, Decided, MoveInfo
from bot.casino.table.model import Table
from bot.casino.table.modes import SharedMode
from bot.casino.table.phases import Playing
from bot.casino.table.seats import DealtSeat, Lineup
from bot.game import Card, Move, Round, Rules, Shoe

SEED = bytes(range(32))


def cards(text):
    """`"AS 10H"`, or `"A 10"` where the suit doesn't matter."""
    return tuple(Card.parse(name if name[-1] in "SHDC" else name + "S") for name in text.split())


def stacked(shoe, wanted, luck=()):
    """The shoe with the `wanted` cards put where its seed will draw."""
    places = tuple(range(len(shoe.start)))
    probe = replace(shoe, start=places, cards=places, luck=tuple(luck), drawn=())
    laid = list(shoe.start)
    for card in wanted:
        place, probe = probe.draw()
        laid[place] = card
    return Shoe.holding(tuple(laid), shoe.decks, shoe.seed)


def dealing_order(hands, dealer, draws=""):
    """The cards in the order that gives each seat its two, the dealer two, then the draws."""
    firsts, seconds = zip(*map(cards, [*hands, dealer]), strict=True)
    return (*firsts, *seconds, *cards(draws))


def deal(*hands, dealer, draws="", bet=100, **rules):
    """`deal("8 8", "K 9", dealer="6 10", draws="3 K")` is a round of two seats."""
    rules = Rules(**rules)
    shoe = stacked(Shoe.fresh(rules.decks, SEED), dealing_order(hands, dealer, draws))
    return Round.deal(rules, shoe, [bet] * len(hands))


def play(round_, moves):
    """Each of the moves, as in `"split hit stand"`, by whoever is next to act."""
    for move in moves.split():
        round_ = round_.play(round_.to_act[0], Move(move))
    return round_


def at_the_deal(round_, shoe=None):
    """Returns the round before any move, dealt from its own shoe or from the given one."""
    shoe = shoe or Shoe.holding(round_.shoe.start, round_.shoe.decks, round_.shoe.seed)
    return Round.deal(round_.rules, shoe, [seat.bet for seat in round_.seats], round_.shoe.luck)


def table_of(round_, bets, queue=(), number=1):
    """A table with that round in play, and every move so far made without a hint."""
    move_info = (MoveInfo(Decided.UNAIDED, True),) * len(round_.actions)
    dealt = DealtRound(round_, tuple(map(DealtSeat, bets)), move_info)
    return Table(1, 1, 1, 1, number, Settings(), SharedMode(), Playing(dealt, Lineup(queue)))
