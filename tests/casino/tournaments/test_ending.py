import pytest

from bot.casino.admin import organising
from bot.casino.players import Caller, Player
from bot.casino.refusals import OutOfRange
from bot.language import ENGLISH
from bot.match.tournament import Terms
from bot.render.replies.refusals import explain
from tests.support.scenarios import forget
from tests.support.simcord_driver import ledger, private, text_of
from tests.support.tournaments import HOUR, REFRESH, Entrant, played_by, standings, start

DAY = 24 * HOUR


def podiums(sim):
    return [text for text in standings(sim) if "🏆" in text]


def prizes(sim):
    return [amount for (amount,) in sim.sql("SELECT amount FROM ledger WHERE reason = 'prize'")]


@pytest.mark.parametrize("is_down", [False, True])
async def test_the_close_stands_open_hands_and_pays_the_prize_once(sim, is_down):
    await start(sim, prize=1001)
    alice = await played_by(sim.alice, (100, "win"))
    await played_by(sim.bob, *[(50, "push")] * 5)
    await Entrant.of(sim.carol)
    await alice.deal(500, "win")
    await (sim.restart(after=2 * HOUR) if is_down else sim.wait(HOUR))
    await sim.restart()
    await sim.wait(HOUR)
    assert standings(sim) == [
        "Tournament · 5 hands\nThis tournament has closed.",
        "Tournament · 5 hands\n🏆 **Alice** wins the tournament!\n\n"
        "🥇 **Alice** 1,450 · prize 500\n🥈 **Bob** 1,000 · prize 300\n"
        "🥉 **Carol** 750 · prize 200\n"
        "3 entrants",
    ]
    assert ledger(sim, sim.alice) == [("welcome", 1000), ("prize", 500)]
    assert sim.sql("SELECT matches, matches_won, net FROM totals WHERE period = 0") == [
        (1, 1, 0),
        (1, 0, 0),
        (1, 0, 0),
    ]
    assert sim.sql("SELECT * FROM entries") == sim.boards() == []
    assert "That tournament is over" in private(await alice.click("Hit"))
    assert "+500" in await sim.manager.hears("casino history", player=sim.alice.member)
    assert "Review" in await sim.alice.hears("review")


async def test_two_entrants_who_tie_share_two_places_and_are_not_ranked(sim):
    await start(sim, prize=1000)
    for friend in (sim.alice, sim.bob):
        await played_by(friend, (100, "win"))
    await sim.wait(HOUR)
    (podium,) = podiums(sim)
    assert "**Alice** and **Bob** share" in podium
    assert "too few for the win to be ranked" in podium
    assert (prizes(sim), sim.sql("SELECT * FROM totals")) == ([400, 400], [])
    await forget(sim.alice)
    assert "Alice" not in str(sim.rows())


async def test_a_tournament_that_nobody_entered_has_no_podium(sim):
    await start(sim, prize=1000)
    await sim.wait(HOUR)
    assert standings(sim) == [
        "Tournament · 5 hands\nThis tournament has closed, with no entrants to rank."
    ]
    assert "has no tournament" in await sim.alice.hears("tournament")


async def test_a_repeat_waits_for_its_time_and_is_a_new_tournament(sim):
    await start(sim, prize=100, repeat="daily")
    alice = await played_by(sim.alice, (500, "lose"))
    await sim.wait(HOUR)
    assert ("It opens" in sim.text(), sim.buttons()) == (True, {"Play": False})
    assert "opens" in await sim.alice.hears("tournament")
    assert "already" in await sim.manager.hears("casino tournament start")
    assert "Past results stand" in await sim.manager.hears("casino tournament stop")
    await sim.manager.slash("casino settings", decks=2)
    await sim.wait(23 * HOUR)
    assert sim.messages()[-1].id == sim.board().id
    assert ("2 decks" in sim.text(), sim.buttons()) == (True, {"Play": True})
    assert "is over" in private(await alice.click("50"))
    assert "hand 1 of 5" in (await Entrant.of(sim.alice)).text
    await sim.wait(HOUR)
    assert (len(podiums(sim)), prizes(sim)) == (2, [50, 50])


