import pytest
from hypothesis.internal.conjecture import providers


@pytest.fixture(autouse=True)
def same_examples_in_every_run(monkeypatch):
    """Keep Hypothesis from drawing the constants that it finds in the project's loaded modules.

    Otherwise a seeded run depends on which modules the other tests have imported, and a rare
    move can go missing from it. Hypothesis has no public setting for this.
    """
    monkeypatch.setattr(providers, "_get_local_constants", providers.Constants)
    monkeypatch.setattr(providers, "CONSTANTS_CACHE", {})
