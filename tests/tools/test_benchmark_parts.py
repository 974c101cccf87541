"""The benchmark's parts at toy sizes. Only counts are checked: times depend on the machine."""

import asyncio
import math
import sys

import pytest

from bot.casino.admin.audit import audit
from tools.benchmark import archive, report
from tools.benchmark.answers import Answer
from tools.benchmark.parts import (
    big,
    click,
    history,
    idle,
    limit,
    lively,
    load,
    memory,
    teaching,
    tournament,
)
from tools.benchmark.traffic import Traffic

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads /proc"),
]


async def test_click_counts_calls_and_tells_pictures_from_text(tmp_path):
    clicks = await click.measure(tmp_path, moves=8, tables=4, pause=0.005, idle=0.1)
    assert set(clicks.calls) == {1}
    assert clicks.calls_a_round > 0
    assert [answer.board for answer in clicks.floor + clicks.text] == [True] * 16
    assert not any(answer.pictured for answer in clicks.text)
    # A busy machine may rightly drop some.
    assert any(answer.pictured for answer in clicks.picture)
    assert "| Calls to Discord for a button move | 1 |" in report.markdown(clicks.rows())


async def test_load_plays_whole_rounds_and_nothing_is_refused(tmp_path):
    result = await load.measure(tmp_path, tables=6, every=1.0, laps=8)
    boards = sum(answer.board for answer in result.bot.answers)
    assert boards + result.bot.sat_out == 48
    assert sum(answer.settled for answer in result.bot.answers) >= 3
    assert sum(answer.board for answer in result.floor.answers) == 24
    assert result.rows()[0].figure.startswith(f"0 of {boards} ")


async def test_limit_adds_tables_step_by_step(tmp_path):
    result = await limit.measure(tmp_path, step=2, most=4, every=1.0, laps=2)
    due = [sum(answer.board for answer in step.answers) + step.sat_out for step in result.steps]
    assert due == [4, 8]


@pytest.mark.parametrize(
    ("latencies", "most"),
    [
        ([0.01, 0.01, 0.3, 0.01], "2 tables (2 presses a second); not 3"),
        ([0.01], "1 tables (1 presses a second) or more"),
        ([math.inf], "fewer than 1 tables (1 presses a second)"),
    ],
)
def test_the_limit_is_the_last_step_before_a_slow_one(latencies, most):
    spells = [Traffic(n, 1, [Answer(took)], [0], 0, 0, 0, 0) for n, took in enumerate(latencies, 1)]
    assert limit.Limit(spells).rows()[-1].figure == most


def test_a_step_whose_presses_were_held_back_says_so_and_is_past_the_limit():
    spell = Traffic(5, 1, [Answer(0.01)], [0], held_back=2, peak_rss=0, bot_cpu=0, driver_cpu=0)
    most = "fewer than 5 tables (5 presses a second, but 2 held back for their boards)"
    assert limit.Limit([spell]).rows()[-1].figure == most


async def test_big_plays_on_through_each_piece_of_long_work(tmp_path):
    result = await big.measure(tmp_path, accounts=200, past=600, trials=4, tables=2, pause=0.001)
    assert len(result.rows()) == 17
    assert all(answer.board for _, answers in result.waits.values() for answer in answers)
    assert audit(tmp_path / "waits-200" / "blackjack.db") == (6, [])


async def test_history_plays_on_a_multiplied_past_whose_books_balance(tmp_path):
    result = await history.measure(tmp_path, rounds=4, times=5, trials=6, starts=1, pause=0.001)
    assert (result.short.rounds, result.long.rounds) == (4, 20)
    assert [answer.board for answer in result.long.answers["a move"]] == [True] * 6
    assert result.rows()[0].measure.startswith("20 stored rounds against 4")
    long = tmp_path / "long" / "blackjack.db"
    assert audit(long) == (3, [])
    seats = 3 * archive.count(long, "rounds")
    assert archive.count(long, "round_seats") == seats
    assert archive.count(long, "ledger WHERE reason = 'payout'") == seats
    assert archive.count(long, f"totals WHERE period = 0 AND rounds = {seats // 3}") == 3


async def test_memory_makes_the_moves_and_leaves_twenty_times_the_tables_idle(tmp_path):
    result = await memory.measure(tmp_path, moves=20, tables=1, idle=0.01)
    assert result.rows()[0].measure == "20 moves, flat out"
    played_out = "(SELECT DISTINCT channel FROM tables WHERE ended_at)"
    assert archive.count(tmp_path / "blackjack.db", played_out) == 21


async def test_idle_runs_every_round_out_with_and_without_a_restart(tmp_path):
    # Side by side, because each waits out two or three whole turns.
    results = await asyncio.gather(
        idle.crowd(tmp_path / "crowd", 2, idle.SHORT_TURN),
        idle.restart(tmp_path / "restart", 2, idle.SHORT_TURN),
    )
    for result in results:
        assert 2 <= len(result.turns) <= 6
        assert (result.rate_limited, result.never_shown, result.left_over) == (0, 0, 0)
        assert (result.cut_short, result.late_countdowns) == (0, 0)
    assert [result.routes["login"] for result in results] == [0, 1]
    assert audit(tmp_path / "restart" / "blackjack.db").problems == []
    assert "| … until every board was redrawn |" in report.markdown(idle.Idle(*results).rows())


async def test_lively_shows_frames_follows_the_chat_and_tidies_with_no_429(tmp_path):
    result = await lively.measure(tmp_path, tables=4, rounds=2)
    assert (result.rate_limited, result.left_over) == (0, 0)
    assert result.frames and result.routes["send"]
    assert result.routes["delete"] > result.routes["send"]
    assert "4 lively tables, 8 rounds" in result.rows()[0].measure


async def test_teaching_counts_one_call_for_each_practice_answer(tmp_path):
    result = await teaching.measure(tmp_path, hints=1, answers=5, pause=0.005)
    assert len(result.firsts) == 5
    assert result.calls == [1] * 5
    assert "| Calls for a practice answer | 1 |" in report.markdown(result.rows())


async def test_tournament_plays_on_private_boards_and_closes_beside_other_tables(tmp_path):
    result = await tournament.measure(
        tmp_path, entrants=12, playing=4, every=1.5, laps=6, times=3, trials=6, tables=3
    )
    crowd = result.crowd
    assert [answer.board for answer in crowd.play.answers] == [True] * 24
    assert any(answer.settled for answer in crowd.play.answers)
    assert crowd.rate_limited == 0
    assert crowd.gaps
    assert {size: sum(a.move for a in of) for size, of in result.moves.items()} == {12: 6, 36: 6}
    assert all(answer.board for answer in result.close.answers)
    large = tmp_path / "large" / "blackjack.db"
    assert archive.count(large, "totals WHERE period = 0 AND matches = 1") == 36
    assert audit(large).problems == []
    assert "| The close for 36, with " in report.markdown(result.rows())
