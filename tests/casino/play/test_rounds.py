"""Friends play, through the real discord.py."""

from tests.support.simcord_driver import private, text_of


async def test_three_friends_play_several_rounds_by_command_and_by_button(club):
    alice, bob, carol = club.alice, club.bob, club.carol
    await alice.slash("blackjack", bet="50")
    await bob.click("Join")
    await bob.change_bet("100")
    await carol.slash("blackjack", bet="25")
    await club.stack("A 3", "10 6", "A K", dealer="9 8", draws="5 K")
    await bob.click("Deal")
    await alice.click("Hit")
    await alice.slash("stand")
    await bob.slash("hit")
    assert (alice.chips, bob.chips, carol.chips) == (1050, 900, 1038)

    await club.stack("10 6", "6 5", "K 8", dealer="10 8", draws="9")
    await carol.click("Play again")
    await bob.click("Play again", club.boards()[0])
    await alice.slash("blackjack")
    await alice.slash("surrender")
    await bob.click("Double")
    await carol.click("Stand")
    assert (alice.chips, bob.chips, carol.chips) == (1025, 1100, 1038)

    await club.stack("8 8", "K K", "9 9", dealer="A 6", draws="10 3 K")
    for friend in (alice, bob, carol):
        await friend.slash("blackjack")
    await carol.click("Insure")
    await alice.slash("insurance", take=False)
    await bob.click("No insurance")
    await alice.slash("split")
    await alice.click("Stand")
    await alice.slash("double")
    await bob.click("Stand")
    await carol.click("Stand")
    assert (alice.chips, bob.chips, carol.chips) == (1175, 1200, 1051)
    assert [board.embeds[0].title[-1] for board in club.messages()] == ["1", "2", "3"]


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


async def test_two_channels_do_not_disturb_each_other(club):
    other = club.guild.create_text_channel("other")
    alice, alice_there, bob = club.alice, club.alice.at(other), club.bob.at(other)
    await club.deal({alice: "K 9"}, dealer="10 8")
    await club.deal({bob: "K 5", alice_there: "K 7"}, dealer="10 9", draws="6", bet=50)
    before = club.text()
    await bob.slash("hit")
    await alice_there.slash("stand")
    assert club.text() == before
    assert "round 2" in club.text(other)
    await alice.slash("stand")
    assert (alice.chips, bob.chips) == (1050, 1050)


async def test_chips_and_round_numbers_belong_to_one_server(club):
    guild = club.env.create_guild("Other")
    channel = guild.create_text_channel("cards")
    elsewhere = type(club.alice)(club, guild.add_member(club.alice.member.user), channel)
    await club.deal({club.alice: "K 9"}, dealer="10 8")
    await club.alice.click("Stand")
    assert "1,000 chips" in await elsewhere.hears("chips")
    assert "no finished round 1" in await elsewhere.hears("verify", round=1)
    await elsewhere.slash("blackjack")
    assert "round 1" in club.text(channel)


async def test_a_thread_and_a_voice_channel_have_tables_of_their_own(club):
    club.env.backend.create_thread(club.channel.id, "side game", club.alice.id)
    places = [club.channel.threads[0], club.guild.create_voice_channel("lounge")]
    await club.env.settle()
    for place in places:
        await club.deal({club.alice.at(place): "K 9"}, dealer="10 8")
        await club.wait(600)
        assert "+100 → " in club.text(place)
    assert club.boards() == []


async def test_the_dealers_cards_are_shown_in_the_order_drawn(club):
    await club.deal({club.alice: "K 9"}, dealer="4H KD", draws="10C")
    await club.alice.click("Stand")
    assert "**Dealer** `4♥` `K♦` `10♣` · bust 24" in club.text()


async def test_a_natural_on_the_deal_does_not_block_the_next_round(club):
    await club.deal({club.alice: "A K"}, dealer="9 8")
    assert "blackjack · +150 → 1,150" in club.text()
    await club.stack("5 6", dealer="9 8")
    await club.alice.slash("blackjack")
    assert "round 2" in club.text()
    assert club.buttons()["Hit"]


