"""The board of a channel's usual table. The other modes' boards override what differs from it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar

from bot.casino.bets import Scale
from bot.casino.events import CallOffReason, Deserted, NextRoundCalledOff, PublicEvent
from bot.casino.players import Player
from bot.casino.table.model import Table
from bot.language import N_, Language
from bot.render import house_rules, presses, words
from bot.render.board import recap
from bot.render.board.view import Chart, SeatView, Stage, TableView
from bot.render.page import Button, Page, Style

_CALLED_OFF = {
    CallOffReason.MANAGER: N_(
        "A server manager called this round off. Every stake has been returned."
    ),
    CallOffReason.NEW_SEASON: N_("A new season has begun, so this round is called off."),
    CallOffReason.EVERYONE_LEFT: N_(
        "Everyone left before the deal. Type `/blackjack` to open the table again."
    ),
    CallOffReason.NOT_SHOWN: N_(
        "I couldn't show this table, so the round is called off. Every stake has been returned."
    ),
    CallOffReason.UNREADABLE: N_(
        "My record of this round was damaged, so it is called off. "
        "Any chips still staked on it have been returned."
    ),
    CallOffReason.NO_COMPANY: N_(
        "Nobody else came back, so the kept seat's bet has been returned. "
        "Press **{Play_again}** to go on."
    ),
    CallOffReason.OUTAGE: N_(
        "I was offline for a long time, so every bet is returned and no seat is kept. "
        "Press **{Play_again}** to go on."
    ),
    CallOffReason.FOR_A_MATCH: N_(
        "This table has made way for a match. Every stake has been returned."
    ),
}
_EVENTS: dict[PublicEvent, str] = {
    **dict.fromkeys(
        map(NextRoundCalledOff, CallOffReason),
        N_("The next round is called off, and any bets on it have been returned."),
    ),
    Deserted(): N_("Nobody made a move, so the table waits for **{Play_again}**."),
    NextRoundCalledOff(CallOffReason.NEW_SEASON): N_(
        "A new season has begun, so the next round is called off."
    ),
    NextRoundCalledOff(CallOffReason.OUTAGE): N_(
        "I was offline for a long time, so any bets on the next round are returned, "
        "and no seat is kept."
    ),
    NextRoundCalledOff(CallOffReason.FOR_A_MATCH): N_(
        "A match comes next, so any bets on the next round have been returned."
    ),
}
_SCALES = {Scale.HALVE: "½", Scale.DOUBLE: "×2"}


class SharedLayout:
    """The wording and the buttons that depend on a table's mode. Empty text is left out."""

    call_off_messages: ClassVar[Mapping[CallOffReason, str]] = _CALLED_OFF
    event_messages: ClassVar[Mapping[PublicEvent, str]] = _EVENTS

    def __init__(self, view: TableView) -> None:
        self.view = view

    # Making the view.

    @staticmethod
    def players_in_mode(table: Table) -> list[Player]:
        """Returns the players whom the board may name even if they have no seat or bet."""
        return []

    @staticmethod
    def public_table(table: Table, names: Mapping[int, Player]) -> Table:
        """Removes what the mode keeps secret, and gives the mode's players their `names`."""
        return table

    # The text, from top to bottom.

    def title(self, tr: Language) -> str:
        return tr("Blackjack · round {number}", number=str(self.view.number))

    def opening_lines(self, tr: Language) -> list[str]:
        """Returns the lines above the dealer and the seats."""
        return []

    def stack_of(self, seat: SeatView) -> int | None:
        """Returns the chips to show beside a seat's bet while its round is being played."""
        return None

    def after_balance(self, tr: Language, player: Player, balance: int) -> str:
        """Returns the end of a seat's line on a result."""
        settings = self.view.settings
        if balance >= settings.min_bet:
            return ""
        if settings.top_up_for(balance):
            return tr("play again for a top-up")
        return tr("`/daily` has free chips each day") if settings.daily_chips else ""

    def after_round(self, tr: Language) -> str:
        """Returns a sentence to follow the dealer's result."""
        return ""

    def waiting_for(self, tr: Language, when: str) -> str:
        """Says what the table is waiting for between rounds. `when` is the countdown."""
        view, sentences = self.view, [self.who_is_choosing(tr)]
        if view.giving_way:
            sentences.append(
                tr.plural(
                    "{names} gives way to the queue and can play `/blackjack solo:True` meanwhile.",
                    "{names} give way to the queue and can play `/blackjack solo:True` meanwhile.",
                    len(view.giving_way),
                    names=words.names(tr, view.giving_way),
                )
            )
        sentences.append((_lobby if view.stage is Stage.LOBBY else _next_round)(tr, view, when))
        return " ".join(filter(None, sentences))

    def without_clock(self, tr: Language) -> str:
        """Takes the place of `waiting_for` when no countdown runs."""
        return ""

    @property
    def needs_short_result(self) -> bool:
        """True if a result leaves out what its seat lines say anyway, so as to fit a phone."""
        return self.view.is_crowded

    def limits(self, tr: Language) -> str:
        """Returns the limits on betting, for a lobby's footer."""
        return house_rules.limits(tr, self.view.settings)

    def number_in_footer(self, tr: Language) -> str:
        """Returns the round's number for a result's footer, if the title doesn't give it."""
        return ""

    # A summary of many rounds.

    def whole_page(self, tr: Language) -> Page | None:
        """Returns a page to show in place of all the text above, if there is one."""
        return recap.page(tr, self.view.evening) if self.view.evening else None

    @property
    def chart(self) -> Chart | None:
        """What is drawn in place of the table, if anything is."""
        return recap.chart(self.view.evening) if self.view.evening else None

    def chart_alt_text(self, tr: Language) -> str:
        return recap.alt_text(tr, self.view.evening) if self.view.evening else ""

    # The buttons.

    def buttons_before_deal(self, tr: Language) -> list[Button]:
        number, after = self.view.number, self.view.number - 1
        return [
            Button(presses.Join(number, after), tr.button("Join"), Style.GO),
            Button(presses.Deal(number), tr.button("Deal"), Style.MAIN),
            Button(presses.LeaveLobby(number), tr.button("Leave")),
            *self.bet_buttons(
                tr, presses.ChangeBet(number, after), partial(presses.ScaleBet, number, after)
            ),
            # Translators: To be dealt into every next round. A phone's row of three buttons
            # holds about 27 letters.
            Button(presses.Join(number, after, keep_seat=True), tr.button("Keep my seat"), row=2),
        ]

    def buttons_beside_moves(self, tr: Language) -> list[Button]:
        number = self.view.number
        return [Button(presses.Join(number, number - 1), tr.button("Join"), Style.GO, row=1)]

    def result_buttons(self, tr: Language) -> list[Button]:
        number = self.view.number
        play_again = Button(presses.Join(number, number), tr.button("Play again"), Style.GO)
        if self.view.stage is Stage.RECAP:
            return [play_again]
        return [
            play_again,
            Button(presses.Join(number, number, keep_seat=True), tr.button("Keep my seat")),
            Button(presses.LeaveNextRounds(number), tr.button("Leave")),
            *self.bet_buttons(
                tr, presses.ChangeBet(number, number), partial(presses.ScaleBet, number, number)
            ),
            self.review_button(tr),
        ]

    # Parts that several modes use.

    def bet_buttons(
        self, tr: Language, form: presses.Press, scaled: Callable[[Scale], presses.Press]
    ) -> list[Button]:
        scales = [Button(scaled(scale), label, row=1) for scale, label in _SCALES.items()]
        return [Button(form, tr.button("Change bet"), row=1), *scales]

    def review_button(self, tr: Language, row: int = 1) -> Button:
        view = self.view
        # Translators: It shows how well one played the round.
        label = tr.button("Review")
        return Button(presses.Review(view.number), label, enabled=not view.called_off, row=row)

    def who_is_choosing(self, tr: Language) -> str:
        player = self.view.choosing_bet
        return tr("{name} is choosing a bet.", name=words.bold(tr, player)) if player else ""


