"""A manager gives chips, takes them back, or calls a round off."""


async def test_a_grant_is_undone_in_public_never_below_zero_nor_from_a_stake(sim):
    async def take(amount):
        return await sim.manager.reads("casino take", player=sim.alice.member, amount=amount)

    assert "no chips to take" in await sim.manager.hears(
        "casino take", player=sim.alice.member, amount=5
    )
    await sim.manager.slash("casino grant", player=sim.alice.member, amount=1_000_000)
    assert await take(1_000_000) == (
        "**Meg** took 1,000,000 chips from **Alice**. They now have 1,000."
    )
    await sim.deal({sim.alice: "6 5"}, dealer="10 7", draws="9")
    assert sim.buttons()["Double"]
    assert "took 900 chips" in await take(5000)
    assert not sim.buttons()["Double"]
    await sim.alice.click("Hit")
    await sim.alice.click("Stand")
    assert sim.alice.chips == 200


async def test_close_voids_the_round_in_public_and_returns_every_stake(sim):
    await sim.deal({sim.alice: "8 8"}, dealer="A 7", draws="3")
    await sim.alice.click("Insure")
    await sim.alice.click("Split")
    await sim.bob.click("Join")
    said = await sim.manager.reads("casino close")
    assert "called this round off" in said
    assert "7♠" not in said
    assert (sim.alice.chips, sim.bob.chips, len(sim.messages())) == (1000, 1000, 1)
    await sim.wait(700)
    assert "No round" in await sim.manager.hears("casino close")
    assert "no finished round 1" in await sim.alice.hears("verify", round=1)