async def test_a_move_that_cannot_be_paid_for_leaves_the_hand_as_it_is(club):
    alice = club.alice
    await club.deal({alice: "8 8"}, dealer="A 7", bet="all")
    assert not club.buttons()["Insure"]
    assert "need 500 more chips" in await alice.hears("insurance", take=True)
    await alice.click("No insurance")
    before = club.text()
    assert "need 1,000 more chips" in await alice.hears("double")
    assert "need 1,000 more chips" in await alice.hears("split")
    assert (club.text(), alice.chips) == (before, 0)


async def test_a_lit_button_whose_chips_have_gone_to_another_table_is_refused(club):
    await club.deal({club.alice: "8 8"}, dealer="9 7")
    await club.alice.at(club.guild.create_text_channel("other")).slash("blackjack", bet="all")
    before = club.text()
    assert "need 100 more chips" in private(await club.alice.click("Double"))
    assert (club.text(), club.alice.chips) == (before, 0)


async def test_staked_chips_cannot_be_spent_again(club):
    there = club.alice.at(club.guild.create_text_channel("other"))
    await club.alice.slash("blackjack", bet="900")
    assert "you have 100 chips" in await there.hears("blackjack", bet="200")
    await club.alice.slash("blackjack", bet="all")
    assert "0 chips free" in await there.hears("blackjack")
    assert "0 chips**, and 1,000 more on the table" in await there.hears("chips")


async def test_nonsense_bets_are_refused_with_the_range_and_open_no_table(club):
    for bet in ["0", "-1", "1e99", "1001", "1.000", "lots", "9" * 5000]:
        refusal = await club.alice.hears("blackjack", bet=bet)
        assert "from 10 to 1,000,000" in refusal
        assert "For example: `50`" in refusal
    assert club.messages() == []
    assert club.sql("SELECT * FROM ledger") == club.sql("SELECT * FROM tables") == []


async def test_autocomplete_offers_only_bets_that_can_be_made(club):
    async def offers(typed):
        choices = await club.alice.member.autocomplete(club.channel, "blackjack", "bet", typed)
        return [choice["value"] for choice in choices]

    assert await offers("") == ["10", "50", "100", "250", "half", "all"]
    assert await offers("0.5K") == ["500"]
    assert await offers("7") == ["70", "700"]
    assert await offers(" H") == ["half"]
    assert await offers("2k") == []
    assert club.alice.chips is None


async def test_a_bug_is_logged_rolled_back_and_answered_with_an_apology(club, errors, monkeypatch):
    await club.deal({club.alice: "K 9"}, dealer="10 8")
    with monkeypatch.context() as patch:
        patch.setattr("bot.store.rounds.add", lambda *_: 1 / 0)
        assert "Sorry" in private(await club.alice.click("Stand"))
    assert "ZeroDivisionError" in errors.pop()
    assert club.alice.chips == 900
    await club.alice.click("Stand")
    assert club.alice.chips == 1100


async def test_a_nickname_is_only_ever_text(club):
    mallory = club.friend("mallory", nick="@everyone **[x](https://a.b)**")
    await club.deal({mallory: "K 9", club.bob: "K 8"}, dealer="10 8")
    shown = "@\u200beveryone \\*\\*\\[x\\]\\(https\\:\\/\\/a\\.b\\)\\*\\*"
    assert f"▶ **{shown}** `K♠`" in club.text()
    assert shown in await club.bob.hears("hit")
    await club.wait(60)
    assert shown in await club.bob.reads("leaderboard")
    assert not any("@everyone" in text_of(message) for message in club.channel.history())


async def test_the_commands_are_for_servers_only(club):
    (sync,) = [call for call in club.env.http_requests if call.method == "PUT"]
    assert {command["name"] for command in sync.json} == {
        *["blackjack", "hit", "stand", "double", "split", "surrender", "insurance", "leave"],
        *["chips", "daily", "stats", "leaderboard", "help", "forget", "casino"],
        *["practice", "chart", "break"],
        *["hint", "review", "verify", "match"],
    }
    assert all(c["contexts"] == c["integration_types"] == [0] for c in sync.json)
