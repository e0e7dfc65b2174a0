"""A campaign's published site, held in memory."""

import posixpath
import re
from html.parser import HTMLParser
from urllib.parse import urlsplit

from encounters.publishing.contents.site import open_site

URL = "https://club.example/malifaux/"


def site_of(club, **options):
    """Each file's bytes, by its path."""
    with open_site(club.campaign.pk, **options) as files:
        return {file.path: file.render() for file in files}


def pages_of(site):
    return {path: Markup(content) for path, content in site.items() if path.endswith(".html")}


class Markup(HTMLParser):
    """A page, a drawing or a feed: its `tags`, each a name with its attributes, and the `text` that is read."""

    def __init__(self, content):
        super().__init__()
        self.tags, self._words = [], []
        self.feed(content.decode())
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self._words.append(data)

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]

    def meta(self, name):
        return next(
            (tag["content"] for tag in self.all("meta") if name in (tag.get("name"), tag.get("property"))),
            None,
        )


def links_in(path, content):
    """Every address that a file points at."""
    if path.endswith(".css"):
        return re.findall(r"""url\(["']?([^"')#][^"')]*)""", content.decode())
    if not path.endswith((".html", ".svg", ".atom")):
        return []
    return [
        value
        for _, attributes in Markup(content).tags
        for name, value in attributes.items()
        if name.endswith(("href", "src", "action", "hx-get", "hx-post")) or (value or "").startswith("/")
    ]


def followed(path, link):
    """The file that a relative link leads to."""
    target = urlsplit(link).path
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), target)) if target else path
