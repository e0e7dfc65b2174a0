"""Simple Markdown, as a club writes it in a notice or its own rules, made safe for a page.

HTML stays text, a link is http, https or mailto, and nothing is fetched: a picture becomes a link to it.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import takewhile
from urllib.parse import unquote

from django.utils.html import linebreaks
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

# A browser reads `https:news` as a path on this site, so a web address must name its host.
ALLOWED_LINK = re.compile(r"https?://[^/?#]|mailto:.", re.IGNORECASE)
# The parser drops whatever is nested deeper. A quotation takes one level, and a list two.
DEEPEST = 12
LOWEST_HEADING = 6


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(ALLOWED_LINK.match(url))


@cache
def _parser() -> MarkdownIt:
    options = {"html": False, "breaks": True, "linkify": True, "xhtmlOut": False, "maxNesting": DEEPEST}
    parser = _Parser("commonmark", options).enable(["linkify", "strikethrough"])
    # An indented paragraph is seldom meant as code. A reference could repeat one long address thousands of times.
    parser.disable(["code", "reference"])
    if parser.linkify:
        # Only what begins with its scheme is a link: "Dr.Mc" and "won.it" are not.
        parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})
    return parser


@lru_cache(maxsize=128)
def to_html(text: str, under: int = 2) -> SafeString:
    """`under` is the level of the page's heading that the text stands beneath. Its own headings go below that."""
    parser = _parser()
    blocks = parser.parse(text)
    if _is_too_deep(blocks):
        return SafeString(linebreaks(text, autoescape=True))
    _fit_headings(blocks, under)
    for block in blocks:
        if block.children:
            block.children = list(_with_safe_links(block.children))
    return SafeString(parser.renderer.render(blocks, parser.options, {}))


@lru_cache(maxsize=128)
def to_plain(text: str, with_addresses: bool = False) -> str:
    """The words without their marks, with a line for each paragraph, heading or item. It is not escaped.

    `with_addresses` gives each link as `its words <its address>`.
    """
    blocks = _parser().parse(text)
    if _is_too_deep(blocks):
        return text
    if with_addresses:
        for block in blocks:
            if block.children:
                block.children = list(_with_addresses(_with_safe_links(block.children)))
    lines = [_words(block).strip() for block in blocks]
    return "\n".join(filter(None, lines))


def _is_too_deep(blocks: list[Token]) -> bool:
    return any(block.level >= DEEPEST - 1 for block in blocks)


def _words(token: Token) -> str:
    if token.children is not None:
        return "".join(_words(child) for child in token.children)
    return "\n" if token.type in ("softbreak", "hardbreak") else token.content


def _fit_headings(blocks: list[Token], under: int) -> None:
    """Renumbers them so that none skips a level or ranks with the page's own. An empty one is left out."""
    enclosing: list[str] = []
    for index, opening in enumerate(blocks):
        if opening.type != "heading_open":
            continue
        words, closing = blocks[index + 1 : index + 3]
        if not _words(words).strip():
            opening.hidden = closing.hidden = True
            continue
        enclosing = [*(tag for tag in enclosing if tag < opening.tag), opening.tag]
        opening.tag = closing.tag = f"h{min(under + len(enclosing), LOWEST_HEADING)}"


def _with_safe_links(tokens: list[Token]) -> Iterator[Token]:
    """Turns each picture into a link, and has a link with no words show its address."""
    is_in_link = False
    for index, token in enumerate(tokens):
        if token.type == "link_open":
            is_in_link = True
            address = str(token.attrs["href"])
            yield _link_to(address)
            if tokens[index + 1].type == "link_close":
                yield _text(address)
        elif token.type == "image":
            address = str(token.attrs["src"])
            words = _text(_words(token).strip() or address)
            if is_in_link or not address:
                yield words
            else:
                yield from (_link_to(address), words, Token("link_close", "a", -1))
        else:
            is_in_link = is_in_link and token.type != "link_close"
            yield token


def _with_addresses(tokens: Iterator[Token]) -> Iterator[Token]:
    """Turns each link into text. Words that only repeat the address are left out."""
    for token in tokens:
        if token.type == "link_open" and (address := token.attrs.get("href")):
            words = "".join(map(_words, takewhile(lambda inner: inner.type != "link_close", tokens)))
            is_bare = unquote(words) == unquote(str(address))
            yield _text(f"<{address}>" if is_bare else f"{words} <{address}>")
        else:
            yield token


def _link_to(address: str) -> Token:
    # `[words]()` has no address, and an empty one would lead back to the page.
    return Token("link_open", "a", 1, attrs={"href": address, "rel": "nofollow ugc"} if address else {})


def _text(words: str) -> Token:
    return Token("text", "", 0, content=words)
