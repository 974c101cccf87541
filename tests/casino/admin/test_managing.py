"""What managers can do, what is recorded of it, and who is told."""

import csv
import io

import pytest
from discord import InteractionResponseType, Permissions

from bot.casino.session import DAY
from tests.support import matches
from tests.support.simcord_driver import private, text_of


async def forget(friend):
    await friend.confirm("forget", "Delete my data")


async def start_break(friend, days):
    asked = (await friend.slash("break", days=days)).response
    return private(await friend.click("Start my break", asked))


async def ban(club, friend, **days):
    return await club.manager.hears("casino ban", player=friend.member, **days)


async def take_a_break(club, friend, days=2):
    return await start_break(friend, days)


async def history(club, **options):
    """The page, and the file's rows."""
    result = await club.manager.slash("casino history", **options)
    data = await result.response.attachments[0].read()
    assert data.startswith(b"\xef\xbb\xbf")
    return private(result), list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


async def test_a_grant_is_undone_in_public_never_below_zero_nor_from_a_stake(club):
    async def take(amount):
        return await club.manager.reads("casino take", player=club.alice.member, amount=amount)

    assert "no chips to take" in await club.manager.hears(
        "casino take", player=club.alice.member, amount=5
    )
    await club.manager.slash("casino grant", player=club.alice.member, amount=1_000_000)
    assert await take(1_000_000) == (
        "**Meg** took 1,000,000 chips from **Alice**. That leaves them 1,000."
    )
    await club.deal({club.alice: "6 5"}, dealer="10 7", draws="9")
    assert club.buttons()["Double"]
    assert "took 900 chips" in await take(5000)
    assert not club.buttons()["Double"]
    await club.alice.click("Hit")
    await club.alice.click("Stand")
    assert club.alice.chips == 200


async def test_a_change_of_settings_is_said_in_public_and_a_look_is_not(club):
    await club.manager.slash("casino settings")
    await club.manager.slash("casino settings", decks=6)
    assert club.messages() == club.sql("SELECT * FROM acts") == []
    await club.manager.slash("casino settings", decks=6, min_bet=500, surrender=False)
    (said,) = map(text_of, club.messages())
    assert said == "**Meg** changed the settings: `min_bet` 10 → 500 · `surrender` on → off"


@pytest.mark.parametrize("shut_out", [ban, take_a_break])
async def test_whoever_is_shut_out_finishes_the_hand_and_then_has_no_way_in(club, shut_out):
    alice, other = club.alice, club.alice.at(club.guild.create_text_channel("other"))
    await club.deal({alice: "6 5", club.bob: "K 9"}, dealer="10 8", draws="9")
    await alice.slash("blackjack")
    await other.slash("blackjack", bet="300")
    await shut_out(club, alice)
    assert alice.chips == 900
    await alice.slash("blackjack")
    await alice.click("Double")
    await club.bob.click("Stand")
    assert alice.chips == 1200
    await matches.begin(club, club.bob.at(other.channel), club.carol.at(other.channel))
    refusals = [
        *[private(await alice.click(b)) for b in ("Play again", "Keep my seat", "Change bet")],
        *[await alice.hears(name) for name in ("blackjack", "match", "daily")],
        await alice.hears("blackjack", solo=True),
        await other.hears("match"),
    ]
    assert len(set(refusals)) == 1
    assert "banned you" in refusals[0] or "on a break" in refusals[0]
    await forget(alice)
    assert await alice.hears("blackjack") == await alice.hears("chips") == refusals[0]
    assert alice.chips is None


@pytest.mark.parametrize("shut_out", [ban, take_a_break])
async def test_whoever_is_shut_out_of_a_match_plays_the_dealt_hand_and_forfeits(club, shut_out):
    await matches.begin(club, club.alice, club.bob)
    await matches.deal(club, {club.alice: (500, "5 6"), club.bob: (50, "lose")}, draws="K")
    await shut_out(club, club.alice)
    await club.alice.click("Hit")
    await club.bob.click("Stand")
    assert "Bob wins" in (await matches.podium(club)).replace("*", "")


