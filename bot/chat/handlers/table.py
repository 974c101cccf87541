"""Playing at a shared or solo table: sitting down, betting, moving and leaving."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, describe

from bot.casino import blackjack_command
from bot.casino.bets import BetRequest
from bot.casino.play import joining, leaving, playing, solo_preference
from bot.casino.play import solo as solo_table
from bot.casino.players import Caller
from bot.casino.table.model import Seen
from bot.chat.handlers import bet_form
from bot.chat.handlers.context import Context, Services
from bot.chat.handlers.routing import Handlers
from bot.chat.handlers.threads import noting_parent
from bot.chat.transport.reply import player_of
from bot.game import Move
from bot.language import N_, bets, catalogues
from bot.render import presses
from bot.render.replies import bet_choices, private_events
from bot.store import Unavailable

handlers = Handlers()


async def _suggest_bets(i: discord.Interaction, typed: str) -> list[Choice[str]]:
    if i.guild_id is None or i.channel_id is None:
        return []
    caller = Caller(i.guild_id, i.channel_id, player_of(i.user))
    action = noting_parent(i, lambda s: blackjack_command.budget(s, caller))
    try:
        budget = await Services.of(i).dispatch.run(action)
    except Unavailable:
        return []
    ideas = bets.suggest_bets(typed, catalogues.find(i.locale.value), *budget)
    return [Choice(name=bet, value=bet) for bet in ideas]


# Translators: The descriptions of commands and of their options have at most 100 characters.
@handlers.command(
    "blackjack", N_("Sit down at this channel's blackjack table"), needs_permissions=True
)
@describe(
    # Translators: For "half" and "all", use the first of the words that a player may type.
    bet=N_("Chips to bet: 50, 1k, half or all"),
    luck=N_("A word of yours that changes the deal"),
    solo=N_("A table of your own, dealt at once"),
)
@app_commands.autocomplete(bet=_suggest_bets)
async def blackjack(
    ctx: Context, bet: str | None = None, luck: str | None = None, solo: bool | None = None
) -> None:
    await _sit(ctx, BetRequest(None if bet is None else bets.read_bet(bet, ctx.tr), luck), solo)


@handlers.button(presses.Sit, needs_permissions=True)
async def sit_from_panel(ctx: Context, press: presses.Sit) -> None:
    await _sit(ctx, BetRequest(), press.solo)


async def _sit(ctx: Context, request: BetRequest, solo: bool | None) -> None:
    _, channel, player = ctx.caller
    board = ctx.callers_board
    if solo or (solo is None and await ctx.run(solo_preference.prefers_solo, ctx.caller)):
        board = ctx.services.boards.current(channel, player.id)
    if board and request.is_empty and board.is_revealing_to(player.id):
        # The player is looking for the board, and can't yet know that their round is over.
        table = board.table
        await ctx.act_with_repost_limit(lambda _session, _caller: table)
        return
    await ctx.arrive_at(board)
    await ctx.act_with_repost_limit(partial(blackjack_command.sit, request=request, is_solo=solo))


@handlers.command("hit", N_("Take another card"))
async def hit(ctx: Context) -> None:
    await _play_typed(ctx, Move.HIT)


@handlers.command("stand", N_("Keep your hand, and end your turn"))
async def stand(ctx: Context) -> None:
    await _play_typed(ctx, Move.STAND)


@handlers.command("double", N_("Double your bet, and take just one more card"))
async def double(ctx: Context) -> None:
    await _play_typed(ctx, Move.DOUBLE)


@handlers.command("split", N_("Play a pair as two hands, for a second bet"))
async def split(ctx: Context) -> None:
    await _play_typed(ctx, Move.SPLIT)


@handlers.command("surrender", N_("Give up your hand, and keep half your bet"))
async def surrender(ctx: Context) -> None:
    await _play_typed(ctx, Move.SURRENDER)


@handlers.command("insurance", N_("Answer the offer of insurance, when the dealer shows an ace"))
@describe(take=N_("True to insure, for half your bet"))
async def insurance(ctx: Context, take: bool) -> None:
    await _play_typed(ctx, Move.INSURE if take else Move.NO_INSURANCE)


async def _play_typed(ctx: Context, move: Move) -> None:
    await ctx.arrive_if_seated()
    await ctx.act(playing.play, move, await ctx.seen())


@handlers.command("leave", N_("Leave the table. A hand that was dealt stands"))
async def leave(ctx: Context) -> None:
    await ctx.arrive_if_seated()
    await ctx.run(leaving.leave, ctx.caller, await ctx.seen())


@handlers.button(presses.Play)
async def play(ctx: Context, press: presses.Play) -> None:
    board = ctx.callers_board
    if ctx.pressed_in_private and board and board.table.number == press.round:  # under a hint
        await ctx.arrive_if_seated()
    table = await ctx.act(playing.play, press.move, Seen(press.round, press.step), early=True)
    if ctx.pressed_in_private and not table.mode.is_private:
        await ctx.replace(
            private_events.move_taken(ctx.tr, table, ctx.caller.player.id, press.move)
        )


@handlers.button(presses.Join, needs_permissions=True)
async def join(ctx: Context, press: presses.Join) -> None:
    await ctx.act(joining.join, BetRequest(keep_seat=press.keep_seat), _asked(press))


@handlers.button(presses.ScaleBet, needs_permissions=True)
async def scale_bet(ctx: Context, press: presses.ScaleBet) -> None:
    await ctx.act(joining.join, BetRequest(scale=press.scale), _asked(press))


@handlers.button(presses.OfferedBet, needs_permissions=True)
async def take_offered_bet(ctx: Context, press: presses.OfferedBet) -> None:
    await ctx.run(blackjack_command.take_offer, ctx.caller, press.chips, press.offer)
    await ctx.replace(bet_choices.taken(ctx.tr, press.chips))


@handlers.button(presses.ChangeBet, needs_permissions=True)
async def open_bet_form(ctx: Context, press: presses.ChangeBet) -> None:
    check = partial(joining.open_form, asked=_asked(press))
    await bet_form.show(ctx, check, partial(presses.BetForm, press.round, press.after))


@handlers.button(presses.BetForm, needs_permissions=True)
async def submit_bet(ctx: Context, press: presses.BetForm) -> None:
    await ctx.act(bet_form.submitted(ctx, press.season, partial(joining.join, asked=_asked(press))))


def _asked(press: presses.SeatPress) -> joining.Asked:
    return joining.Asked(press.round, press.after)


@handlers.button(presses.Deal)
async def deal(ctx: Context, press: presses.Deal) -> None:
    lobby = ctx.services.boards.current(ctx.caller.channel)
    await ctx.act(joining.deal, press.round, lobby.shown_for if lobby else 0)


@handlers.button(presses.LeaveLobby)
async def leave_lobby(ctx: Context, press: presses.LeaveLobby) -> None:
    await ctx.act(leaving.leave_lobby, press.round)


@handlers.button(presses.LeaveNextRounds)
async def leave_next_rounds(ctx: Context, _: presses.LeaveNextRounds) -> None:
    await ctx.act(leaving.leave_next_rounds)


@handlers.button(presses.PlaySolo, needs_permissions=True)
async def play_solo(ctx: Context, _: presses.PlaySolo) -> None:
    await ctx.act(solo_table.sit, BetRequest())


@handlers.button(presses.PlaySoloFromQueue, needs_permissions=True)
async def play_solo_from_queue(ctx: Context, press: presses.PlaySoloFromQueue) -> None:
    await ctx.act(solo_table.sit_from_queue, press.bet)


@handlers.button(presses.PlaySoloAgain, needs_permissions=True)
async def play_solo_again(ctx: Context, press: presses.PlaySoloAgain) -> None:
    await ctx.act_in_place(partial(solo_table.play_again, request=BetRequest(), number=press.round))


@handlers.button(presses.ScaleSoloBet, needs_permissions=True)
async def scale_solo_bet(ctx: Context, press: presses.ScaleSoloBet) -> None:
    request = BetRequest(scale=press.scale)
    await ctx.act_in_place(partial(solo_table.play_again, request=request, number=press.round))


@handlers.button(presses.ChangeSoloBet, needs_permissions=True)
async def open_solo_bet_form(ctx: Context, press: presses.ChangeSoloBet) -> None:
    check = partial(solo_table.check_result, number=press.round)
    await bet_form.show(ctx, check, partial(presses.SoloBetForm, press.round))


@handlers.button(presses.SoloBetForm, needs_permissions=True)
async def submit_solo_bet(ctx: Context, press: presses.SoloBetForm) -> None:
    place = partial(solo_table.play_again, number=press.round)
    await ctx.act_in_place(bet_form.submitted(ctx, press.season, place))
