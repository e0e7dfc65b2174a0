"""What the published site holds, and which of a visitor's routes it leaves out on purpose."""

from functools import partial

from encounters.presenters.paints import COLOURINGS
from encounters.presenters.story import later_pages
from encounters.publishing.contents import data_files, map_paints, map_words, report_page
from encounters.publishing.contents.fingerprints import Fingerprints
from encounters.publishing.contents.pages import CardRoute, DatedRoute, File, Files, NumberedRoute, Route
from encounters.publishing.contents.reading import Reading
from territories.models import Picture


def _has_address(reading: Reading) -> bool:
    """Without one there is no link to preview, and nothing to add to a phone's home screen."""
    return bool(reading.url)


def _has_picture(reading: Reading) -> bool:
    return Picture.objects.filter(campaign=reading.campaign).exists()


PUBLISHED: list[Route | NumberedRoute | DatedRoute | File | Files] = [
    Route("overview", is_dated=True),
    Route("map"),
    Route("map-svg"),
    Route("map-png", when=_has_address),
    Route("map-image", when=_has_picture),
    Route("timeline"),
    Route("standings", queries=("?by=player", "?by=faction")),
    Route("control"),
    Route("control-svg"),
    Route("territories"),
    NumberedRoute("territory", Fingerprints.territories),
    NumberedRoute("holders", Fingerprints.territories),
    NumberedRoute("holders-svg", Fingerprints.holder_strips),
    Route("history"),
    NumberedRoute("encounter", Fingerprints.games),
    NumberedRoute("decree", Fingerprints.decrees),
    NumberedRoute("master", Fingerprints.masters),
    NumberedRoute("player", Fingerprints.players),
    NumberedRoute("player-games", Fingerprints.players_games),
    Route("nights"),
    Route("nights-ics"),
    NumberedRoute("night", Fingerprints.nights),
    Route("news"),
    NumberedRoute("notice", Fingerprints.notices),
    NumberedRoute("photo", Fingerprints.photos),
    DatedRoute("recap", Fingerprints.recaps),
    Route("story"),
    DatedRoute("story-from", Fingerprints.story_pages),
    Route("story-end", when=lambda reading: bool(later_pages(reading.campaign))),
    Route("rules"),
    Route("rulings"),
    NumberedRoute("ruling", Fingerprints.rulings),
    Route("kit", when=lambda reading: reading.campaign.kit),
    Route("feed"),
    Route("manifest", when=_has_address),
    File("map/cards.js", map_words.cards_today),
    File("map/steps.js", map_words.outline),
    Files(map_words.word_parts),
    *(File(f"map/by-{by}.js", partial(map_paints.painted_steps, by)) for by in COLOURINGS),
    File("report/", report_page.page),
    File("report/choices.js", report_page.choices, when=report_page.takes_games),
    File("standings.json", partial(data_files.listing, "standings")),
    File("territories.json", partial(data_files.listing, "territories")),
    File("encounters.json", partial(data_files.listing, "encounters")),
    File("published.js", data_files.published_at, is_dated=True),
    File(".nojekyll", data_files.no_jekyll),
    # These come last, as they are drawn in the background while the rest are made.
    CardRoute("campaign-png"),
    CardRoute("master-png"),
    CardRoute("encounter-png"),
    CardRoute("recap-png"),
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
    "api:notices": "The news and the feed hold the notices.",
    "api:challenges": "As for the list of challenges.",
    "territory-card": "A page opened from disk cannot fetch a part of another. map/cards.js holds them.",
}
