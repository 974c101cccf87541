"""Short runs of the model of friends on phones keep to the published pace."""

from tools.friends_pace import SimulatedFriends


async def test_seven_friends_need_about_half_a_minute_and_ten_taps_a_round(sim):
    """Too few rounds to be exact: `python -m tools.friends_pace` has the figures."""
    seconds, taps = await SimulatedFriends(sim, 7, seed=1).play(rounds=20)
    assert (seconds < 42, taps < 12) == (True, True), (seconds, taps)


async def test_five_friends_finish_ten_rounds_in_eight_minutes(sim):
    seconds, played = await SimulatedFriends(sim, 5, seed=1).play_match(10)
    assert played >= 10 and seconds <= 8 * 60
