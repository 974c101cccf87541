"""A match's buttons. None shares an id with another table's, so none can stake a balance."""

from bot.casino.bets import ALL
from bot.casino.learning import reviews
from bot.casino.matches import entry, secret_bets
from bot.casino.play.betting import Request
from bot.chat.boards.dispatch import Dispatch
from bot.chat.handlers import bet_form
from bot.chat.transport.messages import Press
from bot.chat.transport.reply import Declined, Reply
from bot.match.match import FEWEST_ROUNDS, MOST_ROUNDS
from bot.render.board.controls import ALL_IN
from bot.render.match.chase import chase_page
from bot.render.match.podium import round_by_round
from bot.render.replies import answers


async def pressed(reply: Reply, dispatch: Dispatch, press: Press | None) -> None:
    match press:
        case Press("enter", number):
            await dispatch.act(reply, entry.join, number)
        case Press("withdraw", number):
            await dispatch.act(reply, entry.leave_sign_up, number)
        case Press("start", number):
            await dispatch.act(reply, entry.start, number)
        case Press("stake", _, chips):
            wanted = ALL if chips == ALL_IN else chips
            await dispatch.act(reply, secret_bets.bet_by_button, wanted, _round_meant(press))
        case Press("other_stake"):
            dispatch.publish(await dispatch.ask(reply, secret_bets.open_form, _round_meant(press)))
            await bet_form.show(reply, dispatch, press, "Other bet")
        case Press("other_stake_form"):
            ask = Request(await bet_form.typed(reply, dispatch, press))
            await dispatch.act(reply, secret_bets.bet, ask, _round_meant(press))
        case Press("chase"):
            await reply.say(chase_page(reply.tr, await dispatch.ask(reply, secret_bets.chase)))
        case Press("rematch", _, rounds) if FEWEST_ROUNDS <= rounds <= MOST_ROUNDS:
            await dispatch.act(reply, entry.rematch, rounds)
        case Press("stacks", podium, number):
            stacks = await dispatch.run(reviews.match_stacks, reply.visit.guild, number, podium)
            await reply.say(round_by_round(reply.tr, stacks))
        case _:
            raise Declined(reply.tr(answers.UNKNOWN))


def _round_meant(press: Press) -> secret_bets.MatchRound:
    return secret_bets.MatchRound(press.number, press.extra)
