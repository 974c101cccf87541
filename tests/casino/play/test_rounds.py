"""Rounds from the bet to the payout, by command and by button, in several channels."""

from tests.support.simcord_driver import private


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


async def test_a_natural_on_the_deal_does_not_block_the_next_round(club):
    await club.deal({club.alice: "A K"}, dealer="9 8")
    assert "blackjack · +150 → 1,150" in club.text()
    await club.stack("5 6", dealer="9 8")
    await club.alice.slash("blackjack")
    assert "round 2" in club.text()
    assert club.buttons()["Hit"]


async def test_a_refusal_says_why_and_changes_nothing_not_even_the_clock(club, mid_round):
    await club.wait(10)
    before = club.text(), club.sql("SELECT state FROM tables")
    assert (await club.bob.hears("hit")).startswith("It's **Alice**'s turn. You're up next.")
    assert "Type `/blackjack` to play" in private(await club.carol.click("Stand"))
    assert "two cards of equal value" in await club.alice.hears("split")
    assert "under an ace" in await club.alice.hears("insurance", take=True)
    assert "not in this round" in await club.carol.hears("leave")
    assert (club.text(), club.sql("SELECT state FROM tables")) == before


async def test_a_move_with_no_table_says_how_to_start(club):
    assert "Type `/blackjack`" in await club.alice.hears("hit")


async def test_leaving_is_no_way_out_of_a_hand(club, mid_round):
    assert "stands, and is settled" in await club.bob.hears("leave")
    assert "**Bob** `K♠` `Q♠` · 20 · bet 100 · left" in club.text()
    await club.alice.slash("leave")
    assert (club.alice.chips, club.bob.chips) == (900, 1100)
