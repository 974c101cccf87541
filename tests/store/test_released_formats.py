"""Databases of released formats (see keep_format.py). These expectations never change."""

import shutil
from pathlib import Path

from bot.casino import Casino, Clock, chips, history, playing, saving, seating, stats
from bot.casino.audit import audit
from bot.chat.messages import Press
from bot.game import Move
from bot.render import board
from bot.render.from_table import view_of
from bot.store import Database
from tests.store.keep_format import ALICE, BOB, CAROL

DATA = Path(__file__).parent / "data"


async def test_format_1_opens_whole_and_its_round_is_finished_from_the_old_buttons(tmp_path):
    path = Path(shutil.copy(DATA / "format-1.sqlite", tmp_path / "blackjack.db"))
    async with Database.open(path) as database:
        run = Casino(database, Clock(lambda: 1_798_200_000)).run
        purses = [(await run(chips.count, visit))[:2] for visit in (ALICE, BOB, CAROL)]
        assert purses == [(850, 100), (1450, 25), (930, 70)]
        totals, habit = await run(stats.of_player, 1, ALICE.player.id)
        assert (totals.hands, totals.net, totals.decisions, habit.hand) == (5, -50, 4, "hard 12")
        assert [row.number for row in await run(history.ungraded)] == [4, 5]
        past = [(await run(history.find, BOB, number)).round for number in range(1, 6)]
        assert [round_.payout(0) for round_ in past] == [100, 100, 0, 0, 0]

        table = await run(saving.load, 10)
        assert (table.posted.board, table.shoe.seal) == (1006, "f63417b26fdfd5abe31a1a0b710a8f58")
        assert board.board(view_of(table, table.deadline)).fields == (
            ("Dealer", "`6♥` `??`"),
            ("▶ Alice", "`K♣` `K♦` · 20 · bet 50 ◀\n`J♣` · 10 · bet 50"),
            ("Bob", "`8♥` `Q♥` · 18 · bet 25"),
            ("Next round", "Carol · bet 30"),
        )
        for visit, step in [(ALICE, 1), (ALICE, 2), (BOB, 3)]:
            action, *seen = Press.parse(f"bj:stand:6:{step}")
            change = await run(playing.press, visit, Move(action), playing.Seen(*seen))
        result, lobby = change.tables
        assert [seat.balance for seat in result.seats] == [1050, 1500]
        assert (lobby.number, lobby.seats[0].bet, lobby.settings.turn_seconds) == (8, 30, 45)
        assert (await run(seating.leave, CAROL._replace(channel=11))).refund == 40
    assert audit(path).problems == []
