"""What the board and the answers say is true, and is enough to know what to do."""

import pytest

from tests.support.simcord_driver import private, text_of


@pytest.mark.parametrize(
    ("start", "bet", "hand", "line"),
    [(650, 150, "K 9", "+150 → 800"), (1000, 500, "K 7", "−500 → 500")],
)
async def test_a_results_chips_include_the_bet_on_the_next_round(sim, start, bet, hand, line):
    await sim.manager.slash("casino settings", starting_chips=start)
    await sim.deal({sim.alice: hand, sim.bob: "K 9"}, dealer="10 8", bet=bet)
    await sim.alice.slash("leave")
    await sim.alice.click("Join")
    await sim.bob.click("Stand")
    assert f"{line}\n**Bob**" in sim.text()


async def test_a_bet_given_in_mid_round_is_the_next_rounds(sim):
    await sim.deal({sim.alice: "K 9"}, dealer="10 8")
    assert "200 is for the next round" in await sim.alice.hears("blackjack", bet="200")
    assert "bet 100" in sim.text()
    await sim.alice.click("Stand")
    await sim.stack("5 6", dealer="9 8")
    await sim.alice.click("Play again")
    assert "bet 200" in sim.text()


async def test_a_timeout_and_a_leaver_after_it_are_both_told_and_so_is_the_way_back(sim):
    hands = {sim.alice: "8 8", sim.bob: "K 9", sim.carol: "K 8"}
    await sim.deal(hands, dealer="10 8", draws="K 9")
    await sim.alice.click("Split")
    await sim.bob.slash("leave")
    await sim.wait(31)
    assert "Alice ran out of time and stands on 18 and 17. Bob left and stands on 19." in sim.text()
    assert "Press **Join** for the next round" in await sim.alice.hears("blackjack")
    assert sim.alice.chips == 800


async def test_silence_on_insurance_is_told(sim):
    await sim.deal({sim.alice: "K 9", sim.bob: "K 9"}, dealer="A 8")
    await sim.bob.click("Insure")
    await sim.wait(31)
    assert "Alice ran out of time to insure. The dealer peeked: no blackjack." in sim.text()


async def test_a_raised_minimum_is_asked_about_and_then_said(sim):
    await sim.deal({sim.alice: "A K"}, dealer="10 8", bet=10)
    await sim.manager.slash("casino settings", min_bet=1000, hits_soft_17=True)
    assert "now 1,000, and your last was 10" in private(await sim.alice.click("Play again"))
    assert sim.alice.chips == 1015
    await sim.stack("5 6", dealer="9 8")
    await sim.alice.change_bet("min")
    assert "Changed: dealer hits soft 17, bets from 1,000." in sim.text()


async def test_a_lowered_bet_is_told(sim):
    await sim.deal({sim.alice: "K 7"}, dealer="10 8", bet=100)
    await sim.alice.click("Stand")
    await sim.manager.slash("casino settings", max_bet=50)
    assert "in for 50" in private(await sim.alice.click("Play again"))


async def test_someone_whose_chips_are_all_staked_is_told_to_wait(sim):
    await sim.manager.slash("casino settings", daily_chips=0)
    await sim.alice.slash("blackjack", bet="all")
    await sim.bob.click("Join")
    await sim.stack("K 9", "K 9", dealer="10 8")
    await sim.bob.click("Deal")
    await sim.alice.slash("leave")
    refusal = private(await sim.alice.click("Join"))
    assert f"0 chips free. The rest are staked in <#{sim.channel.id}>" in refusal


async def test_namesakes_are_told_apart_everywhere(sim):
    one, two = sim.friend("sam_1", nick="Sam"), sim.friend("sammy", nick="SAM\u200b")
    await sim.deal({one: "K 9", two: "K 8"}, dealer="10 8")
    first, second = "**Sam \\(sam\\_1\\)**", "**SAM \\(sammy\\)**"
    assert f"▶ {first} `K♠` `9♠` · 19 · bet 100\n{second}" in sim.text()
    assert f"It's {first}'s turn" in await two.hears("hit")
    await sim.wait(61)
    ranking = await sim.alice.reads("leaderboard")
    assert f"{first} · +100\n🥈 {second}" in ranking


