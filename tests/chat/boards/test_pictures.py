"""The board's picture, and the text that is sent when it can't be drawn or uploaded."""

import pytest

from bot.chat.boards.pictures import BUSY_BACKLOG
from tests.support.loopback_driver import Room
from tests.support.turn_timing import MINUTE

UPLOADS_LIMITED, TOO_LARGE, UNHEARD_OF = 400001, 40005, 987654


def uploads(room):
    return [call for call in room.calls() if call.uploads]


async def play_a_round(room):
    """In a new channel. It ends with an edit that is no response, so is never short of time."""
    room.channel = room.guild.add_channel()
    await room.deal("10 10")
    await room.slash(room.alice, "leave")
    await room.level("stand")


@pytest.mark.parametrize("code", [UPLOADS_LIMITED, TOO_LARGE, UNHEARD_OF])
async def test_a_command_whose_picture_is_refused_is_answered_with_a_text_board(inner, code):
    inner.guild.upload_error = code
    answer = await inner.slash(inner.alice, "blackjack", bet="100")
    await inner.level()
    assert (inner.boards, inner.board.files) == ([answer.message], [])
    assert "image" not in inner.board.embed


async def test_a_press_whose_picture_is_refused_is_answered_with_a_text_board(inner):
    await inner.deal("2 3", draws="10")
    inner.guild.upload_error = UPLOADS_LIMITED
    await inner.click(inner.alice, "Hit")
    await inner.level("hit")
    assert not inner.board.files


@pytest.mark.parametrize("code", [UPLOADS_LIMITED, TOO_LARGE])
async def test_an_edit_whose_picture_is_refused_is_made_in_text(inner, code):
    await inner.deal("10 10")
    inner.guild.upload_error = code
    await inner.slash(inner.alice, "leave")
    await inner.level("stand")
    assert not inner.board.files


async def test_only_the_server_that_refused_a_file_gets_text_and_for_ten_minutes(inside, inner):
    inner.guild.upload_error = UPLOADS_LIMITED
    await play_a_round(inner)
    assert len(uploads(inner)) == 1
    inner.guild.upload_error = None

    elsewhere = Room(inner.discord, inner.database)
    await play_a_round(elsewhere)
    assert uploads(elsewhere)

    inside.skip(9 * MINUTE)
    await play_a_round(inner)
    assert not uploads(inner)
    inside.skip(2 * MINUTE)
    await play_a_round(inner)
    assert uploads(inner)


async def test_a_chart_whose_picture_is_refused_comes_as_text(inner):
    inner.guild.upload_error = UPLOADS_LIMITED
    answer = await inner.slash(inner.alice, "chart")
    await inner.discord.until(lambda: answer.message and "hard hands" in answer.message.text)
    turned = await inner.alice.click(answer.message, "Soft")
    await inner.discord.until(lambda: "soft hands" in turned.message.text)
    assert not turned.message.files


async def test_verify_says_so_when_its_file_is_refused(inner):
    await play_a_round(inner)
    inner.guild.upload_error = UPLOADS_LIMITED
    answer = await inner.slash(inner.alice, "verify")
    assert "Discord refused the round's file" in await inner.told(answer)


async def test_the_picture_goes_with_the_board_and_has_alt_text(club, mid_round):
    await club.alice.click("Hit")
    (picture,) = club.env.http_requests[-1].json["data"]["attachments"]
    assert picture["description"] == (
        "A blackjack table. The dealer shows 10. Seat 1 has 7, and is to act. Seat 2 has 20."
    )
    assert club.board().embeds[0].image.url.endswith(picture["filename"])


async def test_if_drawing_fails_the_game_goes_on_in_text(club, mid_round, errors, monkeypatch):
    monkeypatch.setattr("bot.render.picture.draw", lambda *_: 1 / 0)
    await club.alice.click("Hit")
    assert "ZeroDivisionError" in errors.pop()
    assert " · 7 · " in club.text()
    assert (club.board().embeds[0].image.url, club.board().attachments) == (None, [])


async def test_a_round_keeps_its_picture_or_goes_without_and_the_next_chooses_anew(club):
    def pictured():
        return club.board().embeds[0].image.url is not None

    database = club.bot.casino.database
    database.backlog += BUSY_BACKLOG + 1
    await club.deal({club.alice: "2 3"}, dealer="10 8", draws="2")
    database.backlog -= BUSY_BACKLOG + 1
    await club.alice.click("Stand")
    assert not pictured()
    await club.deal({club.alice: "2 3"}, dealer="10 8", draws="2")
    database.backlog += BUSY_BACKLOG + 1
    await club.alice.click("Hit")
    assert pictured()
