"""What the bot explains in private: hints, reviews, proofs, help, the chart and practice."""

import json
from io import BytesIO

import discord
from discord import app_commands
from discord.app_commands import Range, describe

from bot.casino.learning import channel_rules, practising, reviews
from bot.casino.play import playing
from bot.casino.table.model import Seen
from bot.chat.handlers.context import Context
from bot.chat.handlers.routing import Handlers, choices
from bot.chat.transport.messages import Buttons, with_picture
from bot.coach.chart import Kind
from bot.coach.practice import Answer, Hands
from bot.game.record import to_record
from bot.language import N_
from bot.render import presses
from bot.render.coach.chart import chart_alt_text, chart_buttons, chart_page
from bot.render.coach.help_pages import help_buttons, help_text
from bot.render.coach.hints_and_reviews import hint_buttons, hint_page, review_page
from bot.render.coach.practice import HANDS, practice_buttons, practice_page
from bot.render.presses import HelpPage
from bot.render.replies import short_replies

RoundNumber = Range[int, 1, 2**53 - 1]
_WHICH_ROUND = N_("The number in a result's title, or a match's footer; else your last round")

handlers = Handlers()


@handlers.command("hint", N_("Ask the coach for your best move, in private"))
async def hint(ctx: Context) -> None:
    await ctx.arrive_if_seated()
    await _hint(ctx, None)


@handlers.button(presses.Hint, only_shows=True)
async def hint_button(ctx: Context, press: presses.Hint) -> None:
    await _hint(ctx, Seen(press.round, press.step))


async def _hint(ctx: Context, seen: Seen | None) -> None:
    request = await ctx.run(playing.ask_hint, ctx.caller, seen)
    reason = await ctx.services.coach.hint(request.decision, request.can_pay)
    buttons = Buttons(hint_buttons(ctx.tr, reason.advice, request.seen))
    await ctx.say(hint_page(ctx.tr, reason), view=buttons)


@handlers.command("review", N_("See how well you played a round, in private"))
@describe(round=_WHICH_ROUND)
async def review(ctx: Context, round: RoundNumber | None = None) -> None:
    await _review(ctx, round)


@handlers.button(presses.Review, only_shows=True)
async def review_button(ctx: Context, press: presses.Review) -> None:
    await _review(ctx, press.round)


async def _review(ctx: Context, number: int | None) -> None:
    past, seat = await ctx.run(reviews.find_own, ctx.caller, number)
    await ctx.say(review_page(ctx.tr, past, await ctx.services.coach.review(past, seat)))


@handlers.command("verify", N_("Get the proof that a round's cards were fixed before play"))
@describe(round=_WHICH_ROUND)
async def verify(ctx: Context, round: RoundNumber | None = None) -> None:
    past = await ctx.run(reviews.find, ctx.caller, round)
    name, record = f"round-{past.number}.json", to_record(past.round, past.number)
    file = discord.File(BytesIO(json.dumps(record).encode()), name)
    await ctx.with_file(
        lambda: ctx.say(short_replies.verification(ctx.tr, past, name), file=file),
        otherwise=lambda _: ctx.say(ctx.tr(short_replies.NO_FILE)),
    )


@handlers.command("help", N_("Learn how to play, and the rules here"))
async def show_help(ctx: Context) -> None:
    await help_page(ctx, presses.ShowHelp(HelpPage.BASICS))


@handlers.button(presses.ShowHelp, only_shows=True)
async def help_page(ctx: Context, press: presses.ShowHelp) -> None:
    application = ctx.interaction.client.application
    policy = application.privacy_policy_url if application else None
    here = await ctx.run(channel_rules.find, ctx.caller)
    text = help_text(ctx.tr, press.page, here, ctx.services.command_ids, policy)
    await ctx.replace_or_say(text, Buttons(help_buttons(ctx.tr, press.page)))


@handlers.command("chart", N_("See the best move for every hand, under the rules here"))
async def show_chart(ctx: Context) -> None:
    await chart_tab(ctx, presses.ShowChart(Kind.HARD))


@handlers.button(presses.ShowChart, only_shows=True)
async def chart_tab(ctx: Context, press: presses.ShowChart) -> None:
    settings, rules_of = await ctx.run(channel_rules.find, ctx.caller)
    tr, kind, rules = ctx.tr, press.kind, settings.rules
    chart, png = await ctx.services.coach.chart(tr, rules, kind)
    page, buttons = chart_page(tr, chart, kind, rules, rules_of), Buttons(chart_buttons(tr, kind))
    embed, file = with_picture(page, png, chart_alt_text(tr, kind))
    await ctx.with_file(
        lambda: ctx.replace_or_say(embed, buttons, file),
        otherwise=lambda _: ctx.replace_or_say(page, buttons),
    )


@handlers.command("practice", N_("Learn the best moves in private, with no chips"))
@describe(hands=N_("Which hands to practise; all if left out"))
@app_commands.choices(hands=choices(HANDS))
async def practice(ctx: Context, hands: str = "all") -> None:
    await _practise(ctx, Hands(hands))


@handlers.button(presses.Practise)
async def practise_all(ctx: Context, _: presses.Practise) -> None:
    await _practise(ctx, Hands.ALL)


@handlers.button(presses.PracticeAnswer)
async def practice_answer(ctx: Context, press: presses.PracticeAnswer) -> None:
    await _practise(ctx, press.hands, press.answer)


async def _practise(ctx: Context, hands: Hands, answer: Answer | None = None) -> None:
    while True:  # repeats only if another answer was saved first, and then this one doesn't count
        before, rules = await ctx.run(practising.load, ctx.caller)
        lesson = await ctx.services.coach.lesson(before, hands, rules, answer)
        after = lesson.progress
        if after is before or await ctx.run(practising.save, ctx.caller.guild, before, after):
            break
    await ctx.replace_or_say(
        practice_page(ctx.tr, lesson), Buttons(practice_buttons(ctx.tr, lesson))
    )
