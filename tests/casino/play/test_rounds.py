"""Rounds from the bet to the payout, by command and by button, in several channels."""

from tests.support.simcord_driver import private


async def test_three_friends_play_several_rounds_by_command_and_by_button(sim):
    alice, bob, carol = sim.alice, sim.bob, sim.carol
    await alice.slash("blackjack", bet="50")
    await bob.click("Join")
    await bob.change_bet("100")
    await carol.slash("blackjack", bet="25")
    await sim.stack("A 3", "10 6", "A K", dealer="9 8", draws="5 K")
    await bob.click("Deal")
    await alice.click("Hit")
    await alice.slash("stand")
    await bob.slash("hit")
    assert (alice.chips, bob.chips, carol.chips) == (1050, 900, 1038)

    await sim.stack("10 6", "6 5", "K 8", dealer="10 8", draws="9")
    await carol.click("Play again")
    await bob.click("Play again", sim.boards()[0])
    await alice.slash("blackjack")
    await alice.slash("surrender")
    await bob.click("Double")
    await carol.click("Stand")
    assert (alice.chips, bob.chips, carol.chips) == (1025, 1100, 1038)

    await sim.stack("8 8", "K K", "9 9", dealer="A 6", draws="10 3 K")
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
    assert [board.embeds[0].title[-1] for board in sim.messages()] == [
        "2",
        "3",
    ]  # 2 has a highlight


async def test_two_channels_do_not_disturb_each_other(sim):
    other = sim.guild.create_text_channel("other")
    alice, alice_there, bob = sim.alice, sim.alice.at(other), sim.bob.at(other)
    await sim.deal({alice: "K 9"}, dealer="10 8")
    await sim.deal({bob: "K 5", alice_there: "K 7"}, dealer="10 9", draws="6", bet=50)
    before = sim.text()
    await bob.slash("hit")
    await alice_there.slash("stand")
    assert sim.text() == before
    assert "round 2" in sim.text(other)
    await alice.slash("stand")
    assert (alice.chips, bob.chips) == (1050, 1050)


async def test_chips_and_round_numbers_belong_to_one_server(sim):
    guild = sim.env.create_guild("Other")
    channel = guild.create_text_channel("cards")
    elsewhere = type(sim.alice)(sim, guild.add_member(sim.alice.member.user), channel)
    await sim.deal({sim.alice: "K 9"}, dealer="10 8")
    await sim.alice.click("Stand")
    assert "1,000 chips" in await elsewhere.hears("chips")
    assert "no finished round 1" in await elsewhere.hears("verify", round=1)
    await elsewhere.slash("blackjack")
    assert "round 1" in sim.text(channel)


async def test_a_thread_and_a_voice_channel_have_tables_of_their_own(sim):
    sim.env.backend.create_thread(sim.channel.id, "side game", sim.alice.id)
    places = [sim.channel.threads[0], sim.guild.create_voice_channel("lounge")]
    await sim.env.settle()
    for place in places:
        await sim.deal({sim.alice.at(place): "K 9"}, dealer="10 8")
        await sim.wait(600)
        assert "+100 → " in sim.text(place)
    assert sim.boards() == []


async def test_a_natural_on_the_deal_does_not_block_the_next_round(sim):
    await sim.deal({sim.alice: "A K"}, dealer="9 8")
    assert "blackjack · +150 → 1,150" in sim.text()
    await sim.stack("5 6", dealer="9 8")
    await sim.alice.slash("blackjack")
    assert "round 2" in sim.text()
    assert sim.buttons()["Hit"]


async def test_a_refusal_says_why_and_changes_nothing_not_even_the_clock(sim, mid_round):
    await sim.wait(10)
    before = sim.text(), sim.sql("SELECT state FROM tables")
    assert (await sim.bob.hears("hit")).startswith("It's **Alice**'s turn. You're up next.")
    assert "Type `/blackjack` to play" in private(await sim.carol.click("Stand"))
    assert "two cards of equal value" in await sim.alice.hears("split")
    assert "under an ace" in await sim.alice.hears("insurance", take=True)
    assert "not in this round" in await sim.carol.hears("leave")
    assert (sim.text(), sim.sql("SELECT state FROM tables")) == before


async def test_a_move_with_no_table_says_how_to_start(sim):
    assert "Type `/blackjack`" in await sim.alice.hears("hit")


async def test_leaving_is_no_way_out_of_a_hand(sim, mid_round):
    assert "stands, and is settled" in await sim.bob.hears("leave")
    assert "**Bob** `K♠` `Q♠` · 20 · bet 100 · left" in sim.text()
    await sim.alice.slash("leave")
    assert (sim.alice.chips, sim.bob.chips) == (900, 1100)
