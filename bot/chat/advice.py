"""Hints and reviews, which a command and a button both ask for."""

from bot.casino import history, playing
from bot.casino.table import Seen
from bot.chat.coach import Coach
from bot.chat.dispatch import Dispatch
from bot.chat.messages import Buttons
from bot.chat.reply import Reply
from bot.render.coaching import hint_buttons, hint_page, review_page


async def hint(reply: Reply, dispatch: Dispatch, coach: Coach, seen: Seen | None = None) -> None:
    question = await dispatch.ask(reply, playing.ask_hint, seen)
    reason = await coach.hint(question.decision, question.can_pay)
    buttons = Buttons(hint_buttons(reply.tr, reason.advice), *question.seen)
    await reply.say(hint_page(reply.tr, reason), view=buttons)


async def review(reply: Reply, dispatch: Dispatch, coach: Coach, number: int | None) -> None:
    past, seat = await dispatch.ask(reply, history.find_own, number)
    await reply.say(review_page(reply.tr, past, await coach.review(past, seat)))
