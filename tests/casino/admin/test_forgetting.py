"""`/forget`: what it deletes, and the day that follows it."""

import pytest

from bot.casino.play.recaps import QUIET_SECONDS
from bot.casino.session import DAY
from tests.support import matches, tournaments
from tests.support.scenarios import PAUSE, forget, keep_seats, stand, win
from tests.support.simcord_driver import private, text_of


async def in_a_notice(sim, zoe):
    await keep_seats(sim, sim.alice, sim.bob, zoe, hands=["K 9", "K 9", "K 7"])
    await zoe.slash("blackjack", bet="all")
    await stand(sim, sim.alice, sim.bob, zoe)
    assert "**Zoë Nick**'s seat is no longer kept" in sim.text()


async def in_the_round_before(sim, zoe):
    await sim.deal({sim.alice: "A K", zoe: "A K"}, dealer="10 8")
    await sim.alice.click("Play again")
    assert "Last round: Alice +150, Zoë Nick +150" in sim.text()


async def with_a_kept_seat(sim, zoe):
    await keep_seats(sim, sim.alice, zoe)
    await stand(sim, sim.alice, zoe)


async def with_an_open_bet_form(sim, zoe):
    await sim.alice.slash("blackjack")
    await zoe.click("Change bet")
    assert "**Zoë Nick** is choosing a bet" in sim.text()


async def at_a_solo_table(sim, zoe):
    await zoe.slash("blackjack", solo=True)
    await sim.wait(700)


async def in_a_match_that_goes_on(sim, zoe):
    await matches.begin(sim, sim.alice, sim.bob, zoe)
    await matches.play(sim, {sim.alice: (50, "win"), sim.bob: (50, "win"), zoe: ("all", "lose")})


async def on_a_podium(sim, zoe):
    await matches.begin(sim, sim.alice, zoe)
    await matches.play(sim, {sim.alice: ("all", "lose"), zoe: (50, "win")})
    await matches.podium(sim)


async def in_a_recap(sim, zoe):
    for _ in range(5):
        await win(sim, 100, sim.alice, zoe)
    await sim.wait(QUIET_SECONDS + 1)
    assert "share the evening" in text_of(sim.messages()[-1])


async def in_the_standings(sim, zoe):
    await tournaments.start(sim)
    await tournaments.played_by(zoe, *[(100, "win")] * 5)
    await sim.wait(tournaments.REFRESH)
    assert "Zoë Nick" in tournaments.standings(sim)[-1]


async def as_a_tournaments_winner(sim, zoe):
    await in_the_standings(sim, zoe)
    await sim.wait(tournaments.HOUR)


async def as_a_banned_champion_and_learner(sim, zoe):
    await sim.deal({zoe: "K 2"}, dealer="10 8")
    await zoe.click("Stand")
    await zoe.click("Hit", (await zoe.slash("practice", hands="hard")).response)
    await sim.manager.slash("casino grant", player=zoe.member, amount=5)
    await sim.manager.confirm("casino reset", "Start a new season")
    await sim.manager.slash("casino ban", player=zoe.member)


@pytest.mark.parametrize(
    "appear",
    [
        in_a_notice,
        in_the_round_before,
        with_a_kept_seat,
        with_an_open_bet_form,
        at_a_solo_table,
        in_a_match_that_goes_on,
        on_a_podium,
        in_a_recap,
        in_the_standings,
        as_a_tournaments_winner,
        as_a_banned_champion_and_learner,
    ],
)
async def test_the_id_and_names_are_nowhere_in_the_files_afterwards(sim, appear):
    zoe = sim.friend("zoe_username", nick="Zoë Nick")
    # SQLite keeps a large integer as eight bytes, and JSON may escape the "ë".
    traces = [str(zoe.id).encode(), zoe.id.to_bytes(8, "big"), b"zoe_username", b" Nick"]

    def found():
        stored = b"".join(file.read_bytes() for file in sim.path.parent.glob("blackjack.db*"))
        return [trace for trace in traces if trace in stored]

    await appear(sim, zoe)
    assert b" Nick" in found()
    assert "is deleted" in await forget(zoe)
    assert found() == []
    await sim.wait(PAUSE + 20)
    assert found() == []


async def test_for_24_hours_only_practice_is_open_and_then_the_player_is_new(sim):
    alice = sim.alice
    await sim.deal({alice: "K 7", sim.bob: "K 9"}, dealer="10 8", bet="all")
    await stand(sim, alice, sim.bob)
    assert "can't play here for the next 24 hours" in await alice.hears("forget")
    await forget(alice)
    refusals = {
        private(await alice.click("Play again")),
        await alice.hears("blackjack", solo=True),
        *[await alice.hears(name) for name in ("blackjack", "match", "daily", "chips")],
    }
    assert len(refusals) == 1 and "you can play again <t:" in refusals.pop()
    assert (await alice.slash("practice")).response.components
    assert alice.chips is None

    await sim.restart(after=DAY - 60)
    assert "you can play again" in await alice.hears("blackjack")
    await sim.wait(60)
    assert "**1,000 chips**" in await alice.hears("chips")
    await sim.deal({alice: "A K"}, dealer="10 8", bet="all")
    await sim.restart(after=2 * DAY)
    assert "**2,500 chips**" in await alice.hears("chips")
    assert "**Alice** · +1,500" in await sim.bob.reads("leaderboard")


async def test_a_new_season_ends_the_24_hours(sim):
    await forget(sim.alice)
    assert "you can play again" in await sim.alice.hears("blackjack")
    await sim.manager.confirm("casino reset", "Start a new season")
    assert "**Alice** bet 10" in await sim.alice.reads("blackjack")


async def test_forget_deletes_one_player_and_leaves_the_others_whole(sim):
    alice, bob = sim.alice, sim.bob
    await sim.deal({alice: "K 2", bob: "K 9"}, dealer="10 8")
    assert "chips on a table" in await alice.hears("forget")
    await alice.click("Stand")
    await bob.click("Stand")
    before = [await bob.reads("stats"), await bob.hears("review"), await bob.hears("verify")]
    assert "is deleted" in await alice.confirm("forget", "Delete my data")
    assert not [row for row in sim.rows() if str(alice.id) in str(row) or "Alice" in str(row)]
    assert [
        await bob.reads("stats"),
        await bob.hears("review"),
        await bob.hears("verify"),
    ] == before
    assert not [file for file in sim.path.parent.iterdir() if b"Alice" in file.read_bytes()]
    assert "you can play again <t:" in await alice.hears("chips")
