"""A match's buttons. None shares an id with another table's, so none can stake a balance."""

from bot.casino import history, match_betting, match_entry
from bot.casino.bets import ALL
from bot.casino.betting import Request
from bot.chat import bet_form
from bot.chat.dispatch import Dispatch
from bot.chat.messages import Press
from bot.chat.reply import Declined, Reply
from bot.match.match import FEWEST_ROUNDS, MOST_ROUNDS
from bot.render import notes
from bot.render.chase import chase_page
from bot.render.controls import ALL_IN
from bot.render.podium import round_by_round


async def pressed(reply: Reply, dispatch: Dispatch, press: Press | None) -> None:
    match press:
        case Press("enter", number):
            await dispatch.act(reply, match_entry.join, number)
        case Press("withdraw", number):
            await dispatch.act(reply, match_entry.leave_sign_up, number)
        case Press("start", number):
            await dispatch.act(reply, match_entry.start, number)
        case Press("stake", _, chips):
            wanted = ALL if chips == ALL_IN else chips
            await dispatch.act(reply, match_betting.bet_by_button, wanted, _round_meant(press))
        case Press("other_stake"):
            dispatch.publish(
                await dispatch.ask(reply, match_betting.open_form, _round_meant(press))
            )
            await bet_form.show(reply, dispatch, press, "Other bet")
        case Press("other_stake_form"):
            ask = Request(await bet_form.typed(reply, dispatch, press))
            await dispatch.act(reply, match_betting.bet, ask, _round_meant(press))
        case Press("chase"):
            await reply.say(chase_page(reply.tr, await dispatch.ask(reply, match_betting.chase)))
        case Press("rematch", _, rounds) if FEWEST_ROUNDS <= rounds <= MOST_ROUNDS:
            await dispatch.act(reply, match_entry.rematch, rounds)
        case Press("stacks", podium, number):
            stacks = await dispatch.run(history.match_stacks, reply.visit.guild, number, podium)
            await reply.say(round_by_round(reply.tr, stacks))
        case _:
            raise Declined(reply.tr(notes.UNKNOWN))


def _round_meant(press: Press) -> match_betting.MatchRound:
    return match_betting.MatchRound(press.number, press.extra)
