"""A manager gives chips, takes them back, or calls a round off."""


async def test_a_grant_is_undone_in_public_never_below_zero_nor_from_a_stake(club):
    async def take(amount):
        return await club.manager.reads("casino take", player=club.alice.member, amount=amount)

    assert "no chips to take" in await club.manager.hears(
        "casino take", player=club.alice.member, amount=5
    )
    await club.manager.slash("casino grant", player=club.alice.member, amount=1_000_000)
    assert await take(1_000_000) == (
        "**Meg** took 1,000,000 chips from **Alice**. That leaves them 1,000."
    )
    await club.deal({club.alice: "6 5"}, dealer="10 7", draws="9")
    assert club.buttons()["Double"]
    assert "took 900 chips" in await take(5000)
    assert not club.buttons()["Double"]
    await club.alice.click("Hit")
    await club.alice.click("Stand")
    assert club.alice.chips == 200


async def test_close_voids_the_round_in_public_and_returns_every_stake(club):
    await club.deal({club.alice: "8 8"}, dealer="A 7", draws="3")
    await club.alice.click("Insure")
    await club.alice.click("Split")
    await club.bob.click("Join")
    said = await club.manager.reads("casino close")
    assert "called this round off" in said
    assert "7♠" not in said
    assert (club.alice.chips, club.bob.chips, len(club.messages())) == (1000, 1000, 1)
    await club.wait(700)
    assert "No round" in await club.manager.hears("casino close")
    assert "no finished round 1" in await club.alice.hears("verify", round=1)
