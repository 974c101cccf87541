"""The last lines of a board: what has just happened, and what the table is waiting for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import assert_never

from bot.casino.events import (
    KeptSeatLapsed,
    LapseReason,
    RuleChanged,
)
from bot.casino.players import Player
from bot.casino.table.seats import Away
from bot.game import Rank
from bot.language import N_, Language
from bot.render import house_rules, words
from bot.render.board import result
from bot.render.board.modes import layout_for
from bot.render.board.view import (
    Drew,
    MissedInsurance,
    MoveReport,
    Peeked,
    Split,
    Stage,
    Stood,
    Surrendered,
    TableView,
    Total,
)
from bot.render.words import names

_STOOD = {
    # Translators: {totals} is such as "19", or after a split "19 and soft 18".
    None: N_("{name} stands on {totals}."),
    Away.LEFT: N_("{name} left and stands on {totals}."),
    Away.TIMED_OUT: N_("{name} ran out of time and stands on {totals}."),
    Away.NOT_SHOWN: N_("{name} was cut off from the table and stands on {totals}."),
    Away.ASLEEP: N_("{name} is away and stands on {totals}."),
}
_TURNS = {
    # Translators: Whose turn it is, their total, and the dealer's card.
    Rank.ACE: N_("{name}, your turn: {total} against an ace."),
    Rank.EIGHT: N_("{name}, your turn: {total} against an 8."),
    Rank.JACK: N_("{name}, your turn: {total} against a jack."),
    Rank.QUEEN: N_("{name}, your turn: {total} against a queen."),
    Rank.KING: N_("{name}, your turn: {total} against a king."),
}
_ANY_TURN = N_("{name}, your turn: {total} against a {rank}.")


def status(tr: Language, view: TableView) -> str:
    """Returns the status lines. What to do next comes last, where it is nearest to the buttons."""
    if view.called_off:
        return tr(layout_for(view).call_off_messages[view.called_off])
    is_short = layout_for(view).needs_short_result
    if view.stage is Stage.RESULT and is_short:
        view = replace(view, last_moves=())
    happened = [*_events(tr, view), *_last_moves(tr, view.last_moves)]
    if view.stage is Stage.RESULT:
        happened.append(result.who_timed_out(tr, view))
        if result.dealer_must_draw(view) or not is_short:
            happened.append(result.how_the_dealer_ended(tr, view))
    if view.reshuffled:
        happened.append(tr("The shoe is reshuffled."))
    happened.append(layout_for(view).after_round(tr))
    return "\n".join(filter(None, [" ".join(filter(None, happened)), _waiting_for(tr, view)]))


def _events(tr: Language, view: TableView) -> Iterator[str]:
    if changed := [event.setting for event in view.events if isinstance(event, RuleChanged)]:
        options = view.settings.options()
        rules = ", ".join(house_rules.rule(tr, name, options[name]) for name in changed)
        yield tr("Changed: {rules}.", rules=rules)
    lapsed = [event for event in view.events if isinstance(event, KeptSeatLapsed)]
    for reason in LapseReason:
        if who := [event.player for event in lapsed if event.reason is reason]:
            yield _not_kept(tr, reason, who)
    messages = layout_for(view).event_messages
    yield from (tr(messages[event]) for event in view.events if event in messages)


def _not_kept(tr: Language, why: LapseReason, players: Sequence[Player]) -> str:
    who = names(tr, players, bold=True)
    if why is LapseReason.TOO_FEW_CHIPS:
        return tr.plural(
            "{names}'s seat is no longer kept: too few chips for their bet.",
            "{names}'s seats are no longer kept: too few chips for their bet.",
            len(players),
            names=who,
        )
    if why is LapseReason.OUTSIDE_LIMITS:
        return tr.plural(
            "{names}'s seat is no longer kept: their bet is outside the limits.",
            "{names}'s seats are no longer kept: their bet is outside the limits.",
            len(players),
            names=who,
        )
    return tr("{name}'s seat is no longer kept: nobody else is playing.", name=who)


def _last_moves(tr: Language, reports: Sequence[MoveReport]) -> Iterator[str]:
    """Yields a sentence for each move, except that several stands in a row share one."""
    for stands, group in groupby(reports, lambda e: isinstance(e, Stood) and e.away is None):
        run = list(group)
        if stands and len(run) > 1:
            who = [report.player for report in run if isinstance(report, Stood)]
            # Translators: Two or more players.
            yield tr("{names} stand.", names=names(tr, who))
        else:
            yield from (_move(tr, report) for report in run)


def _move(tr: Language, report: MoveReport) -> str:
    match report:
        case Drew(player, card, total):
            values = {"card": words.cards([card]), "total": words.total(tr, total)}
            return tr(_drew(report), name=words.name(tr, player), **values)
        case Stood(player, totals, away):
            each = words.listed(tr, [words.total(tr, total) for total in totals])
            return tr(_STOOD[away], name=words.name(tr, player), totals=each)
        case Split(player):
            return tr("{name} split.", name=words.name(tr, player))
        case Surrendered(player):
            return tr("{name} surrendered.", name=words.name(tr, player))
        case MissedInsurance(players):
            return tr.plural(
                "{names} ran out of time to insure.",
                "{names} ran out of time to insure.",
                len(players),
                names=names(tr, players),
            )
        case Peeked():
            return tr("The dealer peeked: no blackjack.")
    assert_never(report)


def _drew(report: Drew) -> str:
    if report.doubled and report.total.bust:
        return N_("{name} doubled, drew {card} and busts with {total}.")
    if report.doubled:
        return N_("{name} doubled, drew {card} and stands on {total}.")
    if report.total.bust:
        return N_("{name} drew {card} and busts with {total}.")
    if report.done:
        return N_("{name} drew {card} and stands on {total}.")
    return N_("{name} drew {card} and has {total}.")


def _dealers_turn(tr: Language, view: TableView, total: Total) -> str:
    """This has two lines, like the text of a player's turn, so that the board keeps its height."""
    last = words.cards(filter(None, view.dealer[-1:]))
    if len(view.dealer) == 2:
        shown = tr("**The dealer** turns over {card}.", card=last)
    else:
        shown = tr("**The dealer** draws {card}.", card=last)
    if result.dealer_must_draw(view):
        return f"{shown}\n{tr('That is {total}, so another card…', total=words.total(tr, total))}"
    return f"{shown}\n{result.dealer_has(tr, total)}"


