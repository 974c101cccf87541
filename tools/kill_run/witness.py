"""Holds the store to what the players were shown and to what they asked for."""

import json
import re
from collections import Counter, defaultdict
from typing import NamedTuple

from bot.casino.table import formats, records
from bot.casino.table.dealt_round import Decided
from bot.game import Move, Round, payouts
from bot.game.hand import INSURANCE_MOVES
from bot.language import ENGLISH
from bot.render import words
from bot.store import rounds, tables
from tests.support.board_checks import (
    all_stored,
    is_board,
    is_frame,
    is_of_a_tournament,
    is_recap,
    plain,
    round_of,
    step_of,
)
from tests.support.loopback import Response
from tests.support.loopback.messages import EPHEMERAL
from tests.support.stacking import at_the_deal
from tools.kill_run.crowd import Pressed

SEAT = re.compile(r"^(?:▶ )?\*\*(\w+)\*\* ((?:`|bet ).*(?:\n↳.*)*)", re.MULTILINE)
HAND = re.compile(r"(`.*`) ·.*? (bet [\d,]+|[+−][\d,]+|push)")
NET_OR_BALANCE = re.compile(r"[+−]\d|→|\bpush\b")
STACK = re.compile(r"(?:bet [\d,]+ of|stack) ([\d,]+)")


class Played(NamedTuple):
    users: list[int]
    start: Round
    round: Round
    move_info: tuple
    seats: tuple = ()
    """While the round is in play."""


class Witness:
    """Each `examine` covers what has happened since the one before."""

    def __init__(self, discord, parties):
        self.discord = discord
        self.parties = {party.channel: party for party in parties}
        self.counts = Counter()
        self._moves, self._withdrawn = {}, set()
        self._ledger_at = self._round_at = 0
        self._staked = Counter()
        self._stacks = {}
        """By party and player, the last round of a match that was shown, and their stack."""

    def examine(self, db):
        stakes, problems = self._read_ledger(db)
        calls, self.discord.calls = self.discord.calls, []
        numbers = defaultdict(set)
        for call in calls:
            body = call.message_body if call.channel and call.applied else {}
            is_public = body.get("embeds") and not body.get("flags", 0) & EPHEMERAL
            # An entrant's board is edited with no flag, and has a referee of its own.
            is_public = is_public and not is_of_a_tournament(body["embeds"][0])
            if is_public and is_board(body.get("components") or []):
                party = self.parties[call.channel]
                number, step = round_of(body["components"]), step_of(body["components"])
                numbers[party].add(number)
                self.counts["boards posted unasked"] += call.route == "send"
                played = _played(db, party, number)
                if step is None:  # a result follows the last move, and a lobby precedes the first
                    step = len(played.round.actions) if played else 0
                problems += self._check_board(party, number, step, body, played, stakes)
        for party in self.parties.values():
            problems += self._check_double_taps(party)
            typed = party.take_typed()
            for number in sorted(
                numbers[party] | {t.number for t in all_stored(db, party.channel).values()}
            ):
                problems += self._account_for_moves(
                    party, number, _played(db, party, number), typed
                )
        return problems

    def _check_double_taps(self, party):
        taps, party.double_taps = party.double_taps, []
        for tap in taps:
            self.counts["double taps"] += tap.type is not None
            if tap.type not in (None, Response.DEFERRED_UPDATE) or tap.followups:
                yield f"not ignored: the second half of a double tap, {tap!r}"

    def _check_board(self, party, number, step, body, played, stakes):
        embed = {"title": ""} | body["embeds"][0]
        text = plain(embed["description"])
        self.counts["boards"] += 1
        self.counts["solo boards"] += embed["title"].endswith("solo")
        self.counts["match boards"] += not embed["title"].startswith("Blackjack")
        self.counts["kept seats shown"] += text.count("seat kept")
        self.counts["recaps"] += is_recap(body["components"])
        self.counts["frames"] += (in_dealers_turn := is_frame(body["components"]))
        pictures = [file.get("description") or "" for file in body.get("attachments") or []]
        has_new_stack = self._note_stacks(party, number, text)
        if in_dealers_turn and (
            has_new_stack or NET_OR_BALANCE.search(" ".join([text, *pictures]))
        ):
            yield f"given away: the dealer's turn of round {number} showed {text!r}"
        if not _kept(party, played, step, text, stakes, in_dealers_turn):
            yield f"lost: round {number} showed {text!r} at step {step}"
            return
        for name, line in SEAT.findall(text):
            if will := re.search(r"will (\w+)", line):
                self.counts["early choices shown"] += 1
                user, move = party.players[name].id, Move(will[1])
                wanted = _choices_left(party.chosen[user, number], shown=move)
                if (user, number) in party.left:
                    wanted.add(Move.STAND)
                if not _honoured(played, step, user, wanted):
                    where = f"at step {step} of round {number}"
                    yield f"lost: {name}'s early {move}, or what they pressed next, {where}"
                elif wanted == {None}:
                    self._withdrawn.add((user, number))
        self.counts["early choices withdrawn"] = len(self._withdrawn)

    def _note_stacks(self, party, number, text):
        """Returns True if a stack differs from what an earlier board of the round showed."""
        has_changed = False
        for name, line in SEAT.findall(text):
            if stack := STACK.search(line):
                last_number, last_stack = self._stacks.get((party, name), (None, None))
                has_changed |= last_number == number and last_stack != stack[1]
                self._stacks[party, name] = number, stack[1]
        return has_changed

    def _read_ledger(self, db):
        """Every sum that each player has had staked; and each new round must be paid once.

        The rounds of a match or a tournament must not be paid at all.
        """
        stakes = defaultdict(set, {user: {staked} for user, staked in self._staked.items()})
        paid, due = Counter(), Counter()
        query = "SELECT id, user, amount, held, reason, round FROM ledger WHERE id > ? ORDER BY id"
        for row, user, amount, held, reason, number in db.execute(query, (self._ledger_at,)):
            self._ledger_at = row
            self._staked[user] += held
            stakes[user].add(self._staked[user])
            paid[user, number, amount] += reason == "payout"
        query = "SELECT id, guild, number, payouts, match FROM rounds WHERE id > ? ORDER BY id"
        for row, guild, number, returns, match in db.execute(query, (self._round_at,)).fetchall():
            self._round_at = row
            self.counts["rounds"] += 1
            for user, seat in rounds.seats(db, guild, number).items():
                due[user, number, json.loads(returns)[seat]] += match is None
        wrong = (paid - due) + (due - paid)
        return stakes, [f"not paid once: user, round and chips {key}" for key in wrong]

    def _account_for_moves(self, party, number, played, typed):
        """A new move needs a press on that very hand, or a command that no other move used."""
        actions = played.round.actions if played else ()
        known = self._moves.get((party, number), ())
        self._moves[party, number] = actions
        if actions[: len(known)] != known:
            yield f"lost: round {number} had {known}, and now has {actions}"
        for step in range(len(known), len(actions)):
            seat, move = actions[step]
            user = played.users[seat]
            if played.move_info[step].how is Decided.FORCED:
                continue
            if move is Move.STAND and (user, number) in party.left:
                continue
            self.counts[move.value] += 1
            if any(Pressed(user, number, at, move) in party.pressed for at in _seen(actions, step)):
                continue
            chosen = party.chosen[user, number]
            if move in _choices_left(chosen) and _is_first_move(actions, step):
                self.counts["early choices played"] += 1
                continue
            typed[user, move] -= 1
            if typed[user, move] < 0:
                yield f"applied twice: nobody asked for {move} at step {step} of round {number}"


