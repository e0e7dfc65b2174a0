"""Separate crews: which one a report means, and what becomes of their links."""

import json
from itertools import product

import pytest
from django.core.management import CommandError
from django.test import Client

from campaign.models import Campaign, Master
from campaign.refusal import Refusal
from campaign.services import rows
from campaign.tabular.write import as_csv
from encounters.archive.write import write_archive
from encounters.exports.tables import TABLES
from encounters.ledger import people, seasons
from encounters.ledger.cast import Cast
from encounters.ledger.typed import read_line
from encounters.rules.report import Report, ReportedSide
from encounters.services import anonymise, roster
from tests.support.club import MARCH_1, MARCH_8, command, text
from tests.support.crews import add_crew, links, with_two_liliths
from tests.support.nights import do

MO_WITH_THE_FIRST = "Lilith I (Mo, #12) 3-1 Ramos (Jon M, #35), 25ss"
ADVICE = "Write Lilith I for Sam's or Lilith II for Mo's."


@pytest.fixture
def club(club):
    return with_two_liliths(club)


def meant(club, side):
    report = club.dated(f"{side} 3-1 Ramos (Jon M, #35), 25ss").report
    return Master.objects.get(pk=report.a.master).name


@pytest.mark.parametrize(
    ("side", "master"),
    [
        ("Lilith (Sam)", "Lilith"),
        ("Lilith (Mo)", "Lilith II"),
        ('"lilith" (MO)', "Lilith II"),
        ("Mother (Maureen)", "Lilith II"),
        ("Lilith II (Sam)", "Lilith II"),
        ("Lilith I (Mo)", "Lilith"),
        ("Lilith I (Noor)", "Lilith"),
    ],
)
def test_the_player_decides_a_shared_name_and_nothing_else(club, side, master):
    club.campaign.masters.filter(name="Lilith").update(aliases="Mother of Monsters")
    club.campaign.players.filter(name="Mo").update(aliases="Maureen")
    assert meant(club, side) == master


def test_part_of_a_shared_name_is_shared_too(club):
    add_crew(club, "von Schill II", "Mo", "von Schill")
    assert [meant(club, f"Schill ({who})") for who in ("Emrys", "Mo")] == ["von Schill", "von Schill II"]


def test_a_player_with_neither_crew_or_both_is_refused_by_name(club):
    with pytest.raises(Refusal, match=ADVICE) as refused:
        meant(club, "Lilith (Noor)")
    assert refused.value.code == "ambiguous-name"
    add_crew(club, "Lilith III", "Mo")
    with pytest.raises(Refusal, match="Lilith II for Mo's or Lilith III for Mo's"):
        meant(club, "Lilith (Mo)")


def test_a_crew_with_no_usual_player_is_whoevers_played_it_last(club):
    club.campaign.masters.filter(name="Lilith").update(played_by=None)
    club.play(MO_WITH_THE_FIRST)
    assert meant(club, "Lilith (Mo)") == "Lilith II"
    club.play("Lilith I (Sam, #12) 3-1 von Schill (Emrys, #9), 25ss")
    assert meant(club, "Lilith (Sam)") == "Lilith"


def test_who_conceded_under_a_shared_name(club):
    assert club.dated("Ramos (Jon M) 1-1 Lilith (Mo), 25ss, Lilith conceded").report.conceded == "b"
    assert club.dated("Lilith (Sam) 1-1 Lilith (Mo), 25ss, Mo conceded").report.conceded == "b"
    with pytest.raises(Refusal, match='"Lilith I conceded" or "Lilith II conceded"'):
        club.dated("Lilith (Sam) 1-1 Lilith (Mo), 25ss, Lilith conceded")


