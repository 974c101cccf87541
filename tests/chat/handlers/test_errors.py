"""An unexpected exception is logged, and the player is told what became of the move."""

from tests.support.simcord_driver import private


async def test_a_bug_is_logged_rolled_back_and_answered_with_an_apology(sim, errors, monkeypatch):
    await sim.deal({sim.alice: "K 9"}, dealer="10 8")
    with monkeypatch.context() as patch:
        patch.setattr("bot.store.rounds.add", lambda *_: 1 / 0)
        assert "Sorry" in private(await sim.alice.click("Stand"))
    assert "ZeroDivisionError" in errors.pop()
    assert sim.alice.chips == 900
    await sim.alice.click("Stand")
    assert sim.alice.chips == 1100


async def test_a_bug_in_the_board_does_not_ask_for_the_move_again(
    sim, mid_round, errors, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr("bot.render.board.board_text.board", lambda *_: 1 / 0)
        assert (await sim.alice.hears("hit")).startswith("Done.")
    assert len(errors) == 2
    errors.clear()
    await sim.wait(16)
    assert " · 7 · " in sim.text()
