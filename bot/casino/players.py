"""Who a player is, and where they are asking from."""

from typing import NamedTuple


class Player(NamedTuple):
    id: int
    name: str
    username: str


NOBODY = Player(0, "", "")
"""Takes the place of a player who has asked to be forgotten."""


class Caller(NamedTuple):
    """The player who sent a command or pressed a button, with their server and channel."""

    guild: int
    channel: int
    player: Player
