"""Seeds, seals, luck words and `/verify`."""

import json
import re

import pytest

from bot.casino.table.storage import load
from bot.verify import verify
from tests.support.simcord_driver import open_club


def seals(club):
    return re.findall(r"seal ([0-9a-f]{32})\b", club.text())


async def finish(club, *friends):
    for friend in friends:
        await friend.slash("leave")


async def record_of(friend):
    answer = (await friend.slash("verify")).response
    return json.loads(await answer.attachments[0].read())


async def play_round(club, friend):
    """The record of a round whose cards nobody stacked."""
    await club.wait(121)  # so that the lobby expects nobody, and waits for Deal
    await friend.slash("blackjack", bet="10")
    await friend.click("Deal")
    if "Play again" not in club.buttons():
        await friend.slash("leave")
    return await record_of(friend)


async def test_a_real_round_verifies_against_the_seal_shown_before_the_bets(club, tmp_path, capsys):
    await club.alice.slash("blackjack", luck="  clover 🍀 ")
    (seal,) = seals(club)
    await club.bob.click("Join")
    await club.carol.slash("blackjack", luck="*7*")
    await club.alice.change_bet("50")
    assert "bet 50 · luck “clover 🍀”" in club.text()
    assert "luck “\\*7\\*”" in club.text()
    await club.alice.click("Deal")
    assert "Round 1 isn't over yet" in await club.alice.hears("verify", round=1)
    await finish(club, club.alice, club.bob, club.carol)

    answer = (await club.alice.slash("verify")).response
    text = (await answer.attachments[0].read()).decode()
    record = json.loads(text)
    assert seal in answer.content
    assert record["commitment"].startswith(seal)
    assert (record["luck"], record["bets"]) == (["clover 🍀", "*7*"], [50, 10, 10])
    assert not any(word in text for word in [str(club.alice.id), str(club.guild.id), "Alice"])
    (tmp_path / "round.json").write_text(text)
    assert verify(tmp_path / "round.json") == 0
    printed = capsys.readouterr().out
    assert seal in printed
    assert f"fingerprint is `{re.search(r'Fingerprint (.+)', printed)[1]}`" in answer.content


@pytest.mark.parametrize("solo", [False, True])
async def test_a_luck_word_that_brings_on_the_deal_is_shown(club, solo):
    await club.deal({club.alice: "A K"}, dealer="10 8")
    await club.alice.slash("blackjack", luck="*clover*", solo=solo)
    assert "**Dealer**" in club.text()
    assert "Luck: “\\*clover\\*”" in club.text()


async def test_a_result_shows_its_own_seal_and_then_the_next_rounds(club):
    await club.deal({club.alice: "K 9"}, dealer="10 8")
    (own,) = seals(club)
    await club.alice.click("Stand")
    first, following = seals(club)
    await club.alice.click("Play again")
    assert (first, seals(club)[0]) == (own, following)
    assert len((await club.table()).shoe.cards) == 6 * 52 - 4


async def test_changing_decks_shows_a_new_shoe_and_seal_before_the_deal(club):
    await club.deal({club.alice: "A K"}, dealer="10 8")
    promised = seals(club)[1]
    await club.manager.slash("casino settings", decks=2)
    await club.alice.click("Play again")
    (second,) = seals(club)
    assert "Deal" in club.buttons()
    assert "104 cards left" in club.text()
    await club.manager.slash("casino settings", decks=1)
    assert "52 cards left" in club.text()
    assert len({promised, second, *seals(club)}) == 3


async def test_a_luck_word_is_one_line_of_up_to_64_characters(club):
    for luck in ["x" * 65, "two\nlines", "two\u2028lines"]:
        assert "one line of up to 64" in await club.alice.hears("blackjack", luck=luck)
    assert club.messages() == []
    await club.alice.slash("blackjack", luck="x" * 64)
    assert "x" * 64 in club.text()


async def test_nothing_sent_before_the_end_depends_on_the_hole_card(tmp_path, errors):
    async def traffic(hole):
        async with open_club(tmp_path / f"{hole}.db") as club:
            alice, bob = club.alice, club.bob
            await club.deal({alice: "8 8", bob: "2 3"}, dealer=f"A {hole}", draws="K 3 4 5")
            moves = [(alice, "Hint"), (alice, "Insure"), (bob, "No insurance"), (alice, "Split")]
            moves += [(alice, "Hint"), (alice, "Stand"), (alice, "Double"), (bob, "Hit")]
            pictures = []
            for friend, label in moves:
                await friend.click(label)
                pictures.append(club.picture())
            sent = repr([call.json for call in club.env.http_requests])
            assert (await club.bot.casino.run(load, club.channel.id)).shoe.seed.hex() not in sent
            # The seals differ only because these two shoes were stacked differently.
            assert all(png.startswith(b"\x89PNG") for png in pictures)
            return re.sub(r"seal \w+", "", sent), pictures

    assert await traffic("9H") == await traffic("5C")


async def test_a_seed_is_never_used_twice_across_reshuffles_restarts_and_channels(club):
    await club.manager.slash("casino settings", decks=1)
    records = [await play_round(club, club.alice) for _ in range(12)]
    assert [len(record["shoe"]) for record in records].count(52) > 1
    await club.restart()
    records.append(await play_round(club, club.alice))
    await club.manager.slash("casino settings", decks=2)
    records.append(await play_round(club, club.alice))
    club.channel = club.guild.create_text_channel("another")
    records.append(await play_round(club, club.alice.at(club.channel)))
    assert len({record["seed"] for record in records}) == len(records)


async def test_a_round_that_opens_by_itself_has_a_seed_of_its_own(club):
    await club.deal({club.alice: "K 9"}, dealer="10 8")
    await club.bob.click("Join")
    await club.alice.slash("leave")
    await club.wait(6)
    if "Deal" in club.buttons():
        await club.bob.click("Deal")
    if "Play again" not in club.buttons():
        await club.bob.slash("leave")
    first, second = await record_of(club.alice), await record_of(club.bob)
    assert first["round"] != second["round"]
    assert first["seed"] != second["seed"]


@pytest.mark.parametrize("rounds_before", [0, 1])
async def test_a_round_that_is_called_off_takes_its_shoe_and_seed_with_it(club, rounds_before):
    for _ in range(rounds_before):
        await play_round(club, club.alice)
    await club.wait(121)
    await club.alice.slash("blackjack")
    await club.bob.click("Join")
    exposed = seals(club)[0]
    await club.alice.click("Deal")
    assert "Stand" in club.buttons()
    await club.manager.slash("casino close")
    record = await play_round(club, club.alice)
    # Two full shoes have the same seal only if they have the same seed.
    assert len(record["shoe"]) == 6 * 52
    assert not record["commitment"].startswith(exposed)
