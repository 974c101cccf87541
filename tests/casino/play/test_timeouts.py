"""The clock on a turn: the ping, the timeout, and how long each player has."""

import pytest

from tests.support.simcord_driver import pings, private, text_of


async def test_a_slow_player_is_pinged_once_and_then_stands(club, mid_round):
    await club.wait(14.9)
    assert pings(club) == []
    await club.wait(0.2)
    (ping,) = pings(club)
    assert ping.content.startswith(f"<@{club.alice.id}>, your turn")
    await club.alice.click("Hit")
    await club.wait(29.9)
    assert [message.id for message in club.messages()] == [ping.id]
    (post,) = [call for call in club.env.http_requests if "nonce" in (call.json or {})]
    assert post.json["allowed_mentions"] == {"parse": [], "users": [club.alice.id]}
    assert "▶ **Alice**" in club.text()
    await club.wait(0.2)
    assert "Alice ran out of time and stands on 7." in club.text()
    assert pings(club) == []


async def test_a_long_turn_has_its_ping_after_a_minute(club):
    await club.manager.slash("casino settings", turn_seconds=3600)
    await club.deal({club.alice: "2 3", club.bob: "K Q"}, dealer="10 9")
    await club.wait(61)
    assert len(pings(club)) == 1
    await club.alice.click("Stand")
    assert pings(club) == []


async def test_idle_players_are_stood_once_and_paid(club, mid_round):
    await club.wait(3000)
    assert (club.alice.chips, club.bob.chips) == (900, 1100)
    assert club.sql("SELECT count(*) FROM rounds") == [(1,)]
    assert len(club.messages()) == 1


async def test_a_timeout_stands_on_all_of_a_players_hands(club):
    await club.deal({club.alice: "8 8", club.bob: "K Q"}, dealer="10 7", draws="K Q")
    await club.alice.click("Split")
    await club.wait(31)
    assert "▶ **Bob**" in club.text()


async def test_a_player_alone_has_ten_minutes_and_no_ping(club):
    await club.deal({club.alice: "K Q"}, dealer="10 9")
    await club.wait(599)
    assert (len(club.messages()), pings(club), club.alice.chips) == (1, [], 900)
    await club.wait(2)
    assert club.alice.chips == 1100


@pytest.mark.parametrize(("waited", "left"), [(100, 30), (590, 10)])
async def test_a_newcomer_ends_the_long_wait_and_never_lengthens_it(club, waited, left):
    await club.deal({club.alice: "K Q"}, dealer="10 9")
    await club.wait(waited)
    await club.bob.click("Join")
    await club.wait(left - 1)
    assert club.alice.chips == 900
    await club.wait(2)
    assert club.alice.chips == 1100


async def test_insurance_has_one_clock_for_all_and_silence_is_no(club):
    await club.deal({club.alice: "K Q", club.bob: "K Q", club.carol: "9 9"}, dealer="A K")
    assert "insurance comes first" in await club.alice.hears("hit")
    await club.wait(10)
    await club.bob.click("Insure")
    assert "waiting for **Alice** and **Carol**" in private(await club.bob.click("Insure"))
    await club.wait(6)
    assert pings(club)[0].content.startswith(f"<@{club.alice.id}> and <@{club.carol.id}>")
    await club.wait(15)
    assert "20 · −100 · insurance +100 → 1,000" in club.text()
    assert (club.alice.chips, club.bob.chips, pings(club)) == (900, 1000, [])


async def test_a_deleted_board_is_posted_again_at_the_ping_with_a_full_turn(club, mid_round):
    club.env.backend.delete_message(club.channel.id, club.board().id)
    await club.wait(16)
    (ping,) = pings(club)
    assert "▶ **Alice**" in text_of(ping)
    await club.wait(28)
    assert "▶ **Alice**" in club.text()
    await club.wait(2)
    assert "▶ **Bob**" in club.text()
    await club.bob.click("Stand")
    assert club.bob.chips == 1100


async def test_a_newcomer_brings_a_ping_even_when_the_deadline_stays(club):
    await club.manager.slash("casino settings", turn_seconds=3600)
    await club.deal({club.alice: "K Q"}, dealer="10 9")
    await club.wait(10)
    await club.bob.click("Join")
    await club.wait(61)
    assert len(pings(club)) == 1


async def test_the_ping_is_the_board_at_the_bottom_and_the_mention_goes_with_the_turn(
    club, three_hands
):
    await club.carol.member.send(club.channel, "hurry up")
    await club.wait(15)
    _, board = club.messages()
    assert board.content == f"<@{club.alice.id}>, your turn!"
    (post,) = [call for call in club.env.http_requests if "nonce" in (call.json or {})]
    assert post.json["allowed_mentions"] == {"parse": [], "users": [club.alice.id]}
    await club.alice.click("Stand")
    assert (club.board().id, club.board().content) == (board.id, "")
