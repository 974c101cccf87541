"""Finds a time zone from what someone typed: its IANA name, or its city in any of our languages."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale

from bot.casino.settings import USUAL_ZONE
from bot.language import catalogues
from bot.language.characters import without_marks

LONGEST_TEXT = 64
COMMON_ZONES = (
    USUAL_ZONE,
    "America/Los_Angeles",
    "America/Denver",
    "America/Chicago",
    "America/Mexico_City",
    "America/New_York",
    "America/Sao_Paulo",
    "Europe/London",
    "Europe/Berlin",
    "Europe/Madrid",
    "Europe/Paris",
    "Europe/Moscow",
    "Asia/Kolkata",
    "Asia/Singapore",
    "Asia/Tokyo",
    "Australia/Sydney",
)
# A minus sign before a digit is kept, as in "Etc/GMT-5".
_PUNCTUATION = re.compile(r"[^\w/+-]|_|-(?!\d)")


def find(typed: str) -> str | None:
    """Returns the zone's IANA name, or None if the text names no zone, or several that differ."""
    key = _folded(typed)
    if zones := _by_city().get(key):
        return zones[0] if len({_offsets_for_a_year(zone) for zone in zones}) == 1 else None
    return _by_name().get(key)


def nearest(typed: str, most: int) -> list[str]:
    """Returns the IANA names that the text may mean or be the start of, the likeliest first."""
    if not (key := _folded(typed)):
        return []
    cities = _by_city()
    exact = cities.get(key) or filter(None, [_by_name().get(key)])
    found = [
        *exact,
        *(zones[0] for city, zones in cities.items() if city.startswith(key)),
        *(zone for name, zone in _by_name().items() if key in name and _is_offered(zone)),
    ]
    if not found:
        misspelt = key.rpartition("/")[2]
        found = [cities[city][0] for city in get_close_matches(misspelt, cities, most)]
    return list(dict.fromkeys(found))[:most]


def _folded(text: str) -> str:
    """Removes case, accents, spaces and punctuation. Nothing is left of a text that is too long."""
    if len(text) > LONGEST_TEXT:
        return ""
    # The dotless i of Turkish becomes an ordinary one only by way of its capital.
    letters = without_marks(unicodedata.normalize("NFKD", text)).upper().casefold()
    return _PUNCTUATION.sub("", letters)


@cache
def _by_name() -> dict[str, str]:
    """Leaves out a host's own files, such as "localtime", and IANA's placeholder "Factory"."""
    zones = [zone for zone in available_timezones() if zone[0].isupper() and zone != "Factory"]
    return {_folded(zone): zone for zone in sorted(zones)}


@cache
def _by_city() -> dict[str, list[str]]:
    """Returns the zones that each city's name stands for, the best name of a zone first."""
    zones = sorted(filter(_is_offered, _by_name().values()), key=_preference, reverse=True)
    cities: dict[str, list[str]] = {}
    for city, zone in [*((z.rpartition("/")[2], z) for z in zones), *_translated_cities(zones)]:
        if zone not in (known := cities.setdefault(_folded(city), [])):
            known.append(zone)
    return dict(sorted(cities.items()))


def _translated_cities(zones: list[str]) -> Iterable[tuple[str, str]]:
    for code in catalogues.languages():
        translations = Locale.parse(code.replace("-", "_")).time_zones
        for zone in zones:
            if city := translations.get(zone, {}).get("city"):
                yield city, zone


def _is_offered(zone: str) -> bool:
    """Other zones must be typed in full. "Etc/GMT+5" misleads, as it is five hours behind UTC."""
    return zone == USUAL_ZONE or ("/" in zone and not zone.startswith("Etc/"))


def _preference(zone: str) -> tuple[int, str]:
    """Of a zone's names, "America/Indiana/Indianapolis" is preferred to "America/Indianapolis"."""
    return zone.count("/"), zone


def _offsets_for_a_year(zone: str) -> tuple[timedelta | None, ...]:
    """These are the same for two names of one zone, such as Asia/Istanbul and Europe/Istanbul."""
    mondays = (datetime(2024, 1, 1, tzinfo=UTC) + timedelta(weeks=n) for n in range(52))
    return tuple(monday.astimezone(ZoneInfo(zone)).utcoffset() for monday in mondays)
