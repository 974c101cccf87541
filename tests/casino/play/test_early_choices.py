"""A player chooses a move before their turn has come."""

from tests.support.simcord_driver import private, text_of


async def test_early_choices_are_shown_replaced_and_played_in_seat_order(sim, three_hands):
    await sim.carol.click("Hit")
    await sim.carol.click("Stand")
    await sim.bob.click("Double")
    assert (
        "11 · bet 100 · will double\n**Carol** `8♠` `8♠` · 16 · bet 100 · will stand" in sim.text()
    )
    assert sim.bob.chips == 900
    await sim.alice.click("Hit")
    await sim.alice.click("Stand")
    assert "**Bob** `5♠` `6♠` `9♥` · 20 · +200 → 1,200" in sim.text()
    assert (
        "Alice stands on 9. Bob doubled, drew `9♥` and stands on 20. Carol stands on 16."
        in sim.text()
    )


async def test_an_early_hit_is_played_once_and_its_button_is_spent(sim, three_hands):
    before = sim.board()
    await sim.bob.click("Hit")
    await sim.bob.tap("Hit")
    hint = (await sim.bob.click("Hint")).response
    await sim.alice.click("Stand", before)
    assert "▶ **Bob** `5♠` `6♠` `4♥` · 15 · bet 100\n" in sim.text()
    assert "You have `5♠` `6♠` `4♥` · 15" in private(await sim.bob.click("Hit", hint))


async def test_an_early_choice_gives_nobody_more_time(sim, three_hands):
    await sim.wait(29)
    await sim.bob.click("Stand")
    await sim.wait(1.1)
    assert "Alice ran out of time and stands on 5. Bob stands on 11." in sim.text()


async def test_a_typed_move_out_of_turn_is_refused(sim, three_hands):
    assert "You're up next. To choose now, press" in await sim.bob.hears("stand")
    assert "will" not in sim.text()


async def test_an_early_double_whose_chips_have_gone_is_dropped(sim, three_hands):
    await sim.bob.click("Double")
    await sim.bob.at(sim.guild.create_text_channel("other")).slash("blackjack", bet="all")
    await sim.alice.click("Stand")
    assert "▶ **Bob** `5♠` `6♠` · 11 · bet 100\n" in sim.text()
    assert "You need 100 more chips" in private(await sim.bob.click("Double"))


async def test_a_hint_while_waiting_carries_that_players_own_moves(sim, three_hands):
    hint = (await sim.carol.click("Hint")).response
    labels = [button.label for button in hint.message.components[0].children]
    assert labels == ["Hit", "Stand", "Double", "Split", "Surrender"]
    await sim.alice.click("Hit")
    await sim.carol.click("Split", hint)
    assert text_of(hint).startswith("**Split** will be played when your turn comes")
    await sim.alice.click("Stand")
    await sim.bob.click("Stand")
    assert "▶ **Carol** `8♠` `9♥` · 17 · bet 100 ◀\n↳ `8♠` · 8 · bet 100" in sim.text()
    assert len(sim.messages()) == 1


async def test_a_move_is_lit_while_anyone_who_has_yet_to_act_may_make_it(sim):
    await sim.deal({sim.alice: "2 3", sim.bob: "8 8", sim.carol: "K 5"}, dealer="9 9", draws="2")
    await sim.alice.click("Hit")
    assert all(sim.buttons().values())
    await sim.bob.click("Split")
    assert "will split" in sim.text()
    assert "You can split only" in private(await sim.alice.click("Split"))
    await sim.bob.slash("leave")
    assert [label for label, lit in sim.buttons().items() if not lit] == ["Split"]


async def test_a_move_that_nobody_can_pay_for_is_not_lit(sim):
    await sim.deal({sim.alice: "2 3", sim.bob: "8 8"}, dealer="9 9", bet=600)
    assert [label for label, lit in sim.buttons().items() if not lit] == ["Double", "Split"]
