"""`/forget`: what it deletes, and the day that follows it."""

import pytest

from tests.chat import matches
from tests.chat.test_pace import PAUSE, keep_seats, stand


async def forget(friend):
    return await friend.confirm("forget", "Delete my data")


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
