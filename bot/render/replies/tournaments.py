"""What a manager is asked and told on stopping a tournament."""

from bot.casino.table.modes import StandingsMode
from bot.language import N_, Language
from bot.match.tournament import Repeat

STOPPED = N_("The tournament is called off.")


def ask_stop(tr: Language, mode: StandingsMode) -> str:
    if not mode.has_opened:
        return tr("Call off the coming repeats of this channel's tournament? Past results stand.")
    sentences = [
        tr("Stop this channel's tournament? Its standings are discarded, and nobody wins.")
    ]
    if mode.terms.prize:
        sentences.append(tr("The prize of {chips} is not paid.", chips=mode.terms.prize))
    if mode.terms.repeat is not Repeat.NEVER:
        sentences.append(tr("It will not repeat."))
    return " ".join([*sentences, tr("This can't be undone.")])
