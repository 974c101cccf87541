"""Tidying can fail in any way without stopping play, and touches nothing but old results."""

import pytest

from tests.support.board_checks import is_keepsake
from tests.support.loopback import Drop, Fail, Hang
from tests.support.turn_timing import let_pass

pytestmark = pytest.mark.in_process


async def first_round(loopback):
    """Plays a round without a highlight, and returns its result."""
    await loopback.deal("10 9", "10 9", dealer="10 9")
    return await play_out(loopback)


async def first_round_with_a_highlight(loopback):
    await loopback.deal("10 10", "10 9", dealer="10 6", draws="5")
    result = await play_out(loopback)
    assert loopback.table.phase.highlight
    return result


async def next_round(loopback):
    await loopback.deal_again("10 9", "10 9", dealer="10 9")
    return await play_out(loopback)


async def play_out(loopback):
    await loopback.all_stand()
    await loopback.until(lambda: not loopback.bot.client.boards.current(loopback.channel.id))
    return loopback.board


def fault_on(loopback, message, effect, **options):
    return loopback.fault(effect, path=f"/channels/*/messages/{message.id}", **options)


def calls_on(loopback, message):
    return [call for call in loopback.calls() if call.message_id == str(message.id)]


both_kinds = pytest.mark.parametrize(
    "play_first", [first_round, first_round_with_a_highlight], ids=["deleted", "kept"]
)


async def test_only_the_tables_own_old_results_are_touched(loopback):
    solo = (await loopback.slash(loopback.carol, "blackjack", solo=True)).message
    await loopback.slash(loopback.carol, "leave")
    highlight = await first_round_with_a_highlight(loopback)
    said = loopback.carol.say(loopback.channel)
    ranking = (await loopback.slash(loopback.carol, "leaderboard")).message
    ordinary = await next_round(loopback)
    last = await next_round(loopback)
    await loopback.until(lambda: ordinary.deleted)
    assert loopback.channel.messages == [solo, highlight, said, ranking, last]
    assert is_keepsake(highlight)
    assert not calls_on(loopback, solo) + calls_on(loopback, ranking)


@both_kinds
async def test_a_call_refused_for_a_missing_permission_is_not_repeated(loopback, play_first):
    old = await play_first(loopback)
    refusal = fault_on(loopback, old, Fail(403, 50013), times=None)
    second = await next_round(loopback)
    await loopback.until(lambda: refusal.hits)
    await next_round(loopback)
    await loopback.until(lambda: second.deleted)
    assert (refusal.hits, old.deleted, loopback.table.number) == (1, False, 3)


async def test_a_round_ends_in_a_channel_that_the_bot_can_no_longer_see(loopback):
    old = await first_round(loopback)
    await loopback.deal_again("10 10", "10 10")
    await loopback.up_to_date()
    await loopback.click(loopback.alice, "Stand")
    loopback.channel.deny("view_channel")
    await loopback.click(loopback.bob, "Stand")
    await loopback.until(lambda: [call for call in calls_on(loopback, old) if call.status])
    assert loopback.chips == [1100, 1100]
    loopback.channel.allow("view_channel")
    second = loopback.board
    await next_round(loopback)
    await loopback.until(lambda: second.deleted)
    assert [call.code for call in calls_on(loopback, old)] == [50001]


@both_kinds
@pytest.mark.parametrize("failure", [Fail(503), Drop()], ids=["503", "dropped"])
async def test_a_passing_failure_is_made_up_for_after_the_next_result(
    loopback, play_first, failure, caplog
):
    old = await play_first(loopback)
    fault = fault_on(loopback, old, failure, times=None)
    await next_round(loopback)
    await loopback.until(lambda: "untidied" in caplog.text)
    await loopback.up_to_date(may_be_untidy=True)
    assert old in loopback.boards
    fault.release()
    await next_round(loopback)
    await loopback.up_to_date()
    assert old.deleted == (play_first is first_round)


@both_kinds
async def test_a_result_that_someone_has_deleted_is_asked_for_once(loopback, play_first):
    old = await play_first(loopback)
    old.delete()
    second = await next_round(loopback)
    await next_round(loopback)
    await loopback.until(lambda: second.deleted)
    await loopback.up_to_date()
    assert [call.code for call in calls_on(loopback, old)] == [10008]


async def test_play_goes_on_while_a_deletion_hangs(loopback):
    old = await first_round(loopback)
    stuck = fault_on(loopback, old, Hang())
    await next_round(loopback)
    await loopback.until(lambda: stuck.hits)
    last = await next_round(loopback)
    assert (loopback.table.number, loopback.table.active, old.deleted) == (3, False, False)
    stuck.release()
    await loopback.up_to_date()
    assert loopback.channel.messages == [last]


async def test_a_result_is_tidied_even_if_its_board_was_still_busy_at_the_next_result(loopback):
    await loopback.deal("10 9", "10 9", dealer="10 9")
    stuck = fault_on(loopback, loopback.board, Hang())
    await loopback.all_stand()
    old = loopback.board
    await loopback.deal_again("10 9", "10 9", dealer="10 9")
    await loopback.click(loopback.alice, "Stand")
    await loopback.click(loopback.bob, "Stand")
    await loopback.round_trip()
    stuck.release()
    await loopback.until(lambda: not list(loopback.bot.client.boards))
    await let_pass(loopback, 10)
    assert old.deleted
