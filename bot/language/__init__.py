"""A language: its messages, and how it writes numbers.

A message is a whole sentence in English, with named placeholders. A placeholder that begins with a
capital, such as `{Play_again}`, is filled automatically with that button's label, in the board's
language.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from gettext import NullTranslations


def N_(message: str) -> str:
    """Marks a message for the catalogues without translating it.

    It is translated where it is used.
    """
    return message


def NP_(context: str, message: str) -> str:
    """Like `N_`, for a message that has a context."""
    return message


def BUTTON_(label: str) -> str:
    """Like `N_`, for the label of a board's button."""
    return label


@dataclass(frozen=True)
class Language:
    code: str
    catalogue: NullTranslations = field(default_factory=NullTranslations)
    group_mark: str = ","
    decimal_mark: str = "."
    percent_form: str = "{}%"
    board: "Language | None" = None
    """The board's language, if this is a private reply to a player who reads a different one."""

    def __call__(self, message: str, /, **values: object) -> str:
        """Translates the message and fills in its placeholders.

        An int gets thousands separators, so pass a round's number as a string.
        """
        return self._filled(self.catalogue.gettext(message), values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._filled(self.catalogue.ngettext(one, many, n), {"n": n, **values})

    def context(self, context: str, message: str, /, **values: object) -> str:
        return self._filled(self.catalogue.pgettext(context, message), values)

    def button(self, label: str) -> str:
        """Returns the button's label in the board's language."""
        return self.on_board.catalogue.pgettext("button", label)

    def with_board(self, board: "Language") -> "Language":
        """Returns this language, set to name buttons as a board in the language `board` does."""
        return self if board == self else replace(self, board=board)

    @property
    def on_board(self) -> "Language":
        return self.board or self

    def number(self, value: int) -> str:
        return f"{value:,}".replace(",", self.group_mark)

    def decimal(self, value: float, places: int = 1) -> str:
        return f"{value:,.{places}f}".translate(self._marks)

    def percent(self, share: float, places: int = 0) -> str:
        return self.percent_form.format(self.decimal(100 * share, places))

    @cached_property
    def _marks(self) -> dict[int, str]:
        return {ord(","): self.group_mark, ord("."): self.decimal_mark}

    def _filled(self, text: str, values: dict[str, object]) -> str:
        return text.format_map(_Placeholders(self, values)) if "{" in text else text


@dataclass(slots=True)
class _Placeholders:
    language: Language
    values: dict[str, object]

    def __getitem__(self, name: str) -> object:
        if name[0].isupper():
            return self.language.button(name.replace("_", " "))
        value = self.values[name]
        return self.language.number(value) if isinstance(value, int) else value


ENGLISH = Language("en")
