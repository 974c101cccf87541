import pytest


@pytest.fixture
def trio(sim):
    return sim.alice, sim.bob, sim.carol
