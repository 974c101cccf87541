"""A match at a simulated server, with the cards stacked."""

from bot.casino.table.phases import Intermission

HANDS = {"win": "10 10", "push": "10 9", "lose": "10 8"}
DEALER = "10 9"


async def begin(sim, *friends, rounds=3):
    await friends[0].slash("match", rounds=rounds)
    for friend in friends[1:]:
        await friend.click("Join")
    await friends[0].click("Start")


async def seating(sim):
    match = (await sim.table()).mode.match
    return [match.entrants[n].player.id for n in match.playing]


async def deal(sim, plays, dealer=DEALER, draws=""):
    """`{alice: (100, "win"), bob: ("all", "8 8")}`: each bet, and the hand that it is to get."""
    if isinstance((await sim.table()).phase, Intermission):
        await sim.wait(6.1)
    hands = {friend.id: HANDS.get(hand, hand) for friend, (_, hand) in plays.items()}
    await sim.stack(*[hands[user] for user in await seating(sim)], dealer=dealer, draws=draws)
    for friend, (bet, _) in plays.items():
        if bet:
            await friend.slash("blackjack", bet=str(bet))


async def play(sim, plays):
    """Deal, and everyone stands. It ends on the result."""
    await deal(sim, plays)
    friends = {friend.id: friend for friend in plays}
    while dealt := (await sim.table()).in_play:
        await friends[dealt.to_act[0].id].click("Stand")


async def podium(sim):
    await sim.wait(6.1)
    assert sim.text().startswith("🏆")
    return sim.text()


async def decide(sim):
    """Alice wins in the first round, whose result is up."""
    await begin(sim, sim.alice, sim.bob)
    await play(sim, {sim.alice: (100, "win"), sim.bob: ("all", "lose")})
