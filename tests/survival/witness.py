"""Holds the store to what the players were shown and to what they asked for."""

import json
import re
from collections import Counter, defaultdict
from typing import NamedTuple

from bot.casino import formats
from bot.casino.table import Decided
from bot.game import Round
from bot.game.hand import INSURANCE_MOVES
from bot.render import words
from bot.store import rounds
from tests.survival.crowd import Pressed
from tests.survival.level import press_of, stored


class Played(NamedTuple):
    users: list[int]
    start: Round
    round: Round
    move_info: tuple


class Witness:
    """Each `examine` covers what has happened since the one before."""

    def __init__(self, discord, parties):
        self.discord = discord
        self.parties = {party.channel: party for party in parties}
        self.counts = Counter()
        self._moves = {}
        self._ledger_at = self._round_at = 0
        self._staked = Counter()

    def examine(self, db):
        stakes, problems = self._read_ledger(db)
        calls, self.discord.calls = self.discord.calls, []
        numbers = defaultdict(set)
        for call in calls:
            body = (call.body or {}).get("data", call.body) if call.channel else {}
            if call.applied and body.get("embeds") and body.get("components"):
                party, (_, number, step) = self.parties[call.channel], press_of(body["components"])
                numbers[party].add(number)
                self.counts["boards"] += 1
                fields = [(f["name"], f["value"]) for f in body["embeds"][0].get("fields", [])]
                if not _kept(party, _played(db, party, number), step, fields, stakes):
                    problems.append(f"lost: round {number} showed {fields} at step {step}")
        for party in self.parties.values():
            typed, table = party.take_typed(), stored(db, party.channel)
            for number in sorted(numbers[party] | ({table.number} if table else set())):
                problems += self._account_for_moves(
                    party, number, _played(db, party, number), typed
                )
        return problems

    def _read_ledger(self, db):
        """Every sum that each player has had staked; and each new round must be paid once."""
        stakes = defaultdict(set, {user: {staked} for user, staked in self._staked.items()})
        paid, due = Counter(), Counter()
        query = "SELECT id, user, amount, held, reason, round FROM ledger WHERE id > ? ORDER BY id"
        for row, user, amount, held, reason, number in db.execute(query, (self._ledger_at,)):
            self._ledger_at = row
            self._staked[user] += held
            stakes[user].add(self._staked[user])
            paid[user, number, amount] += reason == "payout"
        query = "SELECT id, guild, number, payouts FROM rounds WHERE id > ? ORDER BY id"
        for row, guild, number, payouts in db.execute(query, (self._round_at,)).fetchall():
            self._round_at = row
            self.counts["rounds"] += 1
            for user, seat in rounds.seats(db, guild, number).items():
                due[user, number, json.loads(payouts)[seat]] += 1
        wrong = (paid - due) + (due - paid)
        return stakes, [f"not paid once: user, round and chips {key}" for key in wrong]

    def _account_for_moves(self, party, number, played, typed):
        """A new move needs a press on that very step, or a command that no other move used."""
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
            self.counts[move.value] += 1
            if (
                Pressed(user, number, None if move in INSURANCE_MOVES else step, move)
                in party.pressed
            ):
                continue
            typed[user, move] -= 1
            if typed[user, move] < 0:
                yield f"applied twice: nobody asked for {move} at step {step} of round {number}"


def _played(db, party, number):
    guild = party.channel.guild.id
    if row := rounds.find(db, guild, number):
        seats, past = rounds.seats(db, guild, number), formats.read_round(row)
        start = formats.read_round(row._replace(moves="[]")).round
        return Played(sorted(seats, key=seats.get), start, past.round, past.move_info)
    table = stored(db, party.channel)
    if table and table.number == number and table.round:
        start = formats.deal(table.settings, table.shoe, table.seats)
        return Played([seat.player.id for seat in table.seats], start, table.round, table.move_info)
    return None


def _kept(party, played, step, fields, stakes):
    """Whether the stored history passes through what a board showed."""
    shown = {name.removeprefix("▶ ").removesuffix(" (left)"): value for name, value in fields}
    dealer, waiting = shown.pop("Dealer", None), shown.pop("Next round", "")
    bets = [bet for bet in re.findall(r"(\w+) · bet (\d+)", waiting) if bet[0] not in shown]
    if dealer is None:
        bets += [
            (name, value.removeprefix("bet ").replace(",", "")) for name, value in shown.items()
        ]
    if any(int(bet) not in stakes[party.players[name].id] for name, bet in bets):
        return False
    if dealer is None:
        return True
    if played is None or step > len(played.round.actions):
        return False
    round_ = played.start
    for action in played.round.actions[:step]:
        round_ = round_.play(*action)
    hands = [
        [(words.cards(hand.cards), f"{hand.stake:,}") for hand in seat.hands]
        for seat in round_.seats
    ]
    return (
        dealer.startswith(words.cards(round_.dealer_shown))
        and [party.players[name].id for name in shown] == played.users
        and [re.findall(r"(`.*`) ·.*? bet ([\d,]+)", value) for value in shown.values()] == hands
    )
