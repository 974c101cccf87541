"""When there are more players than seats, the rest wait in a queue."""

import re

from tests.support.scenarios import PAUSE
from tests.support.simcord_driver import hands_on, private, text_of


def seated(sim):
    lines = sim.board().embeds[0].description.split("\n\n")[0].splitlines()
    return [line.split("**")[1] for line in lines if "**" in line and "Dealer" not in line]


async def test_the_queue_comes_first_and_is_mentioned_and_the_longest_run_gives_way(sim):
    alice, bob, carol = sim.alice, sim.bob, sim.carol
    await sim.manager.slash("casino settings", seats=2)
    await sim.deal({alice: "K 9", bob: "K 9"}, dealer="10 8")
    assert "number 1 in the queue, with a bet of 10" in private(await carol.click("Join"))
    await alice.click("Stand")
    await bob.click("Stand")
    assert "Alice gives way to the queue and can play `/blackjack solo:True`" in sim.text()
    await sim.stack("K 9", "K 9", dealer="10 8")
    assert "in the queue" in private(await alice.click("Play again"))
    await sim.wait(PAUSE)
    assert sim.board().content == f"<@{carol.id}>, you have a seat!"
    post = [call for call in sim.env.http_requests if "nonce" in (call.json or {})][-1]
    assert post.json["allowed_mentions"]["users"] == [carol.id]
    assert "Waiting for **Bob**" in sim.text()
    await bob.click("Join")
    assert (seated(sim), "Queue: Alice · bet 100" in sim.text()) == (["Carol", "Bob"], True)


async def test_a_seat_that_is_not_taken_goes_to_whoever_gave_way(sim):
    await sim.manager.slash("casino settings", seats=2)
    await sim.deal({sim.alice: "K 9", sim.bob: "K 9"}, dealer="10 8")
    await sim.carol.click("Join")
    await sim.alice.click("Stand")
    await sim.bob.click("Stand")
    await sim.alice.click("Play again")
    await sim.wait(PAUSE + 20)
    assert seated(sim) == ["Carol", "Alice"]
    assert sim.board().content == f"<@{sim.carol.id}> and <@{sim.alice.id}>, you have seats!"


async def test_ten_can_play_and_their_round_verifies(sim):
    await sim.manager.slash("casino settings", seats=10)
    friends = [sim.friend(f"Player{n}") for n in range(10)]
    await sim.deal(dict.fromkeys(friends, "K 9"), dealer="10 8")
    for friend in reversed(friends):
        await friend.click("Stand")
    assert [friend.chips for friend in friends] == [1100] * 10
    assert "**Everyone wins!**" in sim.text()
    assert "round 1" in await friends[9].hears("verify")


async def test_an_onlooker_is_told_of_the_stake_and_has_a_way_out(sim):
    await sim.deal({sim.alice: "K 9"}, dealer="10 8")
    (told,) = (await sim.bob.slash("blackjack")).followups
    assert "with a bet of 10. **Leave** takes it back" in text_of(told)
    assert "10 is back" in private(await sim.bob.click("Leave", told))
    assert "has left the queue" in private(await sim.bob.click("Play solo", told))
    assert (sim.bob.chips, "Queue" in sim.text()) == (1000, False)


async def test_the_place_in_the_queue_leaves_out_those_who_only_wait_for_the_deal(sim):
    await sim.deal({sim.alice: "K 9", sim.bob: "K 9"}, dealer="10 8")
    await sim.alice.slash("blackjack", bet="20")
    await sim.manager.slash("blackjack")
    for friend in (sim.alice, sim.bob):
        await friend.click("Stand")
    await sim.alice.click("Play again")
    assert "number 2 in the queue" in await sim.carol.hears("blackjack")


async def test_latecomers_are_listed_and_seated_first_in_a_lobby_that_opens_itself(sim, mid_round):
    dave, erin = sim.friend("Dave"), sim.friend("Erin")
    await sim.carol.slash("blackjack", bet="30")
    await erin.click("Join")
    await dave.click("Join")
    assert "Queue: Carol · bet 30, Erin · bet 10, Dave · bet 10" in sim.text()
    assert "number 2 in the queue" in await erin.hears("hit")
    await erin.slash("leave")
    assert (sim.carol.chips, erin.chips) == (970, 1000)
    await sim.alice.click("Stand")
    await sim.bob.click("Stand")
    await sim.wait(6)
    result, _ = sim.messages()
    await sim.bob.click("Play again", result)
    assert "**Carol** bet 30\n**Dave** bet 10\n**Bob** bet 100" in sim.text()


async def test_a_queue_longer_than_the_table_keeps_its_order(sim, mid_round):
    queue = [sim.friend(f"Player{n}") for n in range(12)]
    for friend in queue:
        await friend.click("Join")
    assert f"Queue: {', '.join(f'Player{n}' for n in range(10))} and 2 more\n" in sim.text()
    await sim.wait(61 + 6)
    dealt = hands_on(sim.boards()[1])
    assert re.findall(r"\*\*Player(\d+)\*\* `", dealt) == list("0123456")
    assert dealt.endswith("Queue: Player7, Player8, Player9, Player10 and Player11")
