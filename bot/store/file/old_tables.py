"""Converts a stored table of database format 1 or 2 to format 3, for the third migration.

This is part of that migration: it works on plain JSON, and must not follow later changes of types.
A database of format 2 can hold tables of both earlier forms.
"""

import json
from typing import Any

Json = dict[str, Any]

_RULES = ("decks", "hits_soft_17", "blackjack_pays", "double_after_split", "surrender")
_USUAL_SPARE_BETS = 6
_CALL_OFF_REASONS = {
    "empty": "everyone left",
    "voided": "manager",
    "unshown": "not shown",
    "alone": "no company",
    "lapsed": "too few entrants",
    "decided": "match decided",
}
_LAPSE_REASONS = {
    "can't cover": "too few chips",
    "outside limits": "outside limits",
    "no company": "no company",
}
_OTHER_NOTICES = {
    "stopped": {"type": "Deserted"},
    "abandoned": {"type": "Deserted"},
    "called off": {"type": "NextRoundCalledOff", "reason": "manager"},
    "for a match": {"type": "NextRoundCalledOff", "reason": "for a match"},
}


def to_format_3(state: str, owner: int | None) -> str:
    """A damaged state is returned as it is. The bot calls that table off when it first reads it."""
    try:
        old = json.loads(state)
        new = _from_format_2(old if "format" in old else _format_1_as_2(old), owner)
    except (ValueError, LookupError, TypeError, AttributeError):
        return state
    return json.dumps(new, separators=(",", ":"))


def _from_format_2(old: Json, owner: int | None) -> Json:
    timers = [[t["since"], t["seconds"], t.get("waits_for", "players")] for t in old["timers"]]
    return {
        "settings": old["settings"],
        "mode": _mode(old["match"], owner),
        "phase": _phase(old),
        "countdown": {"timers": timers, "form_opener": old["hold"] and _player(old["hold"])},
        "events": [_event(notice) for notice in old["notices"]],
    }


def _mode(match: Json | None, owner: int | None) -> Json:
    if match:
        entrants = [each | {"player": _player(each["player"])} for each in match["entrants"]]
        return {"type": "MatchMode", "match": match | {"entrants": entrants}}
    return {"type": "SharedMode"} if owner is None else {"type": "SoloMode", "user": owner}


def _phase(old: Json) -> Json:
    match old["phase"]:
        case "sign-up":
            return {"type": "SignUp", "shoe": old["shoe"]}
        case "lobby":
            return {
                "type": "Lobby",
                "shoe": old["shoe"],
                "lineup": _lineup(old, old["seats"] + old["waiting"]),
                "last_round": [_past_seat(past) for past in old["previous"]],
                "last_call": old["last_call"],
                "new_shoe": any(notice.get("setting") == "decks" for notice in old["notices"]),
            }
        case "playing":
            return {
                "type": "Playing",
                "dealt": _dealt_round(old),
                "lineup": {"bets": [_bet(seat) for seat in old["waiting"]]},
                "last_round": [_past_seat(past) for past in old["previous"]],
            }
    ended = {"ended_at": old["ended_at"], "next_shoe": old["next_shoe"]}
    if old["phase"] == "podium":
        return {"type": "Podium", **ended}
    if old["moves"] is None:
        reason = _CALL_OFF_REASONS.get(old["closed"], old["closed"])
        return {"type": "CalledOff", "reason": reason, "shoe": old["shoe"], **ended}
    return {
        "type": "Intermission" if old["opens_next"] else "Result",
        "dealt": _dealt_round(old),
        "balances": [seat.get("balance") for seat in old["seats"]],
        "lineup": _lineup(old, old["waiting"]),
        **ended,
    }


def _lineup(old: Json, bets: list[Json]) -> Json:
    betting = {bet["player"]["id"] for bet in bets}
    kept_seats = [
        {"player": _player(s["player"]), "chips": s["bet"], "rounds_played": s.get("rounds", 0)}
        for s in old.get("keepers", ())
        if s["player"]["id"] not in betting
    ]
    expected = [_player(player) for player in old["regulars"]]
    return {"bets": [_bet(bet) for bet in bets], "kept_seats": kept_seats, "expected": expected}