async def test_a_ban_hides_a_player_from_the_rankings_until_it_ends_or_is_lifted(club):
    await club.deal({club.alice: "A K"}, dealer="10 8")
    assert "isn't banned" in await club.manager.hears("casino unban", player=club.alice.member)
    await ban(club, club.alice)
    assert "You're off the rankings" in await club.alice.reads("leaderboard")
    assert "Alice" not in await club.bob.reads("leaderboard", by="wins")
    await club.manager.hears("casino unban", player=club.alice.member)
    assert "🥇 **Alice**" in await club.bob.reads("leaderboard")
    await ban(club, club.alice, days=2)
    await club.restart(after=2 * DAY - 60)
    assert "banned you from blackjack here until <t:" in await club.alice.hears("daily")
    await club.wait(61)
    assert "🥇 **Alice**" in await club.bob.reads("leaderboard")
    assert "today's 500" in await club.alice.hears("daily")
    await club.wait(3600)
    assert club.sql("SELECT * FROM restrictions") == []


async def test_nobody_can_lift_or_shorten_a_break_and_nobody_is_told(club):
    first, second = [(await club.alice.slash("break", days=30)).response for _ in range(2)]
    assert "today's 500" in await club.alice.hears("daily")
    begun = private(await club.alice.click("Start my break", first))
    assert "on a break" in private(await club.alice.click("Cancel", second))
    assert await start_break(club.alice, 1) == begun
    assert club.messages() == club.sql("SELECT * FROM acts") == []
    await ban(club, club.alice, days=1)
    await club.manager.slash("casino unban", player=club.alice.member)
    await club.manager.confirm("casino reset", "Start a new season")
    await club.restart(after=29 * DAY)
    assert "on a break" in await club.alice.hears("blackjack")
    await club.restart(after=DAY)
    await club.alice.reads("blackjack")


async def test_after_forget_no_row_holds_the_id_or_name_of_a_player_or_a_manager(club):
    await club.manager.slash("casino grant", player=club.alice.member, amount=5)
    await start_break(club.alice, 3)
    await ban(club, club.alice)
    for friend in (club.alice, club.manager):
        await forget(friend)
    stored = repr(club.rows())
    for trace in (club.alice.id, club.manager.id, "Alice", "Meg"):
        assert str(trace) not in stored
    assert len(club.sql("SELECT * FROM restrictions")) == 4
    assert "**Someone** gave **Someone** 5 chips" in (await history(club))[0]


async def test_the_history_has_every_act_with_who_did_it_and_every_chip(club):
    manager, alice = club.manager, club.alice.member
    assert "nothing in it" in await manager.hears("casino history")
    await manager.slash("casino settings", decks=2)
    await club.bob.slash("blackjack", bet="70")
    for command, options in [
        ("close", {}),
        ("grant", {"player": alice, "amount": 90}),
        ("take", {"player": alice, "amount": 40}),
        ("ban", {"player": alice, "days": 3}),
        ("unban", {"player": alice}),
    ]:
        await club.wait(1)
        await manager.slash(f"casino {command}", **options)
    await club.wait(1)
    await manager.confirm("casino reset", "Start a new season")
    page, rows = await history(club)
    assert "**Meg** banned **Alice** for 3 days." in page
    assert "**Alice** · new season −50 · by **Meg**" in page
    assert f"whole history: {len(rows)} rows" in page
    by_meg = [
        (r["what"], r["player"], r["chips"], r["detail"]) for r in rows if r["manager"] == "Meg"
    ]
    assert sorted(by_meg) == [
        ("ban", "Alice", "", "3 days"),
        ("ban lifted", "Alice", "", ""),
        ("chips taken", "Alice", "-40", ""),
        ("grant", "Alice", "90", ""),
        ("new season", "Alice", "-50", ""),
        ("new season", "Bob", "0", ""),
        ("play called off", "", "", f"<#{club.channel.id}>"),
        ("reset", "", "", "season 2"),
        ("settings", "", "", "decks: 6 → 2"),
    ]
    assert [r["time (UTC)"] for r in rows] == sorted((r["time (UTC)"] for r in rows), reverse=True)
    for friend in (club.alice, club.bob):
        _, own = await history(club, player=friend.member)
        assert {row["player id"] for row in own} == {f"<@{friend.id}>"}
        assert sum(int(row["chips"] or 0) for row in own) == friend.chips


