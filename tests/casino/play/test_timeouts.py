"""The clock on a turn: the ping, the timeout, and how long each player has."""

import pytest

from tests.support.simcord_driver import pings, private, text_of


async def test_a_slow_player_is_pinged_once_and_then_stands(sim, mid_round):
    await sim.wait(14.9)
    assert pings(sim) == []
    await sim.wait(0.2)
    (ping,) = pings(sim)
    assert ping.content.startswith(f"<@{sim.alice.id}>, your turn")
    await sim.alice.click("Hit")
    await sim.wait(29.9)
    assert [message.id for message in sim.messages()] == [ping.id]
    (post,) = [call for call in sim.env.http_requests if "nonce" in (call.json or {})]
    assert post.json["allowed_mentions"] == {"parse": [], "users": [sim.alice.id]}
    assert "▶ **Alice**" in sim.text()
    await sim.wait(0.2)
    assert "Alice ran out of time and stands on 7." in sim.text()
    assert pings(sim) == []


async def test_a_long_turn_has_its_ping_after_a_minute(sim):
    await sim.manager.slash("casino settings", turn_seconds=3600)
    await sim.deal({sim.alice: "2 3", sim.bob: "K Q"}, dealer="10 9")
    await sim.wait(61)
    assert len(pings(sim)) == 1
    await sim.alice.click("Stand")
    assert pings(sim) == []


async def test_idle_players_are_stood_once_and_paid(sim, mid_round):
    await sim.wait(3000)
    assert (sim.alice.chips, sim.bob.chips) == (900, 1100)
    assert sim.sql("SELECT count(*) FROM rounds") == [(1,)]
    assert len(sim.messages()) == 1


async def test_a_timeout_stands_on_all_of_a_players_hands(sim):
    await sim.deal({sim.alice: "8 8", sim.bob: "K Q"}, dealer="10 7", draws="K Q")
    await sim.alice.click("Split")
    await sim.wait(31)
    assert "▶ **Bob**" in sim.text()


async def test_a_player_alone_has_ten_minutes_and_no_ping(sim):
    await sim.deal({sim.alice: "K Q"}, dealer="10 9")
    await sim.wait(599)
    assert (len(sim.messages()), pings(sim), sim.alice.chips) == (1, [], 900)
    await sim.wait(2)
    assert sim.alice.chips == 1100


@pytest.mark.parametrize(("waited", "left"), [(100, 30), (590, 10)])
async def test_a_newcomer_ends_the_long_wait_and_never_lengthens_it(sim, waited, left):
    await sim.deal({sim.alice: "K Q"}, dealer="10 9")
    await sim.wait(waited)
    await sim.bob.click("Join")
    await sim.wait(left - 1)
    assert sim.alice.chips == 900
    await sim.wait(2)
    assert sim.alice.chips == 1100


async def test_insurance_has_one_clock_for_all_and_silence_is_no(sim):
    await sim.deal({sim.alice: "K Q", sim.bob: "K Q", sim.carol: "9 9"}, dealer="A K")
    assert "insurance comes first" in await sim.alice.hears("hit")
    await sim.wait(10)
    await sim.bob.click("Insure")
    assert "waiting for **Alice** and **Carol**" in private(await sim.bob.click("Insure"))
    await sim.wait(6)
    assert pings(sim)[0].content.startswith(f"<@{sim.alice.id}> and <@{sim.carol.id}>")
    await sim.wait(15)
    assert "20 · −100 · insurance +100 → 1,000" in sim.text()
    assert (sim.alice.chips, sim.bob.chips, pings(sim)) == (900, 1000, [])


async def test_a_deleted_board_is_posted_again_at_the_ping_with_a_full_turn(sim, mid_round):
    sim.env.backend.delete_message(sim.channel.id, sim.board().id)
    await sim.wait(16)
    (ping,) = pings(sim)
    assert "▶ **Alice**" in text_of(ping)
    await sim.wait(28)
    assert "▶ **Alice**" in sim.text()
    await sim.wait(2)
    assert "▶ **Bob**" in sim.text()
    await sim.bob.click("Stand")
    assert sim.bob.chips == 1100


async def test_a_newcomer_brings_a_ping_even_when_the_deadline_stays(sim):
    await sim.manager.slash("casino settings", turn_seconds=3600)
    await sim.deal({sim.alice: "K Q"}, dealer="10 9")
    await sim.wait(10)
    await sim.bob.click("Join")
    await sim.wait(61)
    assert len(pings(sim)) == 1


async def test_the_ping_is_the_board_at_the_bottom_and_the_mention_goes_with_the_turn(
    sim, three_hands
):
    await sim.carol.member.send(sim.channel, "hurry up")
    await sim.wait(15)
    _, board = sim.messages()
    assert board.content == f"<@{sim.alice.id}>, your turn!"
    (post,) = [call for call in sim.env.http_requests if "nonce" in (call.json or {})]
    assert post.json["allowed_mentions"] == {"parse": [], "users": [sim.alice.id]}
    await sim.alice.click("Stand")
    assert (sim.board().id, sim.board().content) == (board.id, "")
