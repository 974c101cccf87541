"""A language: its messages, and how it writes numbers.

A message is a whole sentence in English, with named placeholders. One that begins with a capital,
such as `{Play_again}`, is filled in by itself with that button's label, as the board has it.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from gettext import NullTranslations


def N_(message: str) -> str:
    """Marks a message for the catalogues, where it is translated only later."""
    return message


def NP_(context: str, message: str) -> str:
    """`N_`, for a message that has a context."""
    return message


def BUTTON_(label: str) -> str:
    """`N_`, for the label of a board's button."""
    return label


@dataclass(frozen=True)
class Language:
    code: str
    catalogue: NullTranslations = field(default_factory=NullTranslations)
    group_mark: str = ","
    decimal_mark: str = "."
    percent_form: str = "{}%"
    board: "Language | None" = None
    """The language of the board, for a private answer to a player who reads another."""

    def __call__(self, message: str, /, **values: object) -> str:
        """A whole number is written in groups, so a round's number is passed as text."""
        return self._filled(self.catalogue.gettext(message), values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._filled(self.catalogue.ngettext(one, many, n), {"n": n, **values})

    def context(self, context: str, message: str, /, **values: object) -> str:
        return self._filled(self.catalogue.pgettext(context, message), values)

    def button(self, label: str) -> str:
        """As the board has it."""
        return self.on_board.catalogue.pgettext("button", label)

    def beside(self, board: "Language") -> "Language":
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
