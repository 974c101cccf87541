"""What a match adds to the board: its title, who leads, who is out, and whose bet is awaited."""

from collections.abc import Iterator

from bot.casino.people import Player
from bot.match import Entrant, Match
from bot.match.match import FEWEST_PLAYERS, FIRST_STACK, MIN_BET, PLAY_OFFS
from bot.render import words
from bot.render.view import MatchView, Stage, TableView

TICK = "✓"


def title(view: TableView, contest: MatchView) -> str:
    match = contest.match
    if view.stage is Stage.SIGN_UP or (view.closed and not match.played):
        return f"Match · {match.rounds} rounds"
    return f"Match · {round_name(match, contest.round)} · round {view.number}"


def round_name(match: Match[Player], number: int) -> str:
    if number > match.rounds:
        return f"play-off {number - match.rounds} of {PLAY_OFFS}"
    return f"round {number} of {match.rounds}"


def headline(view: TableView, contest: MatchView) -> str:
    match = contest.match
    if view.stage is Stage.SIGN_UP:
        return (
            f"Everyone gets {FIRST_STACK:,} match chips, and the most after {match.rounds} rounds "
            "wins. Your own chips aren't touched."
        )
    last = view.stage is not Stage.RESULT and contest.round == match.rounds
    return " ".join(filter(None, ["**Last round!**" * last, _lead(contest)]))


def stacks(view: TableView, contest: MatchView) -> Iterator[str]:
    """The lines of a board that has no cards."""
    match, luck = contest.match, dict(contest.luck)
    if view.stage is Stage.SIGN_UP:
        yield from (f"{words.bold(entrant.player)} is in" for entrant in match.entrants)
        return
    for _, n in match.standings:
        entrant = match.entrants[n]
        line = f"{words.bold(entrant.player)} {entrant.stack:,}"
        if match.played and match.played_every_round(entrant):
            line += f" ({words.net(entrant.stack - entrant.stacks[-2])})"
        word = words.plain(luck.get(entrant.player.id, ""))
        facts = [line, _state(contest, n, tick=f"has bet {TICK}"), word and f"luck “{word}”"]
        yield words.dotted(facts)


def after_payout(contest: MatchView, player: Player) -> str:
    """For the end of a seat's line on a result."""
    entrants = contest.match.entrants
    n = next(n for n, entrant in enumerate(entrants) if entrant.player.id == player.id)
    return _state(contest, n, tick=TICK) if player.id else ""


def news(view: TableView, contest: MatchView) -> str:
    """Who went out in the round that has just ended."""
    match = contest.match
    just_played = filter(match.played_every_round, match.entrants)
    out = [entrant.player for entrant in just_played if entrant.out and not entrant.forfeited]
    if not out or view.stage is not Stage.RESULT:
        return ""
    return f"{words.names(out, bold=True)} {'are' if out[1:] else 'is'} out."


def waiting_for(view: TableView, contest: MatchView, when: str) -> str:
    """For a board that has no hand to play."""
    match = contest.match
    if view.stage is Stage.SIGN_UP:
        if len(match.entrants) < FEWEST_PLAYERS:
            return f"Press **Join** to play. It takes two, or the match lapses {when}."
        return f"Press **Join** to play. It begins {when}, or when a player presses **Start**."
    if match.over:
        return f"The podium comes {when}."
    lines = [_asleep([match.entrants[n] for n in match.playing])]
    if view.choosing_bet:
        lines.append(f"{words.bold(view.choosing_bet)} is choosing a bet.")
    if view.stage is Stage.RESULT:
        coming = round_name(match, match.played + 1)
        coming = "the last round" if match.played + 1 == match.rounds else coming
        lines.append(f"**Bet now**: {coming} opens {when}.")
    else:
        silence = "your last bet" if match.played else f"{MIN_BET}"
        lines.append(f"**Bet in secret.** The cards come {when}; say nothing, and it's {silence}.")
    return " ".join(filter(None, lines))


def _lead(contest: MatchView) -> str:
    match = contest.match
    leaders = [match.entrants[n] for n in match.leaders]
    who = words.names([leader.player for leader in leaders], bold=True)
    if match.over and not contest.called_off:
        return f"👑 {who} {'share the win' if leaders[1:] else 'has won'}."
    if not match.played:
        return f"Everyone starts with {FIRST_STACK:,} match chips."
    if leaders[1:]:
        everyone = len(leaders) == len(match.entrants) > FEWEST_PLAYERS
        return f"👑 {'All' if everyone else who} are level on {leaders[0].stack:,}."
    _, second = match.standings[1]
    lead = leaders[0].stack - match.entrants[second].stack
    return f"👑 {who} leads by {lead:,}." if not match.over else ""


def _state(contest: MatchView, n: int, tick: str) -> str:
    match, entrant = contest.match, contest.match.entrants[n]
    if entrant.forfeited:
        return "left"
    if entrant.out:
        return "out"
    if match.over:
        return ""
    if n not in match.playing:
        return "watching"
    return "away" if entrant.asleep else tick * (entrant.player.id in contest.has_bet)


def _asleep(playing: list[Entrant[Player]]) -> str:
    who = words.names([entrant.player for entrant in playing if entrant.asleep], bold=True)
    return who and f"{who}: press any button to come back."
