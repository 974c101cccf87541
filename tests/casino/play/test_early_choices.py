"""A player chooses a move before their turn has come."""

from tests.support.simcord_driver import private, text_of


async def test_early_choices_are_shown_replaced_and_played_in_seat_order(club, three_hands):
    await club.carol.click("Hit")
    await club.carol.click("Stand")
    await club.bob.click("Double")
    assert (
        "11 · bet 100 · will double\n**Carol** `8♠` `8♠` · 16 · bet 100 · will stand" in club.text()
    )
    assert club.bob.chips == 900
    await club.alice.click("Hit")
    await club.alice.click("Stand")
    assert "**Bob** `5♠` `6♠` `9♥` · 20 · +200 → 1,200" in club.text()
    assert (
        "Alice stands on 9. Bob doubled, drew `9♥` and stands on 20. Carol stands on 16."
        in club.text()
    )


async def test_an_early_hit_is_played_once_and_its_button_is_spent(club, three_hands):
    before = club.board()
    await club.bob.click("Hit")
    await club.bob.tap("Hit")
    hint = (await club.bob.click("Hint")).response
    await club.alice.click("Stand", before)
    assert "▶ **Bob** `5♠` `6♠` `4♥` · 15 · bet 100\n" in club.text()
    assert "You have `5♠` `6♠` `4♥` · 15" in private(await club.bob.click("Hit", hint))


async def test_an_early_choice_gives_nobody_more_time(club, three_hands):
    await club.wait(29)
    await club.bob.click("Stand")
    await club.wait(1.1)
    assert "Alice ran out of time and stands on 5. Bob stands on 11." in club.text()


async def test_a_typed_move_out_of_turn_is_refused(club, three_hands):
    assert "You're up next. To choose now, press" in await club.bob.hears("stand")
    assert "will" not in club.text()


async def test_an_early_double_whose_chips_have_gone_is_dropped(club, three_hands):
    await club.bob.click("Double")
    await club.bob.at(club.guild.create_text_channel("other")).slash("blackjack", bet="all")
    await club.alice.click("Stand")
    assert "▶ **Bob** `5♠` `6♠` · 11 · bet 100\n" in club.text()
    assert not club.buttons()["Double"]


async def test_a_hint_while_waiting_carries_that_players_own_moves(club, three_hands):
    assert not club.buttons()["Split"]
    hint = (await club.carol.click("Hint")).response
    labels = [button.label for button in hint.message.components[0].children]
    assert labels == ["Hit", "Stand", "Double", "Split", "Surrender"]
    await club.alice.click("Hit")
    await club.carol.click("Split", hint)
    assert text_of(hint).startswith("**Split** will be played when your turn comes")
    await club.alice.click("Stand")
    await club.bob.click("Stand")
    assert "▶ **Carol** `8♠` `9♥` · 17 · bet 100 ◀\n↳ `8♠` · 8 · bet 100" in club.text()
    assert len(club.messages()) == 1
