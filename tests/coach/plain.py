"""The odds by slow, plain recursion, sharing no code or shortcut with the coach or the game.

It deals each possible hole card, and carries "payoff and no natural" up to a division at the root.
"""

from functools import cache


def total(cards):
    return sum(cards) + 10 * (1 in cards and sum(cards) <= 11)


def add(cards, card):
    return tuple(sorted((*cards, card)))


def draws(shoe):
    """Each card that can come, its chance, and the shoe after it."""
    for at, count in enumerate(shoe):
        if count:
            yield at + 1, count / sum(shoe), (*shoe[:at], count - 1, *shoe[at + 1 :])


def plain_odds(hand, upcard, rules):
    """`hand` and `upcard` are card values, with an ace as 1."""

    def holes(shoe):
        return [(card, p, rest) for card, p, rest in draws(shoe) if {card, upcard} != {1, 10}]

    def no_natural(shoe):
        return sum(p for _, p, _ in holes(shoe))

    @cache
    def against(ours, dealer, shoe):
        theirs = total(dealer)
        if theirs < 17 or (rules.hits_soft_17 and theirs == 17 and sum(dealer) == 7):
            return sum(p * against(ours, add(dealer, card), rest) for card, p, rest in draws(shoe))
        return 1 if theirs > 21 else (ours > theirs) - (ours < theirs)

    @cache
    def stand(cards, shoe):
        if total(cards) > 21:
            return -no_natural(shoe)
        return sum(
            p * against(total(cards), add([upcard], card), rest) for card, p, rest in holes(shoe)
        )

    @cache
    def hit(cards, shoe):
        return sum(p * best(add(cards, card), rest) for card, p, rest in draws(shoe))

    def best(cards, shoe):
        standing = stand(cards, shoe)
        return standing if total(cards) >= 21 else max(standing, hit(cards, shoe))

    def double(cards, shoe):
        return 2 * sum(p * stand(add(cards, card), rest) for card, p, rest in draws(shoe))

    def after_split(cards, shoe):
        if hand[0] == 1 or total(cards) == 21:
            return stand(cards, shoe)
        if rules.double_after_split:
            return max(best(cards, shoe), double(cards, shoe))
        return best(cards, shoe)

    seen = (*hand, upcard)
    full = [4 * rules.decks] * 9 + [16 * rules.decks]
    shoe = tuple(max(0, count - seen.count(at + 1)) for at, count in enumerate(full))
    values = {"stand": stand(hand, shoe), "hit": hit(hand, shoe)}
    if len(hand) == 2:
        values["double"] = double(hand, shoe)
        if hand[0] == hand[1]:
            halves = (p * after_split(add(hand[:1], card), rest) for card, p, rest in draws(shoe))
            values["split"] = 2 * sum(halves)
    return {move: value / no_natural(shoe) for move, value in values.items()}
