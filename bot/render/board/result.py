"""What a result says of its round: who won, the highlight, and how the dealer's hand ended."""

from typing import assert_never

from bot.casino.players import Player
from bot.casino.table.highlights import Feat
from bot.casino.table.seats import Away
from bot.game import Outcome
from bot.game.dealer import must_draw
from bot.game.scoring import score
from bot.language import Language
from bot.render import words
from bot.render.board.view import Stood, TableView, Total


def opening_lines(tr: Language, view: TableView) -> list[str]:
    # The sign keeps a winner's name from looking like the start of a seat's line.
    headline = ("🎉 " if any(seat.net > 0 for seat in view.seats) else "") + _who_won(tr, view)
    if view.highlight is None:
        return [headline]
    feat, seat, figure = view.highlight
    return [headline, highlight_line(tr, feat, view.seats[seat].player, figure)]


def highlight_line(tr: Language, feat: Feat, player: Player, n: int) -> str:
    """A recap repeats these sentences, so they are in the past tense."""
    name = words.bold(tr, player)
    match feat:
        case Feat.ALL_IN:
            return tr("💥 {name} was all in, and won {chips}!", name=name, chips=n)
        case Feat.STREAK | Feat.LONG_STREAK:
            return tr.plural(
                "🔥 {name} reached {n} win in a row!",
                "🔥 {name} reached {n} wins in a row!",
                n,
                name=name,
            )
        case Feat.FIVE_CARD_21:
            return tr.plural(
                "✨ {name} made 21 with {n} card!",
                "✨ {name} made 21 with {n} cards!",
                n,
                name=name,
            )
        case Feat.TWENTY_BEATEN:
            return tr("💔 The dealer's last card beat {name}'s 20.", name=name)
        case Feat.SPLIT_WON:
            return tr("✌️ {name} split, and won every hand!", name=name)
        case Feat.NEW_LEADER:
            return tr("👑 {name} took the evening's lead, at +{chips}.", name=name, chips=n)
        case Feat.DREW_TO_21:
            return tr("🎯 {name} drew on {total}, and made 21!", name=name, total=n)
        case Feat.DOUBLE_WON:
            return tr("💪 {name} doubled, and it paid off!", name=name)
    assert_never(feat)


def dealer_has(tr: Language, total: Total) -> str:
    if total.natural:
        return tr("The dealer has blackjack.")
    if total.bust:
        return tr("The dealer busts with {points}.", points=total.points)
    return tr("The dealer has {points}.", points=total.points)


def dealer_must_draw(view: TableView) -> bool:
    """True if the rules would have the dealer draw to the cards that are shown."""
    return must_draw(score(card for card in view.dealer if card), view.settings.rules)


def how_the_dealer_ended(tr: Language, view: TableView) -> str:
    total = view.dealer_total
    assert total
    if dealer_must_draw(view):
        return tr(
            "The dealer stops at {points}, as every hand is already decided.", points=total.points
        )
    return dealer_has(tr, total)


def who_timed_out(tr: Language, view: TableView) -> str:
    """Leaves out a player whose time-out is among the last moves, which the board tells anyway."""
    told = [move.player for move in view.last_moves if isinstance(move, Stood)]
    late = [s.player for s in view.seats if s.away is Away.TIMED_OUT and s.player not in told]
    who = words.names(tr, late)
    return who and tr.plural(
        "{names} ran out of time.", "{names} ran out of time.", len(late), names=who
    )


def _who_won(tr: Language, view: TableView) -> str:
    """A seat has won if it ends the round with more chips, counting its splits and insurance."""
    winners = sorted((s for s in view.seats if s.net > 0), key=lambda s: s.net, reverse=True)
    losers = [seat for seat in view.seats if seat.net < 0]
    who = words.names(tr, [seat.player for seat in winners], bold=True)
    if len(winners) == len(view.seats) > 2:
        return tr("**Everyone wins!**")
    if len(winners) > 1:
        # Translators: Two or more players.
        return tr("{names} win!", names=who)
    if winners and winners[0].hands[0].outcome is Outcome.NATURAL:
        return tr("{name} wins {chips} with blackjack!", name=who, chips=winners[0].net)
    if winners:
        return tr("{name} wins {chips}!", name=who, chips=winners[0].net)
    if len(losers) == len(view.seats):
        return tr("**The dealer wins.**")
    if losers:
        return tr("**Nobody beats the dealer.**")
    return tr("**Nobody wins or loses.**")