async def test_a_reshuffle_is_said(sim):
    await sim.manager.slash("casino settings", decks=1, pictures=False)
    await sim.alice.slash("blackjack")
    await sim.alice.click("Deal")
    for _ in range(15):
        if "Play again" not in sim.buttons():
            await sim.alice.slash("leave")
        said = "reshuffled" in sim.text()
        await sim.wait(121)
        await sim.alice.click("Play again")
        assert said == ("52 cards left" in sim.text())
        if said:
            return
        await sim.alice.click("Deal")
    pytest.fail("one deck lasted fifteen rounds")


@pytest.mark.parametrize("gift", ["daily", "grant"])
async def test_a_move_that_cant_be_paid_for_is_lit_only_once_it_can(sim, gift):
    await sim.deal({sim.alice: "8 8"}, dealer="9 7", bet=600)
    assert [label for label, lit in sim.buttons().items() if not lit] == ["Double", "Split"]
    if gift == "daily":
        await sim.alice.slash("daily")
    else:
        await sim.manager.slash("casino grant", player=sim.alice.member, amount=200)
    assert all(sim.buttons().values())


async def test_every_suit_asks_for_its_text_form(sim):
    await sim.deal({sim.alice: "KS 9H"}, dealer="10C 8")
    assert "`K♠\ufe0e` `9♥\ufe0e`" in sim.board().embeds[0].description
    assert "??" in text_of(sim.board())


async def test_the_board_is_laid_out_for_a_phone(sim):
    alice, bob = sim.alice, sim.bob
    await sim.deal({alice: "AS 3H", bob: "8S 8H"}, dealer="9C 10S", draws="5D 3D KC 9C")
    await alice.click("Hit")
    await alice.click("Stand")
    await bob.click("Split")
    await bob.click("Double")
    embed = sim.board().embeds[0]
    deadline = int(sim.env.now().timestamp()) + 30
    assert embed.title == "Blackjack · round 1"
    assert sim.text().splitlines()[1:-1] == [
        "**Dealer** `9♣` `??`",
        "**Alice** `A♠` `3♥` `5♦` · soft 19 · bet 100",
        "▶ **Bob** `8♠` `3♦` `K♣` · 21 · bet 200",
        "↳ `8♥` `9♣` · 17 · bet 100 ◀",
        "",
        "Bob doubled, drew `K♣` and stands on 21.",
        "**Bob**, your turn: 17 against a 9.",
        f"You stand automatically <t:{deadline}:R>.",
    ]
    assert (embed.fields, embed.footer.text) == ([], "30 seconds a move · you can choose early")
    assert list(sim.buttons().items()) == [
        *[("Hit", True), ("Stand", True), ("Double", True), ("Split", False)],
        *[("Surrender", False), ("Hint", True), ("Join", True)],
    ]
    await bob.click("Stand")
    assert sim.text().splitlines()[1:7] == [
        "🎉 **Bob** wins 100!",
        "💪 **Bob** doubled, and it paid off!",
        "**Dealer** `9♣` `10♠` · 19",
        "**Alice** `A♠` `3♥` `5♦` · soft 19 · push → 1,000",
        "**Bob** `8♠` `3♦` `K♣` · 21 · +200",
        "↳ `8♥` `9♣` · 17 · −100 → 1,100",
    ]
    assert [[button.label for button in row.children] for row in sim.board().components] == [
        ["Play again", "Keep my seat", "Leave"],
        ["Change bet", "½", "×2", "Review"],
    ]
    await bob.click("Play again")
    assert (
        sim.board()
        .embeds[0]
        .footer.text.startswith(
            "6 decks · dealer stands on soft 17 · blackjack pays 3:2 · bets 10 to 1,000,000"
            " · 302 cards left\nseal "
        )
    )


async def test_the_dealers_cards_are_shown_in_the_order_drawn(sim):
    await sim.deal({sim.alice: "K 9"}, dealer="4H KD", draws="10C")
    await sim.alice.click("Stand")
    assert "**Dealer** `4♥` `K♦` `10♣` · bust 24" in sim.text()


async def test_seats_with_nothing_to_decide_are_not_counted_as_turns(sim):
    dealer = sim.friend("Dealer")
    await sim.deal({sim.alice: "2 3", dealer: "A K", sim.bob: "K Q"}, dealer="10 9")
    assert "You're up next" in await sim.bob.hears("hit")
    assert "**Dealer (player)** `A♠` `K♠`" in sim.text()
