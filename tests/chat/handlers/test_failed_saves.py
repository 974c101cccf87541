"""The host's disk fills up, or another program locks the database."""

import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from bot.render.replies.short_replies import UNAVAILABLE
from tests.support.loopback_driver import locked

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group(__name__)]


@contextmanager
def full_disk(process):
    """Room for one more page of the log of commits, so that a commit is cut off part way."""
    if sys.platform != "linux":
        pytest.skip("limiting another process's files needs Linux")
    import resource

    usual = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    size = Path(f"{process.database}-wal").stat().st_size
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size + 5000, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)


def locked_database(process):
    return locked(process.database)


@pytest.mark.parametrize(
    ("failure", "advice"), [(full_disk, "free space"), (locked_database, "Close the program")]
)
async def test_a_move_that_cant_be_saved_is_refused_whole_and_play_resumes(
    loopback, failure, advice
):
    await loopback.deal("5 6", "10 9", draws="K")
    before = loopback.table
    with failure(loopback.bot):
        assert await loopback.told(loopback.click(loopback.alice, "Double")) == UNAVAILABLE
        assert await loopback.told(loopback.slash(loopback.carol, "blackjack")) == UNAVAILABLE
        assert (loopback.table.dealt.round, loopback.table.lineup.bets) == (before.dealt.round, ())
        assert loopback.chips == [900, 900]
    await loopback.bot.logged(advice)

    await loopback.click(loopback.carol, "Join")
    await loopback.click(loopback.alice, "Double")
    await loopback.up_to_date("double")
    await loopback.click(loopback.bob, "Stand")
    await loopback.up_to_date()
    assert loopback.chips == [1200, 1100, 990]
