"""The board in words. It is complete without the picture."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.casino.people import Away
from bot.game import Card, Move, Outcome
from bot.match.match import MIN_BET
from bot.render import contest, podium, words
from bot.render.page import LONGEST_DESCRIPTION, Colour, Page
from bot.render.story import story
from bot.render.view import HandView, SeatView, Stage, TableView, Total

LONGEST_ALT_TEXT = 1024
MOST_BETS_IN_LINE = 3
_DEALER = "Dealer"
_WILL = {
    Move.HIT: "will hit",
    Move.STAND: "will stand",
    Move.DOUBLE: "will double",
    Move.SPLIT: "will split",
    Move.SURRENDER: "will surrender",
}
WriteCards = Callable[[Iterable[Card]], str]


def board(view: TableView) -> Page:
    if view.match and view.stage is Stage.PODIUM:
        return podium.podium(view.match.match)
    title = f"Blackjack · round {view.number}" + (" · solo" if view.solo else "")
    if view.match:
        title = contest.title(view, view.match)
    if view.closed:
        return Page(title, story(view), footer=_footer(view), colour=Colour.GREY)
    # Only a table of many long split hands, or of names full of markup, needs the briefer ways.
    for write in (words.cards, words.cards_in_one, lambda _: ""):
        if len(text := _text(view, write)) <= LONGEST_DESCRIPTION:
            break
    else:
        seats = tuple(replace(seat, luck="") for seat in view.seats)
        bare = replace(view, seats=seats, last_round=(), missing=(), giving_way=(), events=())
        text = _text(bare, write)
    colour = Colour.GOLD if view.stage is Stage.RESULT else Colour.FELT
    return Page(title, text[-LONGEST_DESCRIPTION:], footer=_footer(view), colour=colour)


def alt_text(view: TableView) -> str:
    """Totals only, and seats by number: the embed has the cards, and makes names safe."""
    if view.match and view.stage is Stage.PODIUM:
        return podium.chart_alt_text(view.match.match)
    if not view.dealer:
        return f"A blackjack table before the deal, with {words.count(len(view.seats), 'bet')}."
    upcard, total = view.dealer[0], view.dealer_total
    dealer = f"has {_total(total)}" if total else f"shows {upcard and upcard.rank}"
    seats = [
        f"Seat {n} has {words.listed([words.total(h.total) for h in seat.hands if h.total])}"
        + (", and is to act." if seat.to_act else ".")
        for n, seat in enumerate(view.seats, start=1)
    ]
    return " ".join([f"A blackjack table. The dealer {dealer}.", *seats])[:LONGEST_ALT_TEXT]


def mentions(view: TableView, pinged: bool) -> str:
    """The message's content: a mention in an embed would notify nobody."""
    who = words.listed(
        [f"<@{player.id}>" for player in (view.to_act if pinged else view.from_line)]
    )
    if not pinged:
        return who and f"{who}, you have a seat!"
    return f"{who}, {'insurance or not?' if view.stage is Stage.INSURANCE else 'your turn!'}"


def _text(view: TableView, write: WriteCards) -> str:
    return "\n\n".join(filter(None, ["\n".join(_table(view, write)), story(view)]))


def _table(view: TableView, write: WriteCards) -> list[str]:
    lines = [contest.headline(view, view.match)] if view.match else []
    if view.dealer:
        lines.append(_dealer(view))
    elif view.match:
        lines += contest.stacks(view, view.match)
    if view.last_round:
        nets = [f"{words.name(past.player)} {words.net(past.net)}" for past in view.last_round]
        lines.append(f"Last round: {', '.join(nets)}")
    lines += [_seat(view, seat, write) for seat in view.seats]
    if view.dealer and (luck := [words.plain(seat.luck) for seat in view.seats if seat.luck]):
        lines.append(f"Luck: {', '.join(f'“{word}”' for word in luck)}")
    if len(view.waiting) > MOST_BETS_IN_LINE:
        lines.append(f"In line: {words.names([waiting.player for waiting in view.waiting])}")
    elif view.waiting:
        bets = [f"{words.name(waiting.player)} · bet {waiting.bet:,}" for waiting in view.waiting]
        lines.append(f"In line: {', '.join(bets)}")
    return list(filter(None, lines))


def _dealer(view: TableView) -> str:
    cards = " ".join(words.cards([card]) if card else "`??`" for card in view.dealer)
    total = f" · {_total(view.dealer_total)}" if view.dealer_total else ""
    return f"**{_DEALER}** {cards}{total}"


def _total(total: Total) -> str:
    return f"bust {total.points}" if total.bust else words.total(total)


def _seat(view: TableView, seat: SeatView, write: WriteCards) -> str:
    name = words.name(seat.player)
    if name.casefold() == _DEALER.casefold():
        name += " (player)"
    if view.stage is Stage.LOBBY:
        luck = words.plain(seat.luck)
        facts = [f"bet {seat.hands[0].stake:,}", "seat kept" * seat.kept, luck and f"luck “{luck}”"]
        return f"**{name}** {words.dotted(facts)}"
    several = len(seat.hands) > 1
    hands = "\n↳ ".join([_hand(hand, write, several) for hand in seat.hands])
    facts = [f"{'▶ ' * seat.to_act}**{name}** {hands}"]
    if seat.stack is not None:
        facts[0] += f" · stack {seat.stack:,}" if several else f" of {seat.stack:,}"
    if seat.insurance:
        net = seat.insurance_net
        facts.append(
            f"insurance {seat.insurance:,}" if net is None else f"insurance {words.net(net)}"
        )
    if seat.balance is None:
        facts += [_WILL[seat.early] if seat.early else "", "left" * (seat.away is Away.LEFT)]
        return words.dotted(facts)
    then = "play again for a top-up" * (seat.balance < view.settings.min_bet)
    if view.match:
        then = contest.after_payout(view.match, seat.player)
    return words.dotted([f"{words.dotted(facts)} → {seat.balance:,}", then])


def _hand(hand: HandView, write: WriteCards, several: bool) -> str:
    facts = [words.cards(hand.cards) if hand.in_play else write(hand.cards)]
    if hand.total:
        facts.append(_total(hand.total))
    if hand.outcome is Outcome.SURRENDER:
        facts.append("surrendered")
    facts.append(f"bet {hand.stake:,}" if hand.net is None else words.net(hand.net))
    return words.dotted(facts) + (" ◀" if hand.in_play and several else "")


def _footer(view: TableView) -> str:
    settings = view.settings
    if view.stage is Stage.SIGN_UP:
        return ""
    if view.stage is Stage.LOBBY:
        limits = f"bets {settings.min_bet:,} to {settings.max_bet:,}"
        limits = f"under {MIN_BET} chips, you're out" if view.match else limits
        facts = [*words.main_rules(settings.rules), limits, f"{view.cards_left} cards left"]
        return f"{' · '.join(facts)}\nseal {view.seal}"
    if view.stage is Stage.RESULT:
        return f"seal {view.seal}" + (f"\nnext seal {view.next_seal}" if view.next_seal else "")
    if view.alone:
        return f"seal {view.seal}"
    # The countdown can freeze on a phone, so the length of a turn is given too.
    turn = f"{words.duration(settings.turn_seconds)} a move"
    return turn if view.stage is Stage.INSURANCE else f"{turn} · you can choose early"
