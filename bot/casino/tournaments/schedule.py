"""What happens to a tournament by the clock: its close, with the prize, and its repeats."""

from dataclasses import replace

from bot.casino import days
from bot.casino.accounts import chips, stats
from bot.casino.events import CallOffReason
from bot.casino.play import playing
from bot.casino.session import Session
from bot.casino.settings import settings_of
from bot.casino.table import formats, transitions
from bot.casino.table.modes.tournament import Placed, StandingsMode
from bot.casino.tournaments import standings
from bot.casino.tournaments.standings import Tournament
from bot.match import tournament
from bot.match.tournament import Repeat
from bot.store import entries
from bot.store.accounts import LedgerReason

HANDS_A_BATCH = 25


def due_at(mode: StandingsMode) -> float:
    """Returns when `catch_up` next has something to do."""
    return mode.window.closes_at if mode.has_opened else mode.window.opens_at


def stand_some_hands(s: Session, channel: int) -> bool:
    """Stands a few of the hands that are open at the close. Returns True if it found any.

    Call this before `catch_up` to keep that transaction short, as every other table waits for it.
    """
    found = standings.find(s, channel)
    if found is None or s.now < found.mode.window.closes_at:
        return False
    rows = entries.tables_in_play(s.db, found.key, HANDS_A_BATCH)
    for row in rows:
        transitions.stand_everyone(s, formats.read_table(row))
    return bool(rows)


def catch_up(s: Session, channel: int) -> None:
    """Opens or closes the channel's tournament, if that is due. A close may take a while.

    The prize is paid in the transaction that ends the tournament, so it is paid exactly once.
    """
    found = standings.find(s, channel)
    if found is None or s.now < due_at(found.mode):
        return
    if s.now >= found.mode.window.closes_at:
        _close(s, found)
    else:
        _keep_table(s, found, replace(found.mode, has_opened=True))


def _close(s: Session, found: Tournament) -> None:
    table, mode = found
    while stand_some_hands(s, table.channel):
        pass
    placed = _award(s, found, standings.places(entries.top(s.db, found.key, s.now)))
    repeat = _repeat_of(s, found, follows_a_podium=bool(placed))
    if repeat and not placed:
        entries.delete_tournament(s.db, found.key)
        _keep_table(s, found, repeat)
        return
    final = replace(mode, entrants=len(placed), top=tuple(placed[: standings.TOP]))
    transitions.call_off(s, replace(table, mode=final), CallOffReason.TIME_UP)
    if repeat:
        transitions.open_standings(s, table.guild, table.channel, repeat)


def _award(s: Session, found: Tournament, placed: list[Placed]) -> list[Placed]:
    guild = found.table.guild
    prizes = tournament.prizes(found.mode.terms.prize, [each.rank for each in placed])
    placed = [each._replace(prize=prize) for each, prize in zip(placed, prizes, strict=True)]
    for winner in filter(lambda each: each.prize, placed):
        with playing.updating_buttons(s, guild, winner.player.id):
            chips.give(s, guild, winner.player.id, LedgerReason.PRIZE, winner.prize)
    if len(placed) >= tournament.RANKED_ENTRANTS:
        stats.count_contest(s, guild, {each.player.id: each.rank for each in placed})
    return placed


def _repeat_of(s: Session, found: Tournament, *, follows_a_podium: bool) -> StandingsMode | None:
    terms = found.mode.terms
    if terms.repeat is Repeat.NEVER:
        return None
    window = found.mode.window.following(terms, days.zone_of(s, found.table.guild), s.now)
    return StandingsMode(terms, window, window.opens_at <= s.now, follows_a_podium)


def _keep_table(s: Session, found: Tournament, mode: StandingsMode) -> None:
    """Gives the public table a new mode, so that its board is edited and no new one is posted.

    Nobody has entered yet, so the tournament also takes the server's present rules.
    """
    table = found.table
    transitions.advance(s, table, replace(table, mode=mode, settings=settings_of(s, table.guild)))
