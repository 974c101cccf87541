"""Only intended presses count: none that comes within 0.7 s of the screen changing."""

import random

import pytest

from tests.support import matches
from tests.support.scenarios import PAUSE, keep_seats, stand
from tests.support.simcord_driver import private, text_of


@pytest.fixture(params=[0.2, 0.6, 0.69])
def slip(request, sim):
    """A tap soon after the last change, which must be acknowledged and do nothing else."""

    async def tap(friend, label, message=None):
        await sim.wait(request.param)
        before, calls = sim.rows(), len(sim.env.http_requests)
        await friend.tap(label, message)
        assert sim.rows() == before
        assert [call.json for call in sim.env.http_requests[calls:]] == [{"type": 6}]

    return tap


async def test_hit_twice_draws_one_card(sim, slip):
    await sim.deal({sim.alice: "4 5"}, dealer="10 8", draws="4 K")
    await sim.alice.click("Hit")
    await slip(sim.alice, "Hit")


@pytest.mark.parametrize("move", ["Stand", "Double"])
async def test_a_move_on_a_split_hand_does_not_reach_the_next_hand(sim, slip, move):
    await sim.deal({sim.alice: "8 8"}, dealer="10 8", draws="2 3 3 9")
    await sim.alice.click("Split")
    await sim.alice.click(move)
    await slip(sim.alice, move)


async def test_the_last_move_of_a_round_does_not_stake_on_the_next(sim, slip):
    await sim.deal({sim.alice: "K 9", sim.bob: "K 6"}, dealer="10 8", bet=400)
    await sim.alice.click("Stand")
    await sim.bob.click("Surrender")
    await slip(sim.bob, "Play again")


@pytest.mark.parametrize("label", ["Surrender", "Hit"])
async def test_a_tap_as_a_friends_deal_lands_plays_nothing(sim, slip, label):
    await sim.alice.slash("blackjack")
    await sim.bob.click("Join")
    await sim.stack("K 6", "K 6", dealer="10 8")
    await sim.bob.click("Deal")
    await slip(sim.alice, label)


@pytest.mark.parametrize("first", ["Insure", "Play again"])
async def test_a_solo_hand_is_not_surrendered_by_a_second_tap(sim, slip, first):
    await sim.alice.slash("blackjack", solo=True)
    await sim.alice.slash("leave")
    await sim.stack("K 6", dealer="A 8" if first == "Insure" else "10 8", owner=sim.alice)
    await sim.alice.click("Play again")
    if first == "Insure":
        await sim.alice.click("Insure")
    await slip(sim.alice, "Surrender")


async def test_a_hints_own_button_is_not_pressed_by_a_second_tap(sim, slip):
    await sim.deal({sim.alice: "K K"}, dealer="10 8")
    await slip(sim.alice, "Hit", (await sim.alice.click("Hint")).response)


async def test_play_again_twice_does_not_leave_the_new_lobby(sim, slip):
    await sim.deal({sim.alice: "A K", sim.bob: "A K"}, dealer="10 8")
    await sim.alice.click("Play again")
    await slip(sim.alice, "Leave")


@pytest.mark.parametrize("label", ["Surrender", "Hit"])
async def test_a_tap_as_a_kept_seats_round_opens_plays_nothing(sim, slip, label):
    await keep_seats(sim, sim.alice, sim.bob)
    await stand(sim, sim.alice, sim.bob)
    await sim.wait(PAUSE)
    await slip(sim.alice, label)


async def test_a_second_tap_does_not_bet_in_a_match(sim, slip):
    await matches.begin(sim, sim.alice, sim.bob)
    await slip(sim.alice, "All in")


@pytest.mark.parametrize(
    ("command", "label"),
    [("forget", "Delete my data"), ("casino reset", "Start a new season"), ("practice", "Stand")],
)
async def test_a_private_question_is_not_answered_as_it_appears(sim, slip, command, label):
    await slip(sim.manager, label, (await sim.manager.slash(command)).response)


async def test_a_move_on_a_hint_is_not_repeated_on_the_board(sim, slip):
    await sim.deal({sim.alice: "4 5"}, dealer="10 8", draws="4 K")
    await sim.alice.click("Hit", (await sim.alice.click("Hint")).response)
    await slip(sim.alice, "Hit")


async def test_an_early_choice_is_withdrawn_by_a_second_press_but_not_by_a_double_tap(sim, slip):
    await sim.deal({sim.alice: "K 9", sim.bob: "5 6"}, dealer="10 8")
    await sim.bob.click("Double")
    await slip(sim.bob, "Double")
    await sim.bob.click("Double")
    assert "will double" not in sim.text()
    await sim.alice.click("Stand")
    assert "▶ **Bob** `5♠` `6♠` · 11" in sim.text()


async def test_a_withdrawal_that_comes_just_too_late_draws_no_second_card(sim, slip):
    await sim.deal({sim.alice: "K 9", sim.bob: "5 6"}, dealer="10 8", draws="9 K")
    await sim.bob.click("Hit")
    await sim.wait(5)
    await sim.alice.click("Stand")
    await slip(sim.bob, "Hit")


async def test_an_early_choice_can_be_withdrawn_from_a_hint(sim):
    await sim.deal({sim.alice: "K 9", sim.bob: "5 6"}, dealer="10 8")
    await sim.bob.click("Hit")
    hint = (await sim.bob.click("Hint")).response
    assert "**Hit** is withdrawn" in private(await sim.bob.click("Hit", hint))


async def test_tapping_on_and_on_does_not_lock_a_player_out(sim):
    await sim.deal({sim.alice: "2 2"}, dealer="10 8", draws="2 2 2 2")
    for _ in range(4):
        await sim.wait(0.4)
        await sim.alice.tap("Hit")
    assert (await sim.table()).dealt.step == 2


async def test_other_players_moves_and_bets_never_swallow_a_press(sim):
    await sim.deal({sim.alice: "K 9", sim.bob: "5 6", sim.carol: "5 6"}, dealer="10 8")
    await sim.wait(1)
    await sim.manager.tap("Join")
    await sim.carol.tap("Stand")
    await sim.alice.tap("Stand")
    await sim.bob.tap("Stand")
    assert (await sim.table()).dealt.round.over


async def test_a_typed_move_is_never_too_soon(sim):
    await sim.deal({sim.alice: "2 2"}, dealer="10 8", draws="2 2")
    for _ in range(2):
        await sim.alice.slash("hit")
    assert (await sim.table()).dealt.step == 2


async def test_a_brisk_player_never_has_a_press_swallowed_and_no_double_tap_counts(sim):
    chance = random.Random(1)
    await sim.manager.slash("casino settings", pictures=False)
    await sim.alice.slash("blackjack", solo=True)
    for _ in range(60):
        for gap, counts in [(0.3, False), (0.5, True)]:
            await sim.wait(gap)
            lit = {label for label, on in sim.buttons().items() if on}
            before = text_of(sim.board())
            await sim.alice.tap(chance.choice(sorted(lit - {"Hint", "Review", "Change bet", "×2"})))
            assert (text_of(sim.board()) != before) == counts
