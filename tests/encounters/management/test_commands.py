import pytest
from django.core.management import CommandError

from tests.support.club import DRAW, GAME_1, GAME_2, OPENING, command
from tests.support.samples import SAMPLES, assert_as_expected, set_up, shown


@pytest.mark.parametrize("sample", ["league", "season"])
@pytest.mark.parametrize("forms", [("txt", "csv"), ("csv", "txt")])
def test_the_samples_give_their_expected_results_once(db, sample, forms):
    set_up(sample)
    command("import_results", "war", SAMPLES / sample / f"results.{forms[0]}")
    assert "Recorded 0 games" in command("import_results", "war", SAMPLES / sample / f"results.{forms[1]}")
    assert_as_expected(sample)
    assert "agree" in command("verify")


def test_the_documented_json(club):
    club.play(GAME_1)
    assert shown("encounters") == [
        {
            "number": 1,
            "date": "2021-03-01",
            "soulstones": 25,
            "outcome": "a",
            "conceded": None,
            "void": False,
            "a": {
                "master": "Ramos",
                "master_id": 1,
                "player": "Jon M",
                "player_id": 1,
                "stake": 35,
                "vp": 3,
                "lapsed": False,
                "last_stand": False,
                "prize": False,
            },
            "b": {
                "master": "von Schill",
                "master_id": 2,
                "player": "Emrys",
                "player_id": 2,
                "stake": 9,
                "vp": 1,
                "lapsed": False,
                "last_stand": False,
                "prize": False,
            },
            "line": GAME_1,
            "night": None,
        }
    ]
    assert shown("standings")[0] == {
        "rank": 1,
        "master": "Ramos",
        "master_id": 1,
        "faction": "",
        "held": 2,
        "salted": 0,
        "counted": 2,
        "control": 66.67,
        "played": 1,
        "won": 1,
        "drawn": 0,
        "lost": 0,
        "vp_for": 3,
        "vp_against": 1,
        "played_by": "Jon M",
    }
    assert shown("territories")[0] == {
        "number": 9,
        "name": "M&SU Ridley Office",
        "district": "",
        "buff": "Buff 9",
        "holder": "Ramos",
        "salted": False,
        "neighbours": [12, 35],
    }


def test_as_of_is_the_end_of_that_day(club):
    club.both_games()
    for day, holder, games in (
        ("2021-02-28", "von Schill", 0),
        ("2021-03-01", "Ramos", 1),
        ("2021-03-08", "Lilith", 2),
    ):
        assert shown("territories", "--as-of", day)[0]["holder"] == holder
        assert len(shown("encounters", "--as-of", day)) == games
        assert sum(row["played"] for row in shown("standings", "--as-of", day)) == 2 * games


def test_an_import_is_all_or_none_and_tells_every_problem(club, file):
    lines = f"1 March 2021\n{GAME_1}\n{GAME_1.replace('Ramos', 'Ramoss')}\n{GAME_2.replace('#9', '#12')}"
    with pytest.raises(CommandError) as refused:
        command("import_results", "war", file(lines, "night.txt"))
    assert 'night.txt, line 3: No Master is called "Ramoss". Did you mean Ramos? [unknown-master]' in str(
        refused.value
    )
    assert "line 4: Ramos does not hold #12" in str(refused.value)
    club.holds(OPENING)
    assert not club.campaign.players.exists()


def test_a_dry_run_prints_receipts_and_stores_nothing(club, file):
    assert "Ramos takes #9 M&SU Ridley Office from von Schill." in command(
        "import_results", "war", file(GAME_1), "--dry-run"
    )
    assert club.games() == 0


def test_repeats(club, file):
    swapped = "von Schill (Emrys, #9) 2-2 Ramos (Jon M, #35), 25ss"
    night = file(f"2021-03-01\n{DRAW}\n{swapped}")
    assert "Skipped line 3: it repeats line 2." in command("import_results", "war", night)
    command("amend", "war", 1, DRAW.replace("2-2", "1-1"), "--reason", "x")
    command("void", "war", 1, "--reason", "x")
    assert "Recorded 0 games" in command("import_results", "war", night)
    assert "Recorded 2 games" in command("import_results", "war", night, "--allow-repeats")
    assert "a day apart" in command("import_results", "war", file(f"2021-03-02 {DRAW}"))
    assert club.games() == 4


def test_a_file_without_dates_is_remembered(club, file):
    command("import_results", "war", file(DRAW), "--date", "2021-03-01")
    assert "Recorded 0 games" in command("import_results", "war", file(DRAW))
    assert "Recorded 1 game," in command("import_results", "war", file(f"{DRAW}\n{GAME_1}"))


def test_new_land_opens_by_decree_once_games_have_begun(club, file):
    club.play(GAME_1)
    command(
        "import_territories",
        "war",
        file("number,name,holder\n9,Renamed,Lilith\n40,New,Pandora"),
        "--date",
        "2021-03-05",
    )
    club.holds("Ramos 9 35; Lilith 12; Pandora 40")
    assert [row["name"] for row in shown("territories", "--as-of", "2021-03-04")] == [
        "Renamed",
        "Hollow Marsh",
        "Broken Crypt",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["create_campaign", "war"], "already a campaign"),
        (["create_campaign", "no good"], "valid “slug”"),
        (["create_campaign", "ok", "--time-zone", "Mars/Base"], "not a time zone"),
        (["show", "peace", "standings"], "There is war"),
        (["import_masters", "war", "missing.csv"], "No such file"),
        (["void", "war", 10**30, "--reason", "x"], "has no game"),
    ],
)
def test_a_refusal_names_its_cause(club, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        command(*arguments)


def test_another_undated_file_is_not_taken_for_the_first(club, file):
    command("import_results", "war", file(DRAW), "--date", "2021-03-01")
    assert "Recorded 1 game," in command("import_results", "war", file(DRAW.replace("Jon M", "Al")))


def test_a_voided_game_in_an_exported_history_stays_out(club, file):
    club.play(GAME_1)
    command("void", "war", 1, "--reason", "x")
    club.play(DRAW)
    history = file(command("show", "war", "encounters", "--format", "csv"))
    assert "Would record 1 game," in command("import_results", "war", history, "--allow-repeats", "--dry-run")
