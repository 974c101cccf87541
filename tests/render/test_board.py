import re
import string
from dataclasses import replace

import pytest

from bot.casino.formats import PastRound
from bot.casino.history import review
from bot.casino.settings import MOST_CHIPS
from bot.casino.table import Decided, Lobby, MoveInfo, Player, Result, Sitter
from bot.chat.messages import embed_of
from bot.game import Move
from bot.render import board, words
from bot.render.coaching import review_page
from bot.render.from_table import view_of
from tests.stacking import deal, table_of

MARKUP = "*_~`|" * 6 + "@#"


def worst_tables():
    """Seven insured seats split to four hands, and draw more low cards than any shoe holds."""
    sitters = tuple(Sitter(Player(10**18 + n, MARKUP, "x"), MOST_CHIPS, "*" * 64) for n in range(7))
    draws = ("2 2 " + "A A A A A A A 3 A 10 " * 4) * 7
    round_ = deal(*["2 2"] * 7, dealer="A 2", draws=draws, bet=MOST_CHIPS, decks=8)
    table = table_of(round_, sitters, sitters * 9, number=10**9)
    yield replace(table, phase=Lobby(tuple(Player(n, MARKUP, "x") for n in range(7))))
    while not table.round.over:
        yield table
        seat = table.round.to_act[0]
        legal = table.round.legal_moves(seat)
        move = next(m for m in (Move.INSURE, Move.SPLIT, Move.HIT) if m in legal)
        table = table.with_move(table.round.play(seat, move), MoveInfo(Decided.ALONE, True))
    paid = tuple(sitter._replace(balance=10**15) for sitter in sitters)
    yield replace(table, seats=paid, waiting=(), phase=Result(0, round_.shoe, table.phase))


def assert_fits(page):
    assert len(embed_of(page)) <= 6000
    assert len(page.description) <= 4096
    assert all(0 < len(name) <= 256 and 0 < len(value) <= 1024 for name, value in page.fields)


def test_the_worst_board_fits_discords_limits_with_a_line_for_every_hand():
    for table in worst_tables():
        view = view_of(table, None if table.finished else 2e9)
        page = board.board(view)
        assert_fits(page)
        assert board.alt_text(view).endswith(".")
    assert [len(seat.hands) for seat in table.round.seats] == [4] * 7
    assert [value.count("bet 1,000,000,000") for _, value in page.fields[1:]] == [4] * 7
    assert_fits(review_page(1, review(PastRound(1, 1, 0, table.round, table.move_info), 0) * 3))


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
    shown = words.name(Player(1, nickname, "user"))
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
        ("שלום", "שלום\u200e"),
        ("▶ Bob", "Bob"),
        ("\u3164\u200b", "user"),
        ("x" * 500, "x" * 32),
    ],
)
def test_a_name_cannot_ping_reorder_vanish_or_pose_as_the_turn(nickname, shown):
    assert words.name(Player(1, nickname, "user")) == shown
