"""Fair turns at a full table, over a long evening."""

import random

import pytest

from bot.casino import Session, blackjack_command
from bot.casino.admin import managing
from bot.casino.bets import BetRequest
from bot.casino.play import joining, playing, timeouts
from bot.casino.players import NOBODY, Caller, Player
from bot.casino.table import storage
from bot.game import Move
from tests.support.simcord_driver import counted_seeds


def caller(user):
    return Caller(1, 10, Player(user, f"Player {user}", f"player{user}"))


@pytest.mark.parametrize("friends", [9, 16])
@pytest.mark.parametrize("habit", ["keep", "quick ones first", "any order"])
def test_everyone_plays_as_many_rounds_to_within_two(db, friends, habit):
    s, chance = Session(db, 1e9, counted_seeds()), random.Random(1)
    managing.configure(s, Caller(1, 10, NOBODY), {"starting_chips": 10**6})
    users = list(range(1, friends + 1))
    blackjack_command.sit(s, caller(1), BetRequest())
    while db.execute("SELECT count(*) FROM rounds").fetchone()[0] < 100:
        table = storage.load(s, 10)
        coming = {player.id for player in table.lineup.players} if table.active else ()
        wanting = [user for user in users if user not in coming and not table.seat_in_play(user)]
        if wanting:
            user = chance.choice(wanting) if habit == "any order" else wanting[0]
            joining.join(
                s,
                caller(user),
                BetRequest(keep_seat=habit == "keep"),
                joining.Asked(table.number, table.number),
            )
        elif dealt := table.in_play:
            move = Move.STAND if dealt.round.turn else Move.NO_INSURANCE
            playing.play(s, caller(dealt.to_act[0].id), move, table.decision)
        else:
            timeouts.time_out(s, table.id, table.countdown.timers[0])
    played = [n for (n,) in db.execute("SELECT count(*) FROM round_seats GROUP BY user")]
    assert len(played) == friends
    assert max(played) - min(played) <= 2
