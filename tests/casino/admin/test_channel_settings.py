"""`/casino settings channel:`, which gives a channel and its threads settings of their own."""

import pytest
from simcord import ChannelHandle

from bot.casino.session import DAY
from bot.casino.table import storage
from tests.support.simcord_driver import ledger, text_of


async def set_here(sim, **options):
    return await sim.manager.hears("casino settings", channel=sim.channel, **options)


async def rules_page(friend):
    shown = (await friend.slash("help")).response
    await friend.click("Rules", shown)
    return text_of(shown)


async def leave_with(sim, friend, chips):
    await friend.slash("chips")
    await sim.manager.slash("casino take", player=friend.member, amount=friend.chips - chips)


@pytest.fixture
async def thread(sim):
    made = sim.env.backend.create_thread(sim.channel.id, "side table", sim.alice.id)
    await sim.env.settle()
    return ChannelHandle(sim.env, sim.guild, made)


async def test_only_that_channel_plays_by_them(sim):
    await set_here(sim, min_bet=50, max_bet=200, turn_seconds=120, seats=2)
    assert "bets 50 to 200\n- 2 minutes a move" in await rules_page(sim.alice)
    assert "200" in await sim.alice.hears("blackjack", bet="201")
    await sim.alice.slash("blackjack")
    assert (sim.alice.chips, "bets 50 to 200" in sim.text()) == (950, True)
    assert "from 50 to 200" in str((await sim.alice.click("Change bet")).modal)
    assert (await sim.table()).settings.seats == 2
    elsewhere = sim.bob.at(sim.guild.create_text_channel("other"))
    await sim.env.settle()
    assert "bets 10 to 1,000,000\n- 30 seconds a move" in await rules_page(elsewhere)
    assert "`min_bet` 10\n" in await sim.manager.hears("casino settings")


async def test_the_page_marks_the_channels_own_and_clear_removes_them(sim):
    await set_here(sim, min_bet=50)
    await set_here(sim, seats=3)
    shown = await set_here(sim)
    assert "`min_bet` 50 ← this channel's own (server: 10)\n`max_bet` 1,000,000\n" in shown
    assert "`seats` 3 ←" in shown
    assert "`min_bet` 10\n" in await set_here(sim, clear=True, seats=4)
    assert "←" not in await set_here(sim, clear=True)
    assert sim.sql("SELECT * FROM channel_settings") == []


async def test_what_a_channel_cannot_have_is_refused_whole(sim):
    refusal = await set_here(sim, seats=3, decks=2, timezone="Nowhere")
    assert "Only the whole server can set `decks`, `timezone`." in refusal
    assert "Nothing changed" in await set_here(sim, min_bet=60, max_bet=50, seats=3)
    assert "needs a `channel`" in await sim.manager.hears("casino settings", clear=True, seats=3)
    assert sim.sql("SELECT * FROM channel_settings") == sim.sql("SELECT * FROM acts") == []


@pytest.mark.parametrize(
    ("own", "servers", "bet"),
    [({"min_bet": 500}, {"max_bet": 100}, 500), ({"max_bet": 20}, {"min_bet": 100}, 20)],
)
async def test_a_servers_limit_gives_way_to_the_channels(sim, own, servers, bet):
    await set_here(sim, **own)
    await sim.manager.slash("casino settings", **servers)
    assert f"{bet} ← moved to meet the other limit (server: 100)" in await set_here(sim)
    await sim.alice.slash("blackjack")
    assert f"bets {bet} to {bet}" in sim.text()


async def test_a_change_is_announced_recorded_and_reaches_an_open_lobby(sim):
    await sim.alice.slash("blackjack")
    await set_here(sim, max_bet=200)
    news = f"changed the settings of <#{sim.channel.id}>: `max_bet` as in the server → 200"
    assert news in text_of(sim.messages()[-1])
    assert "Changed: bets up to 200." in sim.text()
    history = (await sim.manager.slash("casino history")).response
    assert news in text_of(history)
    sheet = sim.env.backend.cdn.get(history.attachments[0].url).decode("utf-16")
    assert f"<#{sim.channel.id}> max_bet: as in the server → 200" in sheet
    await sim.manager.slash("casino settings", max_bet=900, min_bet=20)
    assert "bets 20 to 200" in sim.text()


