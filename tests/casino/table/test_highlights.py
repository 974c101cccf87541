from collections import Counter, defaultdict
from contextlib import closing

import pytest

from bot.casino.table.highlights import Feat
from bot.game import Outcome, score
from bot.game.payouts import outcome
from tests.support import matches
from tests.support.bare_casino import BareCasino
from tests.support.scenarios import play_alone

EVENING = 25
WINS = (Outcome.WIN, Outcome.NATURAL)


def ledger_nets(casino, since):
    query = "SELECT user, sum(amount) FROM ledger WHERE round >= ? GROUP BY user"
    return dict(casino.db.execute(query, (since,)))


def is_true(table, chips_before, streaks, nets_before, nets):
    """Judges a highlight from the cards, the ledger, and streaks that the test has counted."""
    feat, n, figure = table.phase.highlight
    round_, user = table.dealt.round, table.dealt.seats[n].player.id
    hands = round_.seats[n].hands
    won = [outcome(hand, round_.dealer) in WINS for hand in hands]
    totals = [(hand.score.total, len(hand.cards), score(hand.cards[:-1])) for hand in hands]
    others = nets.keys() - {user}
    match feat:
        case Feat.ALL_IN:
            gain = nets[user] - nets_before.get(user, 0)
            return round_.seats[n].staked == chips_before[user] and figure == gain > 0
        case Feat.STREAK | Feat.LONG_STREAK:
            return figure == streaks[user] >= 5 and any(won)
        case Feat.FIVE_CARD_21:
            return figure >= 5 and any(each[:2] == (21, figure) for each in totals)
        case Feat.DREW_TO_21:
            return any((total, before) == (21, (figure, False)) for total, _, before in totals)
        case Feat.TWENTY_BEATEN:
            dealer = score(round_.dealer[:-1]).total, score(round_.dealer).total
            return 20 in [total for total, *_ in totals] and dealer[0] < 18 and dealer[1] == 21
        case Feat.DOUBLE_WON:
            doubled = [h for h, w in zip(hands, won, strict=True) if w and h.ended_by == "double"]
            return figure in [hand.stake for hand in doubled]
        case Feat.SPLIT_WON:
            return len(won) > 1 and all(won)
        case Feat.NEW_LEADER:
            leads = all(nets[user] > nets[other] for other in others)
            led = all(nets_before[user] > nets_before[other] for other in others)
            return leads and not led and figure == nets[user] > 0


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3, 7])
def test_about_one_round_in_five_has_a_highlight_and_each_is_true(seats):
    told, streaks = Counter(), defaultdict(int)
    with closing(BareCasino(seats, seed=1)) as casino:
        for number in range(1, 1001):
            if number % EVENING == 1:
                casino.db.execute("DELETE FROM evening_results")
                first = number
            nets_before = ledger_nets(casino, first)
            table = casino.play_round()
            nets, dealt = ledger_nets(casino, first), table.dealt
            chips_before = {}
            for n, seat in enumerate(dealt.seats):
                user = seat.player.id
                chips_before[user] = table.phase.balances[n] - nets[user] + nets_before.get(user, 0)
                for hand in dealt.round.seats[n].hands:
                    result = outcome(hand, dealt.round.dealer)
                    if result is not Outcome.PUSH:
                        streaks[user] = streaks[user] + 1 if result in WINS else 0
            if table.phase.highlight:
                assert is_true(table, chips_before, streaks, nets_before, nets), table.phase
                told[table.phase.highlight.feat] += 1
    print(seats, told.total(), told)
    assert 140 <= told.total() <= 250
    assert len(told) >= len(Feat) - 1


async def test_an_all_in_blackjack_leads_the_result_and_is_its_highlight(sim):
    await sim.deal({sim.alice: "A K"}, dealer="10 9", bet=1000)
    assert sim.text().splitlines()[1:3] == [
        "🎉 **Alice** wins 1,500 with blackjack!",
        "💥 **Alice** was all in, and won 1,500!",
    ]


async def test_a_player_with_chips_at_another_table_was_not_all_in(sim):
    await sim.alice.at(sim.guild.create_text_channel("other")).slash("blackjack", bet="100")
    await sim.deal({sim.alice: "A K"}, dealer="10 9", bet=900)
    assert "all in" not in sim.text()


async def test_a_streak_is_told_at_five_wins_and_at_eight_but_not_in_every_round(sim):
    told = []
    for wins in range(1, 10):
        await play_alone(sim, sim.alice, "K Q")
        told += [wins] * (f"reached {wins} wins in a row" in sim.text())
    assert told == [5, 8]


async def test_a_match_has_highlights_too(sim):
    await matches.begin(sim, sim.alice, sim.bob)
    await matches.play(sim, {sim.alice: (100, "lose"), sim.bob: ("all", "win")})
    assert "**Bob** was all in, and won 1,000!" in sim.text()


async def test_a_player_who_has_led_alone_does_not_take_the_lead_when_a_friend_sits_down(sim):
    for _ in range(2):
        await play_alone(sim, sim.alice, "K Q")
    await sim.deal({sim.alice: "K Q", sim.bob: "K 7"}, dealer="10 9")
    await sim.alice.click("Stand")
    await sim.bob.click("Stand")
    assert "lead" not in sim.text()
