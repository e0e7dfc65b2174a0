"""One table of cases, sent in by each door. Every door must store the same, and say the same."""

from collections.abc import Callable
from typing import NamedTuple

import pytest

from encounters.forms.games import GameForm
from encounters.ledger import player_reports, waiting
from encounters.ledger.cast import Cast
from tests.support.club import DRAW, GAME_1, GAME_2, MARCH_1, MARCH_8, command, text
from tests.support.pressing import press

RIVAL_CLAIM = "von Schill (Emrys, #9) 1-1 Lilith (Sam, #12), 25ss"
RELEASED = "A report that was waiting is recorded too: Lilith (Sam) beat Ramos (Jon M) 2–0"


class Case(NamedTuple):
    before: Callable
    line: str
    # What the door must say, before or after storing it.
    told: str
    holdings: str
    games: int


def an_agreed_report_waits(club):
    """It stakes #9 for Ramos, who has not won it yet."""
    club.campaign.confirmation = "opponent"
    club.campaign.save()
    with club.writing() as book:
        report = waiting.keep(
            book, club.dated(GAME_2, MARCH_8), reported_by_id=book.cast.player_named("Sam").pk
        )
        player_reports.answer(book, report, dispute=None)


# Each line is a new game, played on 1 March.
RECORDING = {
    "a repeat": Case(
        lambda club: club.play(DRAW, MARCH_1.replace(day=2)),
        DRAW,
        "game 1, a day apart",
        "Ramos 35*; von Schill 9*; Lilith 12",
        2,
    ),
    "a back-dated lapse": Case(
        lambda club: club.play(RIVAL_CLAIM, MARCH_8),
        GAME_1,
        "In game 1, von Schill's stake #9 M&SU Ridley Office lapses: Ramos held it then.",
        "Ramos 9 35; Lilith 12*",
        2,
    ),
    "a new player": Case(
        lambda club: None,
        GAME_1.replace("Emrys", "Emris"),
        "Emris is a new player. Did you mean Emrys?",
        "Ramos 9 35; Lilith 12",
        1,
    ),
    "a report that was waiting": Case(an_agreed_report_waits, GAME_1, RELEASED, "Ramos 35; Lilith 9 12", 2),
}
# Each line replaces game 1, a draw on 1 March.
AMENDING = {
    "a repeat": Case(
        lambda club: club.play(DRAW.replace("2-2", "1-1")),
        DRAW.replace("2-2", "1-1"),
        "the same as game 2",
        "Ramos 35*; von Schill 9*; Lilith 12",
        2,
    ),
    "a back-dated lapse": Case(
        lambda club: club.play(RIVAL_CLAIM, MARCH_8),
        GAME_1,
        "In game 2, von Schill's stake #9 M&SU Ridley Office lapses: Ramos held it then.",
        "Ramos 9 35; Lilith 12*",
        2,
    ),
    "a new player": Case(
        lambda club: None,
        DRAW.replace("Emrys", "Emris"),
        "Emris is a new player. Did you mean Emrys?",
        "Ramos 35*; von Schill 9*; Lilith 12",
        1,
    ),
    "a report that was waiting": Case(an_agreed_report_waits, GAME_1, RELEASED, "Ramos 35; Lilith 9 12", 2),
}


