"""A manager starts or stops a channel's tournament."""

from dataclasses import asdict

from bot.casino import days
from bot.casino.admin import managing
from bot.casino.events import CallOffReason
from bot.casino.players import Caller
from bot.casino.refusals import (
    NoTournament,
    OutOfRange,
    TournamentOn,
    TournamentOver,
    TournamentReplaced,
)
from bot.casino.session import Session
from bot.casino.settings import MOST_CHIPS
from bot.casino.table import transitions
from bot.casino.table.model import Table
from bot.casino.table.modes import StandingsMode
from bot.casino.table.window import Window
from bot.casino.tournaments import standings
from bot.casino.tournaments.standings import Tournament
from bot.match.tournament import FEWEST_HANDS, MOST_HANDS, Terms
from bot.store.acts import Act


def start(s: Session, caller: Caller, terms: Terms) -> Table:
    guild, channel, _ = caller
    ranges = {
        "hands": (FEWEST_HANDS, MOST_HANDS),
        "hours": (1, terms.most_hours),
        "prize": (0, MOST_CHIPS),
    }
    for option, (low, high) in ranges.items():
        if not low <= getattr(terms, option) <= high:
            raise OutOfRange(option, low, high, option == "hours" and bool(terms.repeat.days))
    if standings.find(s, channel):
        raise TournamentOn
    managing.record(s, caller, Act.TOURNAMENT, detail={"channel": channel, **asdict(terms)})
    zone = days.zone_of(s, guild)
    window = Window.of(days.local_time(s.now, zone), terms, zone)
    return transitions.open_standings(s, guild, channel, StandingsMode(terms, window))


def find_to_stop(s: Session, caller: Caller) -> Tournament:
    if (found := standings.find(s, caller.channel)) is None:
        raise NoTournament
    return found


def check_running(s: Session, caller: Caller, number: int) -> Tournament:
    """Refuses a confirmation about a tournament that has ended since."""
    found = standings.find(s, caller.channel)
    if found is None:
        raise TournamentOver
    if found.table.number != number:
        raise TournamentReplaced
    return found


def stop(s: Session, caller: Caller, number: int) -> None:
    """Calls the tournament off, with no winner, prize or repeat."""
    table, _ = check_running(s, caller, number)
    managing.record(s, caller, Act.TOURNAMENT_STOP, detail={"channel": caller.channel})
    transitions.call_off(s, table, CallOffReason.MANAGER)
