"""The board of a match: who leads, who is out, and whose secret bet is still awaited."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from bot.casino.events import CallOffReason, Deserted, NextRoundCalledOff, PublicEvent
from bot.casino.players import Player
from bot.casino.table.model import Mode, Table
from bot.casino.table.modes import MatchMode
from bot.casino.table.seats import Lineup
from bot.language import N_, Language
from bot.match import Entrant, Match
from bot.match.match import FEWEST_PLAYERS, FIRST_STACK, MIN_BET, PLAY_OFFS
from bot.render import presses, words
from bot.render.board.modes import stakes
from bot.render.board.modes.shared import SharedLayout
from bot.render.board.view import Chart, SeatView, Stage
from bot.render.match import podium
from bot.render.page import Button, Page, Style

TICK = "✓"
_NEW_SEASON = N_("A new season has begun, so the match is called off.")
_CALLED_OFF = {
    CallOffReason.MANAGER: N_(
        "A server manager called this match off. Nobody's own chips were touched."
    ),
    CallOffReason.NEW_SEASON: _NEW_SEASON,
    CallOffReason.NOT_SHOWN: N_(
        "I couldn't show this match, so it is called off. Nobody's own chips were touched."
    ),
    CallOffReason.TOO_FEW_ENTRANTS: N_(
        "A match takes two, so this one is off. `/blackjack` opens the usual table."
    ),
    CallOffReason.MATCH_DECIDED: N_("Only one player is left, so this round won't be dealt."),
}
_EVENTS: dict[PublicEvent, str] = {
    **dict.fromkeys(
        map(NextRoundCalledOff, CallOffReason),
        N_("The match is called off. Nobody's own chips were touched."),
    ),
    NextRoundCalledOff(CallOffReason.NEW_SEASON): _NEW_SEASON,
    Deserted(): N_(
        "Nobody has acted for two rounds, so the match is called off. "
        "Nobody's own chips were touched."
    ),
}


class MatchLayout(SharedLayout):
    call_off_messages = _CALLED_OFF
    event_messages = _EVENTS

    @property
    def match(self) -> Match[Player]:
        return _match_of(self.view.mode)

    @property
    def _round(self) -> int:
        """The board's round, counted within the match."""
        is_paid = self.view.stage is Stage.RESULT and not self.view.called_off
        return self.match.played if is_paid else self.match.played + 1

    @property
    def _ended_early(self) -> bool:
        return any(isinstance(event, Deserted | NextRoundCalledOff) for event in self.view.events)

    # Making the view.

    @staticmethod
    def players_in_mode(table: Table) -> list[Player]:
        return [entrant.player for entrant in _match_of(table.mode).entrants]

    @staticmethod
    def public_table(table: Table, names: Mapping[int, Player]) -> Table:
        """Empties the lineup, because a match's bets are secret until the deal."""
        match = _match_of(table.mode)
        entrants = tuple(replace(e, player=names[e.player.id]) for e in match.entrants)
        mode = MatchMode(replace(match, entrants=entrants))
        return replace(table.with_lineup(Lineup()), mode=mode)

    # The text, from top to bottom.

    def title(self, tr: Language) -> str:
        match = self.match
        if self.view.stage is Stage.SIGN_UP or (self.view.called_off and not match.played):
            return tr.plural("Match · {n} round", "Match · {n} rounds", match.rounds)
        if self._round > match.rounds:
            # Translators: A play-off is a further round, for leaders who tie.
            return tr(
                "Match · play-off {round} of {rounds}",
                round=self._round - match.rounds,
                rounds=PLAY_OFFS,
            )
        return tr("Match · round {round} of {rounds}", round=self._round, rounds=match.rounds)

    def opening_lines(self, tr: Language) -> list[str]:
        headline = self._headline(tr)
        return [headline] if self.view.dealer else [headline, *self._entrant_lines(tr)]

    def stack_of(self, seat: SeatView) -> int | None:
        if self.view.stage is Stage.RESULT:
            return None
        return {e.player.id: e.stack for e in self.match.entrants}.get(seat.player.id)

    def after_balance(self, tr: Language, player: Player, balance: int) -> str:
        n = [entrant.player.id for entrant in self.match.entrants].index(player.id)
        return self._state(tr, n, tick=TICK) if player.id else ""

    def after_round(self, tr: Language) -> str:
        """Says who went out in the round that has just ended."""
        match = self.match
        just_played = filter(match.played_every_round, match.entrants)
        out = [entrant.player for entrant in just_played if entrant.out and not entrant.forfeited]
        if not out or self.view.stage is not Stage.RESULT:
            return ""
        who = words.names(tr, out, bold=True)
        return tr.plural("{names} is out.", "{names} are out.", len(out), names=who)

    def waiting_for(self, tr: Language, when: str) -> str:
        match = self.match
        if self.view.stage is Stage.SIGN_UP and len(match.entrants) < FEWEST_PLAYERS:
            return tr(
                "Press **{Join}** to play. It takes two, or the match lapses {when}.", when=when
            )
        if self.view.stage is Stage.SIGN_UP:
            return tr(
                "Press **{Join}** to play. It begins {when}, or when {name} presses **{Start}**.",
                name=words.bold(tr, match.entrants[0].player),
                when=when,
            )
        if match.over:
            return tr("The podium comes {when}.", when=when)
        asleep = _asleep(tr, [match.entrants[n] for n in match.playing])
        bet = _bet_now if self.view.stage is Stage.RESULT else _bet_in_secret
        return " ".join(filter(None, [asleep, self.who_is_choosing(tr), bet(tr, match, when)]))

    def limits(self, tr: Language) -> str:
        return stakes.limits(tr)

    def number_in_footer(self, tr: Language) -> str:
        return "" if self.view.called_off else stakes.number_for_verify(tr, self.view.number)

    # The end of the match.

    def whole_page(self, tr: Language) -> Page | None:
        return podium.podium(tr, self.match) if self.view.stage is Stage.PODIUM else None

    @property
    def chart(self) -> Chart | None:
        is_charted = self.view.stage is Stage.PODIUM and self.match.played
        return podium.chart(self.match) if is_charted else None

    def chart_alt_text(self, tr: Language) -> str:
        return podium.stacks_alt_text(tr, self.match)

    # The buttons.

    def buttons_before_deal(self, tr: Language) -> list[Button]:
        number = self.view.number
        if self.view.stage is Stage.SIGN_UP:
            return [
                Button(presses.JoinMatch(number), tr.button("Join"), Style.GO),
                Button(presses.StartMatch(number), tr.button("Start"), Style.MAIN),
                Button(presses.LeaveSignUp(number), tr.button("Leave")),
            ]
        return self._stake_buttons(tr)

    def buttons_beside_moves(self, tr: Language) -> list[Button]:
        return self._what_i_need(tr)

    def result_buttons(self, tr: Language) -> list[Button]:
        view, match, number = self.view, self.match, self.view.number
        rematch = Button(presses.Rematch(number, match.rounds), tr.button("Rematch"), Style.GO)
        if view.stage is Stage.PODIUM:
            stacks = Button(presses.RoundByRound(number, match.number), tr.button("Round by round"))
            return [rematch, stacks]
        if view.called_off or self._ended_early:
            podium_follows = view.called_off is CallOffReason.MATCH_DECIDED
            again = rematch._replace(label=tr.button("New match"), enabled=not podium_follows)
            return [again, self.review_button(tr)]
        if match.over:
            return [self.review_button(tr)]
        return [*self._stake_buttons(tr), self.review_button(tr)]

    # Parts of the above.

    def _stake_buttons(self, tr: Language) -> list[Button]:
        number, coming = self.view.number, self.match.played + 1
        bet, form = partial(presses.MatchBet, number, coming), presses.OtherMatchBet(number, coming)
        return [*stakes.buttons(tr, bet, form), *self._what_i_need(tr)]

    def _what_i_need(self, tr: Language) -> list[Button]:
        # Translators: It shows what one has to win to finish ahead in a match.
        button = Button(presses.WhatINeed(self.view.number), tr.button("What I need"), row=1)
        return [button] if self.match.may_end_next else []

    def _headline(self, tr: Language) -> str:
        match = self.match
        if self.view.stage is Stage.SIGN_UP:
            # Translators: {chips} is 1,000.
            return tr.plural(
                "Everyone gets {chips} match chips, and the most after {n} round wins. "
                "Your own chips aren't touched.",
                "Everyone gets {chips} match chips, and the most after {n} rounds wins. "
                "Your own chips aren't touched.",
                match.rounds,
                chips=FIRST_STACK,
            )
        if self.view.stage is not Stage.RESULT and self._round == match.rounds:
            return " ".join(filter(None, [tr("**Last round!**"), self._lead(tr)]))
        return self._lead(tr)

    def _entrant_lines(self, tr: Language) -> Iterator[str]:
        """Yields a line for each entrant, for a board that has no cards."""
        match, luck = self.match, self.view.luck_by_bettor
        if self.view.stage is Stage.SIGN_UP:
            yield from (tr("{name} is in", name=words.bold(tr, e.player)) for e in match.entrants)
            return
        # Translators: At the end of a player's line in a match, as are "out" (of chips, and so of
        # the match), "watching" and "away".
        has_bet = f"{tr('has bet')} {TICK}"
        for _, n in match.standings:
            entrant = match.entrants[n]
            line = f"{words.bold(tr, entrant.player)} {tr.number(entrant.stack)}"
            if match.played and match.played_every_round(entrant):
                line += f" ({words.net(tr, entrant.stack - entrant.stacks[-2])})"
            word = words.luck(tr, luck.get(entrant.player.id, ""))
            yield words.dotted([line, self._state(tr, n, tick=has_bet), word])

    def _lead(self, tr: Language) -> str:
        match = self.match
        leaders = [match.entrants[n] for n in match.leaders]
        who = words.names(tr, [leader.player for leader in leaders], bold=True)
        if match.over and not self._ended_early:
            n = len(leaders)
            return tr.plural("👑 {names} has won.", "👑 {names} share the win.", n, names=who)
        if not match.played:
            return tr.plural(
                "Everyone starts with {n} match chip.",
                "Everyone starts with {n} match chips.",
                FIRST_STACK,
            )
        if len(leaders) == len(match.entrants) > FEWEST_PLAYERS:
            return tr("👑 All are level on {chips}.", chips=leaders[0].stack)
        if leaders[1:]:
            return tr("👑 {names} are level on {chips}.", names=who, chips=leaders[0].stack)
        _, second = match.standings[1]
        lead = leaders[0].stack - match.entrants[second].stack
        return "" if match.over else tr("👑 {name} leads by {chips}.", name=who, chips=lead)

    def _state(self, tr: Language, n: int, tick: str) -> str:
        match, entrant = self.match, self.match.entrants[n]
        if entrant.forfeited:
            return tr("left")
        if entrant.out:
            return tr("out")
        if match.over:
            return ""
        if n not in match.playing:
            return tr("watching")
        if entrant.asleep:
            return tr("away")
        return tick if entrant.player.id in self.view.luck_by_bettor else ""


