"""A tournament's public message: its terms and its top ten, and in the end its podium."""

from collections.abc import Mapping
from dataclasses import replace

from bot.casino.events import CallOffReason
from bot.casino.players import Player
from bot.casino.table.model import Mode, Table
from bot.casino.table.modes.tournament import Placed, StandingsMode
from bot.language import N_, Language
from bot.match.match import FIRST_STACK, MIN_BET
from bot.match.tournament import RANKED_ENTRANTS, Repeat
from bot.render import house_rules, presses, words
from bot.render.board.modes.shared import SharedLayout
from bot.render.board.view import Stage
from bot.render.page import Button, EmbedColour, Page, Style

_ENDED = {
    CallOffReason.TIME_UP: N_("This tournament has closed."),
    CallOffReason.NEW_SEASON: N_(
        "A new season has begun, so this tournament is called off, with no winner, prize or repeat."
    ),
}
_STOPPED = N_("This tournament is called off, with no winner, prize or repeat.")
_REPEATS = {Repeat.DAILY: N_("repeats daily"), Repeat.WEEKLY: N_("repeats weekly")}


class StandingsLayout(SharedLayout):
    @property
    def mode(self) -> StandingsMode:
        return _standings_of(self.view.mode)

    @staticmethod
    def players_in_mode(table: Table) -> list[Player]:
        return [placed.player for placed in _standings_of(table.mode).top]

    @staticmethod
    def public_table(table: Table, names: Mapping[int, Player]) -> Table:
        mode = _standings_of(table.mode)
        top = tuple(placed._replace(player=names[placed.player.id]) for placed in mode.top)
        return replace(table, mode=replace(mode, top=top))

    def title(self, tr: Language) -> str:
        return tr.plural("Tournament · {n} hand", "Tournament · {n} hands", self.mode.terms.hands)

    def whole_page(self, tr: Language) -> Page:
        if self.view.stage is Stage.PODIUM:
            return self._podium(tr)
        if reason := self.view.called_off:
            ended = tr(_ENDED.get(reason, _STOPPED))
            if reason is CallOffReason.TIME_UP and not self.mode.top:
                ended = tr("This tournament has closed, with no entrants to rank.")
            return Page(self.title(tr), ended, colour=EmbedColour.GREY)
        top = "\n".join(_line(tr, placed, _hands_left(tr, placed)) for placed in self.mode.top)
        text = "\n\n".join(filter(None, [self._terms(tr), top, self._call_to_play(tr)]))
        rules = house_rules.main_rules(tr, self.view.settings.rules)
        repeats = tr(_REPEATS[repeat]) if (repeat := self.mode.terms.repeat) in _REPEATS else ""
        return Page(self.title(tr), text, footer=words.dotted([*rules, repeats]))

    def result_buttons(self, tr: Language) -> list[Button]:
        if self.view.stage is not Stage.STANDINGS:
            return []
        return [
            Button(presses.EnterTournament(), tr.button("Play"), Style.GO, self.mode.has_opened)
        ]

    def _terms(self, tr: Language) -> str:
        rules = tr(
            "Play your hands when you like, with {chips} tournament chips. Your score is your "
            "chips, less {cost} for each unplayed hand.",
            chips=FIRST_STACK,
            cost=MIN_BET,
        )
        prize = tr(
            "**Prize: {chips}**, shared 50, 30 and 20% by the top three.",
            chips=self.mode.terms.prize,
        )
        return f"{rules}\n{prize}" if self.mode.terms.prize else rules

    def _call_to_play(self, tr: Language) -> str:
        mode, window = self.mode, self.mode.window
        if not mode.has_opened:
            when, date = words.countdown(window.opens_at), words.date(window.opens_at)
            return tr("It opens {when}: {date}.", when=when, date=date)
        when, date = words.countdown(window.closes_at), words.date(window.closes_at)
        closes = tr("It closes {when}: {date}.", when=when, date=date)
        press = tr("Press **{Play}** to enter, or to go on.")
        return f"{_entrants(tr, mode)}. {closes}\n{press}"

    def _podium(self, tr: Language) -> Page:
        mode = self.mode
        winners = [placed.player for placed in mode.top if placed.rank == 1]
        headline = tr.plural(
            "🏆 {names} wins the tournament!",
            "🏆 {names} share the tournament's first place!",
            len(winners),
            names=words.names(tr, winners, bold=True),
        )
        lines = [_line(tr, placed, _prize(tr, placed)) for placed in mode.top]
        if more := mode.entrants - len(mode.top):
            lines.append(tr.plural("{n} more", "{n} more", more))
        footer = _entrants(tr, mode)
        if mode.entrants < RANKED_ENTRANTS:
            footer = words.dotted([footer, tr("too few for the win to be ranked")])
        return Page(self.title(tr), "\n".join([headline, "", *lines]), (), footer, EmbedColour.GOLD)


def _standings_of(mode: Mode) -> StandingsMode:
    assert isinstance(mode, StandingsMode)
    return mode


def _entrants(tr: Language, mode: StandingsMode) -> str:
    return tr.plural("{n} entrant", "{n} entrants", mode.entrants)


def _line(tr: Language, placed: Placed, remark: str) -> str:
    line = f"{words.rank(placed.rank)} {words.bold(tr, placed.player)} {tr.number(placed.score)}"
    return words.dotted([line, remark])


def _hands_left(tr: Language, placed: Placed) -> str:
    # Translators: At the end of a line of the standings: how many hands are still to be played.
    return tr.plural("{n} to play", "{n} to play", placed.hands_left) if placed.hands_left else ""


def _prize(tr: Language, placed: Placed) -> str:
    return tr("prize {chips}", chips=placed.prize) if placed.prize else ""
