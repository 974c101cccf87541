"""Sample scenes. `python -m tools.sample_scenes FOLDER` draws them."""

import string
import sys
from dataclasses import replace
from pathlib import Path

from bot.casino.players import Player
from bot.casino.settings import Settings
from bot.game import DECK, Outcome
from bot.game.scoring import is_natural
from bot.render.board.view import HandView, SeatView, Stage, TableView, Total
from bot.render.picture import draw
from tests.support.stacking import cards

EMPTY = TableView(1, Stage.LOBBY, Settings(), seal="", cards_left=312)
NAMES = ("Alice", "Bob", "Chloé", "Дмитрий", "Eve the Unbeatable Card Counter", "Nguyễn", "Gus")
NAMES += ("Hannah", "Ibrahim", "Jo")
STAKES = (50, 200, 10, 1_000, 25_000, 100, 75, 500, 1_250, 20)
DEALT = ("AS 3H 5D", "8S 3D KC", "QH 7C", "10D 6S", "JC 9H", "AD 6C", "4S 4C")
DEALT += ("KD 10S", "5H 7S", "AC 7D")
COUNTS = (1, 3, 7, 8, 9, 10)
AWKWARD_NAMES = (
    ("Alice 🎲", "dice"),
    ("𝐁𝐨𝐥𝐝", "heavy"),
    ("Sam (sam_1)", "sam_1"),
    ("Sam (sammy)", "sammy"),
    ("Jo 🔥", "jo"),
    ("Jo 🌊", "joanna"),
    ("Alexander the Great", "alexander_the_1st"),
    ("Alexander the Grey", "alexander_the_2nd"),
    ("山田太郎", "yamada"),
    ("꧁Ẳnh Quý꧂", "k"),
)
LONG = "AS 2H AC 2D 3C AH 4S 2C"
LONGEST = " ".join(["AS AH AD AC"] * 5) + " AS"


def total(held):
    return Total.of(held, is_natural(held))


def hand(text, stake=100, **rest):
    return HandView(cards(text), total(cards(text)) if text else None, stake, **rest)


def seat(name, *hands, username="username", **rest):
    rest.setdefault("to_act", any(each.in_play for each in hands))
    return SeatView(Player(1, name, username), hands, **rest)


def table(*seats, dealer="9C", stage=Stage.PLAY):
    held = cards(dealer)
    if stage is Stage.RESULT:
        return replace(EMPTY, stage=stage, seats=seats, dealer=held, dealer_total=total(held))
    return replace(EMPTY, stage=stage, seats=seats, dealer=(*held, None))


def lobby(count):
    return replace(EMPTY, seats=tuple(seat(NAMES[n], hand("", STAKES[n])) for n in range(count)))


def turn(count, acting=None):
    acting = count // 2 if acting is None else acting
    hands = [hand(DEALT[n], STAKES[n], in_play=n == acting) for n in range(count)]
    return table(*map(seat, NAMES, hands))


def with_seat(view, at, *hands):
    changed = seat(NAMES[at], *hands)
    return replace(view, seats=(*view.seats[:at], changed, *view.seats[at + 1 :]))


