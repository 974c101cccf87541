"""`/help` and `/chart` follow the server's rules, or those of a match that is running."""

import re

from bot.casino.table import storage
from tests.support import matches
from tests.support.simcord_driver import text_of


async def help_pages(friend):
    message = (await friend.slash("help")).response
    pages = [text_of(message)]
    for tab in ("Moves", "Rules", "More"):
        message = (await friend.click(tab, message)).response
        pages.append(text_of(message))
    assert message.ephemeral
    return pages


async def test_help_explains_every_result_first_and_its_commands_can_be_tapped(sim):
    basics, *others = await help_pages(sim.alice)
    for said in (
        "17 or more",
        "**Win:**",
        "an ace and a 10",
        "150 for 100",
        "a tie",
        "**Lose:**",
        "**bust**",
    ):
        assert said in basics
    registered = {(each.name, str(each.id)) for each in await sim.bot.tree.fetch_commands()}
    mentioned = set(re.findall(r"</(\w+):(\d+)>", "".join([basics, *others])))
    assert len(mentioned) == 14
    assert mentioned <= registered
    assert not re.search(r"`/\w+`", "".join([basics, *others]))


async def test_help_names_the_other_ways_to_play_first_and_explains_the_seal(sim):
    basics, *_, more = await help_pages(sim.alice)
    assert re.search("`/blackjack solo:True`.*</match:.*</daily:", basics)
    assert re.search(r"\*\*seal\*\* before the deal.*</verify:.*\*\*luck word\*\*", more)


async def test_help_follows_the_rules_and_names_nothing_that_is_switched_off(sim):
    switches = ("hint", "surrender", "daily", "after a split")
    pages = await help_pages(sim.alice)
    assert all(name in "".join(pages).lower() for name in switches)
    off = {"hints": False, "surrender": False, "daily_chips": 0, "double_after_split": False}
    await sim.manager.slash("casino settings", blackjack_pays="6:5", hits_soft_17=True, **off)
    pages = await help_pages(sim.alice)
    assert not any(name in "".join(pages).lower() for name in switches)
    assert "120 for 100" in pages[0]
    assert "no value" in pages[0]
    assert re.search("solo:True.*</match:", pages[0])
    assert "- 6 decks\n- dealer hits soft 17\n- blackjack pays 6:5" in pages[2]
    assert "on a 17 with an ace as 11" in pages[0]


async def test_the_chart_is_private_follows_the_rules_and_turns_in_place(sim):
    message = (await sim.alice.slash("chart")).response
    assert message.ephemeral
    assert "Surrender" in text_of(message)
    await sim.manager.slash("casino settings", surrender=False, double_after_split=False)
    pairs = (await sim.alice.click("Pairs", message)).response
    assert (pairs.id, len(pairs.attachments)) == (message.id, 1)
    assert "**4,4** Hit\n" in text_of(pairs)
    assert "Surrender" not in text_of((await sim.alice.click("Hard", pairs)).response)


NEW_RULES = {"surrender": False, "blackjack_pays": "6:5", "turn_seconds": 60}


async def assert_teaches_the_new_rules_of_the_server(friend):
    basics, moves, rules, _ = await help_pages(friend)
    chart = await friend.hears("chart")
    assert "120 for 100" in basics
    assert "Surrender" not in moves + chart
    assert rules.startswith("**Rules here**")
    assert "1 minute a move" in rules
    assert not re.search("A match is on|this match", basics + moves + chart)


async def test_help_and_the_chart_keep_to_a_running_match_and_say_so(sim):
    await matches.begin(sim, sim.alice, sim.bob)
    await sim.manager.slash("casino settings", min_bet=200, daily_chips=0, **NEW_RULES)
    for friend in (sim.alice, sim.carol):
        basics, moves, rules, more = await help_pages(friend)
        assert "150 for 100" in basics
        assert "**Surrender**" in moves
        assert all("A match is on in this channel" in page for page in (basics, moves))
        assert rules.startswith("**Rules of this match**")
        assert "- bets from 50\n- 30 seconds a move" in rules
        assert "tops you up" not in rules
        assert "daily" not in basics + more
        chart = await friend.hears("chart")
        assert "Surrender" in chart
        assert "this match's rules" in chart
    elsewhere = sim.alice.at(sim.guild.create_text_channel("other"))
    await assert_teaches_the_new_rules_of_the_server(elsewhere)


async def test_a_match_that_has_not_started_has_no_rules_of_its_own(sim):
    await sim.alice.slash("match")
    await sim.manager.slash("casino settings", **NEW_RULES)
    await assert_teaches_the_new_rules_of_the_server(sim.alice)


async def test_the_rules_of_a_match_end_with_it(sim):
    await matches.decide(sim)
    await sim.manager.slash("casino settings", **NEW_RULES)
    assert "this match's rules" in await sim.alice.hears("chart")
    await matches.podium(sim)
    await assert_teaches_the_new_rules_of_the_server(sim.alice)


async def test_a_solo_round_beside_a_match_is_played_by_the_rules_of_the_server(sim):
    await matches.begin(sim, sim.alice, sim.bob)
    await sim.manager.slash("casino settings", **NEW_RULES)
    solo_table = storage.load, sim.channel.id, sim.carol.id
    # A first solo round can't be stacked, and a blackjack would end it at once.
    while not ((table := await sim.bot.casino.run(*solo_table)) and table.in_play):
        await sim.carol.slash("blackjack", solo=True)
    await assert_teaches_the_new_rules_of_the_server(sim.carol)
