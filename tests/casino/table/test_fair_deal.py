"""Seeds, seals, luck words and `/verify`."""

import json
import re

import pytest

from bot.casino.table.storage import load
from bot.verify import verify
from tests.support.simcord_driver import open_simcord


def seals(sim):
    return re.findall(r"seal ([0-9a-f]{32})\b", sim.text())


async def finish(sim, *friends):
    for friend in friends:
        await friend.slash("leave")


async def record_of(friend):
    answer = (await friend.slash("verify")).response
    return json.loads(await answer.attachments[0].read())


async def play_round(sim, friend):
    """The record of a round whose cards nobody stacked."""
    await sim.wait(121)  # so that the lobby expects nobody, and waits for Deal
    await friend.slash("blackjack", bet="10")
    await friend.click("Deal")
    if "Play again" not in sim.buttons():
        await friend.slash("leave")
    return await record_of(friend)


async def test_a_real_round_verifies_against_the_seal_shown_before_the_bets(sim, tmp_path, capsys):
    await sim.alice.slash("blackjack", luck="  clover 🍀 ")
    (seal,) = seals(sim)
    await sim.bob.click("Join")
    await sim.carol.slash("blackjack", luck="*7*")
    await sim.alice.change_bet("50")
    assert "bet 50 · luck “clover 🍀”" in sim.text()
    assert "luck “\\*7\\*”" in sim.text()
    await sim.alice.click("Deal")
    assert "Round 1 isn't over yet" in await sim.alice.hears("verify", round=1)
    await finish(sim, sim.alice, sim.bob, sim.carol)

    answer = (await sim.alice.slash("verify")).response
    text = (await answer.attachments[0].read()).decode()
    record = json.loads(text)
    assert seal in answer.content
    assert record["commitment"].startswith(seal)
    assert (record["luck"], record["bets"]) == (["clover 🍀", "*7*"], [50, 10, 10])
    assert not any(word in text for word in [str(sim.alice.id), str(sim.guild.id), "Alice"])
    (tmp_path / "round.json").write_text(text)
    assert verify(tmp_path / "round.json") == 0
    printed = capsys.readouterr().out
    assert seal in printed
    assert f"fingerprint is `{re.search(r'Fingerprint (.+)', printed)[1]}`" in answer.content


@pytest.mark.parametrize("solo", [False, True])
async def test_a_luck_word_that_brings_on_the_deal_is_shown(sim, solo):
    await sim.deal({sim.alice: "A K"}, dealer="10 8")
    await sim.alice.slash("blackjack", luck="*clover*", solo=solo)
    assert "**Dealer**" in sim.text()
    assert "Luck: “\\*clover\\*”" in sim.text()


async def test_a_result_shows_only_the_seal_of_the_round_to_come(sim):
    await sim.deal({sim.alice: "K 9"}, dealer="10 8")
    assert seals(sim) == []
    await sim.alice.click("Stand")
    (following,) = seals(sim)
    await sim.alice.click("Play again")
    assert (await sim.table()).dealt.round.shoe.seal == following
    assert len((await sim.table()).dealt.round.shoe.start) == 6 * 52 - 4


async def test_changing_decks_shows_a_new_shoe_and_seal_before_the_deal(sim):
    await sim.deal({sim.alice: "A K"}, dealer="10 8")
    (promised,) = seals(sim)
    await sim.manager.slash("casino settings", decks=2)
    await sim.alice.click("Play again")
    (second,) = seals(sim)
    assert "Deal" in sim.buttons()
    assert "104 cards left" in sim.text()
    await sim.manager.slash("casino settings", decks=1)
    assert "52 cards left" in sim.text()
    assert len({promised, second, *seals(sim)}) == 3


async def test_a_luck_word_is_one_line_of_up_to_64_characters(sim):
    for luck in ["x" * 65, "two\nlines", "two\u2028lines"]:
        assert "one line of up to 64" in await sim.alice.hears("blackjack", luck=luck)
    assert sim.messages() == []
    await sim.alice.slash("blackjack", luck="x" * 64)
    assert "x" * 64 in sim.text()


async def test_nothing_sent_before_the_end_depends_on_the_hole_card(tmp_path, errors):
    async def traffic(hole):
        async with open_simcord(tmp_path / f"{hole}.db") as sim:
            alice, bob = sim.alice, sim.bob
            await sim.deal({alice: "8 8", bob: "2 3"}, dealer=f"A {hole}", draws="K 3 4 5")
            moves = [(alice, "Hint"), (alice, "Insure"), (bob, "No insurance"), (alice, "Split")]
            moves += [(alice, "Hint"), (alice, "Stand"), (alice, "Double"), (bob, "Hit")]
            pictures = []
            for friend, label in moves:
                await friend.click(label)
                pictures.append(sim.picture())
            sent = repr([call.json for call in sim.env.http_requests])
            assert (
                await sim.bot.casino.run(load, sim.channel.id)
            ).dealt.round.shoe.seed.hex() not in sent
            # The seals differ only because these two shoes were stacked differently.
            assert all(png.startswith(b"\x89PNG") for png in pictures)
            return re.sub(r"seal \w+", "", sent), pictures

    assert await traffic("9H") == await traffic("5C")


async def test_a_seed_is_never_used_twice_across_reshuffles_restarts_and_channels(sim):
    await sim.manager.slash("casino settings", decks=1)
    records = [await play_round(sim, sim.alice) for _ in range(12)]
    assert [len(record["shoe"]) for record in records].count(52) > 1
    await sim.restart()
    records.append(await play_round(sim, sim.alice))
    await sim.manager.slash("casino settings", decks=2)
    records.append(await play_round(sim, sim.alice))
    sim.channel = sim.guild.create_text_channel("another")
    records.append(await play_round(sim, sim.alice.at(sim.channel)))
    assert len({record["seed"] for record in records}) == len(records)


async def test_a_round_that_opens_by_itself_has_a_seed_of_its_own(sim):
    await sim.deal({sim.alice: "K 9"}, dealer="10 8")
    await sim.bob.click("Join")
    await sim.alice.slash("leave")
    await sim.wait(6)
    if "Deal" in sim.buttons():
        await sim.bob.click("Deal")
    if "Play again" not in sim.buttons():
        await sim.bob.slash("leave")
    first, second = await record_of(sim.alice), await record_of(sim.bob)
    assert first["round"] != second["round"]
    assert first["seed"] != second["seed"]


@pytest.mark.parametrize("rounds_before", [0, 1])
async def test_a_round_that_is_called_off_takes_its_shoe_and_seed_with_it(sim, rounds_before):
    for _ in range(rounds_before):
        await play_round(sim, sim.alice)
    await sim.wait(121)
    await sim.alice.slash("blackjack")
    await sim.bob.click("Join")
    exposed = seals(sim)[0]
    await sim.alice.click("Deal")
    assert "Stand" in sim.buttons()
    await sim.manager.slash("casino close")
    record = await play_round(sim, sim.alice)
    # Two full shoes have the same seal only if they have the same seed.
    assert len(record["shoe"]) == 6 * 52
    assert not record["commitment"].startswith(exposed)
