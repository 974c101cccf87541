"""What a server may set with `/casino settings`, for itself or for one channel."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from bot.casino.refusals import LimitsCrossed
from bot.casino.session import DAY, Session
from bot.game import MAX_SEATS, Rules
from bot.store import channels, servers

LOWEST_BET = 10
# Far enough below 2**63 that no run of wins or grants can overflow a balance.
MOST_CHIPS = 1_000_000_000
TOP_UP_BETS = 10
LOWEST_TOP_UP_LIMIT = 100
SHORTEST_TURN = 10
LONGEST_TURN = DAY
FEWEST_SEATS = 2
AUTOMATIC = "auto"
"""The value of the language setting that lets the server's own locale decide."""
USUAL_ZONE = "UTC"
LIMITS = {
    "min_bet": (LOWEST_BET, MOST_CHIPS),
    "max_bet": (LOWEST_BET, MOST_CHIPS),
    "turn_seconds": (SHORTEST_TURN, LONGEST_TURN),
    "seats": (FEWEST_SEATS, MAX_SEATS),
    "starting_chips": (0, MOST_CHIPS),
    "daily_chips": (0, MOST_CHIPS),
}
CHANNEL_OPTIONS = ("min_bet", "max_bet", "turn_seconds", "seats")


@dataclass(frozen=True, slots=True)
class Settings:
    rules: Rules = Rules()  # noqa: RUF009 - it is frozen
    min_bet: int = LOWEST_BET
    max_bet: int = 1_000_000
    turn_seconds: int = 30
    starting_chips: int = 1_000
    daily_chips: int = 500
    pictures: bool = True
    hints: bool = True
    seats: int = 7
    reveal: bool = True
    """Whether a board turns the dealer's cards one by one before it shows the result."""
    server_min_bet: int | None = None
    """The server's smallest bet, if a channel's differs. The top-up goes by the server's."""

    def __post_init__(self) -> None:
        for name, (low, high) in LIMITS.items():
            if not low <= getattr(self, name) <= high:
                raise ValueError(f"{name} must be from {low:,} to {high:,}")
        if self.min_bet > self.max_bet:
            raise LimitsCrossed(self.min_bet, self.max_bet)

    @property
    def top_up(self) -> int:
        """What a broke player is brought up to, or 0 if the smallest bet is too high for that.

        It is never more than a new player gets, or going broke could pay better than winning.
        Only a server with very few starting chips gives a little more, so that newcomers can play.
        """
        low = self.server_min_bet or self.min_bet
        if low > max(self.starting_chips, LOWEST_TOP_UP_LIMIT):
            return 0
        chips = max(min(TOP_UP_BETS * low, self.starting_chips), low)
        return chips if chips >= self.min_bet else 0

    def top_up_for(self, balance: int) -> int:
        """Returns the chips to add. There are none if the balance covers either smallest bet."""
        is_broke = balance < min(self.min_bet, self.server_min_bet or self.min_bet)
        return max(self.top_up - balance, 0) if is_broke else 0

    def in_channel(self, own: dict[str, Any]) -> Self:
        """Returns a server's settings with a channel's own options in their place.

        If a limit of the server's would cross the channel's own, the server's gives way.
        """
        if not own:
            return self
        low = own.get("min_bet", min(self.min_bet, own.get("max_bet", MOST_CHIPS)))
        limits = {"min_bet": low, "max_bet": own.get("max_bet", max(self.max_bet, low))}
        server_min_bet = None if low == self.min_bet else self.min_bet
        return replace(self, **own | limits, server_min_bet=server_min_bet)

    @classmethod
    def from_options(cls, options: dict[str, Any]) -> Self:
        rules = Rules(**{name: options[name] for name in _RULES if name in options})
        house = {name: options[name] for name in _HOUSE if name in options}
        return cls(rules, **house, server_min_bet=options.get("server_min_bet"))

    def options(self) -> dict[str, Any]:
        """Returns the settings, keyed by the names of the command's options."""
        rules = {name: getattr(self.rules, name) for name in _RULES}
        return rules | {name: getattr(self, name) for name in _HOUSE}

    def stored(self) -> dict[str, Any]:
        """Returns all that `from_options` needs to make these settings again."""
        of_server = {"server_min_bet": self.server_min_bet} if self.server_min_bet else {}
        return self.options() | of_server


_RULES = [field.name for field in fields(Rules)]
_HOUSE = [field.name for field in fields(Settings) if field.name not in ("rules", "server_min_bet")]
_NOT_ANNOUNCED = {"starting_chips", "daily_chips", "pictures", "hints", "reveal"}


def settings_of(s: Session, guild: int) -> Settings:
    return Settings.from_options(servers.options(s.db, guild))


def settings_in(s: Session, guild: int, channel: int) -> Settings:
    """Returns the settings for play in a channel or a thread."""
    return settings_of(s, guild).in_channel(channels.options(s.db, channel))


def changed_rules(old: Settings, new: Settings) -> list[str]:
    """Returns the names of the changed settings that players at a table should be told of."""
    before = old.options()
    changed = [name for name, value in new.options().items() if value != before[name]]
    return [name for name in changed if name not in _NOT_ANNOUNCED]


def all_options(stored: dict[str, Any]) -> dict[str, Any]:
    """Adds the options that `Settings` leaves out, because tables and records don't hold them."""
    usual = {"language": AUTOMATIC, "timezone": USUAL_ZONE}
    others = {name: stored.get(name, value) for name, value in usual.items()}
    return Settings.from_options(stored).options() | others
