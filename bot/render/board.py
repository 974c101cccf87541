"""The board in words. It is complete without the picture."""

from bot.casino.table import Away, Table
from bot.game import MAX_SEATS, Move, Outcome, Phase
from bot.game.hand import INSURANCE_MOVES
from bot.render import words
from bot.render.page import Button, Colour, Page, Style
from bot.render.scene import HandScene, Scene, SeatScene
from bot.render.story import story

LONGEST_ALT_TEXT = 1024
_FIRST_ROW = {
    Move.HIT: Style.MAIN,
    Move.STAND: Style.MAIN,
    Move.DOUBLE: Style.PLAIN,
    Move.SPLIT: Style.PLAIN,
    Move.SURRENDER: Style.PLAIN,
}
_EARLY = {Outcome.BUST: "bust", Outcome.SURRENDER: "surrendered"}


def title(table: Table) -> str:
    return f"Blackjack · round {table.number}"


def board(table: Table, scene: Scene) -> Page:
    if table.closed:
        return Page(title(table), story(table), footer=_footer(table), colour=Colour.GREY)
    fields = [("Dealer", _dealer(scene))] if scene.dealer else []
    fields += [_seat(table, n, seat) for n, seat in enumerate(scene.seats)]
    if table.waiting:
        fields.append(("Next round", _waiting(table)))
    colour = Colour.GOLD if table.finished else Colour.FELT
    return Page(title(table), story(table), tuple(fields), _footer(table), colour)


def buttons(table: Table) -> list[Button]:
    if table.finished:
        return [Button("again", "Play again", Style.GO), Button("rebet", "Change bet")]
    if table.round is None:
        return [
            Button("join", "Join", Style.GO),
            Button("bet", "Change bet"),
            Button("leave", "Leave"),
            Button("deal", "Deal", Style.MAIN),
        ]
    legal = table.round.legal_moves(table.round.to_act[0])
    row = [Button(m, words.MOVES[m], style, m in legal) for m, style in _FIRST_ROW.items()]
    if table.round.phase is Phase.INSURANCE:
        # Below, so that a second tap can't land on Hit or Stand.
        row += [Button(move, words.MOVES[move], Style.MAIN, row=1) for move in INSURANCE_MOVES]
    if table.settings.hints:
        row.append(Button("hint", "Hint", row=1))
    return [*row, Button("join", "Join", Style.GO, row=1)]


def alt_text(scene: Scene) -> str:
    """Totals only, and seats by number: the embed has the cards, and makes names safe."""
    if not scene.dealer:
        return f"A blackjack table before the deal, with {words.count(len(scene.seats), 'bet')}."
    upcard = scene.dealer[0]
    dealer = (
        f"has {scene.dealer_total}" if scene.dealer_total else f"shows {upcard and upcard.rank}"
    )
    seats = [
        f"Seat {n} has {words.listed([hand.total for hand in seat.hands])}"
        + (", and is to act." if seat.to_act else ".")
        for n, seat in enumerate(scene.seats, start=1)
    ]
    return " ".join([f"A blackjack table. The dealer {dealer}.", *seats])[:LONGEST_ALT_TEXT]


def ping(table: Table) -> str:
    mentions = words.listed([f"<@{player.id}>" for player in table.to_act])
    insurance = table.round and table.round.phase is Phase.INSURANCE
    return f"{mentions}, {'insurance or not?' if insurance else 'your turn!'} The table is waiting."


def _dealer(scene: Scene) -> str:
    cards = " ".join(words.cards([card]) if card else "`??`" for card in scene.dealer)
    return f"{cards} · {scene.dealer_total}" if scene.dealer_total else cards


def _seat(table: Table, n: int, seat: SeatScene) -> tuple[str, str]:
    sitter, round_ = table.seats[n], table.round
    name = words.name(sitter.player)
    if name.casefold() in ("dealer", "next round"):
        name += " (player)"
    if round_ is None:
        luck = words.plain(sitter.luck)
        return name, f"bet {sitter.bet:,}" + (f" · luck “{luck}”" if luck else "")
    lines = [
        _hand(hand) + (" ◀" if hand.in_play and len(seat.hands) > 1 else "") for hand in seat.hands
    ]
    if seat.insurance:
        lines.append(f"insurance {seat.insurance:,}")
        if seat.insurance_net is not None:
            lines[-1] += f" · {_net(seat.insurance_net)}"
    if sitter.balance is not None:
        broke = " · play again for a top-up" if sitter.balance < table.settings.min_bet else ""
        lines.append(words.chips(sitter.balance) + broke)
    if sitter.away is Away.LEFT and not round_.over:
        name += " (left)"
    return ("▶ " if seat.to_act else "") + name, "\n".join(lines)


def _hand(hand: HandScene) -> str:
    parts = [words.cards(hand.cards), hand.total, f"bet {hand.stake:,}"]
    if hand.net is not None:
        parts.append(_net(hand.net))
    if hand.outcome in _EARLY:
        parts.append(_EARLY[hand.outcome])
    return " · ".join(parts)


def _net(net: int) -> str:
    return f"won {net:,}" if net > 0 else f"lost {-net:,}" if net < 0 else "push"


def _waiting(table: Table) -> str:
    lines = [f"{words.name(s.player)} · bet {s.bet:,}" for s in table.waiting[:MAX_SEATS]]
    if more := len(table.waiting[MAX_SEATS:]):
        lines.append(f"and {more:,} more, for the rounds after that")
    return "\n".join(lines)


def _footer(table: Table) -> str:
    rules, shoe = table.settings.rules, table.round.shoe if table.round else table.shoe
    facts = [*words.main_rules(rules), f"{words.count(len(shoe.cards), 'card')} left"]
    lines = [" · ".join(facts), f"seal {table.shoe.seal}"]
    if table.live_round and not table.alone:
        # The countdown can freeze on a phone, so the length of a turn is given too.
        lines.append(f"{words.duration(table.settings.turn_seconds)} for each move")
    if table.next_shoe and table.next_shoe != table.shoe:
        lines.append(f"next seal {table.next_shoe.seal}")
    return "\n".join(lines)
