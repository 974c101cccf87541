"""A new table, and all that it takes over from the last: the shoe, the line and kept seats."""

from dataclasses import replace

from bot.casino.session import Session
from bot.casino.settings import Settings, settings_of
from bot.casino.table import kept_seats
from bot.casino.table.model import Lobby, News, Notice, Result, Table, Timer
from bot.game import Shoe
from bot.store import servers, tables

_NOT_RULES = {"starting_chips", "daily_chips", "pictures", "hints"}


def new_table(
    s: Session, guild: int, channel: int, owner: int | None, settings: Settings, shoe: Shoe
) -> Table:
    """An empty lobby, with the server's next number. It has yet to be saved, by `flow.advance`."""
    number = servers.next_round(s.db, guild)
    table_id = tables.add(s.db, guild, channel, owner, number)
    return Table(table_id, 0, guild, channel, number, settings, shoe, Lobby(), owner=owner)


def open_lobby(
    s: Session, guild: int, channel: int, owner: int | None, last: Table | None
) -> Table:
    settings, result = settings_of(s, guild), last and last.phase
    same_shoe = isinstance(result, Result) and result.next_shoe.decks == settings.rules.decks
    shoe = result.next_shoe if isinstance(result, Result) and same_shoe else _fresh(s, settings)
    table = new_table(s, guild, channel, owner, settings, shoe)
    table = replace(table, timers=(Timer(0, s.lobby_seconds),))
    if not (last and isinstance(result, Result)) or _is_of_a_past_season(s, guild, result):
        return table
    # With a new shoe nobody is expected, so the lobby stays open to show its seal.
    table = replace(table, phase=Lobby(result.regulars if same_shoe else ()))
    reviewed = kept_seats.drop_lapsed_seats(s, last, settings)
    notices = changed_rules(last.settings, settings) + reviewed.notices[len(last.notices) :]
    for keeper in reviewed.keepers:
        table.bank.stake(s, keeper.player.id, keeper.bet)
    seats = [*last.waiting, *reviewed.keepers]
    seats = [seat._replace(from_line=last.seat_of(seat.player.id) is None) for seat in seats]
    return replace(table, seats=tuple(seats), previous=last.last_round, notices=notices)


def with_settings(s: Session, table: Table, settings: Settings) -> Table:
    """Before the deal. Another number of decks takes a new shoe."""
    shoe = table.shoe if table.shoe.decks == settings.rules.decks else _fresh(s, settings)
    return replace(table, settings=settings, shoe=shoe)


def changed_rules(old: Settings, new: Settings) -> tuple[Notice, ...]:
    before = old.options()
    return tuple(
        Notice(News.RULE_CHANGED, setting=name)
        for name, value in new.options().items()
        if value != before[name] and name not in _NOT_RULES
    )


def _is_of_a_past_season(s: Session, guild: int, result: Result) -> bool:
    """True if the result is from before the last reset. Only its shoe is then carried over."""
    reset_at = servers.reset_at(s.db, guild)
    return reset_at is not None and result.ended_at <= reset_at and not result.opens_next


def _fresh(s: Session, settings: Settings) -> Shoe:
    return Shoe.fresh(settings.rules.decks, s.new_seed())
