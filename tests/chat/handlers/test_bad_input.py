"""Bets, names and button ids that are malformed or out of range."""

import discord
import pytest

from bot.chat.transport import custom_ids
from bot.game import Move
from bot.render import presses
from tests.support.simcord_driver import private, text_of


async def button(sim, custom_id):
    view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    return await sim.bot.get_partial_messageable(sim.channel.id).send("old", view=view)


def presses_with(number):
    return [
        presses.Play(number, 0, Move.HIT),
        presses.Hint(number, 0),
        presses.Deal(number),
        presses.ConfirmReset(True, number, 0),
    ]


@pytest.mark.parametrize(
    ("press", "answer"),
    [
        *[(press, "don't know that one") for press in presses_with(2**63)],
        *[(press, "moved on") for press in presses_with(2**63 - 1)[:3]],
        (presses_with(2**63 - 1)[3], "already begun"),
    ],
    ids=repr,
)
async def test_a_button_with_a_huge_number_is_refused(sim, press, answer):
    pressed = await sim.alice.click("Old", await button(sim, custom_ids.encode(press)))
    assert answer in private(pressed)


async def test_half_a_surrogate_pair_in_a_name_is_left_out(sim):
    odd = sim.friend("odd", nick="Zo\ud83dë")
    await sim.deal({odd: "K Q"}, dealer="10 9")
    await odd.click("Stand")
    assert "Zoë" in sim.text()
    assert "**Zoë** · +100" in await odd.reads("leaderboard")


async def test_nonsense_bets_are_refused_with_the_range_and_open_no_table(sim):
    for bet in ["0", "-1", "1e99", "1001", "1.000", "lots", "9" * 5000]:
        refusal = await sim.alice.hears("blackjack", bet=bet)
        assert "from 10 to 1,000,000" in refusal
        assert "For example: `50`" in refusal
    assert sim.messages() == []
    assert sim.sql("SELECT * FROM ledger") == sim.sql("SELECT * FROM tables") == []


async def test_a_nickname_is_only_ever_text(sim):
    mallory = sim.friend("mallory", nick="@everyone **[x](https://a.b)**")
    await sim.deal({mallory: "K 9", sim.bob: "K 8"}, dealer="10 8")
    shown = "@\u200beveryone \\*\\*\\[x\\]\\(https\\:\\/\\/a\\.b\\)\\*\\*"
    assert f"▶ **{shown}** `K♠`" in sim.text()
    assert shown in await sim.bob.hears("hit")
    await sim.wait(60)
    assert shown in await sim.bob.reads("leaderboard")
    assert not any("@everyone" in text_of(message) for message in sim.channel.history())