def _lobby(tr: Language, view: TableView, when: str) -> str:
    missing = words.names(tr, view.missing, bold=True)
    if view.is_only_a_kept_seat:
        return tr(
            "Press **{Join}** to play.\n"
            "{name}: **{Deal}** plays alone. If nobody joins, your bet comes back {when}.",
            name=words.bold(tr, view.seats[0].player),
            when=when,
        )
    if view.last_call and missing:
        return tr(
            "Last call for {names}: press **{Join}**!\nThe cards come {when}.",
            names=missing,
            when=when,
        )
    if view.last_call:
        return tr("The cards come {when}.", when=when)
    if missing:
        return tr(
            "Waiting for {names}. Press **{Join}** to play.\n"
            "The cards come {when}, when everyone is back, or when a player presses **{Deal}**.",
            names=missing,
            when=when,
        )
    if view.has_one_player:
        return tr(
            "{name}, press **{Deal}** to start at once.\n"
            "Or wait for friends: the cards come {when}.",
            name=words.bold(tr, view.seats[0].player),
            when=when,
        )
    return tr(
        "Press **{Join}** to play.\nThe cards come {when}, or when a player presses **{Deal}**.",
        when=when,
    )


def _next_round(tr: Language, view: TableView, when: str) -> str:
    sentences = [tr("Next round {when}.", when=when), _who_is_in(tr, view)]
    if missing := words.names(tr, view.missing, bold=True):
        sentences.append(tr("{names}: press **{Play_again}** to be dealt in.", names=missing))
    return " ".join(filter(None, sentences))


def _who_is_in(tr: Language, view: TableView) -> str:
    if view.is_crowded and len(view.playing_on) == len(view.seats):
        return tr("All are in.")
    if view.is_crowded:
        who = words.names(tr, [player for player, _ in view.playing_on])
    else:
        who = words.dotted(f"{words.name(tr, p)} {tr.number(bet)}" for p, bet in view.playing_on)
    # Translators: Who plays in the next round, such as "Alice and Bob" or "Alice 100 · Bob 50".
    return who and tr("In: {players}.", players=who)
