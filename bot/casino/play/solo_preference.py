"""After a solo round, a player's `/blackjack` in that channel stays solo until they join others."""

from dataclasses import replace

from bot.casino.players import Caller
from bot.casino.session import Session
from bot.casino.table import storage
from bot.casino.table.modes import SoloMode


def prefers_solo(s: Session, caller: Caller) -> bool:
    own = storage.load(s, caller.channel, caller.player.id)
    return own is not None and isinstance(own.mode, SoloMode) and own.mode.preferred


def note_joined_others(s: Session, caller: Caller) -> None:
    user = caller.player.id
    if (own := storage.load(s, caller.channel, user)) and own.mode != SoloMode(user):
        storage.save(s, replace(own, mode=SoloMode(user)))
