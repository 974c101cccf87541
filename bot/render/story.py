"""The foot of the board: what has happened since the last one, and what the table waits for."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never

from bot.casino.people import Away
from bot.casino.table import Closed, News
from bot.game import Card, Rank
from bot.render import contest, words
from bot.render.view import (
    Drew,
    Event,
    MissedInsurance,
    Peeked,
    Split,
    Stage,
    Stood,
    Surrendered,
    TableView,
    Total,
)
from bot.render.words import names

_RETURNED = "Every stake has been returned."
_CLOSED = {
    Closed.VOIDED: f"A server manager called this round off. {_RETURNED}",
    Closed.EMPTY: "Everyone left before the deal. Type `/blackjack` to open the table again.",
    Closed.UNSHOWN: f"I couldn't show this table, so the round is called off. {_RETURNED}",
    Closed.UNREADABLE: "My record of this round was damaged, so it is called off. "
    "Any chips still staked on it have been returned.",
    Closed.ALONE: "Nobody else came back, so the kept seat's bet has been returned. "
    "Press **Play again** to go on.",
    Closed.FOR_A_MATCH: f"This table has made way for a match. {_RETURNED}",
}
_NO_COST = "Nobody's own chips were touched."
_MATCH_CLOSED = {
    Closed.VOIDED: f"A server manager called this match off. {_NO_COST}",
    Closed.UNSHOWN: f"I couldn't show this match, so it is called off. {_NO_COST}",
    Closed.LAPSED: "A match takes two, so this one is off. `/blackjack` opens the usual table.",
    Closed.DECIDED: "Only one player is left, so this round won't be dealt.",
}
_MATCH_NEWS = {
    News.CALLED_OFF: f"The match is called off. {_NO_COST}",
    News.ABANDONED: f"Nobody has acted for two rounds, so the match is called off. {_NO_COST}",
}
_NOT_KEPT = {
    News.CANT_COVER: "too few chips for their bet",
    News.OUTSIDE_LIMITS: "their bet is outside the limits",
    News.NO_COMPANY: "nobody else is playing",
}
_NEWS = {
    News.STOPPED: "Nobody made a move, so the table waits for **Play again**.",
    News.CALLED_OFF: "The next round is called off, and any bets on it have been returned.",
    News.FOR_A_MATCH: "A match comes next, so any bets on the next round have been returned.",
}
_AWAY = {
    Away.LEFT: "left",
    Away.TIMED_OUT: "ran out of time",
    Away.UNSHOWN: "was cut off from the table",
    Away.ASLEEP: "is away",
}
_UPCARDS = {
    Rank.ACE: "an ace",
    Rank.EIGHT: "an 8",
    Rank.JACK: "a jack",
    Rank.QUEEN: "a queen",
    Rank.KING: "a king",
}


def story(view: TableView) -> str:
    """What to do comes last, and so nearest to the buttons."""
    if view.closed:
        return (_MATCH_CLOSED if view.match else _CLOSED)[view.closed]
    news = [*_notices(view), *_events(view.events)]
    if view.dealer_total:
        news.append(_dealer_result(view.dealer_total))
    if view.match:
        news.append(contest.news(view, view.match))
    if view.reshuffled:
        news.append("The shoe is reshuffled.")
    return "\n".join(filter(None, [" ".join(filter(None, news)), _waiting_for(view)]))


def _notices(view: TableView) -> Iterator[str]:
    options = view.settings.options()
    if rules := [notice.setting for notice in view.notices if notice.news is News.RULE_CHANGED]:
        yield f"Changed: {', '.join(words.rule(name, options[name]) for name in rules)}."
    for news, why in _NOT_KEPT.items():
        if who := [n.player for n in view.notices if n.player and n.news is news]:
            seats = "seats are" if who[1:] else "seat is"
            yield f"{names(who, bold=True)}'s {seats} no longer kept: {why}."
    lines = _MATCH_NEWS if view.match else _NEWS
    yield from (lines[notice.news] for notice in view.notices if notice.news in lines)


def _events(events: Sequence[Event]) -> Iterator[str]:
    """Friends who chose early often stand one after another, which is told in one sentence."""
    for stands, group in groupby(events, lambda e: isinstance(e, Stood) and e.away is None):
        run = list(group)
        if stands and len(run) > 1:
            yield f"{names([event.player for event in run if isinstance(event, Stood)])} stand."
        else:
            yield from map(_event, run)


def _event(event: Event) -> str:
    match event:
        case Drew(player, card, total, doubled, done):
            drew = f"{'doubled, ' if doubled else ''}drew {words.cards([card])}"
            ending = "busts with" if total.bust else "stands on" if done else "has"
            return f"{words.name(player)} {drew} and {ending} {words.total(total)}."
        case Stood(player, totals, away):
            why = f"{_AWAY[away]} and " if away else ""
            return (
                f"{words.name(player)} {why}stands on {words.listed([*map(words.total, totals)])}."
            )
        case Split(player):
            return f"{words.name(player)} split."
        case Surrendered(player):
            return f"{words.name(player)} surrendered."
        case MissedInsurance(players):
            return f"{names(players)} ran out of time to insure."
        case Peeked():
            return "The dealer peeked: no blackjack."
    assert_never(event)


def _dealer_result(total: Total) -> str:
    if total.natural:
        return "**The dealer has blackjack.**"
    return f"**The dealer {'busts with' if total.bust else 'has'} {total.points}.**"


def _waiting_for(view: TableView) -> str:
    if view.deadline is None:
        return ""
    when = words.countdown(view.deadline)
    if view.stage is Stage.INSURANCE:
        return (
            "**Insurance?** Costs half your bet, and pays 2:1 if the dealer has blackjack.\n"
            f"{names(view.to_act, bold=True)}: counts as no {when}."
        )
    if view.stage is Stage.PLAY:
        return f"{_turn(view)} Stands {when}."
    if view.match:
        return contest.waiting_for(view, view.match, when)
    lines = [f"{words.bold(view.choosing_bet)} is choosing a bet."] if view.choosing_bet else []
    if giving_way := view.giving_way:
        who = f"{names(giving_way)} {'give' if giving_way[1:] else 'gives'}"
        lines.append(f"{who} way to the line, and can play `/blackjack solo:True` meanwhile.")
    lines.append(_lobby(view, when) if view.stage is Stage.LOBBY else _next_round(view, when))
    return " ".join(lines)


def _turn(view: TableView) -> str:
    (seat,) = [seat for seat in view.seats if seat.to_act]
    (total,) = [hand.total for hand in seat.hands if hand.in_play and hand.total]
    return f"{words.bold(seat.player)}: {words.total(total)} against {_upcard(view.dealer[0])}."


def _upcard(card: Card | None) -> str:
    assert card
    return _UPCARDS.get(card.rank, f"a {card.rank}")


def _lobby(view: TableView, when: str) -> str:
    deal, missing = f"The cards come {when}", names(view.missing, bold=True)
    if view.needs_company:
        alone = f"{words.bold(view.seats[0].player)}: **Deal** plays alone"
        return f"Press **Join** to play.\n{alone}. If nobody joins, your bet comes back {when}."
    if view.last_call:
        return f"Last call for {missing}: press **Join**!\n{deal}." if missing else f"{deal}."
    if not missing:
        return f"Press **Join** to play.\n{deal}, or when a player presses **Deal**."
    return (
        f"Waiting for {missing}. Press **Join** to play.\n"
        f"{deal}, when everyone is back, or when a player presses **Deal**."
    )


def _next_round(view: TableView, when: str) -> str:
    missing = f"{names(view.missing, bold=True)}: **Play again**? " if view.missing else ""
    return f"{missing}Next round {when}."