async def test_a_kept_seat_goes_by_the_channels_limits(sim):
    await sim.deal({sim.alice: "K Q", sim.bob: "K 9"}, dealer="10 8")
    await sim.alice.click("Stand")
    await sim.bob.click("Stand")
    await sim.alice.click("Keep my seat")
    await sim.stack("K Q", "K 9", dealer="10 8")
    await sim.bob.click("Join")
    await set_here(sim, min_bet=150)
    await sim.alice.click("Stand")
    await sim.bob.click("Stand")
    assert "their bet is outside the limits" in sim.text()


@pytest.mark.parametrize(("min_bet", "chips"), [(500, 0), (500, 400), (50, 30)])
async def test_a_high_minimum_brings_no_top_up_and_promises_none(sim, min_bet, chips):
    await set_here(sim, min_bet=min_bet)
    await leave_with(sim, sim.alice, min_bet + chips)
    await sim.deal({sim.alice: "K 8"}, dealer="10 9", bet=min_bet)
    storage._last_saved.clear()  # so that the table is read from its row, as after a restart
    await sim.alice.click("Stand")
    assert "top-up" not in sim.text()
    assert f"is {min_bet}, and you have {chips} chips" in await sim.alice.hears("blackjack")
    assert ("tops you up" in await rules_page(sim.alice)) == (min_bet == 50)
    await sim.alice.slash("chips")
    assert sim.alice.chips == (chips or 100)


async def test_a_top_up_that_covers_the_channels_minimum_is_the_servers(sim):
    await set_here(sim, min_bet=50)
    await sim.deal({sim.alice: "K 8"}, dealer="10 9", bet=1000)
    await sim.alice.click("Stand")
    assert "play again for a top-up" in sim.text()
    await sim.alice.slash("blackjack", bet="min")
    assert ledger(sim, sim.alice)[-2:] == [("top-up", 100), ("stake", -50)]


async def test_chips_that_cover_a_low_minimum_are_bet_without_a_top_up(sim):
    await sim.manager.slash("casino settings", min_bet=100)
    await set_here(sim, min_bet=10)
    await leave_with(sim, sim.alice, 40)
    await sim.alice.slash("blackjack", bet="all")
    assert ledger(sim, sim.alice)[-1] == ("stake", -40)


async def test_a_thread_has_its_parents_settings_from_the_first_keystroke(sim, thread):
    await set_here(sim, min_bet=70, max_bet=70)
    ideas = await sim.alice.member.autocomplete(thread, "blackjack", "bet", "")
    assert "70" in str(ideas)
    assert "'10'" not in str(ideas)


async def test_a_round_that_a_timer_opens_in_a_thread_has_them_after_a_restart(sim, thread):
    alice, bob = sim.alice.at(thread), sim.bob.at(thread)
    await sim.deal({alice: "K Q", bob: "K 9"}, dealer="10 8")
    await sim.carol.at(thread).click("Join")
    await set_here(sim, max_bet=300)
    await sim.restart()
    await sim.wait(68)
    assert "round 2" in sim.text(thread)
    assert "bets 10 to 300" in sim.text(thread)


async def test_the_rows_go_with_the_channel(sim, thread):
    await set_here(sim, seats=3)
    await sim.alice.at(thread).slash("blackjack")
    sim.env.backend.delete_channel(sim.channel.id)
    await sim.wait(1)
    assert sim.sql("SELECT * FROM channel_settings") == sim.sql("SELECT * FROM threads") == []


async def test_a_thread_without_a_table_is_forgotten_within_the_hour(sim, thread):
    await sim.alice.at(thread).slash("help")
    assert sim.sql("SELECT thread FROM threads") == [(thread.id,)]
    await sim.wait(3601)
    assert sim.sql("SELECT thread FROM threads") == []


async def test_they_outlast_the_bots_removal_until_the_server_is_purged(sim):
    await set_here(sim, seats=3)
    await sim.alice.slash("blackjack")
    sim.env.backend.remove_guild(sim.guild.id)
    await sim.wait(1)
    assert sim.sql("SELECT channel FROM channel_settings") == [(sim.channel.id,)]
    await sim.restart(after=30 * DAY + 1)
    await sim.wait(1)
    assert sim.rows() == []
