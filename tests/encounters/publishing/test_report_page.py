"""The Report a game page's table, held to what the recording service really does."""

import random
import re
from collections import defaultdict
from functools import partial
from itertools import product

import pytest

from campaign.refusal import Refusal
from campaign.services.perform import perform
from encounters.ledger import people
from encounters.ledger.cast import Cast
from encounters.models import StartingRules
from encounters.rules.notation import EXAMPLE
from encounters.rules.presets import BORDER_WAR
from encounters.services.record import record_game
from tests.support.club import GAME_1, MARCH_1, Club
from tests.support.crews import add_crew, with_two_liliths
from tests.support.script_data import delivered, published_file

SLOT = re.compile(r"\{([\w.]+)\}")
MIXED = "Ramos 35 1* 2; von Schill 9* 3*; nobody 20"
PLAYERS = {"a": "Jon M", "b": "Sam"}


def choices_of(club):
    return delivered(published_file(club.campaign, "report/choices.js"))


def sides_in(choices):
    masters = choices["masters"].values()
    return [
        (master, stake)
        for master in masters
        for stake in [*master["stakes"], *prizes_of(choices, master)]
        if stake["kind"]
    ]


def prizes_of(choices, master):
    numbers = choices["prizeLists"][master["prizeList"]] if "prizeList" in master else []
    prizes = [choices["prizes"][str(number)] for number in numbers]
    return [prize | {"kind": master["prizeKinds"][prize["sort"]]} for prize in prizes]


def is_offered(choices, side, opponent):
    master, stake = side
    (number,) = (number for number, each in choices["masters"].items() if each is opponent[0])
    land = master.get("against", {}).get(number)
    return not land or "sort" in stake or stake["value"] in ["", *land]


def looked_up(choices, a, b, vp, conceded):
    """The line, and the refusal or the receipt's sentences, found as the page's script finds them."""
    spoken, written = {"soulstones": 35}, {"soulstones": 35}
    for letter, (master, stake), scored in zip("ab", (a, b), vp, strict=True):
        both = {f"{letter}.player": PLAYERS[letter], f"{letter}.vp": scored}
        spoken |= both | {f"{letter}.master": master["name"], f"{letter}.stake": stake["title"]}
        written |= both | {f"{letter}.master": master["written"], f"{letter}.stake": stake["value"]}
    staking = "".join(letter for letter in "ab" if written[f"{letter}.stake"])
    line = SLOT.sub(lambda slot: str(written[slot[1]]), choices["lines"][staking][conceded])
    if a[0] is b[0]:
        told = [choices["sameMaster"]]
    elif "sort" in a[1] and a[1]["value"] == b[1]["value"]:
        told = [choices["samePrize"].replace("{a.number}", a[1]["value"])]
    elif "refusal" in (pairing := choices["pairings"][f"{a[1]['kind']} {b[1]['kind']}"]):
        told = [pairing["refusal"]]
    else:
        ending = pairing["endings"]["a" if vp[0] > vp[1] else "b" if vp[0] < vp[1] else "level"][conceded]
        told = [ending["headline"], *ending["outcomes"]]
    return line, sorted(SLOT.sub(lambda slot: str(spoken[slot[1]]), sentence) for sentence in told)


def recorded(club, line):
    try:
        outcome = perform(
            partial(record_game, game=club.dated(line)), club.campaign, "a test", dry_run=True
        ).outcome
    except Refusal as refusal:
        return [refusal.message]
    return sorted(map(str, [outcome.receipt.headline, *outcome.receipt.outcomes]))


def seeded_games(choices):
    """For each two kinds of side, a win, a draw, a loss and a concession, each between any sides of those kinds."""
    chance, pairs = random.Random(16), defaultdict(list)
    for a, b in product(sides_in(choices), repeat=2):
        if is_offered(choices, a, b) and is_offered(choices, b, a):
            pairs[a[0] is b[0] or (a[1]["kind"], b[1]["kind"])].append((a, b))
    scores = [(7, 3), (0, 0), (2, 12)]
    for alike in pairs.values():
        for vp, conceded in [*product(scores, [""]), (chance.choice(scores), chance.choice("ab"))]:
            yield *chance.choice(alike), vp, conceded


