"""Chooses the name over each seat, so that it fits and can't be taken for another seat's."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from bot.casino.players import NOBODY, Player
from bot.language import Language
from bot.render.picture import lettering
from bot.render.picture.drawable_names import drawable_name
from bot.render.picture.lettering import ELLIPSIS


def nameplates(
    tr: Language, players: Sequence[Player], rooms: Sequence[int], size: int
) -> list[str]:
    """Returns a name for each seat. Names that look alike are reworded until none do."""
    wordings = [
        _wordings(tr, player, number, room, size)
        for number, (player, room) in enumerate(zip(players, rooms, strict=True), start=1)
    ]
    plates = [next(each) for each in wordings]
    while changes := {n: text for n in _confusable(plates) if (text := next(wordings[n], ""))}:
        plates = [changes.get(n, plate) for n, plate in enumerate(plates)]
    return plates


def _wordings(tr: Language, player: Player, number: int, room: int, size: int) -> Iterator[str]:
    """Yields ways to name a player, best first. The last has the seat's number, so is unique."""
    # A shared name arrives as "Sam (sam_1)". Take the username off, because shortening the whole
    # would cut away the part that tells the players apart.
    nickname = player.name.removesuffix(f" ({player.username})")
    # Translators: In place of a name whose letters the picture doesn't have.
    unnamed = tr.context("picture", "Player")
    if player == NOBODY:
        unnamed = tr("Someone")
    name = drawable_name(nickname, player.username) or unnamed
    username = drawable_name(player.username, player.username) or unnamed
    if nickname == player.name:
        yield lettering.shortened(name, size, room)
    both = f"{name} ({username})"
    if name != username and lettering.width(both, size) <= room:
        yield both
    yield lettering.shortened(username, size, room)
    yield lettering.shortened_in_the_middle(username, size, room)
    yield lettering.shortened(f"{number}. {name}", size, room)


def _confusable(plates: Sequence[str]) -> set[int]:
    """Returns the indices of names that differ only in case, or in where they were cut short."""
    found: set[int] = set()
    for (n, plate), (m, other) in permutations(enumerate(map(str.casefold, plates)), 2):
        if plate == other or (plate.endswith(ELLIPSIS) and other.startswith(plate[:-1])):
            found |= {n, m}
    return found
