"""`/help` and `/chart` follow the server's rules."""

import re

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
    assert len(mentioned) == 13
    assert mentioned <= registered
    assert "`/" not in "".join([basics, *others])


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