def _dealt_round(old: Json) -> Json:
    seats, moves = old["seats"], old["moves"]
    return {
        "round": {
            "rules": {name: value for name, value in old["settings"].items() if name in _RULES},
            "shoe": old["shoe"],
            "bets": [seat["bet"] for seat in seats],
            "luck": [seat["luck"] for seat in seats if seat.get("luck")],
            "moves": [move[:2] for move in moves],
        },
        "seats": [_dealt_seat(seat) for seat in seats],
        "move_info": [[*move[2:], _USUAL_SPARE_BETS][:3] for move in moves],
        "latest_from": old["news_from"],
    }


def _bet(old: Json) -> Json:
    return {
        "player": _player(old["player"]),
        "chips": old["bet"],
        "luck": old.get("luck", ""),
        "keep_seat": old.get("kept", False),
        "automatic": old.get("automatic", False),
        "from_queue": old.get("from_line", False),
        "rounds_played": old.get("rounds", 0),
    }


def _dealt_seat(old: Json) -> Json:
    """Format 2 counted the round in play among a seat's rounds, and format 3 doesn't."""
    return {
        "bet": _bet(old) | {"rounds_played": max(old.get("rounds", 0) - 1, 0)},
        "rounds_in_a_row": old.get("in_a_row", 0),
        "away": "not shown" if old.get("away") == "unshown" else old.get("away"),
        "hinted": old.get("hinted", False),
        "early_move": old.get("early"),
        "next_bet": old.get("next_bet"),
        "leaving": old.get("leaving", False),
    }


def _past_seat(old: Json) -> Json:
    return {
        "player": _player(old["player"]),
        "next_bet": old["bet"],
        "net": old["net"],
        "rounds_in_a_row": old["in_a_row"],
        "rounds_played": old["rounds"],
        "acted": old.get("acted", False),
    }


def _event(notice: Json) -> Json:
    news = notice["news"]
    if news == "rule changed":
        return {"type": "RuleChanged", "setting": notice["setting"]}
    if news in _LAPSE_REASONS:
        player = _player(notice["player"])
        return {"type": "KeptSeatLapsed", "player": player, "reason": _LAPSE_REASONS[news]}
    return _OTHER_NOTICES[news]


def _player(old: Json) -> list[Any]:
    return [old["id"], old["name"], old["username"]]


def _format_1_as_2(old: Json) -> Json:
    """Format 1 has lists in place of named fields, and it stores no phase and no timers."""

    def player(fields: list[Any]) -> Json:
        """Format 1 gave a forgotten player, whose id is 0, a name in English."""
        return dict(
            zip(("id", "name", "username"), fields if fields[0] else (0, "", ""), strict=True)
        )

    def seat(fields: list[Any]) -> Json:
        names = ("bet", "luck", "away", "hinted", "balance")
        return {"player": player(fields[0]), **dict(zip(names, fields[1:], strict=True))}

    def shoe(fields: list[Any]) -> Json:
        return dict(zip(("decks", "seed", "cards"), fields, strict=True))

    phase = "result" if old["next_shoe"] else "lobby" if old["moves"] is None else "playing"
    return old | {
        "phase": phase,
        "shoe": shoe(old["shoe"]),
        "seats": [seat(each) for each in old["seats"]],
        "waiting": [seat(each) for each in old["waiting"]],
        "timers": _format_1_timers(old, phase),
        "regulars": [player(each) for each in old["regulars"]],
        "last_call": False,
        "news_from": max(len(old["moves"] or ()) - 1, 0),
        "opens_next": False,
        "previous": [],
        "hold": None,
        "match": None,
        "notices": [],
        "ended_at": old["since"],
        "next_shoe": old["next_shoe"] and shoe(old["next_shoe"]),
    }


def _format_1_timers(old: Json, phase: str) -> list[Json]:
    turn_seconds = old["settings"]["turn_seconds"]
    if phase == "result":
        return []
    if phase == "lobby":
        return [{"since": 0, "seconds": 20}]
    if len(old["seats"]) + len(old["waiting"]) == 1:
        return [{"since": 0, "seconds": max(turn_seconds, 600)}]
    return [{"since": 0, "seconds": turn_seconds, "waits_for": "turn"}]
