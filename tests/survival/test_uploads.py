"""Discord refuses the picture, and the board goes out as text."""

import pytest

from tests.survival.room import Room
from tests.survival.timing import MINUTE

UPLOADS_LIMITED, TOO_LARGE, UNHEARD_OF = 400001, 40005, 987654


@pytest.fixture
async def room(inside):
    room = Room(inside.discord, inside.database)
    await inside.start()
    return room


def uploads(room):
    return [call for call in room.calls() if call.uploads]


async def play_a_round(room):
    """In a new channel. It ends with an edit that is no response, so is never short of time."""
    room.channel = room.guild.add_channel()
    await room.deal("10 10")
    await room.slash(room.alice, "leave")
    await room.level("stand")


@pytest.mark.parametrize("code", [UPLOADS_LIMITED, TOO_LARGE, UNHEARD_OF])
async def test_a_command_whose_picture_is_refused_is_answered_with_a_text_board(room, code):
    room.guild.upload_error = code
    answer = await room.slash(room.alice, "blackjack", bet="100")
    await room.level()
    assert (room.boards, room.board.files) == ([answer.message], [])
    assert "image" not in room.board.embed


async def test_a_press_whose_picture_is_refused_is_answered_with_a_text_board(room):
    await room.deal("2 3", draws="10")
    room.guild.upload_error = UPLOADS_LIMITED
    await room.click(room.alice, "Hit")
    await room.level("hit")
    assert not room.board.files


async def test_an_edit_whose_picture_is_refused_is_made_in_text(room):
    await room.deal("10 10")
    room.guild.upload_error = UPLOADS_LIMITED
    await room.slash(room.alice, "leave")
    await room.level("stand")
    assert not room.board.files


async def test_only_the_server_that_refused_a_file_gets_text_and_for_ten_minutes(inside, room):
    room.guild.upload_error = UPLOADS_LIMITED
    await play_a_round(room)
    assert len(uploads(room)) == 1
    room.guild.upload_error = None

    elsewhere = Room(room.discord, room.database)
    await play_a_round(elsewhere)
    assert uploads(elsewhere)

    inside.skip(9 * MINUTE)
    await play_a_round(room)
    assert not uploads(room)
    inside.skip(2 * MINUTE)
    await play_a_round(room)
    assert uploads(room)


async def test_a_chart_whose_picture_is_refused_comes_as_text(room):
    room.guild.upload_error = UPLOADS_LIMITED
    answer = await room.slash(room.alice, "chart")
    await room.discord.until(lambda: answer.message and "hard hands" in answer.message.text)
    turned = await room.alice.click(answer.message, "Soft")
    await room.discord.until(lambda: "soft hands" in turned.message.text)
    assert not turned.message.files
