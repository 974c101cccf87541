import pytest

from tests.support.simcord_driver import pings, text_of


async def chat(sim, messages, channel=None):
    for _ in range(messages):
        await sim.carol.member.send(channel or sim.channel, "a secret word")


def is_at_the_bottom(sim):
    (board,) = sim.boards()
    return board.id == sim.messages()[-1].id


async def test_the_next_turns_board_comes_below_the_chat_without_a_mention(sim, mid_round):
    await chat(sim, 3)
    await sim.alice.click("Hit")
    await sim.bob.click("Stand")
    await sim.bob.click("Stand")
    assert not is_at_the_bottom(sim)
    await sim.alice.click("Stand")
    assert is_at_the_bottom(sim)
    assert "**Bob**, your turn" in sim.text()
    assert pings(sim) == []
    assert "secret" not in str(sim.rows())


async def test_two_messages_or_another_channels_move_nothing(sim, mid_round):
    board = sim.board()
    await chat(sim, 2)
    await chat(sim, 3, sim.guild.create_text_channel("other"))
    await sim.alice.click("Hint")
    await sim.alice.click("Stand")
    assert sim.board().id == board.id


async def test_messages_above_a_reposted_board_no_longer_count(sim, mid_round):
    await chat(sim, 2)
    await sim.alice.slash("blackjack")
    board = sim.board()
    await chat(sim, 2)
    await sim.alice.click("Stand")
    assert sim.board().id == board.id


@pytest.mark.parametrize("reveal", [True, False])
async def test_the_dealers_turn_and_the_result_follow_too(sim, reveal):
    await sim.manager.slash("casino settings", reveal=reveal)
    await sim.deal({sim.alice: "K Q"}, dealer="6 9", draws="A 2")
    await chat(sim, 3)
    sim.waits_for_results = False
    await sim.alice.click("Stand")
    assert is_at_the_bottom(sim)
    assert ("→" in sim.text()) != reveal
    await sim.wait(3.1)
    assert is_at_the_bottom(sim)
    assert "+100 → 1,100" in text_of(sim.board())


async def test_a_turn_that_follows_a_time_out_is_a_full_one_on_a_board_that_has_moved(
    sim, mid_round
):
    await sim.wait(20)
    await chat(sim, 3)
    await sim.wait(10.5)
    assert is_at_the_bottom(sim)
    await sim.wait(29)
    assert "▶ **Bob**" in sim.text()


async def test_the_bot_asks_for_no_privileged_intent(sim):
    assert {name for name, on in sim.bot.intents if on} == {"guilds", "guild_messages"}
