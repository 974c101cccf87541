import pytest


@pytest.mark.parametrize(
    ("hands", "headline"),
    [
        (["K Q"], "🎉 **Alice** wins 100!"),
        (["K Q", "K 7", "A K"], "🎉 **Carol** and **Alice** win!"),
        (["K Q", "K Q", "K Q"], "🎉 **Everyone wins!**"),
        (["K 7", "K 6"], "**The dealer wins.**"),
        (["K 7", "K 8"], "**Nobody beats the dealer.**"),
        (["K 8", "K 8"], "**Nobody wins or loses.**"),
    ],
)
async def test_a_result_leads_with_who_won(sim, hands, headline):
    seated = dict(zip([sim.alice, sim.bob, sim.carol], hands, strict=False))
    await sim.deal(seated, dealer="10 8")
    for friend, hand in seated.items():
        if hand != "A K":
            await friend.click("Stand")
    assert sim.text().splitlines()[1] == headline


async def test_insurance_counts_toward_who_won(sim):
    await sim.deal({sim.alice: "A K", sim.bob: "K 9"}, dealer="A K")
    await sim.alice.click("Insure")
    await sim.bob.click("Insure")
    assert sim.text().splitlines()[1] == "🎉 **Alice** wins 100!"


@pytest.mark.parametrize("seats", [2, 5])
async def test_a_result_says_once_who_ran_out_of_time(sim, seats):
    others = [sim.friend(f"Guest{n}") for n in range(seats - 2)]
    await sim.deal(dict.fromkeys([sim.alice, *others, sim.bob], "K 9"), dealer="10 8")
    await sim.wait(31)
    for friend in others:
        await friend.click("Stand")
    await sim.wait(31)
    assert "→ 1,100" in sim.text()
    status = sim.text().split("\n\n")[1]
    assert (status.count("Alice"), status.count("Bob")) == (1, 1)
    assert "ran out of time" in status
