"""Only intended presses count: none that comes within 0.7 s of the screen changing."""

import random

import pytest

from tests.support import matches
from tests.support.scenarios import PAUSE, keep_seats, stand
from tests.support.simcord_driver import private, text_of


@pytest.fixture(params=[0.2, 0.6, 0.69])
def slip(request, club):
    """A tap soon after the last change, which must be acknowledged and do nothing else."""

    async def tap(friend, label, message=None):
        await club.wait(request.param)
        before, calls = club.rows(), len(club.env.http_requests)
        await friend.tap(label, message)
        assert club.rows() == before
        assert [call.json for call in club.env.http_requests[calls:]] == [{"type": 6}]

    return tap


async def test_hit_twice_draws_one_card(club, slip):
    await club.deal({club.alice: "4 5"}, dealer="10 8", draws="4 K")
    await club.alice.click("Hit")
    await slip(club.alice, "Hit")


@pytest.mark.parametrize("move", ["Stand", "Double"])
async def test_a_move_on_a_split_hand_does_not_reach_the_next_hand(club, slip, move):
    await club.deal({club.alice: "8 8"}, dealer="10 8", draws="2 3 3 9")
    await club.alice.click("Split")
    await club.alice.click(move)
    await slip(club.alice, move)


async def test_the_last_move_of_a_round_does_not_stake_on_the_next(club, slip):
    await club.deal({club.alice: "K 9", club.bob: "K 6"}, dealer="10 8", bet=400)
    await club.alice.click("Stand")
    await club.bob.click("Surrender")
    await slip(club.bob, "Play again")


@pytest.mark.parametrize("label", ["Surrender", "Hit"])
async def test_a_tap_as_a_friends_deal_lands_plays_nothing(club, slip, label):
    await club.alice.slash("blackjack")
    await club.bob.click("Join")
    await club.stack("K 6", "K 6", dealer="10 8")
    await club.bob.click("Deal")
    await slip(club.alice, label)


@pytest.mark.parametrize("first", ["Insure", "Play again"])
async def test_a_solo_hand_is_not_surrendered_by_a_second_tap(club, slip, first):
    await club.alice.slash("blackjack", solo=True)
    await club.alice.slash("leave")
    await club.stack("K 6", dealer="A 8" if first == "Insure" else "10 8", owner=club.alice)
    await club.alice.click("Play again")
    if first == "Insure":
        await club.alice.click("Insure")
    await slip(club.alice, "Surrender")


async def test_a_hints_own_button_is_not_pressed_by_a_second_tap(club, slip):
    await club.deal({club.alice: "K K"}, dealer="10 8")
    await slip(club.alice, "Hit", (await club.alice.click("Hint")).response)


async def test_play_again_twice_does_not_leave_the_new_lobby(club, slip):
    await club.deal({club.alice: "A K", club.bob: "A K"}, dealer="10 8")
    await club.alice.click("Play again")
    await slip(club.alice, "Leave")


@pytest.mark.parametrize("label", ["Surrender", "Hit"])
async def test_a_tap_as_a_kept_seats_round_opens_plays_nothing(club, slip, label):
    await keep_seats(club, club.alice, club.bob)
    await stand(club, club.alice, club.bob)
    await club.wait(PAUSE)
    await slip(club.alice, label)


async def test_a_second_tap_does_not_bet_in_a_match(club, slip):
    await matches.begin(club, club.alice, club.bob)
    await slip(club.alice, "All in")


@pytest.mark.parametrize(
    ("command", "label"),
    [("forget", "Delete my data"), ("casino reset", "Start a new season"), ("practice", "Stand")],
)
async def test_a_private_question_is_not_answered_as_it_appears(club, slip, command, label):
    await slip(club.manager, label, (await club.manager.slash(command)).response)


async def test_a_move_on_a_hint_is_not_repeated_on_the_board(club, slip):
    await club.deal({club.alice: "4 5"}, dealer="10 8", draws="4 K")
    await club.alice.click("Hit", (await club.alice.click("Hint")).response)
    await slip(club.alice, "Hit")


async def test_an_early_choice_is_withdrawn_by_a_second_press_but_not_by_a_double_tap(club, slip):
    await club.deal({club.alice: "K 9", club.bob: "5 6"}, dealer="10 8")
    await club.bob.click("Double")
    await slip(club.bob, "Double")
    await club.bob.click("Double")
    assert "will double" not in club.text()
    await club.alice.click("Stand")
    assert "▶ **Bob** `5♠` `6♠` · 11" in club.text()


async def test_a_withdrawal_that_comes_just_too_late_draws_no_second_card(club, slip):
    await club.deal({club.alice: "K 9", club.bob: "5 6"}, dealer="10 8", draws="9 K")
    await club.bob.click("Hit")
    await club.wait(5)
    await club.alice.click("Stand")
    await slip(club.bob, "Hit")


async def test_an_early_choice_can_be_withdrawn_from_a_hint(club):
    await club.deal({club.alice: "K 9", club.bob: "5 6"}, dealer="10 8")
    await club.bob.click("Hit")
    hint = (await club.bob.click("Hint")).response
    assert "**Hit** is withdrawn" in private(await club.bob.click("Hit", hint))


async def test_tapping_on_and_on_does_not_lock_a_player_out(club):
    await club.deal({club.alice: "2 2"}, dealer="10 8", draws="2 2 2 2")
    for _ in range(4):
        await club.wait(0.4)
        await club.alice.tap("Hit")
    assert (await club.table()).step == 2


async def test_other_players_moves_and_bets_never_swallow_a_press(club):
    await club.deal({club.alice: "K 9", club.bob: "5 6", club.carol: "5 6"}, dealer="10 8")
    await club.wait(1)
    await club.manager.tap("Join")
    await club.carol.tap("Stand")
    await club.alice.tap("Stand")
    await club.bob.tap("Stand")
    assert (await club.table()).finished


async def test_a_typed_move_is_never_too_soon(club):
    await club.deal({club.alice: "2 2"}, dealer="10 8", draws="2 2")
    for _ in range(2):
        await club.alice.slash("hit")
    assert (await club.table()).step == 2


async def test_a_brisk_player_never_has_a_press_swallowed_and_no_double_tap_counts(club):
    chance = random.Random(1)
    await club.manager.slash("casino settings", pictures=False)
    await club.alice.slash("blackjack", solo=True)
    for _ in range(60):
        for gap, counts in [(0.3, False), (0.5, True)]:
            await club.wait(gap)
            lit = {label for label, on in club.buttons().items() if on}
            before = text_of(club.board())
            await club.alice.tap(chance.choice(sorted(lit - {"Hint", "Review", "Change bet"})))
            assert (text_of(club.board()) != before) == counts
