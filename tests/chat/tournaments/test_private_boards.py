"""An entrant's private board, when tokens expire, the bot is killed or a call to Discord fails."""

import asyncio
from dataclasses import replace

import pytest

from bot.casino.players import Caller, Player
from bot.casino.table import storage
from tests.chat.tournaments.referee import Referee
from tests.support.loopback import Drop, Fail, Hang
from tests.support.loopback.interactions import DEADLINE
from tests.support.loopback_driver import tamper
from tests.support.stacking import dealing_order, stacked

UPLOADS_LIMITED, TOO_LARGE = 400001, 40005
HANDS = 5


def lay_out(s, caller, order):
    table = storage.load_entrants_table(s, caller)
    shoe = stacked(table.phase.shoe, order)
    storage.save(s, replace(table, phase=replace(table.phase, shoe=shoe)))


async def enter(loopback):
    """Returns Alice's board and its referee. She will get 2,3 against 17, and then draw 4, 5, 6."""
    alice, manager = loopback.alice, loopback.guild.add_player("Manager", admin=True)
    await loopback.slash(manager, "casino tournament start", hands=HANDS)
    await loopback.up_to_date()
    board = await come_back(loopback)
    caller = Caller(loopback.guild.id, loopback.channel.id, Player(alice.id, alice.name, ""))
    order = dealing_order(["2 3"], "10 7", "4 5 6")
    await asyncio.to_thread(tamper, loopback.database, lay_out, caller, order)
    return board, Referee(HANDS, board)


async def come_back(loopback):
    answer = await loopback.slash(loopback.alice, "tournament")
    await loopback.told(answer)
    return answer.message


async def play(loopback, board, referee, *labels):
    for label in labels:
        await loopback.alice.click(board, label)
        await loopback.until(lambda: not referee.is_unchanged(board))
        referee.follow(label, board)


async def go_on_from_both_boards(loopback, old, referee):
    """Alice has hit once. `Play` shows the same hand, and the old board still works too."""
    answer = await loopback.alice.click(loopback.channel.last, "Play")
    assert await loopback.told(answer) == old.text
    (new,) = answer.followups or [answer.message]
    assert new is not old
    await play(loopback, new, referee, "Hit")
    outdated = await loopback.alice.click(old, "Hit")
    await loopback.until(lambda: outdated.followups)
    assert old.text == new.text
    await play(loopback, old, referee, "Hit", "Stand")
    assert referee.nets == [100]


@pytest.mark.in_process
async def test_a_player_comes_back_to_the_same_hand_after_every_token_has_expired(loopback):
    board, referee = await enter(loopback)
    await play(loopback, board, referee, "100", "Hit")
    loopback.discord.expire_tokens()
    loopback.bot.skip(3 * 3600)
    await go_on_from_both_boards(loopback, board, referee)

    def standings_have_followed():
        loopback.bot.skip(1)
        return "**Alice** 900 · 4 to play" in loopback.channel.last.text

    await loopback.until(standings_have_followed)
    assert len(loopback.channel.messages) == 1


@pytest.mark.real_time
async def test_a_player_comes_back_to_a_move_whose_answer_a_kill_cut_off(loopback):
    board, referee = await enter(loopback)
    await play(loopback, board, referee, "100")
    held = loopback.fault(Hang(after=True), "callback")
    await play(loopback, board, referee, "Hit")
    assert held.hits
    await loopback.bot.restart()
    held.release()
    await go_on_from_both_boards(loopback, board, referee)


@pytest.mark.parametrize("code", [UPLOADS_LIMITED, TOO_LARGE])
@pytest.mark.in_process
async def test_a_private_board_whose_picture_is_refused_comes_as_text(loopback, code):
    board, referee = await enter(loopback)
    await play(loopback, board, referee, "100")
    loopback.guild.upload_error = code
    await play(loopback, board, referee, "Hit")
    again = await come_back(loopback)
    assert again.text == board.text
    assert any(call.code == code for call in loopback.calls())
    for message in (board, again):
        assert (message.files, message.embed.get("image")) == ([], None)


@pytest.mark.in_process
async def test_a_server_that_refused_a_private_boards_picture_is_not_sent_the_next(loopback):
    loopback.guild.upload_error = UPLOADS_LIMITED
    board, referee = await enter(loopback)
    await play(loopback, board, referee, "100", "Hit")
    assert sum(bool(call.uploads) for call in loopback.calls()) == 1


@pytest.mark.parametrize(
    ("before", "label", "loss"),
    [
        ([], "100", Drop()),
        ([], "100", Drop(after=True)),
        (["100"], "Hit", Drop()),
        (["100"], "Hit", Fail(after=True)),
        (["100"], "Double", Drop(after=True)),
    ],
    ids=str,
)
@pytest.mark.in_process
async def test_a_press_that_is_repeated_after_a_lost_reply_counts_once(
    loopback, before, label, loss
):
    board, referee = await enter(loopback)
    await play(loopback, board, referee, *before)
    pressed = board.snapshot()
    fault = loopback.fault(loss, "callback", times=None)
    first = await loopback.alice.click(pressed, label).sent()
    await loopback.until(lambda: fault.hits)
    first.repeat()
    # Until Discord's deadline, a second press would be ignored as half of a double tap.
    await asyncio.sleep(DEADLINE - first.age + 0.1)
    fault.release()

    second = await loopback.alice.click(pressed, label)
    await loopback.until(lambda: second.followups)
    assert "That did nothing" in second.followups[0].text
    referee.follow(label, board)
    assert referee.is_unchanged(await come_back(loopback))
