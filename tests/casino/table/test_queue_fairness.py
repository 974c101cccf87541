"""Fair turns at a full table, over a long evening."""

import random

import pytest

from bot.casino import Session
from bot.casino.admin import managing
from bot.casino.play import joining, playing, timeouts
from bot.casino.players import NOBODY, Player, Visit
from bot.casino.table import storage
from bot.game import Move
from tests.support.simcord_driver import counted_seeds


def visit(user):
    return Visit(1, 10, Player(user, f"Player {user}", f"player{user}"))


@pytest.mark.parametrize("friends", [9, 16])
@pytest.mark.parametrize("habit", ["keep", "quick ones first", "any order"])
def test_everyone_plays_as_many_rounds_to_within_two(db, friends, habit):
    s, chance = Session(db, 1e9, counted_seeds()), random.Random(1)
    managing.configure(s, Visit(1, 10, NOBODY), {"starting_chips": 10**6})
    users = list(range(1, friends + 1))
    joining.sit(s, visit(1))
    while db.execute("SELECT count(*) FROM rounds").fetchone()[0] < 100:
        table = storage.load(s, 10)
        coming = {sitter.player.id for sitter in table.coming} if table.active else ()
        wanting = [user for user in users if user not in coming and not table.dealt_to(user)]
        if wanting:
            user = chance.choice(wanting) if habit == "any order" else wanting[0]
            joining.join(s, visit(user), table.number, keep=habit == "keep")
        elif round_ := table.live_round:
            move = Move.STAND if round_.turn else Move.NO_INSURANCE
            playing.play(s, visit(table.to_act[0].id), move, table.decision)
        else:
            timeouts.time_out(s, table.id, table.timers[0])
    played = [n for (n,) in db.execute("SELECT count(*) FROM round_seats GROUP BY user")]
    assert len(played) == friends
    assert max(played) - min(played) <= 2
