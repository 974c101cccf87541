"""In a made-up language, longer than English and in Greek letters, any English left stands out."""

import ast
import re
from dataclasses import is_dataclass, replace
from typing import get_args, get_type_hints

import pytest
from babel.messages import Catalog

from bot.casino import events, refusals
from bot.casino.players import Player
from bot.casino.settings import Settings
from bot.casino.table.refusals import NotYourTurn, Outdated
from bot.casino.table.seats import Bet
from bot.game import Move
from bot.language import catalogues
from bot.render.picture import labels, lettering
from bot.render.picture.felt import _printed
from bot.render.replies.private_events import lines as event_lines
from bot.render.replies.refusals import explain
from tests.support.simcord_driver import text_of
from tests.support.stacking import deal, table_of
from tools.language_sample import NAMES, Tour, said
from tools.update_translations import BOT, template

_GREEK = "αβψδεφγηιξκλμνοπϊρστθωςχυζ"
_LETTERS = str.maketrans("abcdefghijklmnopqrstuvwxyz", _GREEK)
_KEPT = re.compile(r"(\{\w+\}|`[^`]*`)")
_NOT_WORDS = re.compile(
    r"`[^`]*`|<[^>]*>"  # code, and Discord's own markup
    r"|\b(?:[AJQK]|[0-9a-f]{32}|UTC)\b"  # a card's rank, a seal and a zone
    rf"|\b(?i:{'|'.join(NAMES)})\b"
    rf"|\b(?:{'|'.join(Settings().options())}):"  # a setting, in the history's file
)


def disguised(message, context):
    """A vowel is doubled, which makes a text about a third longer."""
    parts = _KEPT.split(message)
    longer = [re.sub("[aeiou]", r"\g<0>\g<0>", part.lower()) for part in parts[::2]]
    parts[::2] = [part.translate(_LETTERS) for part in longer]
    return "".join(parts) if context in ("typed", "letter") else f"«{''.join(parts)}»"


@pytest.fixture
def made_up(monkeypatch):
    catalogue = Catalog("el")
    for m in filter(lambda m: m.id, template()):
        forms = tuple(disguised(form, m.context) for form in (m.id if m.pluralizable else [m.id]))
        catalogue.add(m.id, forms if m.pluralizable else forms[0], context=m.context)
    monkeypatch.setitem(catalogues.languages(), "el", catalogues.compiled(catalogue))
    return catalogues.find("el")


def english_in(texts):
    return {text for text in texts if re.search("[A-Za-z]", _NOT_WORDS.sub("", text))}


def test_english_is_told_from_the_made_up_language(made_up):
    marked = made_up("{name}, your turn!", name="**Alice** `9♣`")
    assert english_in([marked, f"{marked} now", "Hit"]) == {f"{marked} now", "Hit"}


async def test_a_whole_evening_has_no_english_and_breaks_no_limit(made_up, sim, monkeypatch):
    """SimCord refuses a call that is over one of Discord's limits, and the bot logs an error."""
    drawn = set()

    def noting(function):
        return lambda text, *rest: drawn.add(text) or function(text, *rest)

    for name in ("line", "shortened"):
        monkeypatch.setattr(lettering, name, noting(getattr(lettering, name)))
    for cached in (labels._set, _printed):
        cached.cache_clear()
    evening = Tour(sim, "el")
    await evening.play()
    texts = {text for call in said(sim) for text in call}
    assert len(texts) > 250
    assert english_in(texts) == set()
    assert english_in(evening.sheet.splitlines()) == set()
    assert len(drawn) > 50
    assert english_in(drawn) == set()


async def test_nothing_public_is_in_the_language_of_the_player_who_caused_it(made_up, sim):
    await Tour(sim, "el", own="en").play()
    public = [text_of(message) for message in sim.messages()]
    assert len(public) > 15
    assert english_in(public) == set()


async def test_every_description_and_choice_is_translated_and_no_name(made_up, sim):
    def parts(node):
        yield node
        for child in node.get("options", []):
            yield from parts(child)

    await sim.bot.tree.sync()
    commands = [call for call in sim.env.http_requests if call.path.endswith("/commands")][-1].json
    everything = [part for command in commands for part in parts(command)]
    assert not any(part.get("name_localizations") for part in everything)
    descriptions = [part["description_localizations"] for part in everything]
    assert all(0 < len(text) <= 100 for each in descriptions for text in each.values())
    assert all({"es-ES", "es-419", "pt-BR", "de", "fr", "ru"} < set(each) for each in descriptions)
    assert english_in(each["el"] for each in descriptions) == set()
    named = [part for part in everything if part["name"] in ("by", "period", "hands", "repeat")]
    choices = [
        choice["name_localizations"]["el"] for part in named for choice in part.get("choices", [])
    ]
    assert (len(choices), english_in(choices)) == (17, set())


def examples(kind):
    """An instance with each value of its switches."""
    if not is_dataclass(kind):
        return [kind()]
    values = {int: 21, float: 2e9, bool: False, Move: Move.SPLIT, int | None: 2}
    values[tuple[Move, ...]] = (Move.HIT, Move.STAND)
    values[refusals.BetOffer] = refusals.BetOffer(None, False, False)
    values[str] = "hours"
    values[Player] = Player(1, NAMES[0], "")
    types = get_type_hints(kind)
    first = kind(**{name: values[hint] for name, hint in types.items()})
    others = {
        bool: [True],
        int | None: [None],
        Move: list(Move),
        float: [float("inf")] * (kind is refusals.Banned),
    }
    changes = [{name: other} for name, hint in types.items() for other in others.get(hint, [])]
    return [first, *(replace(first, **change) for change in changes)]


def test_no_refusal_or_private_event_has_english(made_up):
    seats = tuple(Bet(Player(n, name, ""), 10) for n, name in enumerate(NAMES[:3], start=1))
    table = table_of(deal("K 5", "K 6", "K 7", dealer="9 9"), seats)
    at_table = [Outdated(None, 1), Outdated(table, seats[0].player.id)]
    at_table += [NotYourTurn(table, table.dealt, 1), NotYourTurn(table, table.dealt, 2)]
    kinds = set(refusals.Refusal.__subclasses__()) - {Outdated, NotYourTurn}
    lines = [explain(made_up, each) for each in at_table + [e for k in kinds for e in examples(k)]]
    lines += event_lines(
        made_up, [each for kind in get_args(events.PrivateEvent) for each in examples(kind)]
    )
    assert len(set(lines)) > 75
    assert english_in(lines) == set()


def test_no_words_in_render_are_missing_from_the_catalogues():
    """For the lines that no evening reaches."""
    known = {form for m in template() for form in (m.id if m.pluralizable else [m.id])}
    found = set()
    for path in (BOT / "render").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        strings = {n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings}
        words = r"[a-z]{2}[ .]| [a-z]{2}"
        found |= {text for text in strings if isinstance(text, str) and re.search(words, text)}
    assert found - known == {"Noto Sans"}
