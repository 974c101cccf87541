"""The private board of a tournament's entrant. It has no clock, and tells where they stand."""

from bot.casino.players import Player
from bot.casino.table.modes import EntrantMode
from bot.casino.tournaments.entrants import TournamentHand
from bot.language import Language
from bot.match.match import MIN_BET
from bot.render import presses, words
from bot.render.board.modes import stakes
from bot.render.board.modes.shared import SharedLayout
from bot.render.board.view import SeatView, Stage
from bot.render.page import Button


class EntrantLayout(SharedLayout):
    @property
    def mode(self) -> EntrantMode:
        assert isinstance(self.view.mode, EntrantMode)
        return self.view.mode

    def title(self, tr: Language) -> str:
        hand = self.mode.played + (self.view.stage is not Stage.RESULT)
        return tr("Tournament · hand {hand} of {hands}", hand=hand, hands=self.mode.hands)

    def opening_lines(self, tr: Language) -> list[str]:
        if self.view.stage is not Stage.LOBBY:
            return []
        return [
            tr(
                "You have {chips} tournament chips, and your own aren't touched. Take your time: "
                "the tournament closes {when}, and `/tournament` brings this board back.",
                chips=self.mode.stack,
                when=words.countdown(self.mode.closes_at),
            )
        ]

    def stack_of(self, seat: SeatView) -> int | None:
        return None if self.view.stage is Stage.RESULT else self.mode.stack

    def after_balance(self, tr: Language, player: Player, balance: int) -> str:
        return ""

    def without_clock(self, tr: Language) -> str:
        if self.view.stage not in (Stage.LOBBY, Stage.RESULT):
            return ""
        return "\n".join([self._score(tr), self._position(tr), self._what_next(tr)])

    def limits(self, tr: Language) -> str:
        return stakes.limits(tr)

    def number_in_footer(self, tr: Language) -> str:
        return stakes.number_for_verify(tr, self.view.number)

    @property
    def needs_short_result(self) -> bool:
        return True

    def buttons_before_deal(self, tr: Language) -> list[Button]:
        hand = TournamentHand(self.mode.number, self.mode.played)
        buttons = stakes.buttons(
            tr, lambda chips: presses.TournamentBet(hand, chips), presses.OtherTournamentBet(hand)
        )
        return [button._replace(enabled=self._can_pay(button)) for button in buttons]

    def buttons_beside_moves(self, tr: Language) -> list[Button]:
        return []

    def result_buttons(self, tr: Language) -> list[Button]:
        bets = self.buttons_before_deal(tr) if self.mode.hands_left else []
        return [*bets, self.review_button(tr)]

    def _can_pay(self, button: Button) -> bool:
        press = button.press
        return not isinstance(press, presses.TournamentBet) or (press.chips or 0) <= self.mode.stack

    def _score(self, tr: Language) -> str:
        mode = self.mode
        if not mode.hands_left:
            return tr("**Your final score is {score}.**", score=mode.score)
        # Translators: This and the entrant's place each have one line of a phone, of 38 letters.
        return tr("**Score: {score}** if you stop now.", score=mode.score)

    def _position(self, tr: Language) -> str:
        if self.mode.position is None:
            return ""
        rank, entrants, best = self.mode.position
        if best is None:
            return tr("You're the only entrant so far.")
        place = tr("Place {rank} of {entrants}", rank=rank, entrants=entrants)
        if self.mode.score > best:
            return words.dotted([place, tr("next best: {score}", score=best)])
        return words.dotted([place, tr("score to beat: {score}", score=best)])

    def _what_next(self, tr: Language) -> str:
        mode, when = self.mode, words.countdown(self.mode.closes_at)
        if mode.hands_left:
            return tr("**Bet on hand {hand}.**", hand=mode.played + 1)
        podium = tr("The podium comes {when}.", when=when)
        if mode.played == mode.hands:
            return podium
        out = tr("With under {chips} chips, you're out.", chips=MIN_BET)
        return f"{out} {podium}"
