"""A campaign on a map of squares, whose borders can be told at a glance."""

from functools import partial

from campaign.services.outcome import Outcome
from campaign.services.perform import perform
from territories import neighbours
from territories.maps import store
from territories.models import Atlas, Shape
from tests.support.club import Club

# The borders of the usual `grid_club`.
SQUARE = {(1, 2), (2, 3), (4, 5), (5, 6), (1, 4), (2, 5), (3, 6)}


def box(x, y, side=400):
    """The outline of a square."""
    return [[[[x, y], [x + side, y], [x + side, y + side], [x, y + side]]]]


def grid_club(opening="Ramos 1 2; von Schill 3 6; Lilith 4 5", columns=3, slug="war"):
    """Its territories lie in rows, in the order of their numbers: 1 2 3 above 4 5 6."""
    club = Club(opening, slug)
    shapes = [
        Shape(territory=territory, outline=box(400 * (place % columns), 400 * (place // columns)))
        for place, territory in enumerate(club.campaign.territories.all())
    ]
    store.replace(club.campaign, Atlas.Source.IMPORTED, shapes)
    return club


def do(club, service, **values):
    return perform(partial(service, **values), club.campaign, "a test").outcome


def set_borders(writer, borders):
    """For `do`. Gives every territory's neighbours, as a file would."""
    campaign = writer.campaign
    neighbours.mark_listed(campaign, campaign.territories.values_list("number", flat=True))
    neighbours.choose(campaign, dict.fromkeys(borders, True))
    return Outcome()
