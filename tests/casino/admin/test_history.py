"""`/casino history`: the record of managers' actions, and its file."""

import csv
import io
import re

import pytest
from discord import InteractionResponseType

from bot.casino.admin.server_history import Act, Entry
from bot.language import Language
from bot.render.replies.server_history import SHORTEST_ROW, sheet
from tests.support.scenarios import ban, forget, start_break
from tests.support.simcord_driver import private, text_of


def lines_of(data):
    assert data.startswith(b"\xff\xfe")
    return io.StringIO(data.decode("utf-16"), newline="")


async def history(sim, **options):
    """The page, and the file's rows."""
    result = await sim.manager.slash("casino history", **options)
    data = await result.response.attachments[0].read()
    return private(result), list(csv.DictReader(lines_of(data), delimiter="\t"))


async def test_after_forget_no_row_holds_the_id_or_name_of_a_player_or_a_manager(sim):
    await sim.manager.slash("casino grant", player=sim.alice.member, amount=5)
    await start_break(sim.alice, 3)
    await ban(sim, sim.alice)
    for friend in (sim.alice, sim.manager):
        await forget(friend)
    stored = repr(sim.rows())
    for trace in (sim.alice.id, sim.manager.id, "Alice", "Meg"):
        assert str(trace) not in stored
    assert len(sim.sql("SELECT * FROM restrictions")) == 4
    assert "**Someone** gave **Someone** 5 chips" in (await history(sim))[0]


async def test_the_history_has_every_act_with_who_did_it_and_every_chip(sim):
    manager, alice = sim.manager, sim.alice.member
    assert "nothing in it" in await manager.hears("casino history")
    await manager.slash("casino settings", decks=2)
    await sim.bob.slash("blackjack", bet="70")
    for command, options in [
        ("close", {}),
        ("grant", {"player": alice, "amount": 90}),
        ("take", {"player": alice, "amount": 40}),
        ("ban", {"player": alice, "days": 3}),
        ("unban", {"player": alice}),
    ]:
        await sim.wait(1)
        await manager.slash(f"casino {command}", **options)
    await sim.wait(1)
    await manager.confirm("casino reset", "Start a new season")
    page, rows = await history(sim)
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
        ("play called off", "", "", f"<#{sim.channel.id}>"),
        ("reset", "", "", "season 2"),
        ("settings", "", "", "decks: 6 → 2"),
    ]
    assert [r["time (UTC)"] for r in rows] == sorted((r["time (UTC)"] for r in rows), reverse=True)
    for friend in (sim.alice, sim.bob):
        _, own = await history(sim, player=friend.member)
        assert {row["player id"] for row in own} == {f"<@{friend.id}>"}
        assert sum(int(row["chips"] or 0) for row in own) == friend.chips


def enabled(message):
    buttons = [button for row in message.components for button in row["components"]]
    return [button["label"] for button in buttons if not button.get("disabled")]


async def pages(sim, **options):
    """Presses Older for as long as it is lit. Returns each page's lines, and the response."""
    shown = (await sim.manager.slash("casino history", **options)).response
    found = [shown.embeds[0].description.splitlines()]
    while "Older" in enabled(shown):
        await sim.manager.tap("Older", shown)
        found.append(shown.embeds[0].description.splitlines())
    return found, shown


def add_payouts(sim, friend, rounds):
    for number in rounds:
        sim.sql(
            "INSERT INTO ledger (guild, user, amount, held, reason, round, at)"
            " VALUES (?, ?, 0, 0, 'payout', ?, ?)",
            *(sim.guild.id, friend.id, number, sim.env.now().timestamp()),
        )


async def test_the_pages_are_one_list_in_order_and_the_file_stays(sim):
    await sim.manager.slash("casino grant", player=sim.alice.member, amount=90)
    await sim.wait(1)
    add_payouts(sim, sim.alice, range(1, 24))
    await sim.wait(1)
    for _ in range(6):
        await sim.manager.slash("casino take", player=sim.alice.member, amount=5)
    found, shown = await pages(sim)
    assert [len(page) for page in found] == [15, 15, 1]
    assert [line.partition(" ")[2] for page in found for line in page] == [
        *["**Meg** took 5 chips from **Alice**."] * 6,
        *[f"**Alice** · payout 0 · round {number}" for number in range(23, 0, -1)],
        "**Meg** gave **Alice** 90 chips.",
        "**Alice** · starting chips +1,000",
    ]
    assert (shown.embeds[0].title, enabled(shown)) == ("History, page 3", ["Newer"])
    assert "whole history: 31 rows" in text_of(shown)
    assert len(list(lines_of(await shown.attachments[0].read()))) == 32
    await sim.manager.tap("Newer", shown)
    assert shown.embeds[0].description.splitlines() == found[1]


