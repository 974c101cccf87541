"""What a match adds to the board: its title, who leads, who is out, and whose bet is awaited."""

from collections.abc import Iterator

from bot.casino.players import Player
from bot.language import Language
from bot.match import Entrant, Match
from bot.match.match import FEWEST_PLAYERS, FIRST_STACK, MIN_BET, PLAY_OFFS
from bot.render import words
from bot.render.board.view import MatchView, Stage, TableView

TICK = "✓"


def title(tr: Language, view: TableView, match_view: MatchView) -> str:
    match, number = match_view.match, str(view.number)
    if view.stage is Stage.SIGN_UP or (view.called_off and not match.played):
        return tr.plural("Match · {n} round", "Match · {n} rounds", match.rounds)
    if match_view.round > match.rounds:
        # Translators: A play-off is a further round, for leaders who tie.
        return tr(
            "Match · play-off {round} of {rounds} · round {number}",
            round=match_view.round - match.rounds,
            rounds=PLAY_OFFS,
            number=number,
        )
    # Translators: {number} counts all the rounds of the server.
    return tr(
        "Match · round {round} of {rounds} · round {number}",
        round=match_view.round,
        rounds=match.rounds,
        number=number,
    )


def headline(tr: Language, view: TableView, match_view: MatchView) -> str:
    match = match_view.match
    if view.stage is Stage.SIGN_UP:
        # Translators: {chips} is 1,000.
        return tr.plural(
            "Everyone gets {chips} match chips, and the most after {n} round wins. "
            "Your own chips aren't touched.",
            "Everyone gets {chips} match chips, and the most after {n} rounds wins. "
            "Your own chips aren't touched.",
            match.rounds,
            chips=FIRST_STACK,
        )
    last = view.stage is not Stage.RESULT and match_view.round == match.rounds
    return " ".join(filter(None, [tr("**Last round!**") * last, _lead(tr, match_view)]))


def stacks(tr: Language, view: TableView, match_view: MatchView) -> Iterator[str]:
    """The lines of a board that has no cards."""
    match, luck = match_view.match, dict(match_view.luck)
    if view.stage is Stage.SIGN_UP:
        yield from (tr("{name} is in", name=words.bold(tr, e.player)) for e in match.entrants)
        return
    # Translators: At the end of a player's line in a match, as are "out" (of chips, and so of the
    # match), "watching" and "away".
    has_bet = f"{tr('has bet')} {TICK}"
    for _, n in match.standings:
        entrant = match.entrants[n]
        line = f"{words.bold(tr, entrant.player)} {tr.number(entrant.stack)}"
        if match.played and match.played_every_round(entrant):
            line += f" ({words.net(tr, entrant.stack - entrant.stacks[-2])})"
        word = words.luck(tr, luck.get(entrant.player.id, ""))
        yield words.dotted([line, _state(tr, match_view, n, tick=has_bet), word])


def after_payout(tr: Language, match_view: MatchView, player: Player) -> str:
    """For the end of a seat's line on a result."""
    entrants = match_view.match.entrants
    n = next(n for n, entrant in enumerate(entrants) if entrant.player.id == player.id)
    return _state(tr, match_view, n, tick=TICK) if player.id else ""


def news(tr: Language, view: TableView, match_view: MatchView) -> str:
    """Who went out in the round that has just ended."""
    match = match_view.match
    just_played = filter(match.played_every_round, match.entrants)
    out = [entrant.player for entrant in just_played if entrant.out and not entrant.forfeited]
    if not out or view.stage is not Stage.RESULT:
        return ""
    who = words.names(tr, out, bold=True)
    return tr.plural("{names} is out.", "{names} are out.", len(out), names=who)


def waiting_for(tr: Language, view: TableView, match_view: MatchView, when: str) -> str:
    """For a board that has no hand to play."""
    match = match_view.match
    if view.stage is Stage.SIGN_UP and len(match.entrants) < FEWEST_PLAYERS:
        return tr("Press **{Join}** to play. It takes two, or the match lapses {when}.", when=when)
    if view.stage is Stage.SIGN_UP:
        return tr(
            "Press **{Join}** to play. It begins {when}, or when a player presses **{Start}**.",
            when=when,
        )
    if match.over:
        return tr("The podium comes {when}.", when=when)
    lines = [_asleep(tr, [match.entrants[n] for n in match.playing])]
    if view.choosing_bet:
        lines.append(tr("{name} is choosing a bet.", name=words.bold(tr, view.choosing_bet)))
    lines.append((_bet_now if view.stage is Stage.RESULT else _bet_in_secret)(tr, match, when))
    return " ".join(filter(None, lines))


def _bet_now(tr: Language, match: Match[Player], when: str) -> str:
    coming = match.played + 1
    if coming == match.rounds:
        return tr("**Bet now**: the last round opens {when}.", when=when)
    if coming > match.rounds:
        return tr(
            "**Bet now**: play-off {round} of {rounds} opens {when}.",
            round=coming - match.rounds,
            rounds=PLAY_OFFS,
            when=when,
        )
    return tr(
        "**Bet now**: round {round} of {rounds} opens {when}.",
        round=coming,
        rounds=match.rounds,
        when=when,
    )


def _bet_in_secret(tr: Language, match: Match[Player], when: str) -> str:
    if match.played:
        return tr(
            "**Bet in secret.** The cards come {when}; say nothing, and it's your last bet.",
            when=when,
        )
    return tr(
        "**Bet in secret.** The cards come {when}; say nothing, and it's {bet}.",
        when=when,
        bet=MIN_BET,
    )


def _lead(tr: Language, match_view: MatchView) -> str:
    match = match_view.match
    leaders = [match.entrants[n] for n in match.leaders]
    who = words.names(tr, [leader.player for leader in leaders], bold=True)
    if match.over and not match_view.ended_early:
        n = len(leaders)
        return tr.plural("👑 {names} has won.", "👑 {names} share the win.", n, names=who)
    if not match.played:
        return tr.plural(
            "Everyone starts with {n} match chip.",
            "Everyone starts with {n} match chips.",
            FIRST_STACK,
        )
    if len(leaders) == len(match.entrants) > FEWEST_PLAYERS:
        return tr("👑 All are level on {chips}.", chips=leaders[0].stack)
    if leaders[1:]:
        return tr("👑 {names} are level on {chips}.", names=who, chips=leaders[0].stack)
    _, second = match.standings[1]
    lead = leaders[0].stack - match.entrants[second].stack
    return "" if match.over else tr("👑 {name} leads by {chips}.", name=who, chips=lead)


def _state(tr: Language, match_view: MatchView, n: int, tick: str) -> str:
    match, entrant = match_view.match, match_view.match.entrants[n]
    if entrant.forfeited:
        return tr("left")
    if entrant.out:
        return tr("out")
    if match.over:
        return ""
    if n not in match.playing:
        return tr("watching")
    return tr("away") if entrant.asleep else tick * (entrant.player.id in match_view.has_bet)


def _asleep(tr: Language, playing: list[Entrant[Player]]) -> str:
    asleep = [entrant.player for entrant in playing if entrant.asleep]
    who = words.names(tr, asleep, bold=True)
    return who and tr.plural(
        "{names}: press any button to come back.",
        "{names}: press any button to come back.",
        len(asleep),
        names=who,
    )
