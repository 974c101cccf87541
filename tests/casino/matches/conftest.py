import pytest


@pytest.fixture
def trio(club):
    return club.alice, club.bob, club.carol
