"""Tests that wait real seconds on the real process. They run at once, so the waits overlap."""

import asyncio
import functools
import inspect
import re
from contextlib import AsyncExitStack

import pytest

from bot.casino.admin.audit import audit
from tests.support.loopback import BotProcess, LoopbackDiscord
from tests.support.loopback_driver import Room

OUTCOMES = pytest.StashKey[dict]()
SECONDS_BETWEEN_STARTS = 0.15


def side_by_side(scenario):
    """The first such test to run plays all that were selected; each then gives its own outcome.

    A test takes its parameters, and a `room` on a shard of its own, with Discord's delay and
    limits. If it also takes `process`, it has a bot to itself, whose clock is off by the
    parameter `clock_off`, if there is one.
    """

    @functools.wraps(scenario)
    def test(request, tmp_path_factory, **_):
        stash = request.session.stash
        if OUTCOMES not in stash:
            items = [item for item in request.session.items if _scenario(item)]
            # With a factory, the runner leaves the other tests' event loop in place.
            with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
                stash[OUTCOMES] = runner.run(_play_all(items, tmp_path_factory))
        if failure := stash[OUTCOMES][request.node]:
            raise failure

    own = [name for name in _arguments(scenario) if name not in ("room", "process")]
    test.__signature__ = inspect.Signature(
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY)
        for name in ("request", "tmp_path_factory", *own)
    )
    test.scenario = scenario
    # Each worker that met one of these would play them all.
    return pytest.mark.xdist_group("side_by_side")(test)


async def _play_all(items, folders):
    alone = [item for item in items if "process" in _arguments(_scenario(item))]
    sharing = [item for item in items if item not in alone]
    groups = [group for group in (sharing, *([item] for item in alone)) if group]
    async with AsyncExitStack() as stack:
        plays = {}
        for group in groups:
            discord = LoopbackDiscord(shards=len(group), realistic=True)
            await stack.enter_async_context(discord)
            clock_off = _parameters(group[0]).get("clock_off", 0)
            process = BotProcess(discord, folders.mktemp("bot"), clock_off=clock_off)
            stack.push_async_callback(process.start().kill)
            plays |= {item: (Room(discord, process.database), process) for item in group}
        # A process that is starting would take the processor from those that are being timed.
        for _, process in plays.values():
            await process.ready(90)
        outcomes = await asyncio.gather(
            *(
                _play(item, *plays[item], after=n * SECONDS_BETWEEN_STARTS)
                for n, item in enumerate(plays)
            ),
            return_exceptions=True,
        )
    return dict(zip(plays, outcomes, strict=True))


async def _play(item, room, process, after):
    await asyncio.sleep(after)
    scenario, given = _scenario(item), {"room": room, "process": process, **_parameters(item)}
    await scenario(**{name: given[name] for name in _arguments(scenario)})
    assert not room.discord.violations
    assert not re.search("ERROR|Traceback", process.output), process.output
    assert audit(room.database).problems == []


def _scenario(item):
    return getattr(getattr(item, "function", None), "scenario", None)


def _arguments(scenario):
    return list(inspect.signature(scenario).parameters)


def _parameters(item):
    return item.callspec.params if hasattr(item, "callspec") else {}
