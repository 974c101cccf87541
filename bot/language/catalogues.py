"""The languages that the bot speaks: English, and one for each file in `po/`."""

from functools import cache
from gettext import GNUTranslations
from importlib.resources import files
from io import BytesIO

from babel import Locale, localedata, numbers
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.language import ENGLISH, Language

FOLDER = files("bot.language") / "po"


@cache
def languages() -> dict[str, Language]:
    """Returns the languages by Discord's code. They are compiled here, so that no host has to."""
    found = [ENGLISH]
    for file in sorted(FOLDER.iterdir(), key=lambda file: file.name):
        if file.name.endswith(".po"):
            with file.open("rb") as text:
                found.append(compiled(read_po(text, locale=file.name.removesuffix(".po"))))
    return {language.code: language for language in found}


def find(code: str) -> Language:
    """Returns the language for a Discord locale: `es-419` gets Spanish, and `ja` gets English."""
    known = languages()
    return known.get(code) or known.get(code.partition("-")[0], ENGLISH)


def compiled(catalogue: Catalog) -> Language:
    binary, locale = BytesIO(), Locale.parse(catalogue.locale)
    write_mo(binary, catalogue)
    binary.seek(0)
    percent = locale.percent_formats[None]
    language = Language(
        str(locale).replace("_", "-"),
        GNUTranslations(binary),
        numbers.get_group_symbol(locale),
        numbers.get_decimal_symbol(locale),
        f"{percent.prefix[0]}{{}}{percent.suffix[0]}",
    )
    # Babel would cache a megabyte for each language, and only the number formats above are needed.
    localedata.clear_caches()
    return language
