from itertools import count

import pytest

from life.engines import ledger


@pytest.fixture(autouse=True)
def steady_machine(monkeypatch):
    """Every slice of work takes a millisecond, and the budget holds nothing from other tests."""
    monkeypatch.setattr("life.engines.simulation.perf_counter", (tick / 1000 for tick in count()).__next__)
    monkeypatch.setattr(ledger._per_thread, "ledger", ledger.Ledger())
