import json
from itertools import pairwise

import pytest

from tests.support.scenarios import ban, forget, play_alone, start_break
from tests.support.simcord_driver import private, text_of
from tests.support.tournaments import HOUR, REFRESH, Entrant, played_by, standings, start


async def test_an_entrant_plays_in_private_and_the_standings_follow(sim):
    public = await start(sim, prize=1000)
    assert "0 entrants" in sim.text()
    answer = (await sim.alice.click("Play", public)).response
    assert answer.ephemeral
    alice = Entrant(sim.alice, answer)
    assert "You have 1,000 tournament chips" in alice.text
    assert list(alice.buttons) == ["50", "100", "250", "500", "All in", "Other bet"]
    await alice.deal(250, "win")
    assert "bet 250 of 1,000\n\n**Alice**, your turn: 20 against a 10.\nseal" in alice.text
    await alice.click("Stand")
    assert "**Score: 1,050** if you stop now." in alice.text
    bob = await played_by(sim.bob, *[(100, "lose")] * 5)
    assert "**Your final score is 500.**\nPlace 2 of 2 · score to beat: 1,050" in bob.text
    assert list(bob.buttons) == ["Review"]
    await sim.wait(REFRESH)
    assert "🥇 **Alice** 1,050 · 4 to play\n🥈 **Bob** 500\n\n2 entrants." in sim.text()
    assert "Place 1 of 2 · next best: 500" in (await Entrant.of(sim.alice)).text
    assert (len(sim.messages()), sim.alice.chips, sim.bob.chips) == (1, 1000, 1000)
    assert sim.sql("SELECT * FROM totals") == []


async def test_the_standings_are_edited_at_most_every_five_seconds(sim):
    public = await start(sim, hands=30)
    alice, edits = await Entrant.of(sim.alice), set()
    for _ in range(15):
        await alice.play((50, "win"))
        edits.add(sim.board().edited_at)
    times = sorted([public.created_at, *filter(None, edits)])
    assert len(times) > 3
    assert all((b - a).total_seconds() >= 5 for a, b in pairwise(times))


async def test_a_hand_has_no_clock_and_comes_back_after_hours_and_a_restart(sim):
    await start(sim, hours=48)
    alice = await Entrant.of(sim.alice)
    await alice.deal(100, "8 8", draws="2 3")
    await alice.click("Split")
    before = alice.text
    await sim.restart(after=20 * HOUR)
    await sim.wait(HOUR)
    again = Entrant(sim.alice, (await sim.alice.click("Play")).response)
    assert again.text == before
    await again.click("Stand")
    refused = await alice.click("Hit")
    assert "That did nothing" in text_of(refused.followups[0])
    assert alice.text == again.text != before


async def test_a_bets_button_counts_for_its_own_hand_only(sim):
    await start(sim)
    old, alice = await Entrant.of(sim.alice), await Entrant.of(sim.alice)
    await alice.play((50, "win"))
    await old.click("All in")
    assert "→ 1,050" in old.text
    assert sim.sql("SELECT in_play, hands_left FROM entries") == [(0, 4)]


async def test_a_double_tap_on_a_bet_makes_no_move(sim):
    await start(sim)
    alice = await Entrant.of(sim.alice)
    await alice.deal(50, "2 3")
    before = alice.text
    await sim.alice.tap("Hit", alice.board)
    assert alice.text == before


async def test_a_typed_bet_is_checked_and_under_50_chips_a_player_is_out(sim):
    await start(sim)
    alice = await Entrant.of(sim.alice)
    assert "too small" in private(await sim.alice.change_bet("49", alice.board, "Other bet"))
    await alice.stack("lose")
    await sim.alice.change_bet("900", alice.board, "Other bet")
    await alice.click("Stand")
    assert [label for label, lit in alice.buttons.items() if not lit] == ["250", "500"]
    await alice.play(("All in", "lose"))
    assert "**Your final score is -150.**" in alice.text
    assert "you're out" in alice.text
    assert list((await Entrant.of(sim.alice)).buttons) == ["Review"]


async def test_the_rules_of_the_start_hold_and_each_hand_can_be_reviewed_and_verified(sim):
    await sim.manager.slash("casino settings", blackjack_pays="6:5", decks=2)
    await start(sim)
    await sim.manager.slash("casino settings", blackjack_pays="3:2", decks=8, min_bet=200)
    alice = await Entrant.of(sim.alice)
    await alice.deal(100, "A K")
    assert "+120 → 1,120" in alice.text
    await alice.play((100, "5 6"))
    assert "**Double** was better" in private(await alice.click("Review"))
    (file,) = (await sim.alice.slash("verify")).response.attachments
    record = json.loads(sim.env.backend.cdn.get(file.url))
    assert (record["rules"]["decks"], record["bets"]) == (2, [100])


async def test_a_move_under_a_hint_turns_the_hint_into_the_board(sim):
    await start(sim)
    alice = await Entrant.of(sim.alice)
    await alice.deal(100, "win")
    hint = (await alice.click("Hint")).response
    await sim.alice.click("Stand", hint)
    assert "+100 → 1,100" in text_of(hint)


