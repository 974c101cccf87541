"""`/casino history`: the record of managers' actions, and its file."""

import csv
import io

from discord import InteractionResponseType

from tests.support.scenarios import ban, forget, start_break
from tests.support.simcord_driver import private


async def history(sim, **options):
    """The page, and the file's rows."""
    result = await sim.manager.slash("casino history", **options)
    data = await result.response.attachments[0].read()
    assert data.startswith(b"\xef\xbb\xbf")
    return private(result), list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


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


async def test_names_in_the_file_stay_text_in_a_spreadsheet(sim):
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
        await sim.friend(f"user{n}", nick=name).slash("chips")
    page, rows = await history(sim)
    assert [row["player"] for row in reversed(rows)] == list(names.values())
    assert "**=1\\+1**" in page


async def test_a_history_of_200_000_rows_is_cut_to_discords_limit_and_says_so(sim):
    await sim.alice.slash("chips")
    sim.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200000)"
        " INSERT INTO ledger (guild, user, amount, held, reason, round, at)"
        " SELECT guild, user, 0, 0, 'payout', i, 2e9 + i FROM n, accounts"
    )
    result = await sim.manager.slash("casino history")
    data = await result.response.attachments[0].read()
    lines = data.decode().splitlines()
    first = [call for call in sim.env.http_requests if call.path.endswith("/callback")][-1]
    assert first.json["type"] == InteractionResponseType.deferred_channel_message.value
    assert 10 * 2**20 - 100 < len(data) <= 10 * 2**20
    assert f"size limit, and has the newest {len(lines) - 1:,} rows" in private(result)
    assert (lines[1].split(",")[6], lines[-1].split(",")[6]) == (
        "200000",
        str(200_002 - len(lines)),
    )
