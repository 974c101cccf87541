"""`/forget`: what it deletes, and the day that follows it."""

import pytest

from bot.casino.session import DAY
from tests.support import matches
from tests.support.scenarios import PAUSE, forget, keep_seats, stand
from tests.support.simcord_driver import private


async def in_a_notice(club, zoe):
    await keep_seats(club, club.alice, club.bob, zoe, hands=["K 9", "K 9", "K 7"])
    await zoe.slash("blackjack", bet="all")
    await stand(club, club.alice, club.bob, zoe)
    assert "**Zoë Nick**'s seat is no longer kept" in club.text()


async def in_the_round_before(club, zoe):
    await club.deal({club.alice: "A K", zoe: "A K"}, dealer="10 8")
    await club.alice.click("Play again")
    assert "Last round: Alice +150, Zoë Nick +150" in club.text()


async def with_a_kept_seat(club, zoe):
    await keep_seats(club, club.alice, zoe)
    await stand(club, club.alice, zoe)


async def with_an_open_bet_form(club, zoe):
    await club.alice.slash("blackjack")
    await zoe.click("Change bet")
    assert "**Zoë Nick** is choosing a bet" in club.text()


async def at_a_solo_table(club, zoe):
    await zoe.slash("blackjack", solo=True)
    await club.wait(700)


async def in_a_match_that_goes_on(club, zoe):
    await matches.begin(club, club.alice, club.bob, zoe)
    await matches.play(club, {club.alice: (50, "win"), club.bob: (50, "win"), zoe: ("all", "lose")})


async def on_a_podium(club, zoe):
    await matches.begin(club, club.alice, zoe)
    await matches.play(club, {club.alice: ("all", "lose"), zoe: (50, "win")})
    await matches.podium(club)


async def as_a_banned_champion_and_learner(club, zoe):
    await club.deal({zoe: "K 2"}, dealer="10 8")
    await zoe.click("Stand")
    await zoe.click("Hit", (await zoe.slash("practice", hands="hard")).response)
    await club.manager.slash("casino grant", player=zoe.member, amount=5)
    await club.manager.confirm("casino reset", "Start a new season")
    await club.manager.slash("casino ban", player=zoe.member)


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
        as_a_banned_champion_and_learner,
    ],
)
async def test_the_id_and_names_are_nowhere_in_the_files_afterwards(club, appear):
    zoe = club.friend("zoe_username", nick="Zoë Nick")
    # SQLite keeps a large integer as eight bytes, and JSON may escape the "ë".
    traces = [str(zoe.id).encode(), zoe.id.to_bytes(8, "big"), b"zoe_username", b" Nick"]

    def found():
        stored = b"".join(file.read_bytes() for file in club.path.parent.glob("blackjack.db*"))
        return [trace for trace in traces if trace in stored]

    await appear(club, zoe)
    assert b" Nick" in found()
    assert "is deleted" in await forget(zoe)
    assert found() == []
    await club.wait(PAUSE + 20)
    assert found() == []


async def test_for_24_hours_only_practice_is_open_and_then_the_player_is_new(club):
    alice = club.alice
    await club.deal({alice: "K 7", club.bob: "K 9"}, dealer="10 8", bet="all")
    await stand(club, alice, club.bob)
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

    await club.restart(after=DAY - 60)
    assert "you can play again" in await alice.hears("blackjack")
    await club.wait(60)
    assert "**1,000 chips**" in await alice.hears("chips")
    await club.deal({alice: "A K"}, dealer="10 8", bet="all")
    await club.restart(after=2 * DAY)
    assert "**2,500 chips**" in await alice.hears("chips")
    assert "**Alice** · +1,500" in await club.bob.reads("leaderboard")


async def test_a_new_season_ends_the_24_hours(club):
    await forget(club.alice)
    assert "you can play again" in await club.alice.hears("blackjack")
    await club.manager.confirm("casino reset", "Start a new season")
    assert "**Alice** bet 10" in await club.alice.reads("blackjack")


async def test_forget_deletes_one_player_and_leaves_the_others_whole(club):
    alice, bob = club.alice, club.bob
    await club.deal({alice: "K 2", bob: "K 9"}, dealer="10 8")
    assert "chips on a table" in await alice.hears("forget")
    await alice.click("Stand")
    await bob.click("Stand")
    before = [await bob.reads("stats"), await bob.hears("review"), await bob.hears("verify")]
    assert "is deleted" in await alice.confirm("forget", "Delete my data")
    assert not [row for row in club.rows() if str(alice.id) in str(row) or "Alice" in str(row)]
    assert [
        await bob.reads("stats"),
        await bob.hears("review"),
        await bob.hears("verify"),
    ] == before
    assert not [file for file in club.path.parent.iterdir() if b"Alice" in file.read_bytes()]
    assert "you can play again <t:" in await alice.hears("chips")
