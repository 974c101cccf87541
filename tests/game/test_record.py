import json
from dataclasses import replace

import pytest

from bot.game import DECK, Move, Rules
from bot.game.record import read_record, to_record
from bot.game.replay import Mismatch, replay
from tests.game.rounds import ALL_RULES, finished_rounds
from tests.support.stacking import deal

pytestmark = pytest.mark.xdist_group(__name__)


@pytest.fixture(scope="module")
def records():
    return [read_record(to_record(round_, 1)) for round_ in finished_rounds(Rules(decks=2), 30)]


@pytest.fixture(scope="module")
def full_tables():
    return finished_rounds(Rules(decks=1), 300, seats=7)


def swapped(items, at, new):
    return (*items[:at], new, *items[at + 1 :])


def another(card):
    return DECK[card.index - 1]


def assert_caught(record, says, **changes):
    with pytest.raises(Mismatch, match=says):
        replay(replace(record, **changes))


def test_a_round_in_play_has_no_record_to_give_its_seed_away():
    with pytest.raises(ValueError, match="secret"):
        to_record(deal("10 9", dealer="10 8"), 1)


def test_a_record_replays_to_the_very_round_under_every_set_of_rules():
    for rules in ALL_RULES:
        for round_ in finished_rounds(rules, 3):
            record = read_record(json.loads(json.dumps(to_record(round_, 7))))
            assert (record.round, replay(record)) == (7, round_)


def test_a_change_to_any_byte_of_the_seed_is_caught(records):
    for at, byte in enumerate(records[0].seed):
        assert_caught(records[0], "commitment", seed=bytes(swapped(records[0].seed, at, byte ^ 1)))


def test_taking_any_card_from_the_shoe_is_caught(records):
    shoe = records[0].shoe
    for at in range(len(shoe)):
        assert_caught(records[0], "commitment", shoe=shoe[:at] + shoe[at + 1 :])


def test_a_change_to_any_card_is_caught_and_named(records):
    for record in records:
        for at, card in enumerate(record.drawn):
            drawn = swapped(record.drawn, at, another(card))
            assert_caught(record, f"card {at + 1} is {another(card)}, .* {card}$", drawn=drawn)


def test_a_card_too_few_or_the_shoes_true_next_card_is_caught(records):
    for record in records:
        assert_caught(record, "the moves draw", drawn=record.drawn[:-1])
        assert_caught(record, "the moves draw", drawn=replay(record).shoe.draw()[1].drawn)


def test_an_added_luck_word_is_caught(records):
    for record in records:
        assert_caught(record, "luck words", luck=(*record.luck, ""))


def test_repeating_any_move_is_caught(records):
    for record in records:
        moves = record.moves
        for at in range(len(moves)):
            assert_caught(record, "move|payout", moves=moves[: at + 1] + moves[at:])


def test_leaving_out_any_move_is_caught_unless_the_dealer_takes_its_card_to_the_same_end(records):
    for record in records:
        moves, real = record.moves, replay(record)
        for at, (seat, move) in enumerate(moves):
            fewer = moves[:at] + moves[at + 1 :]
            try:
                other = replay(replace(record, moves=fewer))
            except Mismatch:
                assert_caught(record, "move|payout", moves=fewer)
            else:
                card = real.seats[seat].hands[-1].cards[-1]
                assert move is Move.HIT
                assert other.dealer == (*real.dealer[:2], card, *real.dealer[2:])


def test_one_chip_more_in_any_payout_or_two_in_any_bet_that_paid_is_caught(records):
    for record in records:
        for at, (bet, paid) in enumerate(zip(record.bets, record.payouts, strict=True)):
            says = f"payout of seat {at + 1}"
            assert_caught(record, says, payouts=swapped(record.payouts, at, paid + 1))
            if paid:
                assert_caught(record, says, bets=swapped(record.bets, at, bet + 2))


@pytest.mark.parametrize(
    "change",
    [
        {"decks": 2},
        {"hits_soft_17": True},
        {"blackjack_pays": "6:5"},
        {"double_after_split": False},
        {"surrender": False},
    ],
    ids=str,
)
def test_a_changed_rule_is_caught_unless_the_round_goes_just_the_same(full_tables, change):
    caught = 0
    for round_ in full_tables:
        rules = replace(round_.rules, **change)
        try:
            again = replay(replace(read_record(to_record(round_, 1)), rules=rules))
        except Mismatch:
            caught += 1
        else:
            assert (again.seats, again.dealer) == (round_.seats, round_.dealer)
            assert list(map(again.payout, range(7))) == list(map(round_.payout, range(7)))
    assert caught
