"""A new table, and all that it takes over from the last: the shoe, the line and kept seats."""

from bot.casino import keeping
from bot.casino.bank import ServerBank
from bot.casino.session import Session
from bot.casino.settings import Settings, settings_of
from bot.casino.table import Lobby, News, Notice, Result, Sitter, Table, Timer
from bot.casino.timing import REGULARS_SECONDS
from bot.game import Shoe
from bot.store import servers, tables

_NOT_RULES = {"starting_chips", "daily_chips", "pictures", "hints"}


def open_lobby(
    s: Session, guild: int, channel: int, owner: int | None, last: Table | None
) -> Table:
    """It has yet to be saved, by `flow.advance`."""
    settings, number = settings_of(s, guild), servers.next_round(s.db, guild)
    bank, result = ServerBank(guild, number), last and last.phase
    shoe, lobby = None, Lobby()
    seats: list[Sitter] = []
    notices = changed_rules(last.settings, settings) if last else ()
    if last and isinstance(result, Result):
        recent = result.opens_next or s.now - result.ended_at <= REGULARS_SECONDS
        if result.next_shoe.decks == settings.rules.decks:
            # With a new shoe nobody is expected, so the lobby stays open to show its seal.
            shoe, lobby = result.next_shoe, Lobby(result.regulars if recent else ())
        seats = list(last.waiting)
        if recent:
            reviewed = keeping.review(s, last, settings)
            notices += reviewed.notices[len(last.notices) :]
            seats += reviewed.keepers
            for keeper in reviewed.keepers:
                bank.stake(s, keeper.player.id, keeper.bet)
        seats = [seat._replace(from_line=last.seat_of(seat.player.id) is None) for seat in seats]
    return Table(
        id=tables.add(s.db, guild, channel, owner, number),
        version=0,
        guild=guild,
        channel=channel,
        owner=owner,
        number=number,
        bank=bank,
        settings=settings,
        shoe=shoe or Shoe.fresh(settings.rules.decks, s.new_seed()),
        phase=lobby,
        seats=tuple(seats),
        timers=(Timer(0, s.lobby_seconds),),
        previous=last.last_round if last else (),
        notices=notices,
    )


def changed_rules(old: Settings, new: Settings) -> tuple[Notice, ...]:
    before = old.options()
    return tuple(
        Notice(News.RULE_CHANGED, setting=name)
        for name, value in new.options().items()
        if value != before[name] and name not in _NOT_RULES
    )
