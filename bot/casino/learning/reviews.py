"""Finished rounds: looking one up, and grading its moves."""

from dataclasses import replace
from typing import NamedTuple

from bot.casino import days
from bot.casino.accounts import stats
from bot.casino.learning import practising
from bot.casino.players import Caller, Player
from bot.casino.refusals import NoRecord, NotInRound, NotOver
from bot.casino.session import Session
from bot.casino.table import records, storage
from bot.casino.table.dealt_round import Decided, MoveInfo
from bot.casino.table.model import Table
from bot.casino.table.records import PastRound
from bot.coach import Decision, Grade, advise, decisions, grade
from bot.coach.chart import Kind
from bot.coach.decision import counts
from bot.coach.practice import can_be_practised
from bot.coach.reasons import Reason, reason_for
from bot.game import Move, score
from bot.match.match import FIRST_STACK
from bot.store import accounts, rounds, totals
from bot.store.totals import Habit

BATCH = 25


class Reviewed(NamedTuple):
    seat: int
    info: MoveInfo
    grade: Grade
    to_practise: bool


class Graded(NamedTuple):
    row: rounds.Row
    moves: list[Reviewed]


def find(s: Session, caller: Caller, number: int | None) -> PastRound:
    """Returns a finished round of this server. With no number, it is the player's last."""
    found = _last_finished(s, caller) if number is None else number
    if row := rounds.find(s.db, caller.guild, found):
        return records.read_round(row)
    if any(
        table.in_play and table.number == found for table in storage.load_active(s, caller.guild)
    ):
        raise NotOver(found, rounds.last_of(s.db, caller.guild, caller.player.id))
    raise NoRecord(number)


def _last_finished(s: Session, caller: Caller) -> int:
    """Returns the number of the player's last finished round.

    Raises `NotOver` if they must mean a round that is still being played.
    """
    user = caller.player.id
    last = rounds.last_of(s.db, caller.guild, user)
    for table in storage.load_active(s, caller.guild):
        if _has_played(table, user) or (last is None and table.seat_in_play(user)):
            raise NotOver(table.number, last)
    if last is None:
        raise NoRecord(None)
    return last


def find_own(s: Session, caller: Caller, number: int | None) -> tuple[PastRound, int]:
    past = find(s, caller, number)
    seat = rounds.seats(s.db, past.guild, past.number).get(caller.player.id)
    if seat is None:
        raise NotInRound
    return past, seat


def match_stacks(s: Session, guild: int, match: int, last_round: int) -> dict[Player, list[int]]:
    """Returns each player's stack at the start of the match and after each of their rounds."""
    stacks: dict[int, list[int]] = {}
    for row in rounds.of_match(s.db, guild, match, last_round):
        round_ = records.read_round(row).round
        for user, n in rounds.seats(s.db, guild, row.number).items():
            so_far = stacks.setdefault(user, [FIRST_STACK])
            so_far.append(so_far[-1] + round_.payout(n) - round_.seats[n].staked)
    return {
        Player(user, account.name, account.username): so_far
        for user, so_far in stacks.items()
        if (account := accounts.find(s.db, guild, user))
    }


def review(past: PastRound, seat: int | None = None) -> list[Reviewed]:
    """Grades each move of one seat, or of all. This is too slow to run in a transaction."""
    steps = zip(decisions(past.round), counts(past.round), past.move_info, strict=True)
    reviewed = []
    for ((mover, move), decision), counted, info in steps:
        if seat in (None, mover):
            faced = replace(decision, spare_bets=info.spare_bets)
            graded = grade(faced, move, info.could_pay, counted)
            to_practise = graded.mistake and can_be_practised(graded)
            reviewed.append(Reviewed(mover, info, graded, to_practise))
    return reviewed


def explain(past: PastRound, seat: int) -> list[tuple[Reviewed, Reason]]:
    return [
        (move, reason_for(advise(move.grade.decision, move.info.could_pay), move.grade.move))
        for move in review(past, seat)
    ]


def ungraded(s: Session) -> list[rounds.Row]:
    return rounds.ungraded(s.db, BATCH)


def save_grades(s: Session, batch: list[Graded]) -> None:
    """Saves each round's grades and marks it as graded in one transaction, so it counts once."""
    for row, moves in batch:
        if not rounds.mark_graded(s.db, row.guild, row.number):
            continue
        periods = stats.periods_at(row.ended_at, days.zone_of(s, row.guild))
        for user, seat in rounds.seats(s.db, row.guild, row.number).items():
            own = [m for m in moves if m.seat == seat and m.info.how is Decided.UNAIDED]
            mistakes = [move.grade for move in own if move.grade.mistake]
            habits = [Habit(_kind(m.decision), m.move, m.best, 1, m.cost) for m in mistakes]
            totals.add_grades(s.db, row.guild, periods, user, len(own), habits)
            practising.add_mistakes(s, row.guild, user, [m.grade for m in own if m.to_practise])


def _has_played(table: Table, user: int) -> bool:
    """True if the user has acted in the round in play, or has nothing left to decide in it.

    Until then, a request with no round number means their previous round.
    """
    dealt = table.in_play
    if dealt is None or (n := dealt.index_of(user)) is None:
        return False
    moved = dealt.seats[n].early_move or any(mover == n for mover, _ in dealt.round.actions)
    return bool(moved) or not table.has_open_hand(user)


def _kind(decision: Decision) -> str:
    """Returns the kind of hand that a habit is filed under. Insurance is always one habit."""
    if decision.is_insurance:
        return ""
    if Move.SPLIT in decision.moves:
        card = decision.hand[0]
        return f"{Kind.PAIRS}:{1 if card.is_ace else card.value}"
    total, soft = score(decision.hand)
    return f"{Kind.SOFT if soft else Kind.HARD}:{total}"
