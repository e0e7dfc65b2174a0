"""The site's files that are not pages."""

import json

from django.utils import dateformat, timezone

from campaign.published import PublishedRequest
from encounters.exports.listings import LISTINGS, as_json
from encounters.models import Entry
from encounters.publishing.contents.reading import Reading


def listing(name: str, request: PublishedRequest, reading: Reading) -> str:
    """Exactly what `show NAME --format json` prints."""
    return as_json(LISTINGS[name].items(reading.today)) + "\n"


def published_at(request: PublishedRequest, reading: Reading) -> str:
    """The script from which every page learns when the site was published, and how many games it then had."""
    at = timezone.localtime(request.published_at)
    said = {
        "at": at.isoformat(timespec="minutes"),
        "words": dateformat.format(at, "j F Y, H:i"),
        "games": reading.campaign.version.numbers.get(Entry.Kind.ENCOUNTER, 0),
    }
    return f"window.saltedPublished = {json.dumps(said)};\n"


def no_jekyll(request: PublishedRequest, reading: Reading) -> str:
    """An empty file, which has GitHub Pages serve the folder as it is."""
    return ""
