"""Every button and form. Each is known by its id alone, so all of them outlive a restart."""

from contextlib import AsyncExitStack
from functools import partial

import discord

from bot.casino.play import breaks, joining, leaving, playing, solo
from bot.casino.table.model import Seen
from bot.chat.boards.dispatch import Dispatch
from bot.chat.handlers import bet_form, confirmations, match_buttons
from bot.chat.handlers.lessons import Lessons
from bot.chat.transport import permissions
from bot.chat.transport.announcements import Announcer
from bot.chat.transport.discord_time import last_changed, stamp_of
from bot.chat.transport.limiter import Limiter
from bot.chat.transport.messages import Press
from bot.chat.transport.press_guard import PressGuard, Tap
from bot.chat.transport.reply import Reply, answering
from bot.coach.chart import Kind
from bot.coach.practice import Hands
from bot.game import Move
from bot.render.coach.guide import HELP_PAGES
from bot.render.coach.practice import ANSWER
from bot.render.replies import private_events
from bot.store import Database

_MOVES = set(Move)
# These don't play, bet, answer or leave, so they work at once. `PressGuard` checks the others.
_ONLY_SHOW = {"hint", "help", "help_page", "chart", "review", "chase", "stacks"}
_ON_A_RESULT = {"again", "stay_again", "rebet", "rebet_form"}
# Those that can take chips or open a table: the bot must be able to keep its board up.
_NEED_PERMISSIONS = {
    *_ON_A_RESULT,
    *("join", "stay", "bet", "bet_form", "rematch"),
    *("solo", "go_solo", "solo_again", "solo_bet", "solo_bet_form"),
}


class ButtonHandler:
    def __init__(
        self,
        dispatch: Dispatch,
        lessons: Lessons,
        limiter: Limiter,
        database: Database,
        guard: PressGuard,
        announcer: Announcer,
    ) -> None:
        self._dispatch, self._lessons, self._announcer = dispatch, lessons, announcer
        self._limiter, self._database, self._guard = limiter, database, guard

    async def pressed(self, interaction: discord.Interaction) -> None:
        async with AsyncExitStack() as afterwards, answering(interaction) as reply:
            if self._is_too_soon(reply):
                return
            _, channel, player = reply.visit
            on_shown = self._guard.expect_answer(channel, player.id, stamp_of(interaction.id))
            # These run after `answering` has sent any refusal. A refused press also starts the
            # guard's window, and also resumes a suspended table.
            afterwards.callback(lambda: on_shown(reply.shown_at))
            afterwards.callback(
                self._dispatch.recovery.resume_if_suspended, self._dispatch.boards.pressed(reply)
            )
            await self._handle(reply)

    def _is_too_soon(self, reply: Reply) -> bool:
        """Only a button can be pressed by mistake: a form has to be filled in first."""
        interaction, message = reply.interaction, reply.interaction.message
        is_button = interaction.type is discord.InteractionType.component
        if not (is_button and message) or (reply.press and reply.press.action in _ONLY_SHOW):
            return False
        return self._guard.is_too_soon(
            Tap(
                channel=reply.visit.channel,
                user=interaction.user.id,
                made_at=stamp_of(interaction.id),
                message=message.id,
                posted_at=stamp_of(message.id),
                edited_at=last_changed(message),
            )
        )

    async def _handle(self, reply: Reply) -> None:
        dispatch = self._dispatch
        if reply.press and reply.press.action in _NEED_PERMISSIONS:
            await permissions.require(reply, self._limiter)
        match reply.press:
            case Press(action, number, step) if action in _MOVES:
                await self._move(reply, Move(action), Seen(number, step))
            case Press("hint", number, step):
                await self._lessons.hint(reply, Seen(number, step))
            case Press("help"):
                await self._lessons.help(reply)
            case Press("help_page", _, number) if number < len(HELP_PAGES):
                await self._lessons.help(reply, number)
            case Press("chart", _, number) if number < len(Kind):
                await self._lessons.chart(reply, list(Kind)[number])
            case Press("practice"):
                await self._lessons.practise(reply, Hands.ALL)
            case Press(action) as press if action.startswith(ANSWER):
                await self._lessons.answer(reply, press)
            case Press("review", number):
                await self._lessons.review(reply, number)
            case Press("join" | "again") as press:
                await dispatch.act(reply, joining.join, _after(press))
            case Press("stay" | "stay_again") as press:
                await dispatch.act(reply, joining.join, _after(press), keep=True)
            case Press("bet" | "rebet") as press:
                dispatch.publish(await dispatch.ask(reply, joining.open_form, _after(press)))
                await bet_form.show(reply, dispatch, press)
            case Press("bet_form" | "rebet_form") as press:
                bet = await bet_form.typed(reply, dispatch, press)
                await dispatch.act(reply, joining.join, _after(press), bet)
            case Press("deal", number):
                shown_for = dispatch.shown_for(reply.visit.channel)
                await dispatch.act(reply, joining.deal, number, shown_for)
            case Press("leave", number):
                await dispatch.act(reply, leaving.leave_lobby, number)
            case Press("quit"):
                await dispatch.act(reply, leaving.leave_next_rounds)
            case Press("solo") as press if press.extra:
                await dispatch.act(reply, solo.from_the_line, press.extra)
            case Press("go_solo"):
                await dispatch.act(reply, joining.sit, alone=True)
            case Press("solo_again", number):
                await dispatch.act_in_place(reply, partial(solo.again, number=number))
            case Press("solo_bet", number) as press:
                await dispatch.ask(reply, solo.check_result, number)
                await bet_form.show(reply, dispatch, press)
            case Press("solo_bet_form", number) as press:
                bet = await bet_form.typed(reply, dispatch, press)
                await dispatch.act_in_place(reply, partial(solo.again, number=number, bet=bet))
            case Press("forget" | "keep") as press:
                await confirmations.answer_forget(reply, dispatch, press, self._database)
            case Press("break" | "no_break", _, days) as press if 0 < days <= breaks.LONGEST:
                await confirmations.answer_break(reply, dispatch, press)
            case Press("reset" | "cancel") as press:
                await confirmations.answer_reset(reply, dispatch, press, self._announcer)
            case other:
                await match_buttons.pressed(reply, dispatch, other)

    async def _move(self, reply: Reply, move: Move, seen: Seen) -> None:
        if not reply.pressed_in_private:
            await self._dispatch.act(reply, playing.play, move, seen, early=True)
            return
        change = await self._dispatch.ask(reply, playing.play, move, seen, early=True)
        self._dispatch.publish_answer(reply, change)
        await reply.replace(
            private_events.move_taken(reply.tr, change.table, reply.visit.player.id, move)
        )


def _after(press: Press) -> int:
    """The seat that is asked for is in any round after this one."""
    return press.number if press.action in _ON_A_RESULT else press.number - 1
