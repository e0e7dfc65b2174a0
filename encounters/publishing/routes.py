"""What the published site holds, and which of a visitor's routes it leaves out on purpose."""

from collections.abc import Callable
from functools import partial

from encounters.publishing import data_files
from encounters.publishing.pages import File, NumberedRoute, Route
from encounters.publishing.reading import Reading
from territories.models import Picture


def _each(rows: str, **filters: str) -> Callable[[Reading], dict[int, None]]:
    return lambda reading: dict.fromkeys(
        getattr(reading.campaign, rows).filter(**filters).values_list("number", flat=True)
    )


def _has_picture(reading: Reading) -> bool:
    return Picture.objects.filter(campaign=reading.campaign).exists()


PUBLISHED: list[Route | NumberedRoute | File] = [
    Route("overview"),
    Route("map"),
    Route("map-svg"),
    Route("map-png", when=lambda reading: bool(reading.url)),
    Route("map-image", when=_has_picture),
    Route("timeline"),
    Route("standings", queries=("?by=player", "?by=faction")),
    Route("control"),
    Route("control-svg"),
    Route("territories"),
    NumberedRoute("territory", _each("territories")),
    NumberedRoute("holders", _each("territories")),
    NumberedRoute("holders-svg", _each("territories")),
    Route("history"),
    NumberedRoute("encounter", _each("entries", kind="encounter")),
    NumberedRoute("decree", _each("entries", kind="decree")),
    NumberedRoute("master", _each("masters")),
    NumberedRoute("player", _each("players")),
    Route("nights"),
    Route("nights-ics"),
    NumberedRoute("night", _each("nights")),
    Route("rules"),
    Route("rulings"),
    NumberedRoute("ruling", _each("rulings")),
    Route("kit", when=lambda reading: reading.campaign.kit),
    Route("feed"),
    File("standings.json", partial(data_files.listing, "standings")),
    File("territories.json", partial(data_files.listing, "territories")),
    File("encounters.json", partial(data_files.listing, "encounters")),
    File("published.js", data_files.published_at),
    File(".nojekyll", data_files.no_jekyll),
]

# Each route that a visitor can read on the server and the site does not hold, with the reason.
LEFT_OUT = {
    "log": "It tells of reports that were never confirmed. A game's page lists its own changes.",
    "card": "The server works it out for the chosen pair.",
    "pairings": "The server works them out for whoever is ticked.",
    "print": "It is for the organiser on the night, and the server works it out for whoever is ticked.",
    "poster": "It is printed from the laptop. The map's SVG is published.",
    "new-sheet": "A game sheet is kept on the server.",
    "challenges": "They are answered on the server, and are out of date within the hour.",
    "challenge": "As for the list of challenges.",
    "api:standings": "standings.json takes its place.",
    "api:territories": "territories.json takes its place.",
    "api:encounters": "encounters.json takes its place.",
    "api:record": "It stores a game.",
    "api:nights": "The calendar holds the nights.",
    "api:challenges": "As for the list of challenges.",
    "territory-card": "A page opened from disk cannot fetch a part of another.",
}
