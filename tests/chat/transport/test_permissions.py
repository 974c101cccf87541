"""The bot checks its permissions in a channel or a thread before it takes a bet."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.support import matches
from tests.support.simcord_driver import ledger, private


def deny_embeds(club):
    denied = discord.Permissions(embed_links=True).value
    club.env.backend.set_overwrite(club.channel.id, Overwrite(club.bot.user.id, 1, 0, denied))


def channel_without(club, permission):
    denied = {club.guild.me: discord.PermissionOverwrite(**{permission: False})}
    return club.guild.create_text_channel("strict", overwrites=denied)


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


@pytest.mark.parametrize("label", ["Join", "Play again"])
async def test_a_button_takes_no_bet_once_the_bot_has_lost_a_permission(club, label):
    await club.deal({club.alice: "K 9"}, dealer="10 8")
    if label == "Play again":
        await club.alice.click("Stand")
    deny_embeds(club)
    assert "**Embed Links**" in private(await club.bob.click(label))
    assert ledger(club, club.bob) == []


@pytest.mark.parametrize("way", ["Play again", "Change bet", "its form", "in line", "in a match"])
async def test_no_solo_button_takes_a_bet_once_the_bot_has_lost_a_permission(club, way):
    carol, form = club.carol, None
    if way == "in line":
        await club.deal({club.alice: "K 9"}, dealer="10 8")
        label, message = "Play solo", (await carol.click("Join")).followups[0]
    elif way == "in a match":
        await matches.begin(club, club.alice, club.bob)
        label, message = "Play solo", (await carol.slash("blackjack")).response
    else:
        await carol.slash("blackjack", solo=True)
        await club.wait(700)
        label, message = way, club.board()
        form = await carol.click("Change bet") if way == "its form" else None
    before = ledger(club, carol)
    deny_embeds(club)
    if form:
        answer = await carol.member.submit_modal(form, {"bet": "50"})
    else:
        answer = await carol.click(label, message)
    assert "**Embed Links**" in private(answer)
    assert ledger(club, carol) == before


@pytest.mark.parametrize("name", ["View Channel", "Send Messages", "Embed Links"])
async def test_a_missing_permission_is_named_before_any_bet_is_taken(club, name):
    alice = club.alice.at(channel_without(club, name.lower().replace(" ", "_")))
    assert f"**{name}**" in await alice.hears("blackjack", bet="50")
    assert club.sql("SELECT * FROM ledger") == []


async def test_without_attach_files_the_game_is_played_in_text(club):
    channel = channel_without(club, "attach_files")
    await club.deal({club.alice.at(channel): "K Q"}, dealer="10 9")
    assert club.board(channel).embeds[0].image.url is None
    await club.wait(601)
    assert "+100 → 1,100" in club.text(channel)
    assert club.board(channel).embeds[0].image.url is None
