"""What keeps a deal fair and chips safe, as seen on boards, in records and in the ledger."""

import copy
import json
import re

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.support import matches
from tests.support.simcord_driver import private


def seal(club):
    return re.search(r"seal ([0-9a-f]{32})\b", club.text())[1]


def ledger(club, friend):
    return club.sql("SELECT reason, amount FROM ledger WHERE user = ? ORDER BY rowid", friend.id)


def deny_embeds(club):
    denied = discord.Permissions(embed_links=True).value
    club.env.backend.set_overwrite(club.channel.id, Overwrite(club.bot.user.id, 1, 0, denied))


async def record_of(friend):
    answer = (await friend.slash("verify")).response
    return json.loads(await answer.attachments[0].read())


async def play_round(club, friend):
    """The record of a round whose cards nobody stacked."""
    await club.wait(121)  # so that the lobby expects nobody, and waits for Deal
    await friend.slash("blackjack", bet="10")
    await friend.click("Deal")
    if "Play again" not in club.buttons():
        await friend.slash("leave")
    return await record_of(friend)


async def test_a_seed_is_never_used_twice_across_reshuffles_restarts_and_channels(club):
    await club.manager.slash("casino settings", decks=1)
    records = [await play_round(club, club.alice) for _ in range(12)]
    assert [len(record["shoe"]) for record in records].count(52) > 1
    await club.restart()
    records.append(await play_round(club, club.alice))
    await club.manager.slash("casino settings", decks=2)
    records.append(await play_round(club, club.alice))
    club.channel = club.guild.create_text_channel("another")
    records.append(await play_round(club, club.alice.at(club.channel)))
    assert len({record["seed"] for record in records}) == len(records)


async def test_a_round_that_opens_by_itself_has_a_seed_of_its_own(club):
    await club.deal({club.alice: "K 9"}, dealer="10 8")
    await club.bob.click("Join")
    await club.alice.slash("leave")
    await club.wait(6)
    if "Deal" in club.buttons():
        await club.bob.click("Deal")
    if "Play again" not in club.buttons():
        await club.bob.slash("leave")
    first, second = await record_of(club.alice), await record_of(club.bob)
    assert first["round"] != second["round"]
    assert first["seed"] != second["seed"]


@pytest.mark.parametrize("rounds_before", [0, 1])
async def test_a_round_that_is_called_off_takes_its_shoe_and_seed_with_it(club, rounds_before):
    for _ in range(rounds_before):
        await play_round(club, club.alice)
    await club.wait(121)
    await club.alice.slash("blackjack")
    await club.bob.click("Join")
    exposed = seal(club)
    await club.alice.click("Deal")
    assert "Stand" in club.buttons()
    await club.manager.slash("casino close")
    record = await play_round(club, club.alice)
    # Two full shoes have the same seal only if they have the same seed.
    assert len(record["shoe"]) == 6 * 52
    assert not record["commitment"].startswith(exposed)


@pytest.mark.parametrize("label", ["Deal", "Leave"])
async def test_an_old_lobbys_button_does_nothing_to_the_present_lobby(club, label):
    await club.alice.slash("blackjack", bet="50")
    old = club.board()
    stored = club.env.backend.get_message(club.channel.id, old.id)
    lobby_buttons = copy.deepcopy(stored.components)
    await club.alice.click("Leave")
    await club.alice.slash("blackjack", bet="70")
    before = club.text(), ledger(club, club.alice)
    stored.components = lobby_buttons  # as on a phone that missed the edit
    assert "moved on" in private(await club.alice.click(label, old))
    assert (club.text(), ledger(club, club.alice)) == before


@pytest.mark.parametrize(
    ("label", "hand", "upcard", "bet", "cost"),
    [
        ("Double", "5 6", "9", 500, 500),
        ("Split", "8 8", "9", 500, 500),
        ("Insure", "5 6", "A", 667, 333),
    ],
)
async def test_exactly_enough_chips_pay_for_a_move(club, label, hand, upcard, bet, cost):
    await club.deal({club.alice: hand, club.bob: "K 9"}, dealer=f"{upcard} 8", draws="2 3", bet=bet)
    assert club.alice.chips == cost
    await club.alice.click(label)
    assert (club.alice.chips, ledger(club, club.alice)[-1]) == (0, ("stake", -cost))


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


@pytest.mark.parametrize(
    ("seconds", "answer", "chips"), [(299, "new season", 1000), (301, "out of date", 1500)]
)
async def test_a_reset_can_be_confirmed_for_five_minutes(club, seconds, answer, chips):
    await club.alice.slash("daily")
    asked = await club.manager.slash("casino reset")
    await club.wait(seconds)
    assert answer in private(await club.manager.click("Start a new season", asked.response))
    assert club.alice.chips == chips


async def test_chips_that_come_back_unplayed_enter_the_ledger_as_refunds(club):
    await club.alice.slash("blackjack", bet="100")
    await club.alice.change_bet("60")
    await club.alice.click("Leave")
    await club.deal({club.alice: "K 9"}, dealer="10 8", bet=30)
    await club.manager.slash("casino close")
    assert ledger(club, club.alice) == [
        ("welcome", 1000),
        ("stake", -100),
        ("refund", 40),
        ("refund", 60),
        ("stake", -30),
        ("refund", 30),
    ]


async def test_a_grant_in_mid_hand_can_be_staked_and_outlasts_the_payout(club):
    alice = club.alice
    await club.deal({alice: "5 6"}, dealer="10 8", draws="K", bet=1000)
    assert "1,000 more chips" in await alice.hears("double")
    await club.manager.slash("casino grant", player=alice.member, amount=1200)
    await alice.slash("double")
    assert ledger(club, alice) == [
        ("welcome", 1000),
        ("stake", -1000),
        ("grant", 1200),
        ("stake", -1000),
        ("payout", 4000),
    ]
    assert alice.chips == 4200
    assert "4,200" in club.text()
