"""The name over each seat: short enough to fit, and never one that could be another seat's."""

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
    """Seats whose names look alike each move on to their next wording, until none do."""
    wordings = [
        _wordings(tr, player, number, room, size)
        for number, (player, room) in enumerate(zip(players, rooms, strict=True), start=1)
    ]
    plates = [next(each) for each in wordings]
    while changes := {n: text for n in _confusable(plates) if (text := next(wordings[n], ""))}:
        plates = [changes.get(n, plate) for n, plate in enumerate(plates)]
    return plates


def _wordings(tr: Language, player: Player, number: int, room: int, size: int) -> Iterator[str]:
    """The last has the seat's number, so it is unlike any other seat's last."""
    # Namesakes arrive as "Sam (sam_1)", and cutting that short would lose what tells them apart.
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
    """Alike but for case, or one could be the other cut short: "Alex…" and "Alexan…"."""
    found: set[int] = set()
    for (n, plate), (m, other) in permutations(enumerate(map(str.casefold, plates)), 2):
        if plate == other or (plate.endswith(ELLIPSIS) and other.startswith(plate[:-1])):
            found |= {n, m}
    return found
