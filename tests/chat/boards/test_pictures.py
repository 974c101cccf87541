"""The board's picture, and the text that is sent when it can't be drawn or uploaded."""

import asyncio

import pytest

from bot.chat.boards.pictures import BUSY_BACKLOG, PictureState
from bot.language import ENGLISH
from bot.render import picture
from bot.render.picture.canvas import Canvas
from tests.support.loopback_driver import LoopbackDriver
from tests.support.turn_timing import MINUTE
from tools.sample_scenes import SCENES

UPLOADS_LIMITED, TOO_LARGE, UNHEARD_OF = 400001, 40005, 987654


def uploads(loopback):
    return [call for call in loopback.calls() if call.uploads]


async def play_a_round(loopback):
    """In a new channel. It ends with an edit that is no response, so is never short of time."""
    loopback.channel = loopback.guild.add_channel()
    await loopback.deal("10 10")
    await loopback.slash(loopback.alice, "leave")
    await loopback.up_to_date("stand")


@pytest.mark.parametrize("code", [UPLOADS_LIMITED, TOO_LARGE, UNHEARD_OF])
@pytest.mark.in_process
async def test_a_command_whose_picture_is_refused_is_answered_with_a_text_board(loopback, code):
    loopback.guild.upload_error = code
    answer = await loopback.slash(loopback.alice, "blackjack", bet="100")
    await loopback.up_to_date()
    assert (loopback.boards, loopback.board.files) == ([answer.message], [])
    assert "image" not in loopback.board.embed


@pytest.mark.in_process
async def test_a_press_whose_picture_is_refused_is_answered_with_a_text_board(loopback):
    await loopback.deal("2 3", draws="10")
    loopback.guild.upload_error = UPLOADS_LIMITED
    await loopback.click(loopback.alice, "Hit")
    await loopback.up_to_date("hit")
    assert not loopback.board.files


@pytest.mark.parametrize("code", [UPLOADS_LIMITED, TOO_LARGE])
@pytest.mark.in_process
async def test_an_edit_whose_picture_is_refused_is_made_in_text(loopback, code):
    await loopback.deal("10 10")
    loopback.guild.upload_error = code
    await loopback.slash(loopback.alice, "leave")
    await loopback.up_to_date("stand")
    assert not loopback.board.files


@pytest.mark.in_process
async def test_only_the_server_that_refused_a_file_gets_text_and_for_ten_minutes(loopback):
    loopback.guild.upload_error = UPLOADS_LIMITED
    await play_a_round(loopback)
    assert len(uploads(loopback)) == 1
    loopback.guild.upload_error = None

    elsewhere = LoopbackDriver(loopback.discord, loopback.bot)
    await play_a_round(elsewhere)
    assert uploads(elsewhere)

    loopback.bot.skip(9 * MINUTE)
    await play_a_round(loopback)
    assert not uploads(loopback)
    loopback.bot.skip(2 * MINUTE)
    await play_a_round(loopback)
    assert uploads(loopback)


@pytest.mark.in_process
async def test_a_chart_whose_picture_is_refused_comes_as_text(loopback):
    loopback.guild.upload_error = UPLOADS_LIMITED
    answer = await loopback.slash(loopback.alice, "chart")
    await loopback.discord.until(lambda: answer.message and "hard hands" in answer.message.text)
    turned = await loopback.alice.click(answer.message, "Soft")
    await loopback.discord.until(lambda: "soft hands" in turned.message.text)
    assert not turned.message.files


@pytest.mark.in_process
async def test_verify_says_so_when_its_file_is_refused(loopback):
    await play_a_round(loopback)
    loopback.guild.upload_error = UPLOADS_LIMITED
    answer = await loopback.slash(loopback.alice, "verify")
    assert "Discord refused the round's file" in await loopback.told(answer)


@pytest.mark.in_process
async def test_a_history_whose_file_is_refused_fills_its_placeholder_with_text(loopback):
    manager = loopback.guild.add_player("Mia", admin=True)
    await loopback.slash(manager, "casino grant", player=loopback.bob, amount=500)
    loopback.guild.upload_error = UPLOADS_LIMITED
    answer = await loopback.slash(manager, "casino history")
    assert "**Bob**" in await loopback.told(answer)
    # Discord has deprecated filling a placeholder with a follow-up.
    assert [call.code for call in loopback.calls("edit_response")] == [UPLOADS_LIMITED, None]


async def test_the_picture_goes_with_the_board_and_has_alt_text(sim, mid_round):
    await sim.alice.click("Hit")
    (picture,) = sim.env.http_requests[-1].json["data"]["attachments"]
    assert picture["description"] == (
        "A blackjack table. The dealer shows 10. Seat 1 has 7, and is to act. Seat 2 has 20."
    )
    assert sim.board().embeds[0].image.url.endswith(picture["filename"])


async def test_if_drawing_fails_the_game_goes_on_in_text(sim, mid_round, errors, monkeypatch):
    monkeypatch.setattr("bot.render.picture.paint", lambda *_: 1 / 0)
    await sim.alice.click("Hit")
    assert "ZeroDivisionError" in errors.pop()
    assert " · 7 · " in sim.text()
    assert (sim.board().embeds[0].image.url, sim.board().attachments) == (None, [])


async def test_a_round_keeps_its_picture_or_goes_without_and_the_next_chooses_anew(sim):
    def pictured():
        return sim.board().embeds[0].image.url is not None

    database = sim.bot.casino.database
    database._backlog += BUSY_BACKLOG + 1
    await sim.deal({sim.alice: "2 3"}, dealer="10 8", draws="2")
    database._backlog -= BUSY_BACKLOG + 1
    await sim.alice.click("Stand")
    assert not pictured()
    await sim.deal({sim.alice: "2 3"}, dealer="10 8", draws="2")
    database._backlog += BUSY_BACKLOG + 1
    await sim.alice.click("Hit")
    assert pictured()


async def test_if_encoding_fails_the_round_goes_on_in_text(sim, mid_round, errors, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(Canvas, "png", lambda _: 1 / 0)
        await sim.alice.click("Hit")
    assert "ZeroDivisionError" in errors.pop()
    await sim.alice.click("Hit")
    assert " · 9 · " in sim.text()
    assert sim.board().attachments == []


async def test_a_board_that_is_drawn_twice_at_once_has_its_picture_both_times(sim):
    view, state = SCENES["result-3"], PictureState(guild=1)
    drawings = [sim.bot.services.pictures.draw(ENGLISH, view, state, waited=0) for _ in range(2)]
    assert await asyncio.gather(*drawings) == [picture.draw(view)] * 2


async def test_boards_go_out_as_text_only_while_too_many_pictures_wait_to_be_encoded(sim):
    def draw():
        return sim.bot.services.pictures.draw(ENGLISH, SCENES["result-3"], PictureState(1), 0)

    pngs = await asyncio.gather(*(draw() for _ in range(BUSY_BACKLOG + 2)))
    assert [png is not None for png in pngs] == [True] * BUSY_BACKLOG + [False] * 2
    assert await draw()
