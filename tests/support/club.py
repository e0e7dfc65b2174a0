"""The fixed cast, and short ways to act on a campaign."""

import datetime as dt
import io
import re
from html import unescape
from html.parser import HTMLParser

from django.core.management import call_command

from campaign.models import Campaign
from encounters.ledger import decrees, land, lapses, record, state, verify
from encounters.ledger.book import commit
from encounters.ledger.cast import Cast
from encounters.ledger.typed import read_line
from encounters.rules.values import USUAL_RULES, Holding
from territories import neighbours
from territories.models import Territory
from tests.support.casebook import MASTERS, position

GAME_1 = "Ramos (Jon M, #35) 3-1 von Schill (Emrys, #9), 25ss"
GAME_2 = "Ramos (Jon M, #9) 0-2 Lilith (Sam, #12), 25ss"
REVERSED_1 = "Ramos (Jon M, #35) 1-3 von Schill (Emrys, #9), 25ss"
DRAW = "Ramos (Jon M, #35) 2-2 von Schill (Emrys, #9), 25ss"
OPENING = "Ramos 35; von Schill 9; Lilith 12"
MARCH_1, MARCH_8 = dt.date(2021, 3, 1), dt.date(2021, 3, 8)
PLACES = {9: "M&SU Ridley Office", 35: "Broken Crypt", 12: "Hollow Marsh"}


class Club:
    def __init__(self, opening=OPENING, slug="war", rules=USUAL_RULES, borders=None):
        """`borders` are pairs of territories, in place of those that the generated map has."""
        self.campaign = Campaign.objects.create(slug=slug, name=slug.title(), time_zone="Europe/London")
        self.masters = {name: self.campaign.masters.create(name=name) for name in MASTERS}
        held = position(opening) if isinstance(opening, str) else opening
        with self.writing() as book:
            new = [
                (
                    Territory(
                        campaign=self.campaign, number=n, name=PLACES.get(n, f"Place {n}"), buff=f"Buff {n}"
                    ),
                    Holding(name and self.masters[name].pk, salted),
                )
                for n, (name, salted) in held.items()
            ]
            land.add(book, new, on=None)
            if rules != USUAL_RULES:
                decrees.set_starting_rules(book, rules, "From the start")
            if borders is not None:
                neighbours.mark_listed(self.campaign, held)
                neighbours.choose(self.campaign, dict.fromkeys(borders, True))

    def writing(self):
        return commit(self.campaign, "a test")

    def url(self, name, *args):
        return self.campaign.url(name, *args)

    def dated(self, line, date=MARCH_1):
        return read_line(Cast(self.campaign), line, date)

    def play(self, line, date=MARCH_1):
        with self.writing() as book:
            return record.record(book, self.dated(line, date))

    def both_games(self):
        return self.play(GAME_1), self.play(GAME_2, MARCH_8)

    def game(self, number):
        return self.campaign.entries.get(kind="encounter", number=number)

    def games(self):
        return self.campaign.entries.filter(kind="encounter").count()

    def holdings(self):
        """As stored, after checking that a full replay agrees."""
        with self.writing() as book:
            assert verify.differences(book) == []
            board = state.board_before(book.cast, None)
            return {n: (book.cast.names.get(h.holder), h.salted) for n, h in board.holdings.items()}

    def holds(self, expected):
        assert self.holdings() == position(expected)

    def lapsed(self):
        return {lapse[:2] for lapse in lapses.lapsed(Cast(self.campaign))}


def command(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def text(response):
    """A page as its reader sees it."""
    return " ".join(unescape(re.sub(r"<[^>]+>", "", response.content.decode())).split())


class Tags(HTMLParser):
    """The attributes of every tag on a page, in order."""

    def __init__(self, response):
        super().__init__()
        self.found = []
        self.feed(response.content.decode())

    def handle_starttag(self, tag, attrs):
        self.found.append(dict(attrs))


def hidden(response):
    """The page's hidden fields, by name."""
    return {tag["name"]: tag.get("value", "") for tag in Tags(response).found if tag.get("type") == "hidden"}


def confirmed(client, url, data=None):
    """Previews a change, then confirms it as shown."""
    preview = client.post(url, {**(data or {}), "preview": ""})
    return client.post(url, {**hidden(preview), **(data or {})})


def painted(response):
    found = [tag for tag in Tags(response).found if "data-territory" in tag]
    assert len(found) == len({tag["data-territory"] for tag in found})
    return {
        int(tag["data-territory"]): (tag["data-holder"] or None, tag["data-salted"] == "true")
        for tag in found
    }
