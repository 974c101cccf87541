"""Tells apart players who would be shown under the same name."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from bot.casino.players import Player
from bot.language import characters
from bot.render import words

LONGEST_SHARED_NAME = 16
LONGEST_USERNAME = 13


def told_apart(players: Iterable[Player]) -> dict[int, Player]:
    """Returns the players by id, with a suffix on each name that several of them share.

    The suffix is the username or, if that is missing or shared too, the last digits of the id.
    """
    by_id = {player.id: player for player in players}
    counts = Counter([_comparable_name(player) for player in by_id.values()])
    if len(counts) == len(by_id):
        return by_id
    usernames = Counter(player.username[:LONGEST_USERNAME] for player in by_id.values())
    for user, player in by_id.items():
        if user and counts[_comparable_name(player)] > 1:
            username = player.username[:LONGEST_USERNAME]
            mark = username if username and usernames[username] == 1 else f"…{user % 10_000:04}"
            name = words.unescaped_name(player)[:LONGEST_SHARED_NAME]
            by_id[user] = player._replace(name=f"{name} ({mark})")
    return by_id


@lru_cache(maxsize=4096)
def _comparable_name(player: Player) -> str:
    return characters.comparable(words.unescaped_name(player))