async def test_a_players_pages_stay_theirs_and_outlast_their_history(sim):
    for friend in (sim.bob, sim.alice):
        await friend.slash("chips")
        add_payouts(sim, friend, range(1, 31))
    found, shown = await pages(sim, player=sim.alice.member)
    assert [line.split()[1] for page in found for line in page] == ["**Alice**"] * 31
    await forget(sim.alice)
    await sim.manager.tap("Newer", shown)
    assert "nothing in it" in text_of(shown)


async def test_long_entries_make_more_pages_and_none_is_lost(sim):
    amounts = ("min_bet", "max_bet", "starting_chips", "daily_chips")
    switches = ("hits_soft_17", "double_after_split", "surrender", "pictures", "hints", "reveal")
    for n in range(15):
        changes = dict.fromkeys(amounts, 900_000 + n) | dict.fromkeys(switches, n % 2 == 0)
        await sim.manager.slash("casino settings", **changes)
    found, _ = await pages(sim)
    assert len(found) == 2
    lines = [line for page in found for line in page]
    assert [int(re.search(r"→ 900,(\d+)", line)[1]) for line in lines] == list(range(14, -1, -1))


async def test_whoever_has_lost_their_role_cannot_turn_the_page(sim):
    await sim.alice.slash("chips")
    add_payouts(sim, sim.alice, range(1, 31))
    shown = (await sim.manager.slash("casino history")).response
    sim.env.backend.guilds[sim.guild.id].members[sim.manager.id].role_ids.clear()
    assert "roles have changed" in private(await sim.manager.tap("Older", shown))
    assert shown.embeds[0].title == "History"


async def test_names_in_the_file_stay_text_in_a_spreadsheet(sim):
    names = {
        "=1+1": "'=1+1",
        "@SUM(A1)": "'@SUM(A1)",
        "-2": "'-2",
        " +3": "' +3",
        "a;=b": "a;'=b",
        'Smith, "J"': 'Smith, "J"',
        "a,=b": "a,'=b",
        "Пётр-Ж": "Пётр-Ж",
        "a;b": "a;b",
        "🎲 True grit": "🎲 True grit",
    } | {
        name: f"'{name}"
        for name in (
            *("007", "1/2", "1,5", "1e5", "50%", "R$5", "mar-2", "１２", "123456789012345678"),
            *("-x", "#N/A", "'Tis", "TRUE", "Wahr", "faux", "Verdadero", "falso", "Ложь"),
        )
    }
    for n, name in enumerate(names):
        await sim.friend(f"user{n}", nick=name).slash("chips")
    page, rows = await history(sim)
    assert [row["player"] for row in reversed(rows)] == list(names.values())
    assert rows[0]["username"] == f"'user{len(names) - 1}"
    assert "**Ложь**" in page


@pytest.mark.parametrize("locale", ["en-US", "de", "es-ES", "es-419", "fr", "pt-BR", "ru"])
async def test_in_every_language_the_file_has_tabs_quoted_text_and_bare_numbers(sim, locale):
    player = sim.friend("zoe", nick="Zoë; a,b")
    await sim.manager.slash("casino grant", player=player.member, amount=12_345)
    sim.locales[sim.manager.id] = locale
    file = (await sim.manager.slash("casino history")).response.attachments[0]
    # This reader gives a float for each cell that has no quotes.
    reader = csv.reader(lines_of(await file.read()), delimiter="\t", quoting=csv.QUOTE_NONNUMERIC)
    heads, *rows = reader
    assert file.filename == "history.csv"
    assert {len(row) for row in [heads, *rows]} == {10}
    assert (heads[2] == "player") == (locale == "en-US")
    assert ["Zoë; a,b", "zoe", f"<@{player.id}>", 12_345] in [row[2:6] for row in rows]


def test_no_row_is_so_short_that_a_file_with_room_left_would_lack_rows():
    entry = Entry(0, Act.BAN, None, None, None, None, {})
    one, two = (sheet(Language("en"), [entry] * rows, 10_000) for rows in (1, 2))
    assert len(two.data) - len(one.data) >= SHORTEST_ROW


async def test_a_history_of_200_000_rows_is_cut_to_discords_limit_and_says_so(sim):
    await sim.alice.slash("chips")
    sim.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200000)"
        " INSERT INTO ledger (guild, user, amount, held, reason, round, at)"
        " SELECT guild, user, 0, 0, 'payout', i, 2e9 + i FROM n, accounts"
    )
    result = await sim.manager.slash("casino history")
    data = await result.response.attachments[0].read()
    lines = list(lines_of(data))
    first = [call for call in sim.env.http_requests if call.path.endswith("/callback")][-1]
    assert first.json["type"] == InteractionResponseType.deferred_channel_message.value
    assert 10 * 2**20 - 200 < len(data) <= 10 * 2**20
    assert f"size limit, and has the newest {len(lines) - 1:,} rows" in private(result)
    assert (lines[1].split("\t")[6], lines[-1].split("\t")[6]) == (
        "200000",
        str(200_002 - len(lines)),
    )