def _match_of(mode: Mode) -> Match[Player]:
    assert isinstance(mode, MatchMode)
    return mode.match


def _bet_now(tr: Language, match: Match[Player], when: str) -> str:
    coming = match.played + 1
    if coming == match.rounds:
        return tr("**Bet now**: the last round opens {when}.", when=when)
    if coming > match.rounds:
        return tr(
            "**Bet now**: play-off {round} of {rounds} opens {when}.",
            round=coming - match.rounds,
            rounds=PLAY_OFFS,
            when=when,
        )
    return tr(
        "**Bet now**: round {round} of {rounds} opens {when}.",
        round=coming,
        rounds=match.rounds,
        when=when,
    )


def _bet_in_secret(tr: Language, match: Match[Player], when: str) -> str:
    if match.played:
        return tr(
            "**Bet in secret.** The cards come {when}; say nothing, and it's your last bet.",
            when=when,
        )
    return tr(
        "**Bet in secret.** The cards come {when}; say nothing, and it's {bet}.",
        when=when,
        bet=MIN_BET,
    )


def _asleep(tr: Language, playing: list[Entrant[Player]]) -> str:
    asleep = [entrant.player for entrant in playing if entrant.asleep]
    who = words.names(tr, asleep, bold=True)
    return who and tr.plural(
        "{names}: press any button to come back.",
        "{names}: press any button to come back.",
        len(asleep),
        names=who,
    )
