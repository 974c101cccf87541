"""docs/fairness.md, the bot and a check that knows only that page all agree."""

import itertools
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from bot.game import DECK, Rules, Shoe
from bot.game.record import to_record
from tests.game import outsider
from tests.game.rounds import finished_rounds
from tests.support.stacking import SEED

PAGE = (Path(__file__).parents[2] / "docs" / "fairness.md").read_text(encoding="utf-8")
VECTOR = json.loads(re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)[0])


def names(cards):
    return [str(card) for card in cards]


def test_the_page_alone_gives_its_test_vector():
    seed, luck, drawn = VECTOR["seed"], VECTOR["luck"], VECTOR["drawn"]
    assert outsider.commitment(seed, outsider.DECK) == VECTOR["commitment"]
    assert outsider.digest(seed, luck, 0) == VECTOR["digest"]
    assert int(VECTOR["digest"], 16) % 52 == VECTOR["index"]
    assert outsider.draw(seed, luck, outsider.DECK, 1, len(drawn)) == drawn


def test_the_bot_gives_the_test_vector():
    shoe = replace(Shoe.fresh(1, bytes.fromhex(VECTOR["seed"])), luck=tuple(VECTOR["luck"]))
    assert shoe.commitment == VECTOR["commitment"]
    assert shoe.seal == VECTOR["commitment"][:32]
    assert names(shoe.after_drawing(len(VECTOR["drawn"])).drawn) == VECTOR["drawn"]


@pytest.mark.parametrize("decks", [1, 2, 6, 8])
def test_the_page_alone_gives_the_cards_of_real_rounds(decks):
    rounds = finished_rounds(Rules(decks=decks), 100)
    records = [to_record(round_, 1) for round_ in rounds]
    for round_, record in zip(rounds, records, strict=True):
        seed, shoe = record["seed"], record["shoe"]
        assert outsider.commitment(seed, shoe) == record["commitment"]
        drawn = outsider.draw(seed, record["luck"], shoe, decks, len(record["drawn"]))
        assert drawn == record["drawn"]
        seats = len(record["bets"])
        assert drawn[:seats] == names(seat.hands[0].cards[0] for seat in round_.seats)
        assert [drawn[seats], drawn[2 * seats + 1]] == names(round_.dealer[:2])
    for before, after in itertools.pairwise(records):
        assert outsider.next_shoe(before["shoe"], before["drawn"], decks) == after["shoe"]


@pytest.mark.parametrize("decks", [1, 2])
def test_the_page_alone_follows_a_dry_shoe_through_the_discards_and_two_fresh_decks(decks):
    left, count = DECK[10:40], 52 * decks + 60
    drawn = Shoe.holding(left, decks, SEED).after_drawing(count).drawn
    assert names(drawn) == outsider.draw(SEED.hex(), [], names(left), decks, count)


def test_the_page_lists_the_fields_of_a_record():
    [round_] = finished_rounds(Rules(), 1)
    assert re.findall(r"^\| `(\w+)` \|", PAGE, re.MULTILINE) == list(to_record(round_, 1))
