from hypothesis import example, given
from hypothesis import strategies as st

from encounters.ledger import decrees
from encounters.rules.pairing import Entrant, pair
from encounters.rules.values import Act, Decree
from tests.support.club import DRAW, GAME_1, MARCH_8, command, text
from tests.support.pressing import press


@given(st.lists(st.tuples(st.floats(0, 1), st.booleans(), st.integers(0, 4)), max_size=40))
@example([(n / 40, n % 3 == 0, 1) for n in range(41)])
@example([(n / 40, n % 3 > 0, n % 2) for n in range(40)])
def test_as_many_play_as_can_and_never_two_landless(rows):
    entrants = [Entrant(master, *row) for master, row in enumerate(rows)]
    pairs, out = pair(entrants, {})
    assert sorted([*out, *(master for two in pairs for master in two)]) == list(range(len(rows)))
    assert not any(entrants[a].landless and entrants[b].landless for a, b in pairs)
    assert len(pairs) == min(len(rows) // 2, sum(not entrant.landless for entrant in entrants))


def test_like_meets_like_unless_they_have_just_met_and_the_busiest_sits_out():
    four = [Entrant(n, 1 - n / 4, False, 1) for n in range(4)]
    assert pair(four, {}) == ([(0, 1), (2, 3)], [])
    assert pair(four, {frozenset((0, 1)): 0})[0] in ([(0, 2), (1, 3)], [(0, 3), (1, 2)])
    assert pair([*four, Entrant(4, 0.6, False, 2)], {})[1] == [4]


def test_pairings_avoid_a_rematch_and_can_be_swapped(club, client):
    club.play(DRAW)
    seats = [
        master.number
        for master in client.get(club.url("pairings"), {"here": [1, 2, 3, 4]}, follow=True).context["seats"]
    ]
    assert {1, 2} not in (set(seats[:2]), set(seats[2:]))
    swapped = client.get(club.url("pairings"), {"seat": seats, "swap": seats[1:3]}).context["seats"]
    assert [master.number for master in swapped] == [seats[0], seats[2], seats[1], seats[3]]


def test_the_pre_game_card(club, client, organiser):
    club.play(DRAW)
    card = client.get(club.url("card"), {"a_master": 1, "a_stake": 35, "b_master": 3, "b_stake": 12})
    for words in (
        "salted no buff",
        "Buff 12",
        "Ramos takes #12 Hollow Marsh from Lilith. #35 Broken Crypt is unsalted.",
        "#12 Hollow Marsh is salted.",
        "never met",
    ):
        assert words in text(card)
    ticked = press(card, "Open a game sheet").data
    form = organiser.get(club.url("record"), ticked).context["form"]
    assert [form[name].value() for name in ("a_master", "a_stake", "b_master", "b_stake")] == [
        "1",
        "35",
        "3",
        "12",
    ]
    assert "drew with" in text(client.get(club.url("card"), {"a_master": 2, "b_master": 1}))


def test_a_qr_code_is_drawn_only_where_a_phone_could_follow_it(club, client, settings):
    page = client.get(club.url("print"), HTTP_HOST="localhost")
    assert (b'class="qr"' in page.content, "works only on this computer" in text(page)) == (False, True)
    settings.PUBLIC_URL = "https://club.example.org"
    assert b'class="qr"' in client.get(club.url("print")).content


def test_a_feed_parser_reads_results_corrections_and_decrees(club, client, missing):
    try:
        import feedparser
    except ImportError:
        missing("feedparser is not installed: see requirements-dev.txt")
    club.play(GAME_1)
    command("amend", "war", 1, GAME_1.replace("3-1", "4-1"), "--reason", "<i>Typo</i>")
    with club.writing() as book:
        decrees.issue(book, MARCH_8, [Decree(Act.SALT, 12)], "Blight")
    feed = feedparser.parse(client.get(club.url("feed")).content)
    assert (feed.bozo, feed.version, len({entry.id for entry in feed.entries})) == (False, "atom10", 3)
    decree, correction, result = feed.entries
    assert "#12 Hollow Marsh is salted by decree" in decree.summary
    assert "Why: &lt;i&gt;Typo" in correction.summary
    assert (result.title[:27], result.link) == (
        "Game 1: Ramos (Jon M) beat ",
        "http://testserver/c/war/encounters/1/",
    )
