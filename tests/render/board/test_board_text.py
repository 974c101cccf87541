"""What the board and the answers say is true, and is enough to know what to do."""

import pytest

from tests.support.simcord_driver import private, text_of


@pytest.mark.parametrize(
    ("start", "bet", "hand", "line"),
    [(650, 150, "K 9", "+150 → 800"), (1000, 500, "K 7", "−500 → 500")],
)
async def test_a_results_chips_include_the_bet_on_the_next_round(club, start, bet, hand, line):
    await club.manager.slash("casino settings", starting_chips=start)
    await club.deal({club.alice: hand, club.bob: "K 9"}, dealer="10 8", bet=bet)
    await club.alice.slash("leave")
    await club.alice.click("Join")
    await club.bob.click("Stand")
    assert f"{line}\n**Bob**" in club.text()


async def test_a_bet_given_in_mid_round_is_the_next_rounds(club):
    await club.deal({club.alice: "K 9"}, dealer="10 8")
    assert "200 is for the next round" in await club.alice.hears("blackjack", bet="200")
    assert "bet 100" in club.text()
    await club.alice.click("Stand")
    await club.stack("5 6", dealer="9 8")
    await club.alice.click("Play again")
    assert "bet 200" in club.text()


async def test_a_timeout_and_a_leaver_after_it_are_both_told_and_so_is_the_way_back(club):
    hands = {club.alice: "8 8", club.bob: "K 9", club.carol: "K 8"}
    await club.deal(hands, dealer="10 8", draws="K 9")
    await club.alice.click("Split")
    await club.bob.slash("leave")
    await club.wait(31)
    assert (
        "Alice ran out of time and stands on 18 and 17. Bob left and stands on 19." in club.text()
    )
    assert "Press **Join** for the next round" in await club.alice.hears("blackjack")
    assert club.alice.chips == 800


async def test_silence_on_insurance_is_told(club):
    await club.deal({club.alice: "K 9", club.bob: "K 9"}, dealer="A 8")
    await club.bob.click("Insure")
    await club.wait(31)
    assert "Alice ran out of time to insure. The dealer peeked: no blackjack." in club.text()


async def test_a_raised_minimum_is_asked_about_and_then_said(club):
    await club.deal({club.alice: "A K"}, dealer="10 8", bet=10)
    await club.manager.slash("casino settings", min_bet=1000, hits_soft_17=True)
    assert "now 1,000, and your last was 10" in private(await club.alice.click("Play again"))
    assert club.alice.chips == 1015
    await club.stack("5 6", dealer="9 8")
    await club.alice.change_bet("min")
    assert "Changed: dealer hits soft 17, bets from 1,000." in club.text()


@pytest.mark.parametrize(
    ("max_bet", "bet", "told"),
    [(1000, 600, "600, is more than you have, so you're in for 10"), (50, 100, "in for 50")],
)
async def test_a_lowered_bet_is_told(club, max_bet, bet, told):
    await club.deal({club.alice: "K 7"}, dealer="10 8", bet=bet)
    await club.alice.click("Stand")
    await club.manager.slash("casino settings", max_bet=max_bet)
    assert told in private(await club.alice.click("Play again"))


async def test_someone_whose_chips_are_all_staked_is_told_to_wait(club):
    await club.manager.slash("casino settings", daily_chips=0)
    await club.alice.slash("blackjack", bet="all")
    await club.bob.click("Join")
    await club.stack("K 9", "K 9", dealer="10 8")
    await club.bob.click("Deal")
    await club.alice.slash("leave")
    refusal = private(await club.alice.click("Join"))
    assert f"0 chips free. The rest are staked in <#{club.channel.id}>" in refusal


async def test_namesakes_are_told_apart_everywhere(club):
    one, two = club.friend("sam_1", nick="Sam"), club.friend("sammy", nick="SAM\u200b")
    await club.deal({one: "K 9", two: "K 8"}, dealer="10 8")
    first, second = "**Sam \\(sam\\_1\\)**", "**SAM \\(sammy\\)**"
    assert f"▶ {first} `K♠` `9♠` · 19 · bet 100\n{second}" in club.text()
    assert f"It's {first}'s turn" in await two.hears("hit")
    await club.wait(61)
    ranking = await club.alice.reads("leaderboard")
    assert f"{first} · +100\n🥈 {second}" in ranking


