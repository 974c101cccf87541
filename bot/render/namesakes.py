"""Tells apart players who have the same display name."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from bot.casino.players import Player

LONGEST_SHARED_NAME = 16
LONGEST_USERNAME = 13


def told_apart(players: Iterable[Player]) -> dict[int, Player]:
    """Returns the players by id, with a suffix on each name that several of them share.

    The suffix is the username or, if that is missing or shared too, the last digits of the id.
    """
    by_id = {player.id: player for player in players}
    counts = Counter([_normalised(player.name) for player in by_id.values()])
    if len(counts) == len(by_id):
        return by_id
    usernames = Counter(player.username[:LONGEST_USERNAME] for player in by_id.values())
    for user, player in by_id.items():
        if user and counts[_normalised(player.name)] > 1:
            username = player.username[:LONGEST_USERNAME]
            mark = username if username and usernames[username] == 1 else f"…{user % 10_000:04}"
            by_id[user] = player._replace(name=f"{player.name[:LONGEST_SHARED_NAME]} ({mark})")
    return by_id


@lru_cache(maxsize=4096)
def _normalised(name: str) -> str:
    """Returns the name without its differences of case, spacing and invisible characters."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in folded if char.isprintable() and not char.isspace())
