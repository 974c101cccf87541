"""Friends on phones, playing the real bot on a virtual clock.

    python -m tools.friends_pace

A tap takes a log-normal time with a median of 3.5 s, but one in ten takes 12 to 28 s. These are
assumptions, not observations. Friends play as the coach would, and choose as soon as they can.
They never withdraw a choice. A tap that the bot ignores, because the board had just changed, is
counted and made again.
"""

import asyncio
import random
import statistics
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.casino.table.phases import SignUp
from bot.demo.plans import best_move, match_press
from bot.render.presses import MatchBet
from bot.render.words import MOVES
from tests.support.simcord_driver import open_simcord


class PlannedPress(NamedTuple):
    label: str
    about: object
    """The state that the plan was made for. The plan is dropped when that changes."""


def coming_move(table, user):
    """Returns the coach's move for a hand that its player has yet to choose for."""
    dealt = table.in_play
    if dealt is None or (n := dealt.index_of(user)) is None:
        return None
    if dealt.seats[n].away or dealt.seats[n].early_move or not dealt.round.coming_moves(n):
        return None
    move = best_move(dealt, n, can_pay=True)
    return PlannedPress(MOVES[move], (table.number, dealt.round.seats[n]))


class SimulatedFriends:
    def __init__(self, sim, size, seed, keeping=True):
        self.sim, self.chance, self.keeping = sim, random.Random(seed), keeping
        self.friends = {f.id: f for f in (sim.friend(f"Player{n}") for n in range(size))}
        self.taps, self.thinking = 0, {}
        """By friend: what they have in mind, and when they will press it."""

    @property
    def now(self):
        return self.sim.env.now().timestamp()

    @property
    def board(self):
        return self.sim.bot.boards.current(self.sim.channel.id)

    def rounds_played(self):
        return Counter(dict(self.sim.sql("SELECT user, count(*) FROM round_seats GROUP BY user")))

    async def play(self, rounds):
        """Gives the seconds and the taps of an average round."""
        await self.sim.manager.slash("casino settings", pictures=False, starting_chips=10**6)
        await next(iter(self.friends.values())).slash("blackjack")
        began = self.now
        while self.sim.sql("SELECT count(*) FROM rounds")[0][0] < rounds:
            await self._next_event()
        return (self.now - began) / rounds, self.taps / rounds

    async def play_match(self, rounds):
        """Gives the seconds from `/match` to the podium, and the rounds that were played."""
        await self.sim.manager.slash("casino settings", pictures=False)
        await next(iter(self.friends.values())).slash("match", rounds=rounds)
        began = self.now
        while (table := await self.sim.table()).active:
            await self._next_event()
        assert self.sim.text().startswith("🏆")
        return self.now - began, table.mode.match.played

    async def _next_event(self):
        table, lit = await self.sim.table(), self.sim.buttons()
        for user in self.friends:
            wish = self._wish(table, user, lit)
            if wish is None:
                self.thinking.pop(user, None)
            elif self.thinking.get(user, (None,))[0] != wish:
                self.thinking[user] = wish, self.now + self._tap_seconds()
        user = min(self.thinking, key=lambda user: self.thinking[user][1], default=None)
        alarm = self.board and self.board.alarm
        if alarm and (user is None or alarm.at < self.thinking[user][1]):
            await self.sim.wait(max(alarm.at - self.now, 0) + 0.001)
            return
        wish, at = self.thinking.pop(user)
        await self.sim.wait(max(at - self.now, 0))
        self.taps += 1
        await self.friends[user].tap(self._seat_label() if wish == "a seat" else wish.label)

    def _wish(self, table, user, lit):
        """A button to press, or "a seat"."""
        if table.mode.has_own_chips and not table.in_play:
            return self._match_wish(table, user)
        coming = {player.id for player in table.lineup.players}
        if table.seat_in_play(user) is None and not table.mode.has_own_chips:
            return "a seat" if not table.active or user not in coming else None
        plan = coming_move(table, user)
        return plan if plan and lit.get(plan.label) else None

    def _match_wish(self, table, user):
        all_in = isinstance(table.phase, SignUp) and len(table.mode.match.entrants) == len(
            self.friends
        )
        if all_in:
            return PlannedPress("Start", None) if user == next(iter(self.friends)) else None
        press = match_press(table, table.mode, user)
        if isinstance(press, MatchBet):
            return PlannedPress(str(press.chips or "All in"), press.match_round)
        return press and PlannedPress("Join", press.round)

    def _seat_label(self):
        wanted = ["Keep my seat"] * self.keeping + ["Play again", "Join"]
        return next(label for label in wanted if label in self.sim.buttons())

    def _tap_seconds(self):
        if self.chance.random() < 0.1:
            return self.chance.uniform(12, 28)
        return self.chance.lognormvariate(1.25, 0.4)


async def main():
    async def play_rounds(size, rounds, **how):
        with TemporaryDirectory() as folder:
            async with open_simcord(Path(folder, "blackjack.db")) as sim:
                friends = SimulatedFriends(sim, size, seed=1, **how)
                return await friends.play(rounds), friends.rounds_played().values()

    async def match(seed):
        with TemporaryDirectory() as folder:
            async with open_simcord(Path(folder, "blackjack.db")) as sim:
                return await SimulatedFriends(sim, 5, seed).play_match(10)

    minutes = [
        seconds / 60 for seconds, played in [await match(n) for n in range(20)] if played >= 10
    ]
    print(
        f"5 friends, {len(minutes)} matches of 10 rounds: "
        f"{statistics.mean(minutes):.1f} minutes, and at most {max(minutes):.1f}"
    )
    for size in (3, 5, 7):
        (seconds, taps), _ = await play_rounds(size, 200)
        print(f"{size} friends, 200 rounds: {seconds:.1f} s and {taps:.1f} taps a round")
    for keeping, how in [(True, "Keep my seat"), (False, "Play again")]:
        _, played = await play_rounds(9, 100, keeping=keeping)
        print(f"9 friends at 7 seats, 100 rounds, by {how}: {min(played)} to {max(played)} each")


if __name__ == "__main__":
    asyncio.run(main())
