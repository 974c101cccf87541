"""A match's rules, with no cards: each round is given as what each player won."""

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from bot.match import BigWin, Comeback, Match, Played, best_comeback, biggest_win


def match_of(names, *nets, rounds=3):
    """Each round's nets are by entrant, with None for whoever is not in it."""
    match = Match(1, rounds)
    for name in names:
        match = match.joined_by(name)
    for round_ in nets:
        assert not match.over
        assert set(match.playing) == {n for n, net in enumerate(round_) if net is not None}
        match = match.acted(0).after([Played(n, 100, round_[n]) for n in match.playing])
    return match


def order(match):
    return " ".join(f"{rank}{match.entrants[n].player}" for rank, n in match.standings)


def test_the_most_chips_after_the_last_round_win():
    match = match_of("ABC", (100, 0, -100), (-100, 50, 0))
    assert (match.over, match.may_end_next) == (False, True)
    match = match_of("ABC", (100, 0, -100), (-100, 50, 0), (0, 0, 0))
    assert (match.over, order(match)) == (True, "1B 2A 3C")


def test_the_first_seat_moves_on_by_one_and_skips_those_who_are_out():
    rounds = [(0, 0, 0, 0), (0, 0, -1000, 0), (0, 0, None, 0), (0, 0, None, 0)]
    seatings = [match_of("ABCD", *rounds[:n], rounds=9).playing for n in range(5)]
    assert seatings == [(0, 1, 2, 3), (1, 2, 3, 0), (3, 0, 1), (0, 1, 3), (1, 3, 0)]


def test_49_chips_is_out_and_50_is_in():
    assert match_of("ABC", (-951, -950, 0)).playing == (1, 2)


def test_the_last_one_left_wins_at_once_and_lasting_longer_ranks_higher():
    match = match_of("ABC", (-960, 0, 0), (None, -1000, -900), rounds=9)
    assert (match.over, order(match)) == (True, "1C 2B 3A")


def test_those_who_go_out_together_rank_by_their_stacks_before_that_round():
    assert order(match_of("ABC", (0, 500, -100), (-960, -1500, -900))) == "1B 2A 3C"
    assert order(match_of("AB", (-1000, -990))) == "1A 1B"


def test_leaders_who_tie_play_on_alone_and_stay_ahead_whatever_they_lose():
    tied = [(100, 100, 50), (0, 0, 0), (0, 0, 0)]
    assert match_of("ABC", *tied).playing == (0, 1)
    match = match_of("ABC", *tied, (-500, -1100, None))
    assert (match.over, order(match)) == (True, "1A 2B 3C")


def test_a_play_off_narrows_and_after_three_the_win_is_shared():
    tied = [(0, 0, 0)] * 3
    match = match_of("ABC", *tied, (50, 50, 0), (0, 0, None))
    assert not match.over
    match = match_of("ABC", *tied, (50, 50, 0), (0, 0, None), (0, 0, None))
    assert (match.over, order(match), match.leaders) == (True, "1A 1B 3C", (0, 1))


def test_a_forfeit_ranks_last_but_never_takes_away_a_win():
    match = match_of("ABC", (900, 0, -1000)).forfeited_by(0)
    assert (match.over, order(match)) == (True, "1B 2C 3A")
    assert match.forfeited_by(1) == match


def test_silence_is_the_last_bet_or_all_that_is_left_and_sleep_is_50():
    match = match_of("ABC").after([Played(0, 300, 0), Played(1, 800, -800), Played(2, 300, 0)])
    assert [e.default_bet for e in match.timed_out(2).entrants] == [300, 200, 50]
    assert match.timed_out(2).acted(2).entrants[2].default_bet == 300


def test_two_rounds_with_no_act_abandon_a_match_unless_they_decide_it():
    def silent(match, net=0):
        return match.after([Played(0, 50, net), Played(1, 50, 0)])

    match = match_of("AB", (0, 0), rounds=9)
    assert not silent(match).abandoned
    assert silent(silent(match)).abandoned
    assert not silent(silent(match).acted(1)).abandoned
    assert not silent(silent(match_of("AB", (0, 0))), net=50).abandoned


def test_the_biggest_win_and_the_best_comeback():
    match = match_of("AB", (-800, 900), (200, -1000), (400, 100))
    assert biggest_win(match) == BigWin(entrant=1, chips=900, round=1)
    assert best_comeback(match) == Comeback(entrant=0, low=200, high=800)
    sinking = match_of("AB", (-100, 0), (-100, -50))
    assert biggest_win(sinking) is best_comeback(sinking) is None


@seed(1)
@settings(max_examples=200, database=None)
@given(st.integers(2, 10), st.integers(3, 6), st.randoms(use_true_random=True))
def test_any_match_ends_with_a_winner_who_never_forfeited(size, rounds, chance):
    match = match_of(range(size), rounds=rounds)
    while not match.over:
        seats = match.playing
        if chance.random() < 0.2:
            match = match.forfeited_by(chance.choice(seats))
        bets = {n: chance.choice([50, match.entrants[n].stack]) for n in seats}
        match = match.after([Played(n, b, b * chance.randint(-1, 1)) for n, b in bets.items()])
    assert match.played <= rounds + 3
    assert match.leaders and not any(match.entrants[n].forfeited for n in match.leaders)
    assert sorted(n for _, n in match.standings) == list(range(size))


@seed(1)
@settings(max_examples=60, database=None)
@given(st.integers(50, 200), st.integers(50, 200), st.data())
def test_what_a_player_needs_is_the_least_that_ends_ahead(own, theirs, data):
    rival_net = data.draw(st.integers(-theirs, theirs))
    before = [(own - 1000, theirs - 1000)]

    def ahead(net):
        return match_of("AB", *before, (net, rival_net), rounds=2).leaders == (0,)

    need = match_of("AB", *before).needs(0, 1, rival_net)
    assert [net for net in range(-own, 500) if ahead(net)] == list(range(need, 500))
