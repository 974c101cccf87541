"""The text of a board. It gives every fact, so that the picture is optional."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.casino.players import Player
from bot.casino.table.seats import Away
from bot.game import Card, Move, Outcome
from bot.language import N_, Language
from bot.render import house_rules, words
from bot.render.board import result
from bot.render.board.modes import layout_for
from bot.render.board.status import status
from bot.render.board.view import HandView, SeatView, Stage, TableView, Total
from bot.render.page import LONGEST_DESCRIPTION, EmbedColour, Page

LONGEST_ALT_TEXT = 1024
MOST_BETS_IN_QUEUE = 3
_WILL = {
    # Translators: At the end of a seat's line, for a move chosen before its turn.
    Move.HIT: N_("will hit"),
    Move.STAND: N_("will stand"),
    Move.DOUBLE: N_("will double"),
    Move.SPLIT: N_("will split"),
    Move.SURRENDER: N_("will surrender"),
}
WriteCards = Callable[[Iterable[Card]], str]


def board(tr: Language, view: TableView) -> Page:
    if page := layout_for(view).whole_page(tr):
        return page
    title = layout_for(view).title(tr)
    if view.called_off:
        return Page(title, status(tr, view), footer=_footer(tr, view), colour=EmbedColour.GREY)
    # Use the fullest way of writing cards that fits in an embed. Only many long split hands, or
    # names full of markup, need a shorter one.
    for write in (words.cards, words.cards_compact, lambda _: ""):
        if len(text := _text(tr, view, write)) <= LONGEST_DESCRIPTION:
            break
    else:
        seats = tuple(replace(seat, luck="") for seat in view.seats)
        bare = replace(view, seats=seats, last_round=(), last_moves=(), events=(), highlight=None)
        bare = replace(bare, missing=(), giving_way=(), playing_on=())
        text = _text(tr, bare, write)
    colour = EmbedColour.GOLD if view.stage is Stage.RESULT else EmbedColour.FELT
    return Page(title, text[-LONGEST_DESCRIPTION:], footer=_footer(tr, view), colour=colour)


def alt_text(tr: Language, view: TableView) -> str:
    """Describes the picture for screen readers.

    It gives totals and seat numbers only. The embed already has the cards and the names.
    """
    if layout_for(view).chart:
        return layout_for(view).chart_alt_text(tr)
    if not view.dealer:
        return tr.plural(
            "A blackjack table before the deal, with {n} bet.",
            "A blackjack table before the deal, with {n} bets.",
            len(view.seats),
        )
    upcard, total = view.dealer[0], view.dealer_total
    shows = tr("The dealer shows {rank}.", rank=upcard and upcard.rank)
    sentences = [tr("A blackjack table."), result.dealer_has(tr, total) if total else shows]
    for n, seat in enumerate(view.seats, start=1):
        totals = words.listed(tr, [words.total(tr, h.total) for h in seat.hands if h.total])
        if seat.to_act:
            sentences.append(tr("Seat {seat} has {totals}, and is to act.", seat=n, totals=totals))
        else:
            sentences.append(tr("Seat {seat} has {totals}.", seat=n, totals=totals))
    return " ".join(sentences)[:LONGEST_ALT_TEXT]


def mentioned(view: TableView, pinged: bool) -> tuple[Player, ...]:
    return view.to_act if pinged else view.from_queue


def mentions(tr: Language, view: TableView, pinged: bool) -> str:
    """Returns the text above the embed. Mentions go there, as one in an embed notifies nobody."""
    players = mentioned(view, pinged)
    who, n = words.listed(tr, [f"<@{player.id}>" for player in players]), len(players)
    if not pinged:
        return who and tr.plural(
            "{names}, you have a seat!", "{names}, you have seats!", n, names=who
        )
    if view.stage is Stage.INSURANCE:
        return tr("{names}, insurance or not?", names=who)
    return tr("{name}, your turn!", name=who)


def _text(tr: Language, view: TableView, write: WriteCards) -> str:
    return "\n\n".join(filter(None, ["\n".join(_table(tr, view, write)), status(tr, view)]))


def _table(tr: Language, view: TableView, write: WriteCards) -> list[str]:
    lines = result.opening_lines(tr, view) if view.stage is Stage.RESULT else []
    lines += layout_for(view).opening_lines(tr)
    if view.dealer:
        lines.append(_dealer(tr, view))
    if view.last_round:
        nets = [f"{words.name(tr, p.player)} {words.net(tr, p.net)}" for p in view.last_round]
        lines.append(tr("Last round: {results}", results=", ".join(nets)))
    lines += [_seat(tr, view, seat, write) for seat in view.seats]
    if view.dealer and (luck := [words.plain(seat.luck) for seat in view.seats if seat.luck]):
        quoted = [tr("“{word}”", word=word) for word in luck]
        lines.append(tr("Luck: {words}", words=", ".join(quoted)))
    if view.queue:
        lines.append(tr("Queue: {names}", names=_queue(tr, view)))
    return list(filter(None, lines))


def _queue(tr: Language, view: TableView) -> str:
    if len(view.queue) > MOST_BETS_IN_QUEUE:
        return words.names(tr, [waiting.player for waiting in view.queue])
    return ", ".join(f"{words.name(tr, w.player)} · {_bet(tr, w.bet)}" for w in view.queue)


def _dealer(tr: Language, view: TableView) -> str:
    cards = " ".join(words.cards([card]) if card else "`??`" for card in view.dealer)
    total = f" · {_total(tr, view.dealer_total)}" if view.dealer_total else ""
    return f"**{tr('Dealer')}** {cards}{total}"


def _total(tr: Language, total: Total) -> str:
    # Translators: A hand's total, when it is over 21.
    return tr("bust {points}", points=total.points) if total.bust else words.total(tr, total)


def _bet(tr: Language, chips: int) -> str:
    # Translators: A noun, on a seat's line. Those lines are short of room on a phone.
    return tr("bet {chips}", chips=chips)


def _seat(tr: Language, view: TableView, seat: SeatView, write: WriteCards) -> str:
    name = words.name(tr, seat.player)
    if name.casefold() == tr("Dealer").casefold():
        # Translators: For a player whose name is your word for the dealer.
        name = tr("{name} (player)", name=name)
    if view.stage is Stage.LOBBY:
        kept = tr("seat kept") if seat.kept else ""
        facts = [_bet(tr, seat.hands[0].stake), kept, words.luck(tr, seat.luck)]
        return f"**{name}** {words.dotted(facts)}"
    stack = layout_for(view).stack_of(seat)
    hands = "\n↳ ".join([_hand(tr, seat, hand, stack, write) for hand in seat.hands])
    arrow = "▶ " if seat.to_act else ""
    facts = [f"{arrow}**{name}** {hands}"]
    if stack is not None and len(seat.hands) > 1:
        # Translators: All of a player's chips in a match.
        facts.append(tr("stack {chips}", chips=stack))
    if seat.insurance:
        net = seat.insurance_net
        chips = seat.insurance if net is None else words.net(tr, net)
        facts.append(tr("insurance {chips}", chips=chips))
    if seat.balance is None:
        if seat.early_move:
            facts.append(tr(_WILL[seat.early_move]))
        if seat.away is Away.LEFT:
            # Translators: At the end of the line of a player who has gone.
            facts.append(tr("left"))
        return words.dotted(facts)
    then = layout_for(view).after_balance(tr, seat.player, seat.balance)
    return words.dotted([f"{words.dotted(facts)} → {tr.number(seat.balance)}", then])


def _hand(
    tr: Language, seat: SeatView, hand: HandView, stack: int | None, write: WriteCards
) -> str:
    several = len(seat.hands) > 1
    facts = [words.cards(hand.cards) if hand.in_play else write(hand.cards)]
    if hand.total:
        facts.append(_total(tr, hand.total))
    if hand.outcome is Outcome.SURRENDER:
        facts.append(tr("surrendered"))
    if hand.net is not None:
        facts.append(words.net(tr, hand.net))
    elif stack is None or several:
        facts.append(_bet(tr, hand.stake))
    else:
        facts.append(tr("bet {chips} of {stack}", chips=hand.stake, stack=stack))
    return words.dotted(facts) + (" ◀" if hand.in_play and several else "")


def _footer(tr: Language, view: TableView) -> str:
    settings = view.settings
    if view.stage is Stage.SIGN_UP:
        return ""
    # Translators: A code that commits the bot to the cards before they are dealt.
    seal = tr("seal {seal}", seal=view.seal)
    if view.stage is Stage.LOBBY:
        limits = layout_for(view).limits(tr)
        left = tr.plural("{n} card left", "{n} cards left", view.cards_left)
        return (
            f"{words.dotted([*house_rules.main_rules(tr, settings.rules), limits, left])}\n{seal}"
        )
    if view.stage is Stage.RESULT:
        next_seal = tr("next seal {seal}", seal=view.seal)
        return "\n".join(filter(None, [layout_for(view).number_in_footer(tr), next_seal]))
    if view.has_one_player:  # their turn is longer than the setting says
        return seal if view.seal else ""
    # The countdown can freeze on a phone, so the length of a turn is given too.
    turn = house_rules.turn(tr, settings.turn_seconds)
    # Translators: That is, press a move before your turn.
    return f"{turn} · {tr('you can choose early')}" if view.stage is Stage.PLAY else turn