async def test_a_reshuffle_is_said(club):
    await club.manager.slash("casino settings", decks=1, pictures=False)
    await club.alice.slash("blackjack")
    await club.alice.click("Deal")
    for _ in range(15):
        if "Play again" not in club.buttons():
            await club.alice.slash("leave")
        said = "reshuffled" in club.text()
        await club.wait(121)
        await club.alice.click("Play again")
        assert said == ("52 cards left" in club.text())
        if said:
            return
        await club.alice.click("Deal")
    pytest.fail("one deck lasted fifteen rounds")


@pytest.mark.parametrize("gift", ["daily", "grant"])
async def test_a_move_that_cant_be_paid_for_is_lit_only_once_it_can(club, gift):
    await club.deal({club.alice: "8 8"}, dealer="9 7", bet=600)
    assert [label for label, lit in club.buttons().items() if not lit] == ["Double", "Split"]
    if gift == "daily":
        await club.alice.slash("daily")
    else:
        await club.manager.slash("casino grant", player=club.alice.member, amount=200)
    assert all(club.buttons().values())


async def test_every_suit_asks_for_its_text_form(club):
    await club.deal({club.alice: "KS 9H"}, dealer="10C 8")
    assert "`K♠\ufe0e` `9♥\ufe0e`" in club.board().embeds[0].description
    assert "??" in text_of(club.board())


async def test_the_board_is_laid_out_for_a_phone(club):
    alice, bob = club.alice, club.bob
    await club.deal({alice: "AS 3H", bob: "8S 8H"}, dealer="9C 10S", draws="5D 3D KC 9C")
    await alice.click("Hit")
    await alice.click("Stand")
    await bob.click("Split")
    await bob.click("Double")
    embed = club.board().embeds[0]
    deadline = int(club.env.now().timestamp()) + 30
    assert embed.title == "Blackjack · round 1"
    assert club.text().splitlines()[1:-1] == [
        "**Dealer** `9♣` `??`",
        "**Alice** `A♠` `3♥` `5♦` · soft 19 · bet 100",
        "▶ **Bob** `8♠` `3♦` `K♣` · 21 · bet 200",
        "↳ `8♥` `9♣` · 17 · bet 100 ◀",
        "",
        "Bob doubled, drew `K♣` and stands on 21.",
        f"**Bob**: 17 against a 9. Stands <t:{deadline}:R>.",
    ]
    assert (embed.fields, embed.footer.text) == ([], "30 seconds a move · you can choose early")
    assert list(club.buttons().items()) == [
        *[("Hit", True), ("Stand", True), ("Double", True), ("Split", False)],
        *[("Surrender", False), ("Hint", True), ("Join", True)],
    ]
    await bob.click("Stand")
    assert club.text().splitlines()[1:5] == [
        "**Dealer** `9♣` `10♠` · 19",
        "**Alice** `A♠` `3♥` `5♦` · soft 19 · push → 1,000",
        "**Bob** `8♠` `3♦` `K♣` · 21 · +200",
        "↳ `8♥` `9♣` · 17 · −100 → 1,100",
    ]
    assert [[button.label for button in row.children] for row in club.board().components] == [
        ["Play again", "Keep my seat", "Leave"],
        ["Change bet", "Review"],
    ]
    await bob.click("Play again")
    assert (
        club.board()
        .embeds[0]
        .footer.text.startswith(
            "6 decks · dealer stands on soft 17 · blackjack pays 3:2 · bets 10 to 1,000,000"
            " · 302 cards left\nseal "
        )
    )


async def test_the_dealers_cards_are_shown_in_the_order_drawn(club):
    await club.deal({club.alice: "K 9"}, dealer="4H KD", draws="10C")
    await club.alice.click("Stand")
    assert "**Dealer** `4♥` `K♦` `10♣` · bust 24" in club.text()


async def test_seats_with_nothing_to_decide_are_not_counted_as_turns(club):
    dealer = club.friend("Dealer")
    await club.deal({club.alice: "2 3", dealer: "A K", club.bob: "K Q"}, dealer="10 9")
    assert "You're up next" in await club.bob.hears("hit")
    assert "**Dealer (player)** `A♠` `K♠`" in club.text()
