"""What can happen in mid-round. Overlapping clicks and real faults are in tests/chat."""

import re

import discord
import pytest

from tests.support.simcord_driver import cut_off, private, text_of


@pytest.fixture
async def hand(club):
    """Alice holds 2,3 and Bob 20, against 19; low cards follow."""
    await club.deal({club.alice: "2 3", club.bob: "K Q"}, dealer="10 9", draws="2 2 2")


def pings(club):
    return [message for message in club.messages() if "<@" in message.content]


def hands(message):
    return text_of(message).split("\n\n")[0]


async def test_a_button_move_is_one_call_and_no_new_message(club, hand):
    moves = [(club.alice, "Hit")] * 3 + [(club.alice, "Stand"), (club.bob, "Stand")]
    for friend, move in moves:
        calls = len(club.env.http_requests)
        await friend.click(move)
        (call,) = club.env.http_requests[calls:]
        assert call.path.endswith("/callback")
    assert len(club.channel.history()) == 1
    assert "+100 → 1,100" in club.text()


@pytest.mark.parametrize("command", ["hit", "blackjack"])
async def test_a_command_brings_the_board_to_the_bottom(club, hand, command):
    await club.carol.member.send(club.channel, "good luck!")
    answer = await club.alice.slash(command)
    chatter, board = club.messages()
    assert (chatter.content, board.id) == ("good luck!", answer.response.id)


async def test_latecomers_are_listed_and_seated_first_in_a_lobby_that_opens_itself(club, hand):
    dave, erin = club.friend("Dave"), club.friend("Erin")
    await club.carol.slash("blackjack", bet="30")
    await erin.click("Join")
    await dave.click("Join")
    assert "In line: Carol · bet 30, Erin · bet 10, Dave · bet 10" in club.text()
    assert "number 2 in line" in await erin.hears("hit")
    await erin.slash("leave")
    assert (club.carol.chips, erin.chips) == (970, 1000)
    await club.alice.click("Stand")
    await club.bob.click("Stand")
    await club.wait(6)
    result, _ = club.messages()
    await club.bob.click("Play again", result)
    assert "**Carol** bet 30\n**Dave** bet 10\n**Bob** bet 100" in club.text()


async def test_a_line_longer_than_the_table_keeps_its_order(club, hand):
    line = [club.friend(f"Player{n}") for n in range(12)]
    for friend in line:
        await friend.click("Join")
    assert f"In line: {', '.join(f'Player{n}' for n in range(10))} and 2 more\n" in club.text()
    await club.wait(61 + 6)
    dealt = hands(club.boards()[1])
    assert re.findall(r"\*\*Player(\d+)\*\* `", dealt) == list("0123456")
    assert dealt.endswith("In line: Player7, Player8, Player9, Player10 and Player11")


async def test_a_refusal_says_why_and_changes_nothing_not_even_the_clock(club, hand):
    await club.wait(10)
    before = club.text(), club.sql("SELECT state FROM tables")
    assert (await club.bob.hears("hit")).startswith("It's **Alice**'s turn. You're up next.")
    assert "Type `/blackjack` to play" in private(await club.carol.click("Stand"))
    assert "two cards of equal value" in await club.alice.hears("split")
    assert "under an ace" in await club.alice.hears("insurance", take=True)
    assert "not in this round" in await club.carol.hears("leave")
    assert (club.text(), club.sql("SELECT state FROM tables")) == before


async def test_a_move_with_no_table_says_how_to_start(club):
    assert "Type `/blackjack`" in await club.alice.hears("hit")


async def test_a_button_of_an_outdated_board_shows_the_hand_and_does_not_act(club, hand):
    await club.wait(1)
    for route in ("/interactions/*", "/webhooks/*", "/channels/*"):
        club.env.inject_error("*", route, status=403, code=50001)
    await club.alice.member.click(club.board(), label="Hit")
    await club.wait(3)  # Discord says "This interaction failed"
    assert "`2♠` `3♠` · 5" in club.text()
    assert "moved on" in private(await club.alice.click("Hit"))
    assert "`2♠` `3♠` `2♠` · 7" in club.text()
    await club.alice.click("Hit")
    assert " · 9 · " in club.text()


async def test_a_button_from_an_unknown_version_is_answered(club):
    view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id="who:knows"))
    view.stop()
    message = await club.bot.get_partial_messageable(club.channel.id).send("old", view=view)
    assert "don't know that one" in private(await club.alice.click("Old", message))


async def test_a_slow_player_is_pinged_once_and_then_stands(club, hand):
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


async def test_idle_players_are_stood_once_and_paid(club, hand):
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


async def test_leaving_is_no_way_out_of_a_hand(club, hand):
    assert "stands, and is settled" in await club.bob.hears("leave")
    assert "**Bob** `K♠` `Q♠` · 20 · bet 100 · left" in club.text()
    await club.alice.slash("leave")
    assert (club.alice.chips, club.bob.chips) == (900, 1100)


