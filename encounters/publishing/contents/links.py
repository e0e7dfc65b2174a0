"""Turning the server's addresses into relative links between files."""

import re
import warnings
from collections.abc import Collection, Mapping
from functools import partial
from html import escape, unescape
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.conf import settings

STATIC_FOLDER = "static/"
# People's text is escaped wherever it is printed, so it can open no tag and close no attribute.
TAG = re.compile(r"""<[a-zA-Z](?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
ATTRIBUTE = re.compile(r"""\s++([^\s=>]++)(?:=(?:"([^"]*+)"|'[^']*+'))?""")
# An attribute that hands an address to a script has a name like `data-cards-src`.
HOLDS_AN_ADDRESS = re.compile(r"(?:xlink:|data-(?:\w+-)*)?(?:href|src)|action")
# These choose a file of their own, as in `standings/?by=player`. Scripts read the rest of a query.
CHOOSES_A_FILE = {"standings/": {"by": "master"}}


class UnpublishedLink(UserWarning):
    """A published page points at something that the site does not hold. The link is left out."""


def file_of(address: str) -> str:
    """The file for an address within a campaign: `standings/?by=player` is `standings/by-player/index.html`."""
    return _file_and_query(*address.partition("?")[::2])[0]


def _file_and_query(path: str, query: str) -> tuple[str, str]:
    asked = dict(parse_qsl(query))
    defaults: Mapping[str, str] = CHOOSES_A_FILE.get(path, {})
    for name, default in defaults.items():
        if (value := asked.pop(name, default)) != default:
            path += f"{name}-{value}/"
    is_a_page = not path or path.endswith("/")
    return (f"{path}index.html" if is_a_page else path), urlencode(asked)


class Links:
    """Where each of the server's addresses leads in one campaign's site."""

    def __init__(self, campaign_path: str, files: Collection[str], site_url: str) -> None:
        self.campaign_path, self.files, self.site_url = campaign_path, files, site_url

    def whole(self, address: str, page: str) -> str:
        """For use away from the site, as in a feed. It is relative to `page` if the site's address is unknown."""
        target = self._target(address, page) or "index.html"
        return self.site_url + target if self.site_url else _from(page, target)

    def rewritten(self, markup: str, page: str, page_path: str) -> str:
        """HTML or SVG with its links made relative. `page` is its file, and `page_path` its path on the server."""
        done: dict[str, str] = {}

        def relink(tag: re.Match[str]) -> str:
            if "=" not in (text := tag[0]):
                return text
            if text not in done:
                done[text] = ATTRIBUTE.sub(partial(self._attribute, page, page_path), text)
            return done[text]

        return TAG.sub(relink, markup)

    def _attribute(self, page: str, page_path: str, attribute: re.Match[str]) -> str:
        name, value = attribute.groups()
        if not value or value[0] not in "/?" or not HOLDS_AN_ADDRESS.fullmatch(name):
            return attribute[0]
        address = unescape(value if value[0] == "/" else page_path + value)
        target = self._target(address, page)
        return f' {name}="{escape(_from(page, target))}"' if target else ""

    def _target(self, address: str, page: str) -> str | None:
        """The file, with any query and fragment, from the top of the site."""
        parts = urlsplit(address)
        file, query = "", ""
        if parts.path.startswith(self.campaign_path):
            file, query = _file_and_query(parts.path.removeprefix(self.campaign_path), parts.query)
        elif parts.path.startswith(settings.STATIC_URL):
            file = STATIC_FOLDER + parts.path.removeprefix(settings.STATIC_URL)
        if file not in self.files:
            warnings.warn(
                f"{page} links to {address}, which is not published.", UnpublishedLink, stacklevel=1
            )
            return None
        return file + (f"?{query}" if query else "") + (f"#{parts.fragment}" if parts.fragment else "")


def _from(page: str, target: str) -> str:
    """A link to `target` from `page`, both given from the top of the site."""
    return "../" * page.count("/") + target
