"""Which language a server's boards are in, and the commands' descriptions in each."""

from collections.abc import Callable

import discord
from discord.app_commands import TranslationContextLocation as Where
from discord.app_commands import TranslationContextTypes, Translator, locale_str

from bot.casino.settings import AUTOMATIC
from bot.language import ENGLISH, Language, catalogues
from bot.store import Database, servers

_DESCRIPTIONS = (Where.command_description, Where.group_description, Where.parameter_description)


class ServerLanguages:
    """Caches each server's language. Every reply needs it, even one about a database failure."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._chosen: dict[int, str] = {}
        self._locales: dict[int, str] = {}

    def of(self, guild: int | None) -> Language:
        chosen = self._chosen.get(guild or 0, AUTOMATIC)
        return catalogues.find(self._locale(guild or 0) if chosen == AUTOMATIC else chosen)

    def set_language(self, guild: int, code: str) -> None:
        """Updates the cache, after `/casino settings` has saved the language."""
        self._chosen[guild] = code

    async def load(self) -> None:
        rows = await self._database.transact(servers.languages)
        self._chosen = {guild: chosen for guild, chosen, _ in rows if chosen}
        self._locales = {guild: locale for guild, _, locale in rows if locale}

    async def note_locale(self, guild: discord.Guild, changed: Callable[[int], None]) -> None:
        locale, before = guild.preferred_locale.value, self.of(guild.id)
        if locale == self._locale(guild.id):
            return
        self._locales[guild.id] = locale
        if self.of(guild.id) is not before:
            changed(guild.id)
        await self._database.transact(lambda db: servers.set_locale(db, guild.id, locale))

    def _locale(self, guild: int) -> str:
        return self._locales.get(guild, discord.Locale.american_english.value)


class CommandTranslator(Translator):
    """Translates descriptions and choices.

    Names stay in English, so that `/blackjack bet:` is the same for everyone in a channel.
    """

    async def translate(
        self, string: locale_str, locale: discord.Locale, context: TranslationContextTypes
    ) -> str | None:
        tr = catalogues.find(locale.value)
        if tr is ENGLISH:
            return None
        if context.location in _DESCRIPTIONS:
            return tr(string.extras.get("source", string.message), **string.extras)
        if context.location is Where.choice_name:
            return tr.catalogue.pgettext("choice", string.message)
        return None


def with_values(message: str, **values: object) -> locale_str:
    """Returns a translatable description whose placeholders are filled with `values`."""
    return locale_str(ENGLISH(message, **values), source=message, **values)