def compare(club):
    """Returns all that the page said of some seeded games, each of which the service said too."""
    choices, said = choices_of(club), []
    for game in seeded_games(choices):
        line, told = looked_up(choices, *game)
        assert told == recorded(club, line), line
        said += told
    return " ".join(said)


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize(
    ("opening", "rules", "phrases"),
    [
        (MIXED, {}, ["still salted", "is unsalted", "is salted", "Two landless", "both sides", "conceded"]),
        (MIXED, {"staking_optional": True}, ["staked nothing, so captures nothing"]),
        (MIXED, {"draws_salt": False}, ["drew with", "Nothing changes hands"]),
        ("Ramos 35 1*; von Schill 9", {}, ["Ramos wins the campaign"]),
        ("Ramos 35 1 2*; von Schill 9 3; Lilith 4*", {"winning_share": 60}, ["Ramos wins the campaign"]),
        (
            "Ramos 35 1; Lilith 4; nobody 20",
            {"last_stand": True, "friendlies": True},
            ["last stand", "friendly"],
        ),
        (
            "Ramos 35; nobody 20 21*",
            {"unclaimed": "landless"},
            ["prize, still salted", "only over a prize", "both sides' stake"],
        ),
        (
            "Ramos 1 2; Lilith 3 4; nobody 5",
            {"unclaimed": "anyone", "borders": True},
            ["Nobody wins the prize"],
        ),
    ],
)
def test_the_table_says_what_recording_does(db, opening, rules, phrases):
    club = Club(opening)
    StartingRules.objects.create(campaign=club.campaign, **rules)
    said = compare(club)
    assert [phrase for phrase in phrases if phrase not in said] == []


def test_a_line_names_the_right_crew_whoever_plays_it(db):
    club = with_two_liliths(Club("Lilith 12 4*; Ramos 35"))
    add_crew(club, "Lilith III", player="Sam")
    assert "Lilith II (" in compare(club)


def test_awkward_names_read_back(club):
    names = ['<b a="b">{b.master}</b>', "7 of 9: the (last) concession", "Åsa O'Neil & Smith, J"]
    for master, name in zip(club.masters.values(), names, strict=False):
        master.name = name
        master.save()
    said = compare(club)
    assert all(name in said for name in names)


def test_the_line_is_the_one_that_the_site_prints(club):
    choices = choices_of(club)
    by_name = {master["name"]: (master, stake) for master, stake in sides_in(choices)}
    line, _ = looked_up(choices, by_name["Ramos"], by_name["Pandora"], (3, 1), "a")
    assert line == Cast(club.campaign).line(club.play(line))


def test_a_retired_master_is_not_offered(club):
    with club.writing() as book:
        people.retire(book, club.masters["Lilith"], MARCH_1, None, None, "")
    assert "Lilith" not in [master["name"] for master in choices_of(club)["masters"].values()]
    assert b">Lilith</option>" not in published_file(club.campaign, "report/index.html")


def test_the_data_grows_with_the_land_and_not_with_the_pairings(db):
    club = Club({number: ("Ramos", number % 3 == 0) for number in range(1, 601)})
    for number in range(196):
        club.campaign.masters.create(name=f"Master {number}")
    assert len(published_file(club.campaign, "report/choices.js")) < 120_000


def test_the_choices_follow_the_border(db):
    rules, row = BORDER_WAR.rules, [(number, number + 1) for number in range(1, 6)]
    choices = choices_of(Club("Ramos 1 2; von Schill 3 4; nobody 5 6", rules=rules, borders=row))
    ramos, von_schill = choices["masters"]["1"], choices["masters"]["2"]
    assert (ramos["against"], von_schill["against"]) == ({"2": ["2"]}, {"1": ["3"]})
    assert [choices["prizeLists"][each["prizeList"]] for each in (ramos, von_schill)] == [[5, 6], [5]]


def test_the_data_stays_small_under_borders_and_prizes(db):
    row = [(number, number + 1) for number in range(1, 100)]
    club = Club(
        {number: ("Ramos" if number < 20 else None, False) for number in range(1, 101)},
        rules=BORDER_WAR.rules,
        borders=row,
    )
    for number in range(56):
        club.campaign.masters.create(name=f"Master {number}")
    assert len(published_file(club.campaign, "report/choices.js")) < 50_000


def test_without_scripts_the_page_explains_the_line(club):
    assert EXAMPLE in published_file(club.campaign, "report/index.html").decode()


def test_a_closed_campaign_takes_no_reports(club):
    club.campaign.closed_on = MARCH_1
    club.campaign.save()
    page = published_file(club.campaign, "report/index.html").decode()
    assert "takes no more games" in page and 'id="report"' not in page
    assert published_file(club.campaign, "report/choices.js") is None


def test_nor_does_one_that_is_won(db):
    club = Club("Ramos 35; von Schill 9")
    club.play(GAME_1)
    page = published_file(club.campaign, "report/index.html").decode()
    assert "has won the campaign" in page and 'id="report"' not in page


def test_the_live_site_has_no_such_page(club, client):
    assert client.get(f"{club.url('overview')}report/").status_code == 404
    assert b"Report a game" not in client.get(club.url("overview")).content