async def test_the_channels_table_plays_on_beside_it_and_takes_the_typed_moves(sim):
    public = await start(sim)
    alice = await Entrant.of(sim.alice)
    await alice.deal(100, "win")
    assert "played with the buttons" in await sim.alice.hears("stand")
    for command in ("hint", "leave"):
        assert "played with the buttons" in await sim.alice.hears(command)
    await sim.alice.slash("blackjack", bet="100")
    await sim.stack("K 9", dealer="10 8")
    await sim.alice.click("Deal")
    await sim.alice.slash("stand")
    await play_alone(sim, sim.alice, "K 9")
    assert "Review" in await sim.alice.hears("review")
    assert "`/casino tournament stop`" in await sim.manager.hears("casino close")
    await alice.click("Stand")
    assert ("+100 → 1,100" in alice.text, sim.alice.chips) == (True, 1200)
    assert sim.boards()[0].id == public.id


@pytest.mark.parametrize("how", ["ban", "break"])
async def test_a_ban_or_a_break_lets_the_open_hand_be_finished_and_no_more(sim, how):
    await start(sim, prize=1000)
    alice = await Entrant.of(sim.alice)
    await played_by(sim.bob, (50, "lose"))
    await alice.deal(500, "win")
    await (ban(sim, sim.alice) if how == "ban" else start_break(sim.alice, 1))
    await (await Entrant.of(sim.alice)).click("Stand")
    assert how in await sim.alice.hears("tournament")
    await sim.wait(REFRESH)
    assert ("Alice" in sim.text()) == (how == "break")
    await sim.wait(HOUR)
    assert (sim.alice.chips, sim.bob.chips) == ((1500, 1300) if how == "break" else (1000, 1500))


async def test_forget_removes_an_entry_and_gives_no_second_one(sim):
    await start(sim, hours=72, prize=100)
    alice = await played_by(sim.alice, (500, "lose"))
    await sim.wait(REFRESH)
    await alice.deal(50, "2 3")
    await forget(sim.alice)
    assert "Alice" not in standings(sim)[0]
    assert not any(word in str(sim.rows()) for word in (str(sim.alice.id), "Alice"))
    await sim.wait(25 * HOUR)
    assert "only once" in await sim.alice.hears("tournament")
    await sim.wait(48 * HOUR)
    await start(sim)
    assert "1,000 tournament chips" in await sim.alice.hears("tournament")


async def test_a_damaged_entry_is_dropped_and_does_not_stop_the_close(sim, errors):
    await start(sim, prize=100)
    await played_by(sim.bob, (50, "win"))
    await (await Entrant.of(sim.alice)).deal(50, "2 3")
    sim.sql("UPDATE entries SET state = '{' WHERE user = ?", sim.alice.id)
    await sim.wait(HOUR)
    assert sim.bob.chips == 1050
    assert "can't be read" in errors.pop()


async def test_a_move_on_an_earlier_hands_board_brings_the_present_hand(sim):
    await start(sim)
    alice = await Entrant.of(sim.alice)
    await alice.deal(100, "win")
    old = await Entrant.of(sim.alice)
    await alice.click("Stand")
    await alice.deal(50, "8 8")
    await old.click("Hit")
    assert old.text == alice.text


async def test_the_hint_button_follows_the_servers_setting(sim):
    await start(sim)
    await (await Entrant.of(sim.alice)).deal(100, "win")
    for hints in (False, True):
        await sim.manager.slash("casino settings", hints=hints)
        assert ("Hint" in (await Entrant.of(sim.alice)).buttons) == hints


async def test_an_entrant_is_back_in_the_standings_when_their_ban_runs_out(sim):
    await start(sim, hours=48)
    await played_by(sim.alice, (100, "win"))
    await ban(sim, sim.alice, days=1)
    await sim.wait(REFRESH)
    assert "Alice" not in sim.text()
    await sim.wait(25 * HOUR)
    assert "Alice" in sim.text()


async def test_help_and_the_chart_teach_an_entrant_the_tournaments_rules(sim):
    await sim.manager.slash("casino settings", decks=1)
    await start(sim)
    await sim.manager.slash("casino settings", decks=8)
    await Entrant.of(sim.alice)
    assert "1 deck" in await sim.alice.hears("chart")
    assert "8 decks" in await sim.bob.hears("chart")
    rules = (await sim.alice.click("Rules", (await sim.alice.slash("help")).response)).response
    assert "**Rules of this tournament**\n- 1 deck" in text_of(rules)
    assert "time" not in text_of(rules)


async def test_a_damaged_tournament_is_called_off_as_one(sim, errors):
    await start(sim, prize=100, repeat="daily")
    await Entrant.of(sim.alice)
    sim.sql("UPDATE tables SET state = '{'")
    assert "has no tournament" in await sim.alice.hears("tournament")
    assert "called off, with no winner, prize or repeat" in standings(sim)[0]
    assert sim.sql("SELECT * FROM entries") == []
    assert "can't be read" in errors.pop()
