"""Write a database of today's format, for later versions to open.

    python -m tools.keep_format tests/store/data/format-N.sqlite

It holds five finished rounds (the last two ungraded), a sixth in mid-split with a queued player,
and a lobby in a second channel. From format 2 on, a second server has a round with a kept seat and
an early choice, beside a solo table; and a third has a past champion, and a match with one round
played and one bet placed, and someone banned who has only practised.
Never write over a file that was released.
"""

import itertools
import sqlite3
import sys
from contextlib import closing

from bot.casino import Session, blackjack_command
from bot.casino.admin import managing
from bot.casino.bets import BetRequest
from bot.casino.learning import practising, reviews
from bot.casino.matches import entry, secret_bets
from bot.casino.play import daily, joining, playing, solo
from bot.casino.players import Caller, Player
from bot.casino.table import records
from bot.casino.table.model import Seen
from bot.coach.practice import Answer, Hands, Question, lesson
from bot.game import Move
from bot.store import boards
from bot.store.file import files
from tests.support.stacking import cards

ALICE, BOB, CAROL = (
    Caller(1, 10, Player(user, name, name.lower()))
    for user, name in [(101, "Alice"), (102, "Bob"), (103, "Carol")]
)
DAN, EVE, FAY = (
    Caller(2, 20, Player(user, name, name.lower()))
    for user, name in [(201, "Dan"), (202, "Eve"), (203, "Fay")]
)
GUS, HAL, IDA = (
    Caller(3, 30, Player(user, name, name.lower()))
    for user, name in [(301, "Gus"), (302, "Hal"), (303, "Ida")]
)


def deal(s):
    blackjack_command.sit(s, ALICE, BetRequest(50, "clover"))
    table = blackjack_command.sit(s, BOB, BetRequest(25))
    return joining.deal(s, ALICE, table.number, 0) if table.dealt is None else table


def play_out(s, table):
    while table.in_play:
        move = Move.STAND if table.dealt.round.turn else Move.NO_INSURANCE
        table = playing.play(s, [ALICE, BOB][table.dealt.round.to_act[0]], move, table.decision)
    boards.delete(s.db, table.id)


def fill(s):
    """False unless these seeds deal Alice a pair in round 6, and a hand to play from it."""
    managing.configure(s, ALICE, {"decks": 2, "hits_soft_17": True, "turn_seconds": 45})
    daily.claim(s, BOB)
    for number in range(1, 6):
        play_out(s, deal(s))
        if number == 3:
            rows = reviews.ungraded(s)
            graded = [reviews.Graded(row, reviews.review(records.read_round(row))) for row in rows]
            reviews.save_grades(s, graded)
    table = deal(s)
    if Move.SPLIT not in table.dealt.round.legal_moves(0):
        return False
    playing.ask_hint(s, ALICE)
    table = playing.play(s, ALICE, Move.SPLIT, table.decision)
    boards.save(s.db, boards.Row(table.id, 1006))
    blackjack_command.sit(s, CAROL, BetRequest(30))
    blackjack_command.sit(s, CAROL._replace(channel=11), BetRequest(40))
    return table.dealt.round.turn == (0, 0)


def fill_second_server(s):
    """False unless these seeds give all three a hand to play."""
    lobby = blackjack_command.sit(s, DAN, BetRequest(20))
    joining.join(
        s, EVE, BetRequest(60, keep_seat=True), joining.Asked(lobby.number, lobby.number - 1)
    )
    shared = joining.deal(s, DAN, lobby.number, 0)
    own = solo.sit(s, FAY, BetRequest(70))
    if not (
        shared.dealt.round.turn == own.dealt.round.turn == (0, 0)
        and shared.dealt.round.coming_moves(1)
    ):
        return False
    playing.play(s, EVE, Move.STAND, Seen(shared.number, 0), early=True)
    boards.save(s.db, boards.Row(shared.id, 2001))
    boards.save(s.db, boards.Row(own.id, 2002))
    return True


def fill_third_server(s):
    """False unless these seeds give everyone a hand to play."""
    own = solo.sit(s, GUS, BetRequest(10))
    if own.dealt.round.turn != (0, 0):
        return False
    playing.play(s, GUS, Move.STAND, own.decision)
    boards.delete(s.db, own.id)
    managing.reset(s, GUS, 1)
    managing.ban(s, GUS, IDA.player, None)
    number = entry.call(s, GUS, 3).number
    entry.join(s, HAL, number)
    entry.start(s, GUS, number, is_manager=False)
    secret_bets.bet(s, GUS, BetRequest(250))
    table = secret_bets.bet(s, HAL, BetRequest(100))
    for seat, caller in enumerate([GUS, HAL]):
        if table.dealt.round.turn != (seat, 0):
            return False
        table = playing.play(s, caller, Move.STAND, table.decision)
    secret_bets.bet(s, HAL, BetRequest(77))
    boards.save(s.db, boards.Row(table.id, 3001))
    before, rules = practising.load(s, IDA)
    answer = Answer(Question(cards("10H 10D"), *cards("6S")), Move.STAND, 0)
    practising.save(s, 3, before, lesson(before, Hands.ALL, rules, answer).progress)
    return True


def main(path):
    seeds = (n.to_bytes(32, "big") for n in itertools.count())
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        files.prepare(db)
        for part in (fill, fill_second_server, fill_third_server):
            db.execute("BEGIN")
            while not part(Session(db, 1_798_200_000, lambda: next(seeds))):
                db.rollback()
                db.execute("BEGIN")
            db.commit()


if __name__ == "__main__":
    main(sys.argv[1])