def _waiting_for(tr: Language, view: TableView) -> str:
    if view.stage is Stage.DEALER and view.dealer_total:
        return _dealers_turn(tr, view, view.dealer_total)
    if view.suspended:
        return _suspended(tr, view)
    if view.deadline is None:
        return _without_clock(tr, view)
    when = words.countdown(view.deadline)
    if view.stage is Stage.INSURANCE:
        return tr(
            "**Insurance?** Costs half your bet, and pays 2:1 if the dealer has blackjack.\n"
            "{names}: you decline automatically {when}.",
            names=names(tr, view.to_act, bold=True),
            when=when,
        )
    if view.stage is Stage.PLAY:
        # Translators: After whose turn it is: their hand stands by itself if they don't move.
        # Each of the two has one line of a phone, which holds about 38 letters.
        stands = tr("You stand automatically {when}.", when=when)
        return f"{_turn(tr, view)}\n{stands}"
    return layout_for(view).waiting_for(tr, when)


def _without_clock(tr: Language, view: TableView) -> str:
    if view.stage is Stage.INSURANCE:
        return tr("**Insurance?** Costs half your bet, and pays 2:1 if the dealer has blackjack.")
    return _turn(tr, view) if view.stage is Stage.PLAY else layout_for(view).without_clock(tr)


def _suspended(tr: Language, view: TableView) -> str:
    stopped = tr("The clock stopped while I was offline. It starts again at the next press.")
    if view.stage is Stage.INSURANCE:
        who = names(tr, view.to_act, bold=True)
        return f"{tr('{names}, insurance or not?', names=who)} {stopped}"
    return f"{_turn(tr, view)} {stopped}" if view.stage is Stage.PLAY else stopped


def _turn(tr: Language, view: TableView) -> str:
    (seat,) = [seat for seat in view.seats if seat.to_act]
    (total,) = [hand.total for hand in seat.hands if hand.in_play and hand.total]
    upcard = view.dealer[0]
    assert upcard
    return tr(
        _TURNS.get(upcard.rank, _ANY_TURN),
        name=words.bold(tr, seat.player),
        total=words.total(tr, total),
        rank=upcard.rank,
    )
