import pytest

from encounters.discord import deliver


@pytest.fixture
def hooked(club, organiser, mock):
    organiser.post(club.url("discord"), {"address": mock.address})
    return club


@pytest.fixture
def without_maps(monkeypatch):
    """Drawing the map is most of a delivery's time."""
    monkeypatch.setattr(deliver, "as_png", lambda *painted: b"a map")