@pytest.mark.parametrize("awkward", ["", "Lilith I", "L" * 100])
def test_every_printed_line_reads_back(club, awkward):
    if awkward:
        club.campaign.masters.create(name=awkward)
        add_crew(club, "Red Chapel", None, awkward)
    cast = Cast(club.campaign)
    sides = [ReportedSide(pk, who, None, 2) for pk, who in product(cast.masters, ("Sam", "Mo", "Noor"))]
    for a, b, conceded in product(sides, sides[6:], ("", "a", "b")):
        if a.master != b.master or not conceded:
            report = Report(a, b, 25, conceded)
            assert read_line(cast, cast.printed(report), MARCH_1).report == report


def test_the_usual_players_line_is_printed_plainly(club):
    line = "Lilith (Sam, #12) 3-1 Lilith II (Mo), 25ss"
    assert Cast(club.campaign).line(club.play(line)) == line


@pytest.mark.parametrize(
    "content",
    [
        "2021-03-01 Lilith ({}) 3-1 Ramos (Jon M, #35), 25ss",
        "date,master_a,player_a,vp_a,master_b,player_b,stake_b,vp_b,soulstones,winner\n"
        "2021-03-01,Lilith,{},3,Ramos,Jon M,35,1,25,Lilith",
    ],
)
def test_in_a_chat_and_a_sheet(club, file, content):
    name = "results.csv" if "master_a" in content else "chat.txt"
    with pytest.raises(CommandError, match=ADVICE):
        command("import_results", "war", file(content.format("Noor"), name))
    command("import_results", "war", file(content.format("Mo"), name))
    assert club.game(1).a_master.name == "Lilith II"


def test_in_the_amend_command(club):
    club.play("Pandora (Alex) 3-1 Ramos (Jon M, #35), 25ss")
    line = "Lilith ({}) 3-1 Ramos (Jon M, #35), 25ss"
    with pytest.raises(CommandError, match=ADVICE):
        command("amend", "war", 1, line.format("Noor"), "--reason", "Slip")
    command("amend", "war", 1, line.format("Mo"), "--reason", "Slip")
    assert club.game(1).a_master.name == "Lilith II"


def test_in_the_api(club):
    headers = {"Authorization": f"Bearer {command('create_token', 'war').strip()}"}

    def post(a, b, **more):
        body = {"a": {"vp": 0, **a}, "b": {"vp": 1, **b}, "soulstones": 25, "allow_repeat": True, **more}
        return (
            Client()
            .post("/api/v1/campaigns/war/encounters", body, "application/json", headers=headers)
            .json()
        )

    ramos = {"master": "Ramos", "player": "Jon M", "stake": 35}
    refused = post({"master": "Lilith", "player": "Noor"}, ramos)
    assert (refused["code"], refused["field"]) == ("ambiguous-name", "a.master")
    assert post({"master": "Lilith", "player": "Mo"}, ramos)["a"]["master"] == "Lilith II"
    first = {"master": "Lilith", "master_id": 3, "player": "Mo", "stake": 12, "vp": 2}
    told = post(first, {"master": "Pandora", "player": "Alex"})
    assert (told["a"]["master"], told["line"]) == ("Lilith", "Lilith I (Mo, #12) 2-1 Pandora (Alex), 25ss")
    assert post(first, {"master": "Pandora", "player": "Alex"}, line=told["line"])["number"] == 3


def test_exports_read_back_as_the_same_games(club, admin_client, file):
    club.play(MO_WITH_THE_FIRST)
    club.play("Lilith II (Sam) 3-1 von Schill (Emrys, #9), 25ss", MARCH_8)
    tables = {name: as_csv(rows(Cast(club.campaign))) for name, rows in TABLES.items()}
    download = admin_client.get(club.url("history"), {"export": "csv"}).getvalue()
    shown = command("show", "war", "encounters", "--format", "csv")
    games = json.loads(command("show", "war", "encounters", "--format", "json"))
    for slug, results in (("tables", tables["results"]), ("download", download), ("shown", shown)):
        copy = Campaign.objects.create(slug=slug, name=slug)
        for kind, content in (tables | {"results": results}).items():
            command(f"import_{kind}", slug, file(content))
        assert links(copy) == links(club.campaign)
        copied = json.loads(command("show", slug, "encounters", "--format", "json"))
        assert [game["line"] for game in copied] == [game["line"] for game in games]
    assert MO_WITH_THE_FIRST in text(admin_client.get("/admin/encounters/encounter/"))


