"""Short phrases for a server's rules and limits, for use in lists and footers."""

from bot.casino.settings import Settings
from bot.game import Rules
from bot.language import Language


def main_rules(tr: Language, rules: Rules) -> list[str]:
    names = "decks", "hits_soft_17", "blackjack_pays"
    return [rule(tr, name, getattr(rules, name)) for name in names]


def limits(tr: Language, settings: Settings) -> str:
    return tr("bets {low} to {high}", low=settings.min_bet, high=settings.max_bet)


def rule(tr: Language, setting: str, value: bool | int | str) -> str:
    match setting, value:
        case "decks", int():
            return tr.plural("{n} deck", "{n} decks", value)
        case "seats", int():
            return tr.plural("{n} seat", "{n} seats", value)
        case "hits_soft_17", _:
            return tr("dealer hits soft 17") if value else tr("dealer stands on soft 17")
        case "double_after_split", _:
            return tr("double after a split") if value else tr("no double after a split")
        case "surrender", _:
            return tr("late surrender") if value else tr("no surrender")
        case "min_bet", _:
            return tr("bets from {low}", low=value)
        case "max_bet", _:
            return tr("bets up to {high}", high=value)
        case "turn_seconds", int():
            return turn(tr, value)
        case "blackjack_pays", _:
            # Translators: {odds} is 3:2 or 6:5.
            return tr("blackjack pays {odds}", odds=value)
    raise KeyError(setting)


def turn(tr: Language, seconds: int) -> str:
    if seconds % 3600 == 0:
        return tr.plural("{n} hour a move", "{n} hours a move", seconds // 3600)
    if seconds % 60 == 0:
        return tr.plural("{n} minute a move", "{n} minutes a move", seconds // 60)
    return tr.plural("{n} second a move", "{n} seconds a move", seconds)
