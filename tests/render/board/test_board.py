import re
import string
from dataclasses import replace

import pytest

from bot.casino.events import KeptSeatLapsed, LapseReason
from bot.casino.learning.reviews import explain
from bot.casino.players import Player
from bot.casino.settings import MOST_CHIPS, Settings
from bot.casino.table.dealt_round import Decided, MoveInfo
from bot.casino.table.phases import Intermission, Lobby
from bot.casino.table.records import PastRound
from bot.casino.table.seats import Bet, Lineup
from bot.chat.transport.messages import embed_of
from bot.game import MAX_SEATS, Move
from bot.game.shoe import MAX_LUCK
from bot.language import ENGLISH
from bot.render import words
from bot.render.board import board_text
from bot.render.board.from_table import view_of
from bot.render.coach.hints_and_reviews import review_page
from tests.support.stacking import deal, table_of

pytestmark = pytest.mark.xdist_group(__name__)

MARKUP = "*_~`|<>#-+[]():./"
NOW = 2e9
SETTINGS = Settings(max_bet=MOST_CHIPS, seats=MAX_SEATS)


def bets(numbers):
    """Every character of a name needs escaping. Names differ, since namesakes' are cut short."""
    names = {n: (MARKUP[n // 17] + MARKUP[n % 17]).ljust(words.LONGEST_NAME, "*") for n in numbers}
    return tuple(
        Bet(Player(10**18 + n, name, "x"), MOST_CHIPS, "*" * MAX_LUCK, keep_seat=True)
        for n, name in names.items()
    )


SEATED, QUEUE = bets(range(MAX_SEATS)), bets(range(MAX_SEATS, 70))
PLAYERS = tuple(bet.player for bet in SEATED)


def worst_play():
    """Ten insured seats split to four hands, and draw more low cards than any shoe holds."""
    draws = ("2 2 " + "A A A A A A 5 A 10 " * 4) * MAX_SEATS
    round_ = deal(*["2 2"] * MAX_SEATS, dealer="A 2", draws=draws, bet=MOST_CHIPS, decks=8)
    table = replace(table_of(round_, SEATED, QUEUE, number=10**9), settings=SETTINGS)
    while True:
        yield table
        dealt = table.dealt
        if dealt.round.over:
            return
        seat = dealt.round.to_act[0]
        move = next(
            m for m in (Move.INSURE, Move.SPLIT, Move.HIT) if m in dealt.round.legal_moves(seat)
        )
        moved = dealt.with_move(seat, move, MoveInfo(Decided.UNAIDED, True))
        table = table.with_dealt(replace(moved, latest_from=dealt.step))


@pytest.fixture(scope="module")
def play():
    return list(worst_play())


def result_of(table, queue=QUEUE, events=()):
    """All ten are expected back, and those in the queue take their seats."""
    lineup, balances = Lineup(queue, expected=PLAYERS), (10**15,) * MAX_SEATS
    phase = Intermission(table.dealt, balances, 0, table.dealt.round.shoe, lineup)
    return replace(table, phase=phase, events=events)


def lobby_after(result):
    """Nine from the queue have seats and luck words, and the deal waits for the tenth player."""
    lineup = Lineup(QUEUE[:9] + SEATED[1:], expected=PLAYERS)
    return replace(result, phase=Lobby(result.phase.next_shoe, lineup, result.last_round))


def assert_fits(page):
    assert len(embed_of(page)) <= 6000
    assert len(page.description) <= 4096
    assert all(0 < len(name) <= 256 and 0 < len(value) <= 1024 for name, value in page.fields)


def seat_lines(text):
    lines = text.split("\n\n")[0].replace("▶ ", "").splitlines()
    return [line for line in lines if line.startswith(("**", "↳"))]


def assert_whole(tr, table):
    """It fits, and has lost neither the dealer's line, a seat's or a hand's, nor the countdown."""
    view = view_of(table, (), NOW)
    page = board_text.board(tr, view)
    assert_fits(page)
    assert len(board_text.mentions(tr, view, pinged=True)) <= 2000
    assert len(board_text.alt_text(tr, view)) <= 1024
    assert board_text.alt_text(tr, view).endswith(".")
    lines = seat_lines(page.description)
    if isinstance(table.phase, Intermission):
        assert lines.pop(0) == tr("**The dealer wins.**")
    starts = [] if isinstance(table.phase, Lobby) else [f"**{tr('Dealer')}**"]
    for seat in view.seats:
        starts += [words.bold(tr, seat.player), *["↳"] * (len(seat.hands) - 1)]
    assert all(line.startswith(f"{start} ") for line, start in zip(lines, starts, strict=True))
    assert words.countdown(NOW) in page.description.splitlines()[-1]
    return page.description


def test_the_worst_turn_fits_discords_limits_with_a_line_for_every_hand(tr, play):
    assert {len(words.name(ENGLISH, player)) for player in PLAYERS} == {2 * words.LONGEST_NAME}
    for table in play[:-1]:
        text, round_ = assert_whole(tr, table), table.dealt.round
        if round_.turn:
            assert words.cards(round_.hand_in_play(round_.turn.seat).cards) in text
    assert "".join(seat_lines(text)).count(tr("bet {chips}", chips=10**9)) == 4 * MAX_SEATS


@pytest.mark.parametrize("queued", [0, 3, 5, len(QUEUE)])
def test_the_worst_result_fits_discords_limits_with_a_line_for_every_hand(tr, play, queued):
    text = assert_whole(tr, result_of(play[-1], queue=QUEUE[:queued]))
    assert text.count(f"· −{tr.number(10**9)}") == 4 * MAX_SEATS


def test_the_worst_result_is_whole_when_new_limits_end_every_kept_seat(tr, play):
    events = tuple(KeptSeatLapsed(player, LapseReason.OUTSIDE_LIMITS) for player in PLAYERS)
    assert_whole(tr, result_of(play[-1], events=events))


def test_the_worst_lobby_fits_discords_limits_with_a_line_for_every_seat(tr, play):
    assert_whole(tr, lobby_after(result_of(play[-1])))


def test_the_longest_review_fits_discords_limits(tr, play):
    past = PastRound(1, 1, 0, play[-1].dealt.round, play[-1].dealt.move_info)
    assert_fits(review_page(tr, past, explain(past, 0) * 3))


@pytest.mark.parametrize(
    "nickname",
    [
        *[
            "**bold**",
            "[a](u) [b](v)",
            "<@123>",
            "<t:1:R>",
            "<:e:1>",
            ":smile:",
            "# big",
            "-# small",
        ],
        *["> quote", "1. list", "https://a.b", "discord.gg/x", "||x||", "`x", "\\", "~~x~~", "_x_"],
    ],
)
def test_markup_in_a_name_is_escaped_character_by_character(nickname):
    shown = words.name(ENGLISH, Player(1, nickname, "user"))
    assert re.sub(r"\\(.)", r"\1", shown).replace("\u200b", "") == nickname
    assert set(re.sub(r"\\.", "", shown)) & set(string.punctuation) <= {"@"}


@pytest.mark.parametrize(
    ("nickname", "shown"),
    [
        ("Zoë O'Neil", "Zoë O'Neil"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("@here", "@\u200bhere"),
        ("two\nlines", "two lines"),
        ("\u202eevil", "evil"),
        ("שלום", "\u200eשלום\u200e"),
        ("▶ Bob", "Bob"),
        ("↳ Bob ◀", "Bob"),
        ("\u3164\u200b", "user"),
        ("x" * 500, "x" * 32),
    ],
)
def test_a_name_cannot_ping_reorder_vanish_or_pose_as_the_turn(nickname, shown):
    assert words.name(ENGLISH, Player(1, nickname, "user")) == shown
