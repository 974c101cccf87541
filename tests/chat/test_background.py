"""Background work that fails is logged and retried."""

import asyncio

import pytest

from bot.casino import Clock
from bot.chat.background import Background


class Failing:
    def __init__(self, times):
        self.times, self.runs = times, 0

    async def __call__(self):
        self.runs += 1
        if self.runs <= self.times:
            raise KeyError("a bug")


@pytest.fixture
def waits():
    return []


@pytest.fixture
async def background(waits):
    async def sleep(seconds):
        waits.append(seconds)
        await asyncio.sleep(0 if seconds < 3600 else seconds)

    background = Background(Clock(lambda: 0, sleep))
    yield background
    await background.close()


async def let_run():
    for _ in range(200):
        await asyncio.sleep(0)


async def test_failed_work_is_retried_ever_more_slowly_until_it_succeeds(background, waits, errors):
    background.call_soon(work := Failing(12))
    await let_run()
    assert waits == [1, 2, 5, 15, 30, 60, 120, 300, 600, 1200, 1200, 1200]
    assert (work.runs, len(errors)) == (13, 12) and "a bug" in errors[0]
    errors.clear()


async def test_delayed_work_is_retried_too(background, waits, errors):
    background.call_later("key", 180, work := Failing(1))
    await let_run()
    assert (work.runs, waits) == (2, [180, 1])
    errors.pop()


async def test_a_retry_does_not_replace_the_next_work_under_its_key(background, waits, errors):
    async def hourly():
        background.call_later("key", 3600, hourly)
        raise KeyError("a bug")

    background.call_later("key", 0, hourly)
    await let_run()
    assert waits == [0, 3600]
    errors.pop()
