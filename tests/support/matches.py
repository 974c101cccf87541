"""A match at a simulated club, with the cards stacked."""

HANDS = {"win": "10 10", "push": "10 9", "lose": "10 8"}
DEALER = "10 9"


async def begin(club, *friends, rounds=3):
    await friends[0].slash("match", rounds=rounds)
    for friend in friends[1:]:
        await friend.click("Join")
    await friends[0].click("Start")


async def seating(club):
    match = (await club.table()).match
    return [match.entrants[n].player.id for n in match.playing]


async def deal(club, plays, dealer=DEALER, draws=""):
    """`{alice: (100, "win"), bob: ("all", "8 8")}`: each bet, and the hand that it is to get."""
    if (await club.table()).finished:
        await club.wait(6.1)
    hands = {friend.id: HANDS.get(hand, hand) for friend, (_, hand) in plays.items()}
    await club.stack(*[hands[user] for user in await seating(club)], dealer=dealer, draws=draws)
    for friend, (bet, _) in plays.items():
        if bet:
            await friend.slash("blackjack", bet=str(bet))


async def play(club, plays):
    """Deal, and everyone stands. It ends on the result."""
    await deal(club, plays)
    friends = {friend.id: friend for friend in plays}
    while to_act := (await club.table()).to_act:
        await friends[to_act[0].id].click("Stand")


async def podium(club):
    await club.wait(6.1)
    assert club.text().startswith("🏆")
    return club.text()


async def decide(club):
    """Alice wins in the first round, whose result is up."""
    await begin(club, club.alice, club.bob)
    await play(club, {club.alice: (100, "win"), club.bob: ("all", "lose")})
