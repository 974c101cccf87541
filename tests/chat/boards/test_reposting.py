"""When a board is edited in place, and when it is posted again at the bottom."""

import pytest


async def test_a_button_move_is_one_call_and_no_new_message(club, mid_round):
    moves = [(club.alice, "Hit")] * 3 + [(club.alice, "Stand"), (club.bob, "Stand")]
    for friend, move in moves:
        calls = len(club.env.http_requests)
        await friend.click(move)
        (call,) = club.env.http_requests[calls:]
        assert call.path.endswith("/callback")
    assert len(club.channel.history()) == 1
    assert "+100 → 1,100" in club.text()


@pytest.mark.parametrize("command", ["hit", "blackjack"])
async def test_a_command_brings_the_board_to_the_bottom(club, mid_round, command):
    await club.carol.member.send(club.channel, "good luck!")
    answer = await club.alice.slash(command)
    chatter, board = club.messages()
    assert (chatter.content, board.id) == ("good luck!", answer.response.id)


async def test_a_timed_out_player_who_looks_for_the_board_places_no_new_bet(club, mid_round):
    await club.wait(31)
    assert "▶ **Bob**" in await club.alice.reads("blackjack")
    assert "Your hand stands" in await club.alice.hears("leave")
    assert club.alice.chips == 900


async def test_a_third_blackjack_leaves_the_board_in_place_and_refusals_dont_count(club, mid_round):
    for bet in ("lots", "many"):
        await club.carol.hears("blackjack", bet=bet)
    for bet in ("20", "30"):
        await club.carol.reads("blackjack", bet=bet)
    assert "stays where it is" in await club.carol.hears("blackjack", bet="40")
    assert "Carol · bet 40" in club.text()
    await club.wait(10)
    await club.carol.reads("blackjack")
