import hashlib
import io
import json
import re
import sys
from pathlib import Path

import pytest

from bot.game import Round, Rules, Shoe
from bot.game.record import to_record
from bot.verify import MAX_BYTES, verify
from tests.support.stacking import SEED, play

VERSION_1 = Path(__file__).parent / "data" / "round-v1.json"
TEXT = VERSION_1.read_text(encoding="utf-8")
RECORD = json.loads(TEXT)
REPORT = """\
Round 12
Seal    6560a1ba0af53ea9124e122d555e1bc0
Rules   2 decks, dealer stands on soft 17, blackjack pays 3:2, double after split, late surrender
Luck    'four-leaf clover', 'Glück 🍀'

Dealer  AD 5C AS (soft 17)
Seat 1  bet 50; no insurance, split, double, stand
        10D 4H JS (24): bust
        QH KC (20): win
        staked 150, got back 100
Seat 2  bet 100; insure, hit, stand
        3H 5H KH (18): win
        insurance of 50: loss
        staked 150, got back 200
Seat 3  bet 25; no insurance, surrender
        3D JD (13): surrender
        staked 25, got back 13
Seat 4  bet 15; no insurance
        JS AC (21): blackjack
        staked 15, got back 38
"""


@pytest.fixture
def run(tmp_path, capsys):
    """Verify a file of these bytes or this JSON value: the status, stdout and stderr."""

    def run(content):
        path = tmp_path / "round.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return verify(path), *capsys.readouterr()

    return run


def changed(**fields):
    return RECORD | fields


def ruled(**rules):
    return changed(rules=RECORD["rules"] | rules)


def moved(at, **action):
    moves = list(RECORD["moves"])
    moves[at] = moves[at] | action
    return changed(moves=moves)


def edited(old, new):
    return TEXT.replace(old, new, 1).encode()


def with_luck(word):
    round_ = Round.deal(Rules(), Shoe.fresh(6, SEED), [10], [word])
    while not round_.over:
        round_ = play(round_, round_.legal_moves(0)[1])
    return to_record(round_, 1)


def test_a_record_of_format_1_verifies_and_is_printed_with_its_seal(capsys):
    assert verify(VERSION_1) == 0
    out, err = capsys.readouterr()
    assert out.startswith(REPORT)
    assert not err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"])
def test_a_record_saved_again_by_notepad_verifies(run, encoding):
    mark = "\ufeff" if "16" in encoding else ""
    status, out, _ = run((mark + TEXT.replace("\n", "\r\n")).encode(encoding))
    assert status == 0
    assert out.startswith(REPORT)


MISMATCHES = [
    (changed(seed="00" * 32), "the seed and the shoe"),
    (changed(commitment=RECORD["commitment"][:32] + "0" * 32), "the seed and the shoe"),
    (changed(shoe=RECORD["shoe"][1:]), "the seed and the shoe"),
    (changed(luck=RECORD["luck"][::-1]), "the luck words give"),
    (changed(luck=[]), "the luck words give"),
    (changed(drawn=["AS", *RECORD["drawn"][1:]]), "card 1 is AS, but"),
    (changed(drawn=[]), "but the record has 0"),
    (moved(7, move="split"), "move 8, split by seat 2, is refused"),
    (moved(4, seat=9), "move 5, split by seat 9, is refused"),
    (moved(9, move="stand"), "the payout of seat 3 is 13, but the rules give 0"),
    (changed(moves=RECORD["moves"][:-1]), "seat 3 is still to act"),
    (changed(payouts=[100, 200, 13, 37]), "the payout of seat 4 is 37, but the rules give 38"),
    (changed(bets=[51, 100, 25, 15]), "the payout of seat 1"),
    (ruled(hits_soft_17=True), "the moves draw"),
    (ruled(blackjack_pays="6:5"), "the payout of seat 4"),
    (ruled(double_after_split=False), "move 6, double by seat 1"),
    (ruled(surrender=False), "move 10, surrender by seat 3"),
]


@pytest.mark.parametrize(("record", "says"), MISMATCHES, ids=[says for _, says in MISMATCHES])
def test_what_does_not_fit_is_named(run, record, says):
    status, out, err = run(record)
    assert (status, err) == (1, "")
    assert out.startswith("Round 12 does NOT check out")
    assert says in out


@pytest.mark.parametrize(
    "record",
    [
        changed(round=13),
        ruled(decks=3),
        moved(0, move="no_insurance"),
        changed(bets=[500, 100, 25, 15], payouts=[1000, 200, 13, 38]),
    ],
    ids=["number", "idle rule", "lost insurance", "bet and payout together"],
)
def test_another_possible_round_under_the_same_seal_passes_as_the_docs_warn(run, record):
    assert run(record)[0] == 0


