"""When a board is edited in place, and when it is posted again at the bottom."""

import pytest


async def test_a_button_move_is_one_call_and_no_new_message(sim, mid_round):
    moves = [(sim.alice, "Hit")] * 3 + [(sim.alice, "Stand"), (sim.bob, "Stand")]
    sim.waits_for_results = False
    for friend, move in moves:
        calls = len(sim.env.http_requests)
        await friend.click(move)
        (call,) = sim.env.http_requests[calls:]
        assert call.path.endswith("/callback")
    sim.waits_for_results = True
    await sim.wait(0)
    assert len(sim.channel.history()) == 1
    assert "+100 → 1,100" in sim.text()


@pytest.mark.parametrize("command", ["hit", "blackjack"])
async def test_a_command_brings_the_board_to_the_bottom(sim, mid_round, command):
    await sim.carol.member.send(sim.channel, "good luck!")
    answer = await sim.alice.slash(command)
    chatter, board = sim.messages()
    assert (chatter.content, board.id) == ("good luck!", answer.response.id)


async def test_a_timed_out_player_who_looks_for_the_board_places_no_new_bet(sim, mid_round):
    await sim.wait(31)
    assert "▶ **Bob**" in await sim.alice.reads("blackjack")
    assert "Your hand stands" in await sim.alice.hears("leave")
    assert sim.alice.chips == 900


async def test_a_third_blackjack_leaves_the_board_in_place_and_refusals_dont_count(sim, mid_round):
    for bet in ("lots", "many"):
        await sim.carol.hears("blackjack", bet=bet)
    for bet in ("20", "30"):
        await sim.carol.reads("blackjack", bet=bet)
    assert "stays where it is" in await sim.carol.hears("blackjack", bet="40")
    assert "Carol · bet 40" in sim.text()
    await sim.wait(10)
    await sim.carol.reads("blackjack")
