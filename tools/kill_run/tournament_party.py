"""A channel with one tournament after another beside its table, and what must hold of them."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from bot.casino.table import records
from bot.store import rounds, tables
from tests.chat.tournaments.referee import places_due, places_on, score
from tests.support.board_checks import (
    is_of_a_tournament,
    is_tournament_podium,
    prizes_paid,
    stored,
)
from tests.support.loopback import Unanswered
from tools.kill_run.crowd import Party
from tools.kill_run.entrant import Entrant

HANDS = 5, 6, 7
"""Tournaments take these in turn, so that a message's title tells which one it belongs to."""
PRIZE = 1000


@dataclass
class Tournament:
    hands: int
    entrants: list
    messages: list = field(default_factory=list)
    """Every public message that was posted for it, even if it has been deleted since."""

    @property
    def podiums(self):
        return list(filter(is_tournament_podium, self.messages))

    @property
    def has_closed(self):
        return bool(self.podiums) or any("has closed" in each.text for each in self.messages)


class TournamentParty(Party):
    """One player has the channel's table, and the others enter every tournament."""

    def __init__(self, guild, name, size, chance):
        super().__init__(guild, name, 1, chance)
        self.manager = guild.add_player(f"{name}Manager", admin=True)
        self.rivals = [guild.add_player(f"{name}E{n}") for n in range(size)]
        self.tournaments, self.counts = [], Counter()
        self.channel.on_post = self._note_post

    async def play(self):
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(super().play())
            tasks.create_task(self._organise())
            for n in range(len(self.rivals)):
                tasks.create_task(self._compete(n))

    async def start_tournament(self, hours):
        """If the last start has shown nothing, this asks for the same again."""
        if not self.tournaments or self.tournaments[-1].has_closed:
            hands = HANDS[len(self.tournaments) % len(HANDS)]
            entrants = [
                Entrant(rival, self.channel, hands, self.chance, self.counts)
                for rival in self.rivals
            ]
            self.tournaments.append(Tournament(hands, entrants))
        terms = {"hands": self.tournaments[-1].hands, "hours": hours, "prize": PRIZE}
        await self.manager.slash(self.channel, "casino tournament start", **terms)

    async def ask_for_boards(self):
        """Each entrant's referee then sees whether the bot has kept what it showed them."""
        entered = [each for each in self._open_entrants() if each.referee]
        await asyncio.gather(*(each.ask_for_board() for each in entered))

    def lags(self, db):
        found = [
            problem
            for tournament in self.tournaments
            for entrant in tournament.entrants
            for problem in entrant.problems
        ]
        table = stored(db, self.channel, tables.HOUSE)
        if table and table.active and table.mode.window.closes_at < time.time():
            found.append(f"tournament {table.number} is overdue")
        for tournament in self.tournaments[-len(HANDS) :]:
            if tournament.has_closed:
                found += self._check_podium(db, tournament)
        found += self._check_prizes(db)
        return super().lags(db) + [f"{self.channel.name}: {lag}" for lag in found]

    def _note_post(self, message):
        for tournament in self.tournaments[-len(HANDS) :]:
            if is_of_a_tournament(message.embed) and f"· {tournament.hands} hands" in message.text:
                tournament.messages.append(message)
                self.counts["tournament podiums"] += is_tournament_podium(message)

    def _open_entrants(self):
        newest = self.tournaments[-1] if self.tournaments else None
        return newest.entrants if newest and newest.messages and not newest.has_closed else []

    async def _organise(self):
        while True:
            if not self._open_entrants():
                with suppress(Unanswered):
                    await self.start_tournament(hours=self.chance.randint(1, 4))
            await asyncio.sleep(0.2)

    async def _compete(self, n):
        while True:
            await asyncio.sleep(self.chance.uniform(0, 0.3))
            if entrants := self._open_entrants():
                with suppress(Unanswered):
                    await entrants[n].act()

    def _check_podium(self, db, tournament):
        """There is one, and its scores come from the hands that the entrants were shown."""
        entered = [entrant for entrant in tournament.entrants if entrant.referee]
        podiums = tournament.podiums
        if len(podiums) > 1 or (entered and not podiums):
            yield f"a tournament's podium was posted {len(podiums)} times"
        if not podiums:
            return
        shown = places_on(podiums[0])
        # Whoever was cut off while entering is on the podium without having seen a board.
        scores = {place.name: score([], tournament.hands) for place in shown}
        for entrant in entered:
            name, referee, nets = entrant.player.name, entrant.referee, _stored_nets(db, entrant)
            unseen = len(nets) - len(referee.nets)
            allowed = {1} if referee.has_open_hand else {0, 1} if entrant.unconfirmed else {0}
            if nets[: len(referee.nets)] != referee.nets or unseen not in allowed:
                yield f"lost or applied twice: {name} saw {referee.nets}, and the store has {nets}"
            scores[name] = score(nets, tournament.hands)
        if sorted(shown) != sorted(due := places_due(scores, PRIZE)):
            yield f"a tournament's podium shows {shown}, not {due}"

    def _check_prizes(self, db):
        podiums = [places_on(each.podiums[0]) for each in self.tournaments if each.podiums]
        for rival in self.rivals:
            own = [place for podium in podiums for place in podium if place.name == rival.name]
            won = [place.prize for place in own if place.prize]
            if (paid := prizes_paid(db, rival)) != won:
                yield f"not paid once: {rival.name} won the prizes {won}, and was paid {paid}"


def _stored_nets(db, entrant):
    """What they won or lost with each hand of their tournament."""
    guild = entrant.channel.guild.id
    numbers = db.execute(
        "SELECT number FROM round_seats JOIN rounds USING (guild, number)"
        " WHERE guild = ? AND user = ? AND match = ? ORDER BY number",
        (guild, entrant.player.id, entrant.tournament_number),
    ).fetchall()
    played = [records.read_round(rounds.find(db, guild, number)).round for (number,) in numbers]
    return [round_.payout(0) - round_.seats[0].staked for round_ in played]