@pytest.mark.parametrize("hours", [1, 24])
async def test_missed_and_empty_repeats_post_nothing_new(sim, hours):
    public = await start(sim, hours=hours, prize=100, repeat="daily")
    await sim.wait(DAY + 60)
    await sim.restart(after=5 * DAY)
    await sim.wait(REFRESH)
    assert [message.id for message in sim.messages()] == [public.id]
    await Entrant.of(sim.alice)
    await sim.restart(after=3 * DAY)
    await sim.wait(REFRESH)
    assert (len(podiums(sim)), prizes(sim), sim.buttons()) == (1, [50], {"Play": True})


async def test_stop_asks_first_and_ends_the_repeat_with_no_prize(sim):
    await start(sim, prize=5000, repeat="weekly")
    alice = await played_by(sim.alice, (100, "win"))
    asked = (await sim.manager.slash("casino tournament stop")).response
    assert all(part in text_of(asked) for part in ("discarded", "5,000 is not paid", "not repeat"))
    again = (await sim.manager.slash("casino tournament stop")).response
    await sim.manager.click("Call it off", asked)
    assert "is over" in private(await alice.click("50"))
    await start(sim)
    assert "has a new one" in private(await sim.manager.click("Call it off", again))
    await sim.manager.confirm("casino tournament stop", "Cancel")
    assert "Play" in sim.buttons()
    await sim.wait(8 * DAY)
    assert "called off, with no winner, prize or repeat" in standings(sim)[0]
    assert (podiums(sim), prizes(sim), sim.boards()) == ([], [], [])
    history = await sim.manager.hears("casino history")
    assert "**Meg** stopped the tournament" in history
    assert "`prize:5000` `repeat:weekly`" in history


async def test_a_reset_calls_it_off(sim):
    await start(sim, prize=5000, repeat="daily")
    await played_by(sim.alice, (100, "win"))
    await sim.manager.confirm("casino reset", "Start a new season")
    await sim.wait(2 * DAY)
    (text,) = standings(sim)
    assert "A new season has begun" in text
    assert (prizes(sim), sim.sql("SELECT * FROM entries")) == ([], [])


async def test_a_deleted_message_comes_back_with_the_next_score_and_a_deleted_channel_ends_it(sim):
    public = await start(sim, prize=5000, repeat="daily")
    await public.delete()
    await played_by(sim.alice, (100, "win"))
    await sim.wait(REFRESH)
    assert "**Alice** 900" in sim.text()
    await sim.bot.get_channel(sim.channel.id).delete()
    await sim.wait(2 * DAY)
    assert prizes(sim) == sim.sql("SELECT 1 FROM entries UNION SELECT 1 FROM tables") == []


async def test_the_bots_removal_ends_it(sim):
    await start(sim, prize=5000, repeat="daily")
    await played_by(sim.alice, (100, "win"))
    sim.bot.dispatch("guild_remove", sim.bot.get_guild(sim.guild.id))
    await sim.wait(2 * HOUR)
    assert prizes(sim) == sim.sql("SELECT 1 FROM entries UNION SELECT 1 FROM tables") == []


async def test_a_daily_tournament_of_over_a_day_is_refused_with_the_range(sim):
    told = await sim.manager.hears("casino tournament start", hours=25, repeat="daily")
    assert "`hours` goes from 1 to 24. A tournament must close before it repeats." in told
    assert sim.messages() == []


@pytest.mark.parametrize(
    ("terms", "told"),
    [
        (Terms(hands=4), "`hands` goes from 5 to 50."),
        (Terms(hands=51), "`hands` goes from 5 to 50."),
        (Terms(hours=169), "`hours` goes from 1 to 168."),
        (Terms(prize=-1), "`prize` goes from 0 to 1,000,000,000."),
    ],
)
async def test_an_option_that_discord_should_have_stopped_is_refused_too(sim, terms, told):
    manager = Caller(sim.guild.id, sim.channel.id, Player(1, "Meg", "meg"))
    with pytest.raises(OutOfRange) as refused:
        await sim.bot.casino.run(organising.start, manager, terms)
    assert explain(ENGLISH, refused.value).endswith(told)


async def test_in_a_long_tournament_a_winner_is_ahead_of_those_who_are_out_or_never_played(sim):
    await start(sim, hands=50, prize=1000)
    await played_by(sim.alice, (500, "win"))
    await played_by(sim.bob, ("All in", "lose"))
    await Entrant.of(sim.carol)
    await sim.wait(HOUR)
    assert [friend.chips for friend in (sim.alice, sim.carol, sim.bob)] == [1500, 1300, 1200]