@pytest.mark.parametrize(
    ("master", "first", "why"),
    [
        ("Ramos", "Ramos", "of themself"),
        ("Ramos", "Lilith II", "cannot have one of their own"),
        ("Lilith", "Lilith II", "cannot have one of their own"),
        ("Lilith", "Ramos", "Lilith cannot be one too"),
    ],
)
def test_no_chains_or_loops(club, master, first, why):
    edit = rows.Edit({"crew_of_id": club.masters[first].pk}, club.masters[master].pk)
    with pytest.raises(Refusal, match=why):
        do(club, rows.save_row, model=Master, edit=edit)


def test_an_archive_keeps_the_links_and_refuses_a_loop(club, tmp_path):
    command("export_campaign", "war", tmp_path / "good.zip")
    command("import_campaign", tmp_path / "good.zip", "--slug", "copy")
    assert links(Campaign.objects.get(slug="copy")) == links(club.campaign)
    club.campaign.masters.filter(name="Lilith").update(crew_of=club.masters["Lilith II"])
    with (tmp_path / "loop.zip").open("wb") as out:
        write_archive(club.campaign, out)
    with pytest.raises(CommandError, match="a separate crew of a separate crew"):
        command("import_campaign", tmp_path / "loop.zip", "--slug", "loop")


def next_season(club):
    new = Campaign.objects.create(slug="next", name="Next")
    seasons.start_next(club.campaign, new, "a test", carry_over=True)
    return new


def test_the_next_season_links_its_own_rows(club):
    club.campaign.masters.filter(name="Ramos").update(crew_of=club.masters["Pandora"])
    new = next_season(club)
    assert links(new) == links(club.campaign)
    assert {master.played_by.campaign for master in new.masters.all()} == {new}
    assert {crew.crew_of.campaign for crew in new.masters.exclude(crew_of=None)} == {new}


def test_a_retired_first_still_shares_its_name_and_is_left_out_of_the_next_season(club):
    with club.writing() as book:
        people.retire(book, club.masters["Lilith"], MARCH_8, None, None, "")
    assert [meant(club, f"Lilith ({who})") for who in ("Sam", "Mo")] == ["Lilith", "Lilith II"]
    assert links(next_season(club))["Lilith II"] == ("Mo", None)


def test_deleting_the_first_leaves_the_crew_and_says_so(club, organiser):
    add_crew(club, "Pandora II", "Mo", "Pandora")
    assert "Pandora II will stay" in text(organiser.get(club.url("delete-master", 4)))
    organiser.post(club.url("delete-master", 4))
    assert links(club.campaign)["Pandora II"] == ("Mo", None)
    assert meant(club, "Pandora (Noor)") == "Pandora II"


def test_a_master_follows_their_player(club, organiser):
    mo, sam = (club.campaign.players.get(name=name) for name in ("Mo", "Sam"))
    do(club, roster.merge_players, player_id=mo.pk, into_id=sam.pk)
    assert links(club.campaign)["Lilith II"] == ("Sam", "Lilith")
    club.campaign.masters.filter(name="Lilith II").update(name="Sam's Lilith")
    outcome = do(club, anonymise.anonymise, player_id=sam.pk)
    assert outcome.warnings == ["The name may still be in that of the Master Sam's Lilith. Edit them."]
    assert links(club.campaign)["Lilith"] == (f"Former player {sam.number}", None)
    assert "will have no usual player" in text(organiser.get(club.url("delete-player", sam.number)))
    do(club, roster.delete_player, player_id=sam.pk)
    assert "Lilith" not in links(club.campaign)
