import pytest


@pytest.fixture
async def three_hands(sim):
    """Alice has 5, Bob 11 and Carol a pair of 8s, against 19."""
    hands = {sim.alice: "2 3", sim.bob: "5 6", sim.carol: "8 8"}
    await sim.deal(hands, dealer="9 10", draws="4H 9H 2H 3H KH")