def split(count):
    hands = hand("8S 3D KC", 200), hand("8H AC", in_play=True), hand("8D")
    return with_seat(turn(count), count // 2, *hands)


def splits(*counts):
    """Seats with that many hands each. The last hand of all is in play."""
    held = [[hand(DEALT[n - k], STAKES[n]) for k in range(count)] for n, count in enumerate(counts)]
    held[-1][-1] = replace(held[-1][-1], in_play=True)
    return table(*(seat(name, *hands) for name, hands in zip(NAMES, held, strict=False)))


def insurance(count):
    seats = [seat(NAMES[n], hand(DEALT[n][:6], STAKES[n]), to_act=n % 2 == 1) for n in range(count)]
    seats[::2] = [replace(each, insurance=each.hands[0].stake // 2) for each in seats[::2]]
    return table(*seats, dealer="AH", stage=Stage.INSURANCE)


def result(count):
    hands = (
        hand("AS KH", 50, outcome=Outcome.NATURAL, net=75),
        hand("8S 3D KC", 200, outcome=Outcome.WIN, net=200),
        hand("QH 7C", 10, outcome=Outcome.LOSS, net=-10),
        hand("10D 6S 9H", 1_000, outcome=Outcome.BUST, net=-1_000),
        hand("JC 9H", 25_000, outcome=Outcome.PUSH, net=0),
        hand("10C 6C", 100, outcome=Outcome.SURRENDER, net=-50),
        hand("4S 4C 2D QD", 75, outcome=Outcome.WIN, net=75),
        hand("KD 10S", 500, outcome=Outcome.WIN, net=500),
        hand("5H 7S 2C 4D", 1_250, outcome=Outcome.LOSS, net=-1_250),
        hand("AC 7D", 20, outcome=Outcome.LOSS, net=-20),
    )
    return table(*map(seat, NAMES, hands[:count]), dealer="9C 4D 6H", stage=Stage.RESULT)


def worst(over):
    stake = 2_000_000_000
    held = hand(LONGEST, stake)
    ended = [
        replace(held, outcome=outcome, net=share * stake // 2)
        for outcome, share in zip(list(Outcome)[1:], (2, 0, -2, -2), strict=False)
    ]
    seats = [
        seat("W" * 32, *(ended if over else [held] * 4), username=name, insurance=stake // 2)
        for name in (f"{'w' * 15}{n}{'w' * 15}" for n in range(10))
    ]
    if over:
        return table(*seats, dealer="2S 2H 2D 2C 2S 2H AD AC AS AH KD", stage=Stage.RESULT)
    seats[2] = seat("山田太郎", held, replace(held, in_play=True), held, held)
    return table(*seats, dealer="AC")


SCENES = {
    **{f"lobby-{count}": lobby(count) for count in COUNTS},
    **{f"turn-{count}": turn(count) for count in (2, 4, 5, *COUNTS)},
    **{f"split-{count}": split(count) for count in COUNTS},
    **{f"insurance-{count}": insurance(count) for count in COUNTS},
    **{f"result-{count}": result(count) for count in COUNTS},
    "five-soft": table(*(seat(name, hand("AS 6D"), hand("AH 6C")) for name in NAMES[:5])),
    "split-twice-2": splits(4, 4),
    "split-twice-3": splits(2, 3, 1),
    "split-twice-4": splits(4, 2, 1, 3),
    "split-all-3": splits(4, 4, 4),
    "tally-10": with_seat(turn(10), 1, hand("AS 6D"), hand("AH KC"), hand("AD 9C", 1_500)),
    "tally-result-10": with_seat(
        result(10),
        1,
        hand("AS 6D", 200, outcome=Outcome.LOSS, net=-200),
        hand("AH 9C", 1_500, outcome=Outcome.WIN, net=1_500),
        hand("AD 8C", 200, outcome=Outcome.PUSH, net=0),
        hand("AC 5C KD 9S", 200, outcome=Outcome.BUST, net=-200),
    ),
    "names-10": table(
        *(
            seat(name, hand(held), username=username)
            for (name, username), held in zip(AWKWARD_NAMES, DEALT, strict=True)
        )
    ),
    "long-1": table(
        seat("Alice", hand(LONG, 1_000_000, outcome=Outcome.LOSS, net=-1_000_000)),
        dealer="2S 3H AD 2C 4S AH 3D 5C",
        stage=Stage.RESULT,
    ),
    "ten-hands": table(
        seat("Alice", hand(LONG, 50)),
        seat("Bob", hand("8S 3D KC"), hand("8H 2C 2S AD 3H 10C", outcome=Outcome.BUST)),
        seat("Chloé", hand("2H 3C 4D 10S", 10)),
        seat("Дмитрий", hand("AD 2S 3C", 1_500), insurance=750),
        seat("Eve", hand("3S 2D 4C 2H AS 3D AC"), hand("3H 10H", in_play=True), hand("3C")),
        seat("Nguyễn", hand("AD 6C", 250_000)),
        seat("Gus", hand("JS QC", 75)),
        dealer="AC",
    ),
    "worst-turn": worst(over=False),
    "worst-result": worst(over=True),
}


def busy_table(chance, count):
    """An ordinary turn with names, stakes and cards that no earlier one had."""
    seats, acting = [], chance.randrange(count)
    for n in range(count):
        name = "".join(chance.choices(string.ascii_letters, k=chance.randint(4, 16)))
        held = tuple(chance.choices(DECK, k=chance.randint(2, 4)))
        seats.append(seat(name, HandView(held, total(held), chance.randint(10, 9999), n == acting)))
    return table(*seats, dealer=str(chance.choice(DECK)))


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, scene in SCENES.items():
        (folder / f"{name}.png").write_bytes(draw(scene))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python -m tools.sample_scenes FOLDER")
    main(Path(sys.argv[1]))