def _seen(actions, step):
    """The steps that showed the hand of this move. No two moves of a seat share one."""
    own = [n for n in range(step) if actions[n].seat == actions[step].seat]
    return range(own[-1] + 1 if own else 0, step + 1)


def _is_first_move(actions, step):
    seat = actions[step].seat
    return all(action.move in INSURANCE_MOVES for action in actions[:step] if action.seat == seat)


def _choices_left(chosen, shown=None):
    """What a player's early presses may have left as their choice, where None is no choice.

    A press that was not confirmed may or may not have counted. If a board has `shown` a choice,
    the presses must have made that choice on the way.
    """
    paths = {(None, shown is None)}
    for choice in chosen:
        after = {(None if move is choice.move else choice.move, seen) for move, seen in paths}
        after = {(move, seen or move is shown) for move, seen in after}
        paths = after if choice.confirmed else paths | after
    return {move for move, seen in paths if seen}


def _played(db, party, number):
    guild = party.channel.guild.id
    if row := rounds.find(db, guild, number):
        seats, past = rounds.seats(db, guild, number), records.read_round(row)
        start = at_the_deal(past.round)
        return Played(sorted(seats, key=seats.get), start, past.round, past.move_info)
    for row in tables.numbered(db, party.channel.id, number):
        if dealt := formats.read_table(row).dealt:
            users = [seat.player.id for seat in dealt.seats]
            return Played(
                users, at_the_deal(dealt.round), dealt.round, dealt.move_info, dealt.seats
            )
    return None


def _honoured(played, step, user, wanted):
    """Whether one of the `wanted` choices is played or still stored, unless the player has left."""
    seat = played.users.index(user)
    later = zip(played.round.actions[step:], played.move_info[step:], strict=True)
    for action, info in later:
        if action.seat == seat:
            return action.move in wanted or None in wanted or info.how is Decided.FORCED
    return bool(played.seats) and played.seats[seat].early_move in wanted


def _kept(party, played, step, text, stakes, in_dealers_turn):
    """Whether the stored history passes through what a board showed."""
    shown = dict(SEAT.findall(text))
    dealer, waiting = shown.pop("Dealer", None), "".join(re.findall(r"Queue: .*", text))
    bets = [
        bet for bet in re.findall(r"(\w+) · bet (\d+(?:,\d{3})*)", waiting) if bet[0] not in shown
    ]
    if dealer is None:
        bets += [(name, line.split()[1]) for name, line in shown.items()]
    if any(int(bet.replace(",", "")) not in stakes[party.players[name].id] for name, bet in bets):
        return False
    if dealer is None:
        return True
    if played is None or step > len(played.round.actions):
        return False
    round_ = played.start
    for action in played.round.actions[:step]:
        round_ = round_.play(*action)
    is_paid = round_.over and not in_dealers_turn
    hands = [[_hand(round_, hand, is_paid) for hand in seat.hands] for seat in round_.seats]
    face_up = round_.dealer_shown[: dealer.count("`") // 2 if in_dealers_turn else None]
    return (
        dealer.startswith(plain(words.cards(face_up)))
        and [party.players[name].id for name in shown] == played.users
        and [HAND.findall(lines) for lines in shown.values()] == hands
    )


def _hand(round_, hand, is_paid):
    cards = plain(words.cards(hand.cards))
    if not is_paid:
        return cards, f"bet {hand.stake:,}"
    net = payouts.payout(hand, round_.dealer, round_.rules) - hand.stake
    return cards, words.signed(ENGLISH, net) if net else "push"
