"""Runs the state machines, and sees that they went far enough."""

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from bot.game import Move
from tests.casino.state_machine.invariants import CheckedServer
from tests.casino.state_machine.machine import Server
from tests.casino.state_machine.match_machine import ServerWithMatches
from tests.casino.state_machine.tournament_machine import ServerWithTournaments


def never_happened(machine, examples, *wanted):
    quick = settings(
        max_examples=examples,
        stateful_step_count=80,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # shrinking so long a run takes many minutes
        suppress_health_check=list(HealthCheck),
    )
    Server.happened.clear()
    run_state_machine_as_test(seed(1)(machine), settings=quick)
    return [what for what in wanted if not Server.happened[what]]


def test_chips_seeds_turns_and_hands_are_safe_through_any_play():
    mishaps = ["TIME_OUT", "GIVE_UP", "Outdated", "dropped", "reply lost"]
    mishaps += ["CHECK_EXISTS", "suspended", "double tap", "ignored", "older post"]
    assert never_happened(CheckedServer, 80, *Move, *mishaps, "early", "kept", "solo") == []
    assert Server.happened["barred in mid-hand"]
    assert Server.happened["rounds"] > 100


def test_every_match_ends_true_to_its_records_and_moves_no_balance():
    endings = ["podium", "played to the end", "abandoned"]
    fates = ["asleep", "out", "forfeited", "forgotten", "chased"]
    assert never_happened(ServerWithMatches, 40, *endings, *fates) == []


def test_every_tournament_ends_true_to_its_records_and_pays_its_prize_once():
    endings = ["tournament podium", "tie", "closed in mid-hand", "stopped"]
    assert never_happened(ServerWithTournaments, 40, *endings, "EntryForgotten") == []
