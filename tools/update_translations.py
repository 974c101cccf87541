"""Bring the catalogues up to date with the source, or begin a new one.

python -m tools.update_translations [CODE]
"""

import argparse
import ast
import re
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

import bot

BOT = Path(bot.__file__).parent
FOLDER = BOT / "language" / "po"
_NOTE = re.compile(r"^ *# Translators: (.*(?:\n *#.*)*)", re.MULTILINE)


@cache
def template():
    """Every message of the source, in the order of its files."""
    catalogue = Catalog(project="blackjack-bot")
    for path in sorted(BOT.rglob("*.py")):
        source, file = path.read_text(encoding="utf-8"), path.relative_to(BOT).as_posix()
        notes = [
            (source.count("\n", 0, note.start()), re.sub(r"\n *#", "", note[1]))
            for note in _NOTE.finditer(source)
        ]
        for line, _, context, message in sorted(_messages(source), key=lambda each: each[:2]):
            above = [notes.pop(0)[1] for at, _ in notes[:] if at < line]
            catalogue.add(message, locations=[(file, None)], auto_comments=above, context=context)
    return catalogue


def _messages(source):
    """Babel's own extractor misses a call that is inside an f-string, or inside another call."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            at = node.lineno, node.col_offset
            match name, [getattr(arg, "value", None) for arg in node.args]:
                case "tr" | "N_", [str(message)]:
                    yield *at, None, message
                case "plural", [str(one), str(many), _]:
                    yield *at, None, (one, many)
                case "context" | "NP_", [str(context), str(message)]:
                    yield *at, context, message
                case "button" | "BUTTON_", [str(label)]:
                    yield *at, "button", label


def read(path):
    with path.open("rb") as file:
        return read_po(file, locale=path.stem)


def update(path):
    """A message whose English has changed keeps its old translation, marked as fuzzy."""
    catalogue = read(path) if path.exists() else _begin(path.stem)
    catalogue.update(template(), update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def _begin(code):
    return Catalog(
        code,
        project="blackjack-bot",
        version=bot.__version__,
        header_comment="# docs/languages.md says how to mend this file.",
        msgid_bugs_address="none",
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("code", nargs="?", help="only this language, such as it or zh_TW")
    code = parser.parse_args().code
    for each in [FOLDER / f"{code.replace('-', '_')}.po"] if code else FOLDER.glob("*.po"):
        update(each)
