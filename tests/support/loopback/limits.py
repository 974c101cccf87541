"""Discord's limits on what a bot sends. discord.py checks almost none of them."""

from .errors import Violation

FILE_BYTES = 10 * 2**20
REQUEST_BYTES = 25 * 2**20
LINK_BUTTON = 5


def require(condition, problem):
    if not condition:
        raise Violation(50035, problem)


def sized(what, value, most, least=0):
    size = len(value or "")
    if not least <= size <= most:
        raise Violation(50035, f"{what}: length {size}, must be {least} to {most}")
    return size


def check_message(content, embeds, components, files):
    if not (content.strip() or embeds or components or files):
        raise Violation(50006)
    sized("content", content, 2000)
    sized("embeds", embeds, 10)
    characters = sum(_check_embed(embed, files) for embed in embeds)
    require(characters <= 6000, f"embeds: {characters} characters in all, must be 6000 or fewer")
    _check_rows(components)
    sized("files", files, 10)
    for file in files:
        require(0 < file.size <= FILE_BYTES, f"file {file.name}: {file.size} bytes")
        sized("alt text", file.description, 1024)


def _check_embed(embed, files):
    for slot in ("image", "thumbnail"):
        url = embed.get(slot, {}).get("url", "")
        if url.startswith("attachment://"):
            # Stricter than Discord, which would show the embed without its picture.
            require(any(url == file.reference for file in files), f"{url} is not attached")
    fields = embed.get("fields", [])
    sized("fields", fields, 25)
    return (
        sized("title", embed.get("title"), 256)
        + sized("description", embed.get("description"), 4096)
        + sized("footer", embed.get("footer", {}).get("text"), 2048)
        + sized("author", embed.get("author", {}).get("name"), 256)
        + sum(sized("field name", field["name"], 256) for field in fields)
        + sum(sized("field value", field["value"], 1024) for field in fields)
    )


def _check_rows(rows):
    sized("rows", rows, 5)
    seen = set()
    for row in rows:
        items = row.get("components", [])
        sized("row", items, 5, least=1)
        for item in items:
            if item["type"] == 2:
                sized("button label", item.get("label"), 80, least=0 if item.get("emoji") else 1)
            else:
                require(len(items) == 1, "a select must have its row to itself")
                _check_select(item)
            if item.get("style") != LINK_BUTTON:
                custom_id = item.get("custom_id")
                sized("custom_id", custom_id, 100, least=1)
                require(custom_id not in seen, f"custom_id {custom_id} is used twice")
                seen.add(custom_id)


def _check_select(select):
    sized("placeholder", select.get("placeholder"), 150)
    sized("select options", select.get("options"), 25)
    for option in select.get("options", []):
        for key in ("label", "value", "description"):
            sized(f"option {key}", option.get(key), 100)


def check_modal(modal):
    sized("modal title", modal.get("title"), 45, least=1)
    sized("custom_id", modal.get("custom_id"), 100, least=1)
    sized("modal components", modal.get("components"), 5, least=1)
    for label, field in modal_fields(modal):
        sized("modal label", label, 45, least=1)
        sized("custom_id", field.get("custom_id"), 100, least=1)
        sized("input placeholder", field.get("placeholder"), 100)
        sized("input value", field.get("value"), field.get("max_length") or 4000)


def modal_fields(modal):
    """Each input with its label, whether in a Label or in the older action row."""
    for part in modal["components"]:
        if "component" in part:
            yield part["label"], part["component"]
        for field in part.get("components", []):
            yield field.get("label"), field


def check_choices(choices):
    sized("choices", choices, 25)
    for choice in choices:
        sized("choice name", choice["name"], 100, least=1)
        sized("choice value", str(choice["value"]), 100)


def check_commands(commands, most=100):
    sized("commands or options", commands, most)
    for command in commands:
        name = command["name"]
        sized("name", name, 32, least=1)
        require(name == name.lower(), f"{name} must be lowercase")
        sized(f"description of {name}", command.get("description"), 100, least=1)
        choices = command.get("choices", [])
        check_choices(choices)
        require(not (choices and command.get("autocomplete")), f"{name}: choices and autocomplete")
        check_commands(command.get("options", []), most=25)
