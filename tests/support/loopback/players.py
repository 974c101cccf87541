"""What people do. All but `say` return an `Interaction` to await. Only `click` waits to send it."""

from dataclasses import dataclass
from time import perf_counter

from . import permissions as may
from .identity import BOT_ID, member_json, user_json
from .interactions import AUTOCOMPLETE, CLICK, COMMAND, SUBMIT, Interaction
from .limits import modal_fields
from .messages import Message

SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, NUMBER = 1, 2, 3, 4, 5, 6, 10
READING_SECONDS = 0.72
"""How long the briskest player looks at a change before pressing."""


@dataclass(eq=False)
class Player:
    id: int
    name: str
    nick: str | None
    username: str
    admin: bool

    def say(self, channel, text="Good luck!"):
        """Post an ordinary message, and give it back."""
        message = Message(channel, player=self)
        message.content = text
        channel.post(message)
        return message

    def slash(self, channel, command, /, **options):
        """As in `slash(table, "casino grant", player=bob, chips=50)`."""
        return Interaction(COMMAND, self, channel, _command_data(channel, command, options))

    def autocomplete(self, channel, command, /, **options):
        """The last option given is the one being typed. The answer is in `.choices`."""
        data = _command_data(channel, command, options, focused=list(options)[-1])
        return Interaction(AUTOCOMPLETE, self, channel, data)

    def click(self, message, label, **how):
        """`tap`, once the player has taken in the channel's latest change."""
        wait = message.channel.changed_at + READING_SECONDS - perf_counter()
        return self.tap(message, label, wait=wait, **how)

    def tap(self, message, label, *, wait=0, force=False, carry_current=False):
        """Press a button on a message, or on an older `snapshot()` of it.

        `force` presses a disabled button. With `carry_current` the event holds the message as it
        is now, which may no longer have the button: Discord doesn't say which version it sends.
        """
        button = message.button(label)
        if button.get("disabled") and not force:
            raise LookupError(f"{label!r} is disabled on {message!r}")
        data = {"component_type": 2, "custom_id": button["custom_id"]}
        source = message.live if carry_current else message
        return Interaction(CLICK, self, message.channel, data, source, wait)

    def submit(self, opened, *values):
        """Fill in, from the top, the modal that answered the interaction `opened`."""
        if opened.modal is None:
            raise LookupError(f"{opened!r} did not open a modal")
        typed = list(values)
        parts = []
        for _, field in modal_fields(opened.modal):
            value = typed.pop(0) if typed else field.get("value", "")
            answer = {"type": field["type"], "custom_id": field["custom_id"], "value": value}
            if field.get("label"):
                parts.append({"type": 1, "components": [answer]})
            else:
                parts.append({"type": 18, "component": answer})
        data = {"custom_id": opened.modal["custom_id"], "components": parts}
        return Interaction(SUBMIT, self, opened.channel, data, opened.source)

    def to_json(self):
        permissions = may.EVERYONE | (may.MANAGE_GUILD if self.admin else 0)
        user = user_json(self.id, self.username, self.name)
        return member_json(user, self.nick) | {"permissions": str(permissions)}


OPTION_TYPES = {str: STRING, int: INTEGER, bool: BOOLEAN, float: NUMBER, Player: USER}


def _command_data(channel, command, values, focused=None):
    name, *subcommands = command.split()
    declared = channel.guild.discord.commands
    for word in (name, *subcommands):
        declared = next((c.get("options", []) for c in declared if c["name"] == word), [])
    types = {option["name"]: option["type"] for option in declared}

    options = []
    resolved = {"users": {}, "members": {}}
    for key, value in values.items():
        kind = types.get(key) or OPTION_TYPES[type(value)]
        if kind == USER:
            member = value.to_json()
            value = str(value.id)
            resolved["users"][value] = member.pop("user")
            resolved["members"][value] = member
        option = {"name": key, "type": kind, "value": str(value) if kind == STRING else value}
        options.append(option | {"focused": True} if key == focused else option)
    for word, kind in zip(reversed(subcommands), (SUBCOMMAND, GROUP), strict=False):
        options = [{"name": word, "type": kind, "options": options}]
    return {"id": str(BOT_ID), "name": name, "type": 1, "options": options, "resolved": resolved}
