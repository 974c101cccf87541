import asyncio
from types import SimpleNamespace

from bot.chat.transport.limiter import Limiter, Priority
from tests.support.loopback.rate_limits import GLOBAL


async def test_a_burst_passes_at_once_and_the_rest_go_by_priority_then_arrival():
    limiter, passed = Limiter(rate=20, burst=2), []

    async def call(name, priority):
        await limiter.wait(priority)
        passed.append(name)

    calls = {
        "first": Priority.DELETE,
        "second": Priority.DELETE,
        "delete": Priority.DELETE,
        "ping": Priority.PING,
        "gone": Priority.ANSWER,
        "board 1": Priority.BOARD,
        "board 2": Priority.BOARD,
    }
    tasks = {name: asyncio.create_task(call(name, priority)) for name, priority in calls.items()}
    await asyncio.sleep(0)
    assert passed == ["first", "second"]
    tasks.pop("gone").cancel()
    await asyncio.gather(*tasks.values())
    assert passed[2:] == ["board 1", "board 2", "ping", "delete"]


async def test_calls_never_pass_faster_than_the_rate():
    loop, limiter = asyncio.get_running_loop(), Limiter(rate=200, burst=5)
    began = loop.time()
    await asyncio.gather(*(limiter.wait(Priority.BOARD) for _ in range(25)))
    assert loop.time() - began >= 19 / 200


async def test_calls_held_up_by_a_busy_start_stay_under_discords_limit(monkeypatch):
    now, arrivals, limiter = 0, [], Limiter()
    monkeypatch.setattr("bot.chat.transport.limiter.time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(
        "bot.chat.transport.limiter.asyncio", SimpleNamespace(sleep=lambda _: passes(1))
    )

    async def passes(count):
        for _ in range(count):
            await asyncio.sleep(0)

    async def call():
        await limiter.wait(Priority.BOARD)
        await passes(4)
        arrivals.append(now)

    calls = asyncio.gather(*(call() for _ in range(70)))
    for seconds in [0.15] * 4 + [0.005] * 400:
        await passes(1)
        now += seconds
    assert calls.done()
    assert sum(at < arrivals[0] + GLOBAL.seconds for at in arrivals) <= GLOBAL.calls
