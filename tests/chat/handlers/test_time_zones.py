"""The `timezone` option of `/casino settings`."""

import os
import subprocess
import sys
from importlib.resources import files

import pytest

from bot.chat.handlers import time_zones
from bot.chat.transport.reply import Declined
from bot.language import ENGLISH, zone_names


def refusal(typed):
    with pytest.raises(Declined) as declined:
        time_zones.read(ENGLISH, typed)
    return str(declined.value)


def printed_on_a_host(zone_folder, expression):
    code = f"from bot.language.zone_names import *; print({expression})"
    env = os.environ | {"PYTHONTZPATH": str(zone_folder)}
    return subprocess.check_output([sys.executable, "-c", code], env=env, text=True).strip()


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("europe/BERLIN", "Europe/Berlin"),
        (" new york ", "America/New_York"),
        ("America/New York", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("port au prince", "America/Port-au-Prince"),
        ("St. John’s", "America/St_Johns"),
        ("İSTANBUL", "Europe/Istanbul"),
        ("buenos aires", "America/Argentina/Buenos_Aires"),
        ("москва", "Europe/Moscow"),
        ("Wien", "Europe/Vienna"),
        ("utc", "UTC"),
        ("etc/gmt-5", "Etc/GMT-5"),
        ("etc/gmt+5", "Etc/GMT+5"),
    ],
)
def test_a_name_or_a_city_finds_its_zone(typed, zone):
    assert time_zones.read(ENGLISH, typed) == zone


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("berln", "`Europe/Berlin`"),
        ("Europe/Pariss", "`Europe/Paris`"),
        ("los ang", "`America/Los_Angeles`"),
        ("west", "`Brazil/West`, `Australia/West`"),
    ],
)
def test_an_unknown_or_ambiguous_name_is_refused_with_the_nearest(typed, nearest):
    assert f"The nearest names: {nearest}" in refusal(typed)


@pytest.mark.parametrize(
    "typed", ["", "\0", "\ud800", "@everyone **<@1>**", "GMT+5", "Berlin" + " " * 6000, "ﷺ" * 64]
)
def test_odd_text_is_refused_and_not_repeated(typed):
    assert refusal(typed).splitlines()[0] == refusal("?")
    assert "@" not in refusal(typed)
    assert "Etc/" not in refusal(typed)


def test_a_host_with_no_zone_database_has_every_zone():
    found = printed_on_a_host("", "find('new york'), all(find(z) == z for z in COMMON_ZONES)")
    assert found == "America/New_York True"


def test_a_hosts_own_files_are_not_zones(tmp_path):
    (tmp_path / "localtime").write_bytes(files("tzdata.zoneinfo").joinpath("UTC").read_bytes())
    assert printed_on_a_host(tmp_path, "find('localtime'), find('Factory')") == "None None"


async def test_autocomplete_offers_names_that_the_option_takes(sim):
    async def offered(typed):
        choices = await sim.manager.member.autocomplete(
            sim.channel, "casino settings", "timezone", typed
        )
        return [choice["value"] for choice in choices]

    assert (await offered(""))[0] == "UTC"
    assert await offered("new y") == ["America/New_York"]
    assert await offered("x" * 6000) == []
    many = await offered("a")
    assert len(many) == 25
    assert [zone_names.find(zone) for zone in many] == many


async def test_the_setting_is_stored_by_its_iana_name_and_a_refusal_changes_nothing(sim):
    told = await sim.manager.hears("casino settings", timezone="sao paulo")
    assert "`timezone` America/Sao_Paulo" in told
    before = sim.rows()
    assert "Europe/Berlin" in await sim.manager.hears("casino settings", timezone="berln", decks=2)
    assert sim.rows() == before
