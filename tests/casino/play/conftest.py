import pytest


@pytest.fixture
async def three_hands(club):
    """Alice has 5, Bob 11 and Carol a pair of 8s, against 19."""
    hands = {club.alice: "2 3", club.bob: "5 6", club.carol: "8 8"}
    await club.deal(hands, dealer="9 10", draws="4H 9H 2H 3H KH")
