import itertools

from bot.casino import Session, blackjack_command
from bot.casino.accounts import stats
from bot.casino.bets import BetRequest
from bot.casino.learning import reviews
from bot.casino.play import joining, playing
from bot.casino.players import Caller, Player
from bot.game import Move
from bot.store import rounds
from bot.store.rankings import Measure
from tests.support.simcord_driver import counted_seeds
from tests.support.stacking import deal, play

ALICE = Caller(1, 10, Player(100, "Alice", "alice"))


def play_rounds(s, count):
    for _ in range(count):
        table = blackjack_command.sit(s, ALICE, BetRequest())
        if table.dealt is None:
            table = joining.deal(s, ALICE, table.number, 0)
        while table.in_play:
            move = Move.STAND if table.dealt.round.turn else Move.NO_INSURANCE
            table = playing.play(s, ALICE, move, table.decision)


def test_the_curve_stays_short_and_evenly_spaced(db):
    s, won = Session(db, 1e9, counted_seeds()), play(deal("K 9", dealer="10 8", bet=1), "stand")
    for count in range(1, 500):
        stats.count_round(s, 1, 100, won, 0)
        curve = stats.of_player(s, 1, 100)[0].curve
        (gap,) = {b - a for a, b in itertools.pairwise([0, *curve])}
        assert count - gap < curve[-1] <= count
        assert min(count, 12) <= len(curve) < stats.CURVE_POINTS


def test_looking_things_up_is_no_more_work_after_many_rounds(db):
    def sqlite_steps():
        steps = itertools.count()
        db.set_progress_handler(lambda: next(steps) < 0, 1)
        stats.of_player(s, 1, 100)
        reviews.find_own(s, ALICE, None)
        for by, period in itertools.product(Measure, stats.Period):
            stats.ranking(s, 1, 100, by, period)
        db.set_progress_handler(None, 1)
        return next(steps)

    s = Session(db, 1e9, counted_seeds())
    play_rounds(s, 5)
    early = sqlite_steps()
    play_rounds(s, 200)
    assert 0 < sqlite_steps() <= early


def test_a_batch_of_grades_that_is_kept_twice_counts_once(db):
    s = Session(db, 1e9, counted_seeds())
    play_rounds(s, 10)
    batch = [
        reviews.Graded(row, reviews.review(reviews.find(s, ALICE, row.number)))
        for row in reviews.ungraded(s)
    ]
    for _ in range(2):
        reviews.save_grades(s, batch)
    assert stats.of_player(s, 1, 100)[0].decisions == sum(len(moves) for _, moves in batch) > 0
    assert rounds.ungraded(db, 1) == []
