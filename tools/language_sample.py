"""A tour of every feature in one language.

    python -m tools.language_sample de FOLDER

It writes out all that the bot says on the tour, with screenshots at a phone's width.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import PermissionOverwrite

from bot.language import catalogues
from bot.language.bets import share_words
from bot.render.coach.help_pages import HELP_PAGES
from bot.render.words import MOVES
from tests.support import matches
from tests.support.phone import open_phone
from tests.support.simcord_driver import open_simcord

NAMES = "Alice", "Bob", "Carol", "Meg"
_READ = {"content", "title", "description", "name", "value", "text", "label", "placeholder"}


def said(sim):
    """The texts of each call that the bot has made, but for registering its commands."""

    def texts(node):
        for key, value in node.items() if isinstance(node, dict) else enumerate(node):
            if isinstance(value, dict | list):
                yield from texts(value)
            elif key in _READ and value:
                yield value

    calls = [call for call in sim.env.http_requests if not call.path.endswith("/commands")]
    return [found for call in calls if (found := list(texts(call.json or {})))]


class Tour:
    def __init__(self, sim, code, look=None, *, own=None):
        """`own` is the players' language, if it isn't the server's.

        `look(name, friend)` is awaited at each message that is worth a screenshot.
        """
        self.sim, self.tr, self.own = sim, catalogues.find(code), catalogues.find(own or code)
        self.look = look or (lambda *_: asyncio.sleep(0))
        self.alice, self.bob, self.carol, self.meg = sim.alice, sim.bob, sim.carol, sim.manager
        self.sheet = ""

    async def play(self):
        for friend in (self.alice, self.bob, self.carol, self.meg):
            self.sim.locales[friend.id] = self.own.code
        await self.sim.set_locale(self.tr.code)
        for part in (self._learn, self._round, self._queue, self._match, self._figures):
            await part()
        await self._manage()
        await self._stop()

    async def _press(self, friend, label, message=None):
        on_board = message is None or label in MOVES.values()
        tr = self.tr if on_board else self.own
        return await friend.click(tr.context("button", label), message)

    async def _learn(self):
        alice = self.alice
        message = (await alice.slash("help")).response
        await self.look("help", alice)
        for tab in HELP_PAGES[1:]:
            message = (await self._press(alice, tab, message)).response
            await self.look(f"help-{tab.lower()}", alice)
        message = (await alice.slash("chart")).response
        await self.look("chart", alice)
        for tab in ("Soft", "Pairs"):
            message = (await self._press(alice, tab, message)).response
        await alice.slash("practice", hands="mistakes")
        for hands in ("all", "soft", "pairs", "hard"):
            message = (await alice.slash("practice", hands=hands)).response
            for move in ("Stand", "Hit", "Stand"):
                message = (await self._press(alice, move, message)).response
        await self.look("practice", alice)
        for command in ("stats", "leaderboard", "chips", "daily", "daily", "hit", "review"):
            await alice.slash(command)

    async def _round(self):
        sim, alice, bob, carol = self.sim, self.alice, self.bob, self.carol
        await alice.slash("blackjack", bet="?")
        await alice.slash("blackjack", bet="200", luck="7")
        await sim.stack("8 8", "A 6", "10 6", dealer="A 5", draws="3 K 9 2 6 K", luck=["7"])
        await bob.member.autocomplete(bob.channel, "blackjack", "bet", "")
        await self._press(bob, "Join")
        await bob.change_bet("100", label=self.tr.button("Change bet"))
        await self._press(carol, "Keep my seat")
        await self.look("lobby", self.meg)
        await self._press(alice, "Deal")
        await self.look("insurance", self.meg)
        await alice.slash("hit")
        await self._press(alice, "Insure")
        await self._press(bob, "No insurance")
        await sim.wait(31)
        await bob.slash("hit")
        await self._press(carol, "Surrender")
        hint = await self._press(alice, "Hint")
        await self.look("hint", alice)
        await self._press(alice, "Split", hint.response)
        await self.look("board", self.meg)
        for friend, move in [(alice, "Double"), (alice, "Hit"), (alice, "Stand"), (bob, "Double")]:
            await self._press(friend, move)
        await self.look("result", self.meg)
        await self._press(alice, "Review")
        await self.look("review", alice)
        await bob.slash("verify")

    async def _queue(self):
        """A full table, a ping, a timeout, and a solo round."""
        sim, alice, bob, carol = self.sim, self.alice, self.bob, self.carol
        await carol.slash("leave")
        await self.meg.slash("casino settings", seats=2, hits_soft_17=True)
        await sim.wait(121)
        await alice.slash("blackjack", bet="50")
        await sim.stack("K 2", "K 3", dealer="K 9", draws="K")
        await bob.slash("blackjack", bet="50")
        if not (await sim.table()).dealt:
            await self._press(bob, "Deal")
        queued = await self._press(carol, "Join")
        await sim.wait(31)
        await self._press(carol, "Play solo", queued.followups[-1])
        await bob.slash("hit")
        await carol.slash("leave")
        await sim.wait(121)

    async def _match(self):
        sim, friends = self.sim, (self.alice, self.bob, self.carol)
        alice, bob, carol = friends
        await alice.slash("match", rounds=3)
        for friend in (bob, carol):
            await self._press(friend, "Join")
        await self.look("sign-up", self.meg)
        await self._press(alice, "Start")
        await self.meg.slash("blackjack")
        all_in = share_words(self.own)["all"]
        for plays in (
            {alice: (500, "win"), bob: (250, "lose"), carol: (all_in, "lose")},
            {alice: (100, "push"), bob: (500, "win")},
            {alice: (100, "lose"), bob: (500, "win")},
        ):
            await matches.deal(sim, plays)
            if self.tr.button("What I need") in sim.buttons():
                await self._press(bob, "What I need")
            while dealt := (await sim.table()).in_play:
                await self._press(next(f for f in friends if f.id == dealt.to_act[0].id), "Stand")
            await self.look("match", carol)
        await sim.wait(6.1)
        await self.look("podium", carol)
        await self._press(bob, "Round by round")

    async def _figures(self):
        for friend in (self.alice, self.carol, self.bob):
            await friend.slash("stats")
        await self.look("stats", self.bob)
        for by, period in [("wins", "today"), ("skill", "week"), ("matches", "last week")]:
            await self.meg.slash("leaderboard", by=by, period=period)
        await self.alice.slash("leaderboard")

    async def _manage(self):
        meg, player = self.meg, {"player": self.bob.member}
        await self.sim.wait(121)
        for _ in range(5):
            await self.alice.slash("blackjack", bet="10")
        for command, options in [
            ("settings", {"min_bet": 20, "decks": 1, "hints": False, "language": "auto"}),
            ("close", {}),
            ("grant", {**player, "amount": 21}),
            ("take", {**player, "amount": 1}),
            ("ban", {**player, "days": 2}),
            ("ban", player),
            ("unban", player),
            ("settings", {}),
        ]:
            await meg.slash(f"casino {command}", **options)
        asked = await meg.slash("casino reset")
        await self._press(meg, "Start a new season", asked.response)
        await meg.slash("leaderboard")
        file = (await meg.slash("casino history")).response.attachments[0]
        self.sheet = (await file.read()).decode("utf-16")
        denied = {self.sim.guild.default_role: PermissionOverwrite(embed_links=False)}
        shut = self.sim.guild.create_text_channel("shut", overwrites=denied)
        await self.alice.at(shut).slash("blackjack")

    async def _stop(self):
        asked = await self.alice.slash("break", days=5)
        await self._press(self.alice, "Start my break", asked.response)
        for answer in ("Cancel", "Delete my data"):
            await self._press(self.bob, answer, (await self.bob.slash("forget")).response)
        await self.bob.slash("blackjack", solo=True)
        await self.meg.slash("casino history")


async def main(code, folder):
    async def look(name, friend):
        shot = await phone.look(friend, lambda tab: tab.messages.last.screenshot(), height=1100)
        (folder / f"{name}.png").write_bytes(shot)

    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as temporary, open_phone() as phone:
        async with open_simcord(Path(temporary, "blackjack.db")) as sim:
            await Tour(sim, code, look).play()
            calls = dict.fromkeys("\n".join(texts) for texts in said(sim))
    (folder / "messages.txt").write_text("\n\n———\n".join(calls), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: python -m tools.language_sample LANGUAGE FOLDER")
    asyncio.run(main(sys.argv[1], Path(sys.argv[2])))