class Doors:
    """Each method sends a line in, agrees to whatever it is asked, and returns all that it was told."""

    def __init__(self, club, client, file):
        self.club, self.client, self.file = club, client, file

    def until_stored(self, address, button, typed):
        page, told = self.client.get(address), ""
        for _ in range(3):
            page = press(page, button, typed).send(self.client, follow=True)
            told += text(page)
            if page.redirect_chain:
                return told
            typed = {"rematch": "on"} if "It is another game" in told else {}
            typed |= {"meant-emris": "Emris"} if "Who is Emris?" in told else {}
        raise AssertionError(f"It was never stored: {told}")

    def page_fields(self, line):
        return GameForm.values(Cast(self.club.campaign), self.club.dated(line))

    def admin_fields(self, line):
        report, cast = self.club.dated(line).report, Cast(self.club.campaign)
        fields = {"campaign": cast.campaign.pk, "date": MARCH_1, "soulstones": report.soulstones}
        for letter, side in (("a", report.a), ("b", report.b)):
            fields[f"{letter}_master"], fields[f"{letter}_vp"] = side.master, side.vp
            fields[f"{letter}_player"] = cast.player_named(side.player).pk
            fields[f"{letter}_stake"] = cast.territories[side.stake].pk
        return fields

    def record_page(self, line):
        return self.until_stored(self.club.url("record"), "Record it", self.page_fields(line))

    def record_admin(self, line):
        return self.until_stored("/admin/encounters/encounter/add/", "Save", self.admin_fields(line))

    def record_api(self, line):
        headers = {"Authorization": f"Bearer {command('create_token', 'war').strip()}"}
        body = {"line": line, "date": str(MARCH_1)}
        answer = self.client.post(
            "/api/v1/campaigns/war/encounters", body, "application/json", headers=headers
        )
        return " ".join(answer.json()["warnings"])

    def record_command(self, line):
        return command("import_results", "war", self.file(f"{MARCH_1} {line}"))

    def record_import(self, line):
        paste = press(
            self.client.get(self.club.url("import-results")), "Preview", {"pasted": f"{MARCH_1} {line}"}
        )
        review = paste.send(self.client)
        answer = {"repost-1": "no"} if "Told twice?" in text(review) else {}
        answer |= {"meant-emris": "Emris"} if "Who is Emris?" in text(review) else {}
        return text(review) + text(press(review, "Import", answer).send(self.client, follow=True))

    def amend_page(self, line):
        return self.until_stored(
            self.club.url("amend-encounter", 1), "Save the correction", self.page_fields(line)
        )

    def amend_admin(self, line):
        return self.until_stored(
            f"/admin/encounters/encounter/{self.club.game(1).pk}/change/", "Save", self.admin_fields(line)
        )

    def amend_command(self, line):
        return command("amend", "war", 1, line, "--reason", "It was misheard")


def each_case_at_each_door(cases, doors):
    # The admin picks players from a list, so no name can be misspelt there.
    return [(name, door) for name in cases for door in doors if (name, door) != ("a new player", "admin")]


@pytest.fixture
def doors(club, admin_client, file):
    for name in ("Jon M", "Emrys", "Sam"):
        club.campaign.players.create(name=name)
    return Doors(club, admin_client, file)


def check(club, case, door):
    case.before(club)
    assert case.told in door(case.line)
    club.holds(case.holdings)
    assert (club.games(), club.campaign.waiting.count()) == (case.games, 0)


@pytest.mark.parametrize(
    ("name", "door"), each_case_at_each_door(RECORDING, ["page", "admin", "api", "command", "import"])
)
def test_recording(club, doors, name, door):
    check(club, RECORDING[name], getattr(doors, f"record_{door}"))


@pytest.mark.parametrize(("name", "door"), each_case_at_each_door(AMENDING, ["page", "admin", "command"]))
def test_amending(club, doors, name, door):
    club.play(DRAW)
    check(club, AMENDING[name], getattr(doors, f"amend_{door}"))


def test_the_admin_asks_about_an_exact_repeat_and_keeps_a_new_games_reason(club, doors):
    club.play(DRAW)
    typed = doors.admin_fields(DRAW) | {"reason": "From the paper slip"}
    asked = press(doors.client.get("/admin/encounters/encounter/add/"), "Save", typed).send(doors.client)
    assert ("This is the same as game 1." in text(asked), club.games()) == (True, 1)
    press(asked, "Save").send(doors.client)
    assert club.game(2).recorded.reason == "From the paper slip"


def test_a_decree_or_a_change_of_who_confirms_releases_a_report_too(club, doors):
    an_agreed_report_waits(club)
    club.campaign.confirmation = "organiser"
    club.campaign.save()
    grant = {"act": "grant", "territory": 9, "master": 1, "date": MARCH_1, "notes": "A gift"}
    assert RELEASED not in doors.until_stored(club.url("new-decree"), "Issue it", grant)
    assert RELEASED in doors.until_stored(club.url("settings"), "Save", {"confirmation": "opponent"})


def test_todays_map_in_a_preview_counts_the_reports_that_it_releases(club, doors):
    club.play(DRAW)
    an_agreed_report_waits(club)
    told = doors.amend_command(GAME_1)
    assert "#9 M&SU Ridley Office passes from von Schill to Lilith" in told
    assert "to Ramos" not in told


def test_a_change_that_has_nothing_to_do_with_play_releases_no_report(club, doors):
    an_agreed_report_waits(club)
    club.play(GAME_1)
    command("create_token", "war")
    assert club.games() == 1


def test_a_re_dated_game_is_compared_with_others_and_not_with_itself(club):
    for day in (1, 3):
        club.play(DRAW, MARCH_1.replace(day=day))
    assert "same as game 2, a day apart" in command(
        "amend", "war", 1, DRAW, "--date", "2021-03-02", "--reason", "x"
    )
