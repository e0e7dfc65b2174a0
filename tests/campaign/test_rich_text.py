"""Markdown becomes only the markup that a page can bear."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign import limits
from campaign.rich_text import to_html, to_plain

TAGS = {"p", "br", "em", "strong", "s", "a", "ul", "ol", "li", "blockquote", "hr", "code", "pre"}
TAGS |= {"h3", "h4", "h5", "h6"}


def opened(markup):
    """Each tag that the markup opens, with its attributes."""
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(markup)
    return found


def links_in(text):
    return [attributes.get("href") for tag, attributes in opened(to_html(text)) if tag == "a"]


def test_the_usual_marks():
    assert to_html("**Plague** in *the* ~~Quarter~~\nTonight\n\n- one\n\n> Run") == (
        "<p><strong>Plague</strong> in <em>the</em> <s>Quarter</s><br>\nTonight</p>\n"
        "<ul>\n<li>one</li>\n</ul>\n<blockquote>\n<p>Run</p>\n</blockquote>\n"
    )


@pytest.mark.parametrize(
    "text", ["#9 falls", "    Indented, as in a letter", "[1]: https://example.org is not lost"]
)
def test_what_only_looks_like_markdown_stays_a_paragraph(text):
    assert to_html(text).startswith("<p>")
    assert to_plain(text) == text.strip()


def test_html_stays_text():
    assert (
        to_html('<script>alert("x")</script>') == "<p>&lt;script&gt;alert(&quot;x&quot;)&lt;/script&gt;</p>\n"
    )


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("[shop](https://example.org/a?b=1&c=2)", "https://example.org/a?b=1&c=2"),
        ("[shop](HTTP://example.org)", "HTTP://example.org"),
        ("[write](mailto:club@example.org)", "mailto:club@example.org"),
        ("<club@example.org>", "mailto:club@example.org"),
        ("See https://example.org/a_b_c.", "https://example.org/a_b_c"),
        ("![the map](https://example.org/map.png)", "https://example.org/map.png"),
        ("[![the map](https://example.org/map.png)](https://example.org/)", "https://example.org/"),
    ],
)
def test_links(text, address):
    assert links_in(text) == [address]
    assert "<img" not in to_html(text)


@pytest.mark.parametrize(
    "address",
    [
        "javascript:alert(1)",
        "JaVaScRiPt&#58;alert(1)",
        "data:image/png;base64,AAAA",
        "ftp://example.org",
        "//example.org",
        "/c/war/log/",
        "https:log",
        "https:///log",
        "#top",
    ],
)
def test_any_other_address_is_no_link(address):
    for text in (f"[go]({address})", f"![go]({address})", f"<{address}>", address):
        assert links_in(text) == []


def test_a_missing_space_makes_no_link():
    assert links_in("Ramos won.it was close") == []


def test_a_link_with_no_words_shows_its_address():
    assert ">https://example.org</a>" in to_html("[](https://example.org)")


@pytest.mark.parametrize(
    ("marks", "under", "levels"),
    [
        ("# ## #", 2, "343"),
        ("### #", 2, "33"),
        ("# ###### ##", 1, "233"),
        ("# ## ### #### #####", 2, "34566"),
    ],
)
def test_headings_fit_under_the_pages_own(marks, under, levels):
    markup = to_html("\n".join(f"{mark} Words" for mark in marks.split()), under)
    assert "".join(re.findall(r"<h(\d)>Words</h\1>", markup)) == levels


def test_an_empty_heading_is_left_out():
    assert opened(to_html("#\n\nWords")) == [("p", {})]


@pytest.mark.parametrize("mark", ["> ", "- ", "1. > "])
@pytest.mark.parametrize("depth", [3, 4, 5, 6, 10, 11, 12, 13, 1000])
def test_no_depth_loses_the_words(mark, depth):
    text = mark * depth + "<deep>"
    assert "&lt;deep&gt;" in to_html(text)
    assert "<deep>" in to_plain(text)


def test_one_long_address_cannot_be_repeated_by_reference():
    text = f"[a]: https://example.org/{'x' * 4000}\n\n" + "[a]" * 1900
    assert len(to_html(text)) < 2 * limits.TEXT


def test_plain_words():
    text = "# Plague\n\nIt **spreads** to [the docks](https://example.org)\nand `beyond` &amp; <b>.\n\n- one\n- two"
    assert to_plain(text) == "Plague\nIt spreads to the docks\nand beyond & <b>.\none\ntwo"


PIECES = [
    *"[]()<>!*_`#-\\\"'& \n",
    *("https://e.org", "javascript:", "mailto:a@e.org", "](", "![", "```", "1. ", "> ", "<img src=x>", "a"),
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_nothing_typed_opens_another_tag_or_attribute(text):
    for tag, attributes in opened(to_html(text)):
        assert tag in TAGS
        assert attributes.keys() <= {"a": {"href", "rel"}, "ol": {"start"}, "code": {"class"}}.get(tag, set())
        assert attributes.get("href", "https://").startswith(("https://", "mailto:"))