MALFORMED = [
    (b"", "not JSON at line 1"),
    (TEXT.encode()[:500], "not JSON"),
    (b"\x89PNG\r\n\x1a\n", "not UTF-8 or UTF-16"),
    (TEXT.encode("cp1252", "replace"), "not UTF-8 or UTF-16"),
    (TEXT.encode() + b" " * MAX_BYTES, "over 1 MiB"),
    (b"[" * 200_000, "nested too deeply"),
    (edited('"round": 12', '"round": ' + "9" * 5000), "over 100 digits"),
    (edited('"round": 12', '"round": 1e999'), "round must be a whole number"),
    (edited('"round": 12', '"round": NaN'), "round must be a whole number"),
    (edited('"round": 12', '"round": 12, "round": 13'), "'round' appears twice"),
    (edited('"decks": 2', '"decks": 2, "decks": 2'), "'decks' appears twice"),
    ([RECORD], "must be a JSON object"),
    ({"format": 2, "cards": []}, "format 2 needs a newer"),
    ({"format": 1}, "lacks round, commitment"),
    (changed(format=0), "format must be"),
    (changed(**{"note\n\x1b[2J" * 99: 1}), "unknown field"),
    (changed(seed="zz" * 32), "seed must be 64 hex digits"),
    (changed(commitment=RECORD["commitment"][:32]), "commitment must be 64 hex digits"),
    (changed(luck=["a\nb"]), "luck[0] must be one line"),
    (changed(luck=["\ud800"]), "luck[0] must be one line"),
    (changed(luck=["a", "x" * 65]), "luck[1] must be one line"),
    (changed(luck=["a"] * 5), "more entries than there are seats"),
    (changed(shoe=RECORD["shoe"][::-1]), "shoe must be sorted"),
    (changed(shoe=["AS"] * 3 + RECORD["shoe"][5:]), "AS 3 times"),
    (changed(shoe=RECORD["shoe"][:26]), "a quarter"),
    (changed(shoe=[]), "a quarter"),
    (changed(drawn=["as"]), "drawn[0] must be a card"),
    (changed(drawn=["AS"] * 1001), "at most 1000"),
    (ruled(decks=9), "rules.decks must be from 1 to 8"),
    (ruled(blackjack_pays="2:1"), "rules.blackjack_pays must be 3:2 or 6:5"),
    (changed(bets=[], payouts=[], luck=[]), "1 to 10 seats"),
    (changed(bets=[10] * 11, payouts=[0] * 11), "1 to 10 seats"),
    (changed(bets=[0, 100, 25, 15]), "bets[0] must be"),
    (changed(bets=[2**63, 100, 25, 15]), "bets[0] must be"),
    (changed(payouts=[-1, 200, 13, 38]), "payouts[0] must be"),
    (changed(payouts=[100]), "one entry for each bet"),
    (moved(0, seat=0), "moves[0].seat must be"),
    (moved(0, move="fold"), "moves[0].move must be one of hit, stand"),
]


def assert_one_line(status, out, err, says):
    assert (status, out) == (2, "")
    assert says in err
    assert err.removesuffix("\n").isprintable()


@pytest.mark.parametrize(("content", "says"), MALFORMED, ids=[says for _, says in MALFORMED])
def test_a_malformed_file_gets_one_clear_line(run, content, says):
    assert_one_line(*run(content), says)


def with_a_wrong_type(value):
    """Copies of a JSON value, each with one part replaced by something of another type."""
    yield from (new for new in (None, True, 1, 1.0, "1", [], {}) if type(new) is not type(value))
    if isinstance(value, dict):
        yield from (value | {key: new} for key in value for new in with_a_wrong_type(value[key]))
    elif isinstance(value, list):
        yield from ([new, *value[1:]] for new in with_a_wrong_type(value[0]))


def test_a_value_of_the_wrong_type_is_refused_wherever_it_is(run):
    for record in with_a_wrong_type(RECORD):
        assert_one_line(*run(record), "must be")


@pytest.mark.parametrize("name", ["missing.json", "two\nlines\udcff", "."])
def test_a_file_that_cannot_be_read_gets_one_clear_line(tmp_path, capsys, name):
    assert_one_line(verify(tmp_path / name), *capsys.readouterr(), "Can't read")


def test_the_longest_luck_word_counts_characters_and_not_bytes(run):
    assert run(with_luck("🍀" * 64))[0] == 0


def test_a_luck_word_cannot_steer_the_terminal(run):
    status, out, _ = run(with_luck("\x1b[2J\x9b\x08\u202e\u2028"))
    assert status == 0
    assert r"'\x1b[2J\x9b\x08\u202e\u2028'" in out


@pytest.mark.parametrize(
    ("encoding", "shown"), [("ascii", rb"Gl\xfcck \U0001f340"), ("cp1252", b"Gl\xfcck \\U0001f340")]
)
def test_a_console_that_lacks_a_character_gets_an_escape(monkeypatch, encoding, shown):
    console = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    assert verify(VERSION_1) == 0
    assert shown in console.buffer.getvalue()


def printed_fingerprint(run, record):
    status, out, _ = run(record)
    assert status == 0
    return re.search("Fingerprint ([0-9a-f]{32})\n", out)[1]


def test_the_fingerprint_is_the_documented_hash_however_the_file_is_laid_out(run):
    text = json.dumps(RECORD, sort_keys=True, separators=(",", ":"))
    expected = hashlib.sha256(text.encode()).hexdigest()[:32]
    relaid = dict(reversed(changed(seed=RECORD["seed"].upper()).items()))
    assert {printed_fingerprint(run, each) for each in (TEXT.encode("utf-16"), relaid)} == {
        expected
    }


def test_an_edit_that_still_replays_gives_another_fingerprint(run):
    dealt = (Round.deal(Rules(), Shoe.fresh(6, bytes([n] * 32)), [10]) for n in range(99))
    stood = (play(round_, "stand") for round_ in dealt if round_.turn)
    lost = to_record(next(round_ for round_ in stood if not round_.payout(0)), 1)
    edits = [{}, {"bets": [11]}, {"round": 2}, {"rules": lost["rules"] | {"decks": 7}}]
    assert len({printed_fingerprint(run, lost | edit) for edit in edits}) == len(edits)
