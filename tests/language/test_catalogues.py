"""Each catalogue has every message of the source, with the same placeholders and markup."""

import re
from collections import Counter
from string import Formatter

import pytest
from babel.messages import Catalog
from fontpkg.pil import truetype

from bot.language import catalogues
from bot.render.picture.drawable_names import drawable_name
from tools.update_translations import FOLDER, read, template

FILES = sorted(FOLDER.glob("*.po"))
# A translator may rename the luck word of an example.
_MARKUP = re.compile(r"`luck:(?=\w+`)|\*\*|`(?:/|\./|\w+:)[^`]*`|`|\n|[👑🏆✅❌·]|(?<!\w)/[a-z]+")
LONGEST_LABEL = 20
# In the pixels of the demo's page, on a phone that is 390 wide.
ROW_WIDTH, PADDING, GAP, NARROWEST = 302, 24, 8, 60
ROWS = [
    ("Hit", "Stand", "Double", "Split"),
    ("Surrender", "Hint", "Join"),
    ("Insure", "No insurance", "Hint"),
    ("Change bet", "½", "×2"),
    ("Play", "Solo", "Daily chips"),
    ("Leave", "Join", "Deal"),
    ("Play again", "Keep my seat", "Leave"),
    ("Basics", "Moves", "Rules", "More"),
]


def placeholders(text):
    return {
        (name, spec, conversion) for _, name, spec, conversion in Formatter().parse(text) if name
    }


def forms(message):
    return list(message.string) if message.pluralizable else [message.string]


def faults(catalogue):
    """A line for each message that is missing, out of date, or unlike its English."""
    source = {(m.context, m.id): m for m in template() if m.id}
    own = {(m.context, m.id): m for m in catalogue if m.id}
    found = [f"no longer in the source: {key}" for key in own.keys() - source.keys()]
    for key, english in source.items():
        if key not in own or not all(forms(own[key])):
            found.append(f"missing: {key}")
        elif own[key].fuzzy:
            found.append(f"out of date: {key}")
        else:
            text = english.id[-1] if english.pluralizable else english.id
            found += [f"{why}: {form!r}" for form in forms(own[key]) for why in _unlike(text, form)]
    return found


def _unlike(english, translated):
    if placeholders(english) != placeholders(translated):
        yield "other placeholders"
    if Counter(_MARKUP.findall(english)) != Counter(_MARKUP.findall(translated)):
        yield "other markup"
    if re.search(r"[*_~]|^[#>]|\|\|", re.sub(r"\*\*|`[^`]*`|\{\w+\}", "", translated)):
        yield "stray markup"


def test_the_five_catalogues_are_found():
    assert {"en", "es", "pt-BR", "de", "fr", "ru"} <= catalogues.languages().keys()
    assert len(FILES) == len(catalogues.languages()) - 1


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_catalogue_is_whole(path):
    found = faults(read(path))
    assert not found, "\n".join(["See docs/languages.md.", *found])


@pytest.mark.parametrize(
    ("english", "spoil", "fault"),
    [
        ("Nothing changed.", lambda c, m: c.delete(m.id), "missing"),
        ("Nothing changed.", lambda c, m: setattr(m, "string", ""), "missing"),
        ("{n} deck", lambda c, m: setattr(m, "string", ("{n} Deck", "")), "missing"),
        ("Nothing changed.", lambda c, m: m.flags.add("fuzzy"), "out of date"),
        ("Nothing changed.", lambda c, m: c.add("Gone.", "Weg."), "no longer"),
        ("{n} deck", lambda c, m: setattr(m, "string", ("ein Deck", "{n} Decks")), "other place"),
        ("bet {chips}", lambda c, m: setattr(m, "string", "{chips:x}"), "other placeholders"),
        ("**Last round!**", lambda c, m: setattr(m, "string", "Letzte!"), "other markup"),
        ("Nothing changed.", lambda c, m: setattr(m, "string", "Tippe `/hilfe`."), "other markup"),
        ("Nothing changed.", lambda c, m: setattr(m, "string", "Spieler*in"), "stray markup"),
    ],
)
def test_each_kind_of_fault_is_found(english, spoil, fault):
    catalogue = Catalog("de")
    for message in filter(lambda m: m.id, template()):
        catalogue.add(message.id, message.id, context=message.context)
    assert faults(catalogue) == []
    spoil(catalogue, catalogue[english])
    (found,) = faults(catalogue)
    assert found.startswith(fault)


def test_a_placeholder_with_a_capital_names_a_button():
    labels = {m.id for m in template() if m.context == "button"}
    named = {
        name.replace("_", " ")
        for message in template()
        for text in (message.id if message.pluralizable else [message.id])
        for name, *_ in placeholders(text)
        if name[0].isupper()
    }
    assert "Play again" in named
    assert named <= labels


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_labels_are_short_and_differ(path):
    catalogue = read(path)
    labels = [m.string for m in catalogue if m.context == "button"]
    assert [label for label in labels if len(label) > LONGEST_LABEL] == []
    assert len(set(labels)) == len(labels)
    letters = [m.string for m in catalogue if m.context == "letter"]
    assert len({letter.casefold() for letter in letters if len(letter) == 1}) == 5


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_font_has_every_letter_of_the_picture(path):
    catalogue, tr = read(path), catalogues.find(path.stem.replace("_", "-"))
    drawn = [m.string for m in catalogue if m.context in ("picture", "letter", "button")]
    letters = set("".join([*drawn, tr("Someone"), tr.decimal(1234.5)]))
    letters |= set("".join(letters).lower())
    assert [each for each in letters if not each.isspace() and not drawable_name(each, "")] == []


def test_a_row_of_buttons_stays_one_row_on_a_phone(tr):
    font = truetype("Noto Sans", 14)
    font.set_variation_by_axes([600, 100])

    def width(labels):
        buttons = [max(font.getlength(label) + PADDING, NARROWEST) for label in labels]
        return round(sum(buttons) + GAP * (len(labels) - 1))

    widths = {row: width(row) for row in (tuple(map(tr.button, row)) for row in ROWS)}
    assert {row: wide for row, wide in widths.items() if wide > ROW_WIDTH} == {}
