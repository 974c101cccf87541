"""Solo tables, and how they share a channel with the friends' table."""

import pytest

from tests.support.simcord_driver import private, text_of, title


def solo_board(sim):
    return [board for board in sim.boards() if "solo" in board.embeds[0].title][-1]


async def play_solo(sim, friend, hand="K 9", dealer="10 8", draws=""):
    """A first round is not stacked, so it is played out to get to one that is."""
    await friend.slash("blackjack", solo=True, bet="100")
    if "Play again" not in sim.buttons():
        await friend.slash("leave")
    await sim.stack(hand, dealer=dealer, draws=draws, owner=friend)
    await friend.click("Play again", solo_board(sim))


async def test_thirty_people_each_have_cards_in_one_response(sim):
    await sim.manager.slash("casino settings", pictures=False)
    for n in range(30):
        friend, calls = sim.friend(f"Player{n}"), len(sim.env.http_requests)
        answer = await friend.slash("blackjack", solo=True)
        assert f"**Player{n}** `" in text_of(answer.response)
        assert len(sim.env.http_requests) == calls + 1
    assert len(sim.boards()) == 30


async def test_a_solo_table_reuses_its_message_and_leaves_the_shared_one_alone(sim):
    await sim.deal({sim.alice: "2 3", sim.bob: "K 9"}, dealer="10 8")
    shared = sim.text()
    await play_solo(sim, sim.carol)
    board = solo_board(sim)
    assert list(sim.buttons()) == ["Hit", "Stand", "Double", "Split", "Surrender", "Hint"]
    for label in ("Hit", "Hint"):
        assert "someone else's solo table" in private(await sim.alice.click(label, board))
    await sim.carol.click("Stand", board)
    for label in ("Play again", "Change bet"):
        assert "someone else's solo table" in private(await sim.alice.click(label))
    await sim.stack("5 6", dealer="9 8", owner=sim.carol)
    await sim.carol.change_bet("30")
    assert [text_of(sim.messages()[0]), sim.messages()[1].id] == [shared, board.id]
    assert "round 4 · solo\n**Dealer** `9♠` `??`\n▶ **Carol** `5♠` `6♠` · 11 · bet 30" in sim.text()
    await sim.restart()
    assert [message.id for message in sim.messages()][1:] == [board.id]


async def test_typed_commands_go_to_the_table_where_the_player_has_cards(sim):
    await sim.deal({sim.alice: "2 3"}, dealer="10 8")
    shared = sim.board()
    assert "cards at this channel's shared table" in await sim.alice.hears("blackjack", solo=True)
    await play_solo(sim, sim.bob, "2 3", draws="4")
    assert "Finish your solo hand" in private(await sim.bob.click("Join", shared))
    assert "· 9 ·" in await sim.bob.reads("hit")
    assert "solo" in await sim.bob.reads("blackjack")
    assert "9 against" in await sim.bob.hears("hint")
    await sim.bob.slash("stand")
    assert "Queue: Bob" in await sim.bob.reads("blackjack", solo=False)
    assert len(sim.messages()) == 2


async def test_someone_in_the_queue_is_offered_a_solo_table_for_the_same_bet(sim):
    await sim.deal({sim.alice: "2 3"}, dealer="10 8")
    (told,) = (await sim.bob.slash("blackjack", bet="70")).followups
    went = await sim.bob.click("Play solo", told)
    assert not went.response.ephemeral
    assert "left the shared table" in private(went)
    assert "Queue" not in text_of(sim.boards()[0])
    assert sim.sql("SELECT last_bet FROM accounts WHERE user = ?", sim.bob.id) == [(70,)]


async def test_close_calls_off_solo_rounds_too_and_forget_deletes_them(sim):
    await play_solo(sim, sim.bob)
    chips = sim.bob.chips
    await sim.manager.slash("casino close")
    assert sim.bob.chips == chips + 100
    await sim.bob.confirm("forget", "Delete my data")
    assert sim.sql("SELECT * FROM tables") == []


async def test_a_deleted_channel_settles_its_solo_tables(sim):
    await play_solo(sim, sim.bob)
    chips = sim.bob.chips
    sim.env.backend.delete_channel(sim.channel.id)
    await sim.env.settle()
    assert sim.bob.chips == chips + 200


async def test_play_again_at_a_solo_table_bets_what_that_result_did(sim):
    await sim.alice.slash("blackjack", bet="10", solo=True)
    while "Play again" not in sim.buttons():
        await sim.alice.click("No insurance" if "No insurance" in sim.buttons() else "Stand")
    result = sim.board()
    await sim.alice.slash("blackjack", bet="500", solo=False)
    await sim.stack("5 6", dealer="9 8", owner=sim.alice)
    await sim.alice.click("Play again", result)
    assert "11 · bet 10\n" in text_of(sim.boards()[0])


@pytest.mark.parametrize("first", ["solo", "again"])
async def test_nobody_waits_for_a_returning_player_who_has_gone_solo(sim, first):
    await sim.deal({sim.alice: "A K", sim.bob: "A Q"}, dealer="10 8")
    result = sim.board()
    await sim.stack("5 6", dealer="10 8")
    steps = [
        lambda: sim.alice.slash("blackjack", solo=True),
        lambda: sim.bob.click("Play again", result),
    ]
    for step in steps if first == "solo" else reversed(steps):
        await step()
    assert (await sim.table()).in_play.to_act[0].name == "Bob"


async def test_play_solo_on_an_old_note_deals_neither_its_bet_nor_a_newer_one(sim):
    await sim.deal({sim.alice: "5 6"}, dealer="10 8")
    (note,) = (await sim.bob.slash("blackjack", bet="20")).followups
    await sim.bob.slash("blackjack", bet="all")
    assert "has left the queue" in private(await sim.bob.click("Play solo", note))


async def finish_solo(sim, friend):
    while "Play again" not in sim.buttons():
        await friend.click("No insurance" if "No insurance" in sim.buttons() else "Stand")


@pytest.mark.parametrize("way_back", ["Join", "solo:False", "match"])
async def test_blackjack_stays_solo_until_the_player_joins_the_others(sim, way_back):
    await sim.alice.slash("blackjack", solo=True)
    await finish_solo(sim, sim.alice)
    elsewhere = sim.alice.at(sim.guild.create_text_channel("other"))
    assert "solo" not in await elsewhere.reads("blackjack")
    await sim.restart()
    await sim.bob.slash("match" if way_back == "match" else "blackjack")
    shared = sim.board()
    assert "This round is solo" in await sim.alice.hears("blackjack", bet="20")
    assert "solo" in title(sim)
    await finish_solo(sim, sim.alice)
    if way_back == "solo:False":
        await sim.alice.slash("blackjack", solo=False)
    else:
        await sim.alice.click("Join", shared)
    await sim.alice.slash("leave")
    await sim.alice.slash("blackjack")
    assert "solo" not in title(sim)


async def test_staying_solo_does_not_start_the_clock_of_a_suspended_table(sim):
    await sim.bob.slash("blackjack", solo=True)
    await finish_solo(sim, sim.bob)
    await sim.deal({sim.alice: "2 3"}, dealer="10 8")
    await sim.restart(after=7200)
    await sim.bob.slash("blackjack")
    assert (await sim.table()).countdown.suspended


async def test_asking_for_the_shared_table_with_a_solo_hand_open_is_refused(sim):
    await play_solo(sim, sim.bob, "2 3")
    assert "Finish your solo hand" in await sim.bob.hears("blackjack", solo=False)
