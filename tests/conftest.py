import logging
import os

import pytest
from hypothesis import settings

from bot.language import catalogues
from tests.simulated import open_club

# Or else each process that a test starts would compile the bot anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Speed belongs in the benchmark.
settings.register_profile("untimed", deadline=None)
settings.load_profile("untimed")


@pytest.fixture
def errors():
    """Fails the test on any ERROR in the log, unless the test takes it from this list."""
    found = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: found.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    yield found
    logging.getLogger().removeHandler(handler)
    assert not found, "\n".join(found)


@pytest.fixture
async def club(tmp_path, errors):
    async with open_club(tmp_path / "blackjack.db") as opened:
        yield opened


@pytest.fixture(params=catalogues.languages())
def tr(request):
    """Each language in turn."""
    return catalogues.find(request.param)
