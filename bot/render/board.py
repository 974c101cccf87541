"""The board in words. It is complete without the picture."""

from bot.casino.table import Away
from bot.game import MAX_SEATS, Move, Outcome
from bot.game.hand import INSURANCE_MOVES
from bot.render import words
from bot.render.page import Button, Colour, Page, Style
from bot.render.story import story
from bot.render.view import HandView, SeatView, Stage, TableView, Total

LONGEST_ALT_TEXT = 1024
_FIRST_ROW = {
    Move.HIT: Style.MAIN,
    Move.STAND: Style.MAIN,
    Move.DOUBLE: Style.PLAIN,
    Move.SPLIT: Style.PLAIN,
    Move.SURRENDER: Style.PLAIN,
}
_DEALER, _NEXT_ROUND = "Dealer", "Next round"
_HEADINGS = (_DEALER.casefold(), _NEXT_ROUND.casefold())
_EARLY = {Outcome.BUST: "bust", Outcome.SURRENDER: "surrendered"}


def board(view: TableView) -> Page:
    if view.closed:
        return Page(_title(view.number), story(view), footer=_footer(view), colour=Colour.GREY)
    fields = [(_DEALER, _dealer(view))] if view.dealer else []
    fields += [_seat(view, seat) for seat in view.seats]
    if view.waiting:
        fields.append((_NEXT_ROUND, _waiting(view)))
    colour = Colour.GOLD if view.stage is Stage.RESULT else Colour.FELT
    return Page(_title(view.number), story(view), tuple(fields), _footer(view), colour)


def buttons(view: TableView) -> list[Button]:
    if view.stage is Stage.RESULT:
        return [Button("again", "Play again", Style.GO), Button("rebet", "Change bet")]
    if view.stage is Stage.LOBBY:
        return [
            Button("join", "Join", Style.GO),
            Button("bet", "Change bet"),
            Button("leave", "Leave"),
            Button("deal", "Deal", Style.MAIN),
        ]
    legal = view.legal_moves
    row = [Button(m, words.MOVES[m], style, m in legal) for m, style in _FIRST_ROW.items()]
    if view.stage is Stage.INSURANCE:
        # Below, so that a second tap can't land on Hit or Stand.
        row += [Button(move, words.MOVES[move], Style.MAIN, row=1) for move in INSURANCE_MOVES]
    if view.settings.hints:
        row.append(Button("hint", "Hint", row=1))
    return [*row, Button("join", "Join", Style.GO, row=1)]


def alt_text(view: TableView) -> str:
    """Totals only, and seats by number: the embed has the cards, and makes names safe."""
    if not view.dealer:
        return f"A blackjack table before the deal, with {words.count(len(view.seats), 'bet')}."
    upcard, total = view.dealer[0], view.dealer_total
    dealer = f"has {_dealer_total(total)}" if total else f"shows {upcard and upcard.rank}"
    seats = [
        f"Seat {n} has {words.listed([words.total(h.total) for h in seat.hands if h.total])}"
        + (", and is to act." if seat.to_act else ".")
        for n, seat in enumerate(view.seats, start=1)
    ]
    return " ".join([f"A blackjack table. The dealer {dealer}.", *seats])[:LONGEST_ALT_TEXT]


def ping(view: TableView) -> str:
    mentions = words.listed([f"<@{player.id}>" for player in view.to_act])
    question = "insurance or not?" if view.stage is Stage.INSURANCE else "your turn!"
    return f"{mentions}, {question} The table is waiting."


def _title(number: int) -> str:
    return f"Blackjack · round {number}"


def _dealer(view: TableView) -> str:
    cards = " ".join(words.cards([card]) if card else "`??`" for card in view.dealer)
    return f"{cards} · {_dealer_total(view.dealer_total)}" if view.dealer_total else cards


def _dealer_total(total: Total) -> str:
    return f"bust {total.points}" if total.bust else words.total(total)


def _seat(view: TableView, seat: SeatView) -> tuple[str, str]:
    name = words.name(seat.player)
    # A nickname must not pass for one of the board's own headings.
    if name.casefold() in _HEADINGS:
        name += " (player)"
    if view.stage is Stage.LOBBY:
        luck = words.plain(seat.luck)
        return name, f"bet {seat.hands[0].stake:,}" + (f" · luck “{luck}”" if luck else "")
    lines = [
        _hand(hand) + (" ◀" if hand.in_play and len(seat.hands) > 1 else "") for hand in seat.hands
    ]
    if seat.insurance:
        lines.append(f"insurance {seat.insurance:,}")
        if seat.insurance_net is not None:
            lines[-1] += f" · {_net(seat.insurance_net)}"
    if seat.balance is not None:
        broke = " · play again for a top-up" if seat.balance < view.settings.min_bet else ""
        lines.append(words.chips(seat.balance) + broke)
    if seat.away is Away.LEFT and view.stage is not Stage.RESULT:
        name += " (left)"
    return ("▶ " if seat.to_act else "") + name, "\n".join(lines)


def _hand(hand: HandView) -> str:
    total = words.total(hand.total) if hand.total else ""
    parts = [words.cards(hand.cards), total, f"bet {hand.stake:,}"]
    if hand.net is not None:
        parts.append(_net(hand.net))
    if hand.outcome in _EARLY:
        parts.append(_EARLY[hand.outcome])
    return " · ".join(parts)


def _net(net: int) -> str:
    return f"won {net:,}" if net > 0 else f"lost {-net:,}" if net < 0 else "push"


def _waiting(view: TableView) -> str:
    lines = [f"{words.name(s.player)} · bet {s.bet:,}" for s in view.waiting[:MAX_SEATS]]
    if more := len(view.waiting[MAX_SEATS:]):
        lines.append(f"and {more:,} more, for the rounds after that")
    return "\n".join(lines)


def _footer(view: TableView) -> str:
    facts = [*words.main_rules(view.settings.rules), f"{words.count(view.cards_left, 'card')} left"]
    lines = [" · ".join(facts), f"seal {view.seal}"]
    if view.stage in (Stage.INSURANCE, Stage.PLAY) and not view.alone:
        # The countdown can freeze on a phone, so the length of a turn is given too.
        lines.append(f"{words.duration(view.settings.turn_seconds)} for each move")
    if view.next_seal:
        lines.append(f"next seal {view.next_seal}")
    return "\n".join(lines)