async def test_names_in_the_file_stay_text_in_a_spreadsheet(club):
    names = {
        "=1+1": "'=1+1",
        "@SUM(A1)": "'@SUM(A1)",
        "-2": "'-2",
        " +3": "' +3",
        "a;=1+1": "a;'=1+1",
        'Smith, "J"': 'Smith, "J"',
        "Пётр-2": "Пётр-2",
    }
    for n, name in enumerate(names):
        await club.friend(f"user{n}", nick=name).slash("chips")
    page, rows = await history(club)
    assert [row["player"] for row in reversed(rows)] == list(names.values())
    assert "**=1\\+1**" in page


async def test_a_history_of_200_000_rows_is_cut_to_discords_limit_and_says_so(club):
    await club.alice.slash("chips")
    club.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200000)"
        " INSERT INTO ledger (guild, user, amount, held, reason, round, at)"
        " SELECT guild, user, 0, 0, 'payout', i, 2e9 + i FROM n, accounts"
    )
    result = await club.manager.slash("casino history")
    data = await result.response.attachments[0].read()
    lines = data.decode().splitlines()
    first = [call for call in club.env.http_requests if call.path.endswith("/callback")][-1]
    assert first.json["type"] == InteractionResponseType.deferred_channel_message.value
    assert 10 * 2**20 - 100 < len(data) <= 10 * 2**20
    assert f"size limit, and has the newest {len(lines) - 1:,} rows" in private(result)
    assert (lines[1].split(",")[6], lines[-1].split(",")[6]) == (
        "200000",
        str(200_002 - len(lines)),
    )


@pytest.mark.parametrize("shut_out", [ban, take_a_break])
async def test_the_next_round_does_not_wait_for_whoever_is_shut_out(club, shut_out):
    await club.deal({club.alice: "A K", club.bob: "A Q"}, dealer="10 8")
    await shut_out(club, club.alice)
    await club.stack("5 6", dealer="10 8")
    await club.bob.click("Play again")
    assert "Waiting for" not in club.text()
    assert "▶ **Bob** `5♠` `6♠` · 11 · bet 100" in club.text()


async def test_whoever_is_banned_in_a_match_can_fetch_the_board_of_their_hand(club):
    await matches.begin(club, club.alice, club.bob, club.carol)
    hands = dict.fromkeys((club.alice, club.bob, club.carol), (50, "5 6"))
    await matches.deal(club, hands, dealer="10 8")
    await ban(club, club.alice)
    assert not (await club.alice.slash("blackjack")).response.ephemeral


@pytest.mark.parametrize(
    ("min_bet", "starting_chips", "topped_up"), [(500, 1000, 1000), (10, 1000, 100), (50, 0, 50)]
)
async def test_a_top_up_is_never_more_than_a_start_nor_less_than_a_bet(
    club, min_bet, starting_chips, topped_up
):
    await club.manager.slash("casino settings", min_bet=min_bet, starting_chips=starting_chips)
    await club.deal({club.alice: "K 7"}, dealer="10 8", bet="all")
    await club.alice.click("Stand")
    await club.alice.slash("chips")
    assert club.alice.chips == topped_up


async def test_a_new_season_is_an_even_start(club):
    await club.deal({club.alice: "A K", club.bob: "A K"}, dealer="10 8")
    await club.alice.slash("daily")
    await forget(club.bob)
    await club.manager.confirm("casino reset", "Start a new season")
    assert "**Meg** has put everyone back" in text_of(club.messages()[-1])
    assert "no ranked results here this season" in await club.alice.reads("stats")
    for friend in (club.alice, club.bob, club.carol):
        assert "now have **1,500**" in await friend.hears("daily")


async def test_a_manager_who_has_lost_the_role_cannot_confirm_a_reset(club):
    role = club.guild.create_role("Mods", permissions=Permissions(manage_guild=True))
    dan = club.friend("Dan", roles=[role])
    asked = (await dan.slash("casino reset")).response
    club.env.backend.remove_member_role(club.guild.id, dan.id, role.id)
    assert "roles have changed" in private(await dan.click("Start a new season", asked))
    assert club.sql("SELECT * FROM acts") == []


async def test_a_player_with_no_win_gets_no_medal_for_wins(club):
    await club.deal({club.alice: "K 7"}, dealer="A K")
    await club.alice.click("No insurance")
    assert "`#1` **Alice** · 0 wins" in await club.alice.reads("leaderboard", by="wins")
