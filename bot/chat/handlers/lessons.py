"""What the bot teaches in private: hints, reviews, help, the chart and practice."""

from bot.casino.learning import practising, reviews
from bot.casino.play import playing
from bot.casino.settings import Settings, settings_of
from bot.casino.table.model import Seen
from bot.chat.boards.dispatch import Dispatch
from bot.chat.coach import Coach
from bot.chat.transport.messages import Buttons, Press, with_picture
from bot.chat.transport.reply import Declined, Reply
from bot.coach.chart import Kind
from bot.coach.practice import Answer, Hands
from bot.game import Move
from bot.render.coach.chart import chart_alt_text, chart_buttons, chart_page
from bot.render.coach.coaching import hint_buttons, hint_page, review_page
from bot.render.coach.guide import help_buttons, help_text
from bot.render.coach.practice import ANSWER, practice_buttons, practice_page
from bot.render.replies import answers


class Lessons:
    def __init__(self, dispatch: Dispatch, coach: Coach) -> None:
        self._ask, self._run, self._coach = dispatch.ask, dispatch.run, coach
        self.command_ids: dict[str, int] = {}

    async def hint(self, reply: Reply, seen: Seen | None = None) -> None:
        question = await self._ask(reply, playing.ask_hint, seen)
        reason = await self._coach.hint(question.decision, question.can_pay)
        buttons = Buttons(hint_buttons(reply.tr, reason.advice), *question.seen)
        await reply.say(hint_page(reply.tr, reason), view=buttons)

    async def review(self, reply: Reply, number: int | None) -> None:
        past, seat = await self._ask(reply, reviews.find_own, number)
        await reply.say(review_page(reply.tr, past, await self._coach.review(past, seat)))

    async def help(self, reply: Reply, number: int = 0) -> None:
        application = reply.interaction.client.application
        policy = application.privacy_policy_url if application else None
        settings = await self._settings(reply)
        text = help_text(reply.tr, number, settings, self.command_ids, policy)
        await reply.turn_to(text, Buttons(help_buttons(reply.tr, number), 0))

    async def chart(self, reply: Reply, kind: Kind = Kind.HARD) -> None:
        rules = (await self._settings(reply)).rules
        chart, png = await self._coach.chart(reply.tr, rules, kind)
        page = chart_page(reply.tr, chart, kind, rules)
        buttons = Buttons(chart_buttons(reply.tr, kind), 0)
        embed, file = with_picture(page, png, chart_alt_text(reply.tr, kind))
        await reply.with_file(
            lambda ok: reply.turn_to(embed, buttons, file) if ok else reply.turn_to(page, buttons)
        )

    async def practise(self, reply: Reply, hands: Hands, answer: Answer | None = None) -> None:
        while True:  # again only if another answer got in first, and then this one doesn't count
            before, rules = await self._run(practising.load, reply.visit)
            lesson = await self._coach.lesson(before, hands, rules, answer)
            after = lesson.progress
            if after is before or await self._run(
                practising.save, reply.visit.guild, before, after
            ):
                break
        shown = f"{hands}:{practising.write_question(lesson.question)}" if lesson.question else ""
        buttons = Buttons(practice_buttons(reply.tr, lesson), after.answered, text=shown)
        await reply.turn_to(practice_page(reply.tr, lesson), buttons)

    async def answer(self, reply: Reply, press: Press) -> None:
        """The button holds the cards that it was shown with, so it can answer for no others."""
        try:
            kind, cards = press.text.split(":")
            hands, question = Hands(kind), practising.read_question(cards)
            move = Move(press.action.removeprefix(ANSWER))
        except ValueError:
            raise Declined(reply.tr(answers.UNKNOWN)) from None
        await self.practise(reply, hands, Answer(question, move, press.number))

    async def _settings(self, reply: Reply) -> Settings:
        return await self._ask(reply, lambda s, visit: settings_of(s, visit.guild))
