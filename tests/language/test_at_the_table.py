"""Who reads what, in which language."""

import pytest

from bot.language import catalogues
from tests.support.simcord_driver import private, text_of
from tools.language_sample import Tour, said

DE, PT, FR, RU = map(catalogues.find, ["de", "pt-BR", "fr", "ru"])


@pytest.fixture
def anna(sim):
    return sim.friend("Anna", locale="de")


async def test_a_german_and_a_brazilian_at_a_french_table(sim, anna):
    joao = sim.friend("João", locale="pt-BR")
    await sim.manager.slash("casino settings", language="fr", starting_chips=4000)
    await anna.slash("blackjack", bet="1.000")
    await sim.stack("K 6", "5 6", dealer="10 9")
    await joao.slash("blackjack", bet="tudo")
    assert "mise 1\u202f000" in sim.text()
    assert (anna.chips, joao.chips) == (3000, 0)
    deal = FR.button("Deal")
    assert deal in sim.buttons()
    for friend, tr in [(anna, DE), (joao, PT)]:
        own = tr("The cards aren't out yet. Press **{Deal}** when everyone is in.")
        assert await friend.hears("hit") == own.replace(tr.button("Deal"), deal) != own
    await anna.click(deal)
    hint = (await anna.slash("hint")).response
    assert text_of(hint).startswith(DE("Hint"))
    assert f"**{FR.button('Surrender')}**" in text_of(hint)
    assert {button["label"] for button in hint.components[0]["components"]} <= sim.buttons().keys()
    assert (await anna.reads("leaderboard")).startswith(FR("Leaderboard"))


async def test_the_form_reads_a_bet_in_the_players_language(sim, anna):
    await anna.slash("blackjack")
    refused = private(await anna.change_bet("50,000"))
    assert refused.startswith(DE("That can be read in two ways, so write it in plain digits."))
    assert "`alles`" in refused
    await anna.change_bet("0,5k")
    assert "bet 500" in sim.text()
    ideas = await anna.member.autocomplete(anna.channel, "blackjack", "bet", "100")
    assert [idea["value"] for idea in ideas] == ["100", "1.000"]


@pytest.mark.parametrize(
    ("locale", "begins"), [("es-419", "Tienes"), ("es-ES", "Tienes"), ("ja", "You have")]
)
async def test_a_locale_gets_its_language_or_english(sim, locale, begins):
    await sim.set_locale("de")
    assert (await sim.friend("Sam", locale=locale).hears("chips")).startswith(begins)


@pytest.mark.parametrize(
    ("chips", "written"), [(1, "1 фишка"), (2, "2 фишки"), (5, "5 фишек"), (21, "21 фишка")]
)
async def test_chips_are_counted_in_russian(sim, chips, written):
    ivan = sim.friend("Ivan", locale="ru")
    await sim.manager.slash("casino settings", starting_chips=10 + chips)
    await ivan.slash("blackjack", bet="10")
    assert f"**{written}**" in await ivan.hears("chips")


async def test_a_server_switches_in_mid_round_and_the_turn_goes_on(sim):
    await sim.deal({sim.alice: "K 6", sim.bob: "K 9"}, dealer="10 8")
    before, picture = sim.sql("SELECT state FROM tables"), sim.picture()
    await sim.wait(10)
    result = await sim.manager.slash("casino settings", language="ru")
    assert "`language` Русский ← set" in private(result)
    own = RU.context("choice", "the server's own language")
    assert text_of(result.followups[0]).endswith(f"`language` {own} → Русский")
    assert sim.text().startswith(RU("Blackjack · round {number}", number="1"))
    assert sim.picture() != picture
    assert sim.sql("SELECT state FROM tables") == before
    await sim.wait(21)
    assert "▶ **Bob**" in sim.text()
    await sim.bob.click(RU.button("Stand"))
    assert sim.bob.chips == 1100


async def test_a_board_follows_a_change_of_the_servers_own_locale(sim):
    await sim.deal({sim.alice: "K 6"}, dealer="10 8")
    await sim.set_locale("de")
    assert DE.button("Hit") in sim.buttons()


async def test_the_setting_outranks_the_servers_locale_and_both_outlive_a_restart(sim):
    await sim.set_locale("de")
    await sim.deal({sim.alice: "K 6"}, dealer="10 8")
    for language, tr in [(None, DE), ("fr", FR), ("en", catalogues.find("en")), ("auto", DE)]:
        if language:
            await sim.manager.slash("casino settings", language=language)
        calls = len(said(sim))
        await sim.restart()
        redrawn = said(sim)[calls:]
        assert redrawn
        assert all(tr.button("Hit") in texts for texts in redrawn)


async def test_every_feature_can_be_used_in_each_language(sim, tr):
    await Tour(sim, tr.code).play()
    assert not any("{" in text for call in said(sim) for text in call)