async def test_a_deleted_channel_settles_hands_and_returns_undealt_stakes(club, hand):
    await club.carol.click("Join")
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert (club.alice.chips, club.bob.chips, club.carol.chips) == (900, 1100, 1000)
    assert club.sql("SELECT * FROM tables") == []


async def test_a_deleted_board_is_posted_again_at_the_ping_with_a_full_turn(club, hand):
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


async def test_a_table_waits_while_discord_is_down_and_then_gives_a_full_turn(club, hand):
    cut_off(club, status=503)
    await club.wait(15 + 1 + 2 + 5 + 15 + 30 + 59)
    club.env.backend.faults.clear()
    await club.wait(1 + 29)
    assert "▶ **Alice**" in club.text()
    await club.wait(2)
    assert "▶ **Bob**" in club.text()


async def test_a_restart_keeps_cards_turn_and_buttons_and_gives_a_full_turn(club, hand):
    await club.alice.click("Hit")
    await club.wait(29)
    before = club.board()
    was = hands(before)
    await club.restart(after=500)
    after = club.board()
    assert (after.id, hands(after)) == (before.id, was)
    assert "▶ **Alice** `2♠` `3♠` `2♠` · 7" in was
    assert f"<t:{int(club.env.now().timestamp()) + 30}:R>" in text_of(after)
    await club.wait(29)
    await club.alice.click("Hit", before)
    assert " · 9 · " in club.text()
    await club.wait(61)
    assert (club.bob.chips, pings(club)) == (1100, [])


async def test_a_restart_draws_a_result_that_never_got_through(club, hand):
    cut_off(club, status=403, code=50013)
    await club.wait(15 + 15 * 60 + 1)
    assert (club.bob.chips, "+100 → 1,100" in club.text()) == (1100, False)
    club.env.backend.faults.clear()
    await club.restart()
    assert "+100 → 1,100" in club.text()
    calls = len(club.env.http_requests)
    await club.restart()
    assert not [call for call in club.env.http_requests[calls:] if "channels" in call.path]


async def test_a_lobby_outlives_a_restart(club):
    await club.alice.slash("blackjack")
    await club.restart(after=500)
    assert "Deal" in club.buttons()
    await club.wait(21)
    assert "Deal" not in club.buttons()


def channel_without(club, permission):
    denied = {club.guild.me: discord.PermissionOverwrite(**{permission: False})}
    return club.guild.create_text_channel("strict", overwrites=denied)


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


async def test_the_picture_goes_with_the_board_and_has_alt_text(club, hand):
    await club.alice.click("Hit")
    (picture,) = club.env.http_requests[-1].json["data"]["attachments"]
    assert picture["description"] == (
        "A blackjack table. The dealer shows 10. Seat 1 has 7, and is to act. Seat 2 has 20."
    )
    assert club.board().embeds[0].image.url.endswith(picture["filename"])


async def test_if_drawing_fails_the_game_goes_on_in_text(club, hand, errors, monkeypatch):
    monkeypatch.setattr("bot.render.picture.draw", lambda *_: 1 / 0)
    await club.alice.click("Hit")
    assert "ZeroDivisionError" in errors.pop()
    assert " · 7 · " in club.text()
    assert (club.board().embeds[0].image.url, club.board().attachments) == (None, [])


async def test_a_timed_out_player_who_looks_for_the_board_places_no_new_bet(club, hand):
    await club.wait(31)
    assert "▶ **Bob**" in await club.alice.reads("blackjack")
    assert "Your hand stands" in await club.alice.hears("leave")
    assert club.alice.chips == 900


async def test_a_newcomer_brings_a_ping_even_when_the_deadline_stays(club):
    await club.manager.slash("casino settings", turn_seconds=3600)
    await club.deal({club.alice: "K Q"}, dealer="10 9")
    await club.wait(10)
    await club.bob.click("Join")
    await club.wait(61)
    assert len(pings(club)) == 1


async def test_a_bug_in_the_board_does_not_ask_for_the_move_again(club, hand, errors, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.render.board.board_text.board", lambda *_: 1 / 0)
        assert (await club.alice.hears("hit")).startswith("Done.")
    assert len(errors) == 2
    errors.clear()
    await club.wait(16)
    assert " · 7 · " in club.text()


async def test_seats_with_nothing_to_decide_are_not_counted_as_turns(club):
    dealer = club.friend("Dealer")
    await club.deal({club.alice: "2 3", dealer: "A K", club.bob: "K Q"}, dealer="10 9")
    assert "You're up next" in await club.bob.hears("hit")
    assert "**Dealer (player)** `A♠` `K♠`" in club.text()


async def test_a_third_blackjack_leaves_the_board_in_place_and_refusals_dont_count(club, hand):
    for bet in ("lots", "many"):
        await club.carol.hears("blackjack", bet=bet)
    for bet in ("20", "30"):
        await club.carol.reads("blackjack", bet=bet)
    assert "stays where it is" in await club.carol.hears("blackjack", bet="40")
    assert "Carol · bet 40" in club.text()
    await club.wait(10)
    await club.carol.reads("blackjack")
