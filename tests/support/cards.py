"""Reading a card's words without drawing it."""

import xml.etree.ElementTree as ET

import pytest

from campaign.drawing import process, response
from campaign.drawing.pictures import Pictures


@pytest.fixture
def undrawn(monkeypatch):
    """Each PNG is answered with its SVG. Gives the list of those that were drawn."""
    drawn = []

    def draw(drawing):
        drawn.append(drawing)
        return drawing.svg.encode()

    monkeypatch.setattr(response, "pictures", Pictures())
    monkeypatch.setattr(process, "draw", draw)
    return drawn


def words_of(card):
    """Of a response or a published file, with a space between one line and the next."""
    return " ".join(filter(None, ET.fromstring(getattr(card, "content", card)).itertext()))
