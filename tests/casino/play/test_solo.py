"""Solo tables, and how they share a channel with the friends' table."""

import pytest

from tests.support.simcord_driver import private, text_of


def solo_board(club):
    return [board for board in club.boards() if "solo" in board.embeds[0].title][-1]


async def play_solo(club, friend, hand="K 9", dealer="10 8", draws=""):
    """A first round is not stacked, so it is played out to get to one that is."""
    await friend.slash("blackjack", solo=True, bet="100")
    if "Play again" not in club.buttons():
        await friend.slash("leave")
    await club.stack(hand, dealer=dealer, draws=draws, owner=friend)
    await friend.click("Play again", solo_board(club))


async def test_thirty_people_each_have_cards_in_one_response(club):
    await club.manager.slash("casino settings", pictures=False)
    for n in range(30):
        friend, calls = club.friend(f"Player{n}"), len(club.env.http_requests)
        answer = await friend.slash("blackjack", solo=True)
        assert f"**Player{n}** `" in text_of(answer.response)
        assert len(club.env.http_requests) == calls + 1
    assert len(club.boards()) == 30


async def test_a_solo_table_reuses_its_message_and_leaves_the_shared_one_alone(club):
    await club.deal({club.alice: "2 3", club.bob: "K 9"}, dealer="10 8")
    shared = club.text()
    await play_solo(club, club.carol)
    board = solo_board(club)
    assert list(club.buttons()) == ["Hit", "Stand", "Double", "Split", "Surrender", "Hint"]
    for label in ("Hit", "Hint"):
        assert "someone else's solo table" in private(await club.alice.click(label, board))
    await club.carol.click("Stand", board)
    for label in ("Play again", "Change bet"):
        assert "someone else's solo table" in private(await club.alice.click(label))
    await club.stack("5 6", dealer="9 8", owner=club.carol)
    await club.carol.change_bet("30")
    assert [text_of(club.messages()[0]), club.messages()[1].id] == [shared, board.id]
    assert (
        "round 4 · solo\n**Dealer** `9♠` `??`\n▶ **Carol** `5♠` `6♠` · 11 · bet 30" in club.text()
    )
    await club.restart()
    assert [message.id for message in club.messages()][1:] == [board.id]


async def test_typed_commands_go_to_the_table_where_the_player_has_cards(club):
    await club.deal({club.alice: "2 3"}, dealer="10 8")
    shared = club.board()
    assert "cards at this channel's shared table" in await club.alice.hears("blackjack", solo=True)
    await play_solo(club, club.bob, "2 3", draws="4")
    assert "Finish your solo hand" in private(await club.bob.click("Join", shared))
    assert "· 9 ·" in await club.bob.reads("hit")
    assert "solo" in await club.bob.reads("blackjack")
    assert "9 against" in await club.bob.hears("hint")
    await club.bob.slash("stand")
    assert "In line: Bob" in await club.bob.reads("blackjack")
    assert len(club.messages()) == 2


async def test_someone_in_line_is_offered_a_solo_table_for_the_same_bet(club):
    await club.deal({club.alice: "2 3"}, dealer="10 8")
    (told,) = (await club.bob.slash("blackjack", bet="70")).followups
    went = await club.bob.click("Play solo", told)
    assert not went.response.ephemeral
    assert "left the shared table" in private(went)
    assert "In line" not in text_of(club.boards()[0])
    assert club.sql("SELECT last_bet FROM accounts WHERE user = ?", club.bob.id) == [(70,)]


async def test_close_calls_off_solo_rounds_too_and_forget_deletes_them(club):
    await play_solo(club, club.bob)
    chips = club.bob.chips
    await club.manager.slash("casino close")
    assert club.bob.chips == chips + 100
    await club.bob.confirm("forget", "Delete my data")
    assert club.sql("SELECT * FROM tables") == []


async def test_a_deleted_channel_settles_its_solo_tables(club):
    await play_solo(club, club.bob)
    chips = club.bob.chips
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert club.bob.chips == chips + 200


async def test_play_again_at_a_solo_table_bets_what_that_result_did(club):
    await club.alice.slash("blackjack", bet="10", solo=True)
    while "Play again" not in club.buttons():
        await club.alice.click("No insurance" if "No insurance" in club.buttons() else "Stand")
    result = club.board()
    await club.alice.slash("blackjack", bet="500")
    await club.stack("5 6", dealer="9 8", owner=club.alice)
    await club.alice.click("Play again", result)
    assert "11 · bet 10\n" in text_of(club.boards()[0])


@pytest.mark.parametrize("first", ["solo", "again"])
async def test_nobody_waits_for_a_regular_who_has_gone_solo(club, first):
    await club.deal({club.alice: "A K", club.bob: "A Q"}, dealer="10 8")
    result = club.board()
    await club.stack("5 6", dealer="10 8")
    steps = [
        lambda: club.alice.slash("blackjack", solo=True),
        lambda: club.bob.click("Play again", result),
    ]
    for step in steps if first == "solo" else reversed(steps):
        await step()
    assert (await club.table()).to_act[0].name == "Bob"


async def test_play_solo_on_an_old_note_deals_neither_its_bet_nor_a_newer_one(club):
    await club.deal({club.alice: "5 6"}, dealer="10 8")
    (note,) = (await club.bob.slash("blackjack", bet="20")).followups
    await club.bob.slash("blackjack", bet="all")
    assert "not in line" in private(await club.bob.click("Play solo", note))
