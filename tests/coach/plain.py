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


class Plain:
    """Hands and the upcard are card values, with an ace as 1."""

    def __init__(self, upcard, rules):
        self.upcard, self.rules = upcard, rules
        for name in ("against", "stand", "hit", "split"):
            setattr(self, name, cache(getattr(self, name)))

    def odds(self, hand, seen=()):
        """A split is twice one half, which is right if there can be no resplit."""
        shoe = self.shoe_without(*hand, *seen)
        values = {"stand": self.stand(hand, shoe), "hit": self.hit(hand, shoe)}
        if len(hand) == 2:
            values["double"] = self.double(hand, shoe)
            if hand[0] == hand[1]:
                halves = (p * self.half(hand[0], card, rest) for card, p, rest in draws(shoe))
                values["split"] = 2 * sum(halves)
        return {move: value / self.no_natural(shoe) for move, value in values.items()}

    def whole_split(self, pair, seen, spare_bets):
        """Every card of every half is dealt, and each choice knows all of them. For tiny shoes."""
        shoe = self.shoe_without(pair, pair, *seen)
        return self.split((), (pair,), 1, spare_bets, shoe, pair) / self.no_natural(shoe)

    def shoe_without(self, *cards):
        gone, full = (self.upcard, *cards), [4 * self.rules.decks] * 9 + [16 * self.rules.decks]
        return tuple(max(0, count - gone.count(at + 1)) for at, count in enumerate(full))

    def holes(self, shoe):
        return [(card, p, rest) for card, p, rest in draws(shoe) if {card, self.upcard} != {1, 10}]

    def no_natural(self, shoe):
        return sum(p for _, p, _ in self.holes(shoe))

    def against(self, ours, dealer, shoe):
        theirs = total(dealer)
        if theirs < 17 or (self.rules.hits_soft_17 and theirs == 17 and sum(dealer) == 7):
            return sum(p * self.against(ours, add(dealer, c), rest) for c, p, rest in draws(shoe))
        return 1 if theirs > 21 else (ours > theirs) - (ours < theirs)

    def stand(self, cards, shoe):
        if total(cards) > 21:
            return -self.no_natural(shoe)
        return sum(
            p * self.against(total(cards), add([self.upcard], card), rest)
            for card, p, rest in self.holes(shoe)
        )

    def hit(self, cards, shoe):
        return sum(p * self.best(add(cards, card), rest) for card, p, rest in draws(shoe))

    def best(self, cards, shoe):
        standing = self.stand(cards, shoe)
        return standing if total(cards) >= 21 else max(standing, self.hit(cards, shoe))

    def double(self, cards, shoe):
        return 2 * sum(p * self.stand(add(cards, card), rest) for card, p, rest in draws(shoe))

    def half(self, pair, card, shoe):
        cards = add([pair], card)
        if pair == 1 or total(cards) == 21:
            return self.stand(cards, shoe)
        if self.rules.double_after_split:
            return max(self.best(cards, shoe), self.double(cards, shoe))
        return self.best(cards, shoe)

    def split(self, done, cards, waiting, spare, shoe, pair):
        """`done` has each finished half, as a one-card hand of its total, with its bets."""

        def finish(cards, bets, shoe):
            now_done = tuple(sorted((*done, ((min(total(cards), 22),), bets))))
            if waiting:
                return self.split(now_done, (pair,), waiting - 1, spare + 1 - bets, shoe, pair)
            return sum(stake * self.stand(half, shoe) for half, stake in now_done)

        def hit():
            return sum(
                p * self.split(done, add(cards, card), waiting, spare, rest, pair)
                for card, p, rest in draws(shoe)
            )

        if len(cards) == 1:
            return hit()
        if pair == 1 or total(cards) >= 21:
            return finish(cards, 1, shoe)
        options = [finish(cards, 1, shoe), hit()]
        if spare and len(cards) == 2 and self.rules.double_after_split:
            options.append(sum(p * finish(add(cards, c), 2, rest) for c, p, rest in draws(shoe)))
        if spare and cards == (pair, pair) and len(done) + 1 + waiting < 4:
            options.append(self.split(done, (pair,), waiting + 1, spare - 1, shoe, pair))
        return max(options)
