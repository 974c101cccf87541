"""The bot checks its permissions in a channel or a thread before it takes a bet."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.support import matches
from tests.support.scenarios import play_alone
from tests.support.simcord_driver import ledger, private


def deny_embeds(sim):
    denied = discord.Permissions(embed_links=True).value
    sim.env.backend.set_overwrite(sim.channel.id, Overwrite(sim.bot.user.id, 1, 0, denied))


def channel_without(sim, permission):
    denied = {sim.guild.me: discord.PermissionOverwrite(**{permission: False})}
    return sim.guild.create_text_channel("strict", overwrites=denied)


@pytest.mark.in_process
async def test_a_private_thread_takes_no_bet_until_the_bot_is_added(loopback):
    loopback.channel = loopback.channel.add_thread(private=True)
    answer = await loopback.slash(loopback.alice, "blackjack", bet="100")
    assert answer.private
    assert "mention" in (await loopback.told(answer)).lower()
    assert loopback.chips in ([], [1000])
    assert not loopback.channel.messages

    loopback.channel.add_bot()
    await loopback.deal("10 10")
    loopback.discord.expire_tokens(loopback.channel)
    await loopback.slash(loopback.alice, "leave")
    await loopback.up_to_date("stand")
    assert loopback.chips == [1100]


@pytest.mark.parametrize("tokens_expired", [False, True], ids=["fresh token", "expired token"])
@pytest.mark.in_process
async def test_a_thread_keeps_its_picture_when_the_parent_is_read_only(loopback, tokens_expired):
    loopback.channel.deny("send_messages")
    loopback.channel = loopback.channel.add_thread()
    await loopback.deal("10 10", "10 9")
    if tokens_expired:
        loopback.discord.expire_tokens(loopback.channel)
    await loopback.slash(loopback.alice, "leave")
    await loopback.up_to_date("stand")
    assert loopback.board.files


@pytest.mark.in_process
async def test_what_discord_blanks_in_a_hidden_channel_is_not_relied_on(loopback):
    guild, channel = loopback.guild, loopback.channel
    view = discord.Permissions(view_channel=True).value
    nobody_sees = {"id": str(guild.id), "type": 0, "allow": "0", "deny": str(view)}
    blanked = {"name": "___hidden___", "permission_overwrites": [nobody_sees]}
    guild.announce("CHANNEL_UPDATE", channel.to_json() | blanked)
    await loopback.deal("10 10", "10 9")
    loopback.discord.expire_tokens(channel)
    await loopback.slash(loopback.alice, "leave")
    await loopback.up_to_date("stand")
    assert loopback.bot.client.get_channel(channel.id).name == blanked["name"]
    assert loopback.calls("edit")[-1].applied


@pytest.mark.parametrize("label", ["Join", "Play again", "×2", "Change bet"])
async def test_a_button_takes_no_bet_once_the_bot_has_lost_a_permission(sim, label):
    await sim.deal({sim.alice: "K 9"}, dealer="10 8")
    if label != "Join":
        await sim.alice.click("Stand")
    deny_embeds(sim)
    assert "**Embed Links**" in private(await sim.bob.click(label))
    assert ledger(sim, sim.bob) == []


@pytest.mark.parametrize(
    "way",
    ["Play again", "×2", "Change bet", "its form", "in the queue", "in a match", "on a panel"],
)
async def test_no_solo_button_takes_a_bet_once_the_bot_has_lost_a_permission(sim, way):
    carol, form = sim.carol, None
    if way == "in the queue":
        await sim.deal({sim.alice: "K 9"}, dealer="10 8")
        label, message = "Play solo", (await carol.click("Join")).followups[0]
    elif way == "in a match":
        await matches.begin(sim, sim.alice, sim.bob)
        label, message = "Play solo", (await carol.slash("blackjack")).response
    elif way == "on a panel":
        label, message = "Solo", (await sim.manager.slash("casino panel")).response
    else:
        await carol.slash("blackjack", solo=True)
        await sim.wait(700)
        label, message = way, sim.board()
        form = await carol.click("Change bet") if way == "its form" else None
    before = ledger(sim, carol)
    deny_embeds(sim)
    if form:
        answer = await carol.member.submit_modal(form, {"bet": "50"})
    else:
        answer = await carol.click(label, message)
    assert "**Embed Links**" in private(answer)
    assert ledger(sim, carol) == before


async def test_an_open_form_or_offer_takes_no_bet_once_the_bot_has_lost_a_permission(sim):
    await play_alone(sim, sim.alice, "K 7", bet=600)
    offer = (await sim.alice.click("Play again")).response
    form = await sim.bob.click("Change bet")
    deny_embeds(sim)
    assert "**Embed Links**" in private(await sim.alice.click("100", offer))
    assert "**Embed Links**" in private(await sim.bob.submit(form, "50"))
    assert (sim.alice.chips, sim.bob.chips in (None, 1000)) == (400, True)


@pytest.mark.parametrize("name", ["View Channel", "Send Messages", "Embed Links"])
async def test_a_missing_permission_is_named_before_any_bet_is_taken(sim, name):
    alice = sim.alice.at(channel_without(sim, name.lower().replace(" ", "_")))
    assert f"**{name}**" in await alice.hears("blackjack", bet="50")
    assert sim.sql("SELECT * FROM ledger") == []


async def test_without_attach_files_the_game_is_played_in_text(sim):
    channel = channel_without(sim, "attach_files")
    await sim.deal({sim.alice.at(channel): "K Q"}, dealer="10 9")
    assert sim.board(channel).embeds[0].image.url is None
    await sim.wait(601)
    assert "+100 → 1,100" in sim.text(channel)
    assert sim.board(channel).embeds[0].image.url is None
