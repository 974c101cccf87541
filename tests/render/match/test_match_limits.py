"""The longest match, between ten players with the longest names, against Discord's limits."""

from dataclasses import replace

import pytest

from bot.casino.accounts.stats import Measure, Period, Place, Ranking, Season
from bot.casino.table.modes import MatchMode
from bot.match import Match, Played
from bot.match.match import MOST_ROUNDS, PLAY_OFFS
from bot.render import words
from bot.render.board import board_text
from bot.render.board.from_table import view_of
from bot.render.match import podium
from bot.render.replies.leaderboard import leaderboard_page
from tests.render.board.test_board import NOW, PLAYERS, assert_fits, result_of, worst_play

pytestmark = pytest.mark.xdist_group(__name__)


@pytest.fixture(scope="module")
def match():
    """All ten tie throughout, on stacks of five figures."""
    match = Match(1, MOST_ROUNDS)
    for player in PLAYERS:
        match = match.joined_by(player)
    for net in [50_000] + [1] * (MOST_ROUNDS + PLAY_OFFS - 1):
        match = match.after([Played(n, 50, net) for n in match.playing])
    return match


def test_its_podium_and_figures_name_everyone(tr, match):
    stacks = {entrant.player: entrant.stacks for entrant in match.entrants}
    for page in (podium.podium(tr, match), podium.round_by_round(tr, stacks)):
        assert_fits(page)
        assert all(words.bold(tr, player) in page.description for player in PLAYERS)
    assert len(podium.stacks_alt_text(tr, match)) <= 1024


def test_its_boards_fit_and_keep_their_countdown(tr, match):
    *_, last_turn, end = worst_play()
    for table in (last_turn, result_of(end)):
        page = board_text.board(
            tr, view_of(replace(table, mode=MatchMode(replace(match, played=9))), (), NOW)
        )
        assert_fits(page)
        assert words.countdown(NOW) in page.description


def test_seasons_that_all_ended_in_a_tie_fit_under_the_leaderboard(
    tr,
):
    places = [Place(rank=1, user=p.id, name=p.name, username="x", value=10**12) for p in PLAYERS]
    past = [Season(number, places) for number in range(4)]
    ranking = Ranking(
        by=Measure.WINNINGS, period=Period.ALL_TIME, places=places, viewer=0, past=past
    )
    assert_fits(leaderboard_page(tr, ranking))
