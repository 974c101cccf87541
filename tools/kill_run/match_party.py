"""A party that plays one match after another, and what must hold of its podiums."""

import asyncio
import re
from collections import Counter

from bot.casino import Session
from bot.casino.learning import reviews
from bot.chat.transport import custom_ids
from tests.support.board_checks import boards, is_podium, number_of
from tools.kill_run.crowd import Party

PLACE = re.compile(r"^\S+ \*\*(\w+)\*\* ([\d,]+)", re.MULTILINE)


class MatchParty(Party):
    def __init__(self, *args):
        super().__init__(*args)
        self.podiums = []
        """Each as it was posted, before it could be deleted or lose its buttons."""
        self.channel.on_post = self._note_post

    def _note_post(self, message):
        if is_podium(message.components):
            self.podiums.append(message.snapshot())

    def lags(self, db):
        """Each match that was counted has had one podium, whose stacks are those of its rounds."""
        posts = Counter(map(number_of, self.podiums))
        found = [f"podium {number} was posted {n} times" for number, n in posts.items() if n > 1]
        ranked = [podium for podium in self.podiums if "Not ranked" not in podium.text]
        placed = Counter(name for m in ranked for name, _ in PLACE.findall(m.text))
        for name, player in self.players.items():
            query = "SELECT total(matches) FROM totals WHERE user = ? AND period = 0"
            if (counted := db.execute(query, (player.id,)).fetchone()[0]) != placed[name]:
                found.append(f"{name} has {counted:.0f} matches and {placed[name]} podiums")
        for podium in self.podiums[-3:]:
            press = custom_ids.decode(podium.button("Round by round")["custom_id"])
            session, guild = Session(db, 0, bytes), self.channel.guild.id
            stacks = reviews.match_stacks(session, guild, press.match, press.round)
            ends = {(player.name, f"{stack[-1]:,}") for player, stack in stacks.items()}
            if not ends <= set(PLACE.findall(podium.text)):
                found.append(f"podium {press.round} is not true to its rounds: {podium.text!r}")
        return super().lags(db) + found

    async def _act(self):
        anyone, shown = self.chance.choice(list(self.players.values())), boards(self.channel)
        if not await self._has_read(*shown[-1:]):
            return
        board, roll = shown[-1].snapshot() if shown else None, self.chance.random()
        if not board or roll < 0.02:
            await anyone.slash(self.channel, "match", rounds=3)
        elif roll < 0.03:
            await self.leave(anyone)
        elif "Start" in board.buttons:
            await self._together(board, "Join")
            await self._click(self._caller(board), board, "Start")
        elif "All in" in board.buttons:
            await self._place_bets(board, anyone)
        elif again := {"Rematch", "New match"} & set(board.buttons):
            await self._click(anyone, board, *again)
        elif "▶" in board.text:
            await self._in_play(board)
        else:
            await asyncio.sleep(0.02)

    def _caller(self, sign_up):
        """Only they may start the match. They are the first that it names."""
        return self.players[re.search(rf"\*\*({'|'.join(self.players)})\*\*", sign_up.text)[1]]

    async def _place_bets(self, board, anyone):
        if self.chance.random() < 0.2:
            await anyone.slash(self.channel, "blackjack", bet=str(self.chance.randrange(50, 400)))
        else:
            await self._together(board, self.chance.choice(["50", "100", "250", "500", "All in"]))
