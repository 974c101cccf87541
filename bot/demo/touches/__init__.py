"""Styles and scripts that make SimCord's page, a developer's tool, feel like Discord to play on.

The scripts are appended to SimCord's `app.js`, and use that module's own variables.
"""

from importlib.resources import files


def _read(*names: str) -> str:
    return "".join(f"\n{files(__name__).joinpath(name).read_text('utf-8')}" for name in names)


APPENDED = {
    "/preview.css": _read("style.css"),
    "/app.js": _read(
        "countdown.js",
        "pictures.js",
        "scrolling.js",
        "skipping.js",
        "typed_commands.js",
        "viewer.js",
    ),
}
