"""Steps that tests of several features play on SimCord. Those of a match are in matches.py."""

from tests.support.simcord_driver import private

PAUSE = 6
"""The seconds for which a result stays up before the next round opens."""


async def keep_seats(sim, *friends, hands=None, dealer="10 8"):
    """They all keep their seats at 100, and are dealt 19 each."""
    await friends[0].slash("blackjack", bet="100")
    await sim.stack(*(hands or ["K 9"] * len(friends)), dealer=dealer)
    for friend in friends:
        await friend.change_bet("100")
        await friend.click("Keep my seat")
    await friends[0].click("Deal")


async def stand(sim, *friends, next_hands=None):
    """Each friend stands, and the next deal is stacked."""
    for friend in friends:
        await friend.click("Stand")
    await sim.stack(*(next_hands or ["5 6"] * len(friends)), dealer="9 8")


async def play_alone(sim, friend, hand, bet=100):
    """One round of standing against the dealer's 18."""
    await sim.deal({friend: hand}, dealer="10 8", bet=bet)
    if "Stand" in sim.buttons():
        await friend.click("Stand")


async def forget(friend):
    return await friend.confirm("forget", "Delete my data")


async def win(sim, bet, *friends):
    await sim.deal(dict.fromkeys(friends, "A K"), dealer="9 9", bet=bet)


async def start_break(friend, days):
    asked = (await friend.slash("break", days=days)).response
    return private(await friend.click("Start my break", asked))


async def ban(sim, friend, **days):
    return await sim.manager.hears("casino ban", player=friend.member, **days)


def stop_tidying(sim):
    """Old results keep their buttons from now on, as they do where Discord refuses the tidying."""
    sim.sql("CREATE TRIGGER untidy BEFORE INSERT ON shown_results BEGIN SELECT RAISE(IGNORE); END")
