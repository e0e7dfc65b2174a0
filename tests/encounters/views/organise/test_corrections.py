import pytest

from campaign.models import Campaign
from encounters.models import Revision
from tests.support.casebook import position
from tests.support.club import DRAW, GAME_1, MARCH_8, OPENING, command, confirmed, hidden, painted, text
from tests.support.forms import FORM

REVERSAL = FORM | {"a_vp": 1, "b_vp": 3, "reason": "Scores were swapped"}


def test_the_preview_names_the_lapse_and_the_page_keeps_the_old_values(club, organiser, client):
    club.both_games()
    preview = organiser.post(club.url("amend-encounter", 1), REVERSAL)
    assert "In game 2, Ramos's stake #9 M&SU Ridley Office lapses" in text(preview)
    assert "#9 M&SU Ridley Office, from game 2 on, 1 game" in text(preview)
    club.holds("Ramos 35; Lilith 9 12")
    organiser.post(club.url("amend-encounter", 1), hidden(preview) | REVERSAL)
    club.holds("von Schill 9 35; Lilith 12")
    page = text(client.get(club.url("encounter", 1)))
    assert f"olive Amended game 1. Why: Scores were swapped Before: 1 March 2021: {GAME_1}" in page
    assert "so that stake lapsed. The result still counts." in text(client.get(club.url("encounter", 2)))
    assert "Scores were swapped" in text(client.get(club.url("log")))
    assert "from game 2 on" in text(organiser.get(club.url("todo")))


@pytest.mark.parametrize(
    ("way", "after", "lapsed"),
    [("stand", "von Schill 35; Lilith 9 12", set()), ("accept", "von Schill 9 35; Lilith 12", {(2, 9)})],
)
@pytest.mark.parametrize("in_the_preview", [True, False])
def test_settling_a_chain(club, organiser, way, after, lapsed, in_the_preview):
    club.both_games()
    confirmed(
        organiser, club.url("amend-encounter", 1), REVERSAL | ({"chain-9": way} if in_the_preview else {})
    )
    if not in_the_preview:
        confirmed(organiser, club.url("let-stand" if way == "stand" else way, 9))
    club.holds(after)
    assert club.lapsed() == lapsed
    assert "Nothing is waiting" in text(organiser.get(club.url("todo")))


def test_choosing_to_change_the_stake_leads_to_that_game(club, organiser):
    club.both_games()
    assert confirmed(organiser, club.url("void-encounter", 1), {"chain-9": "change"}).url == club.url(
        "amend-encounter", 2
    )


def test_a_change_that_moves_nothing_takes_one_click(club, organiser):
    club.both_games()
    saved = organiser.post(club.url("amend-encounter", 1), FORM | {"soulstones": 50}, follow=True)
    assert "Amended game 1. Nothing changes hands." in text(saved)
    assert club.game(1).soulstones == 50


def test_a_stale_preview_stores_nothing(club, organiser):
    club.play(GAME_1)
    preview = organiser.post(club.url("void-encounter", 1), {"preview": ""})
    club.play("Pandora (Alex) 0-1 Lilith (Sam, #12), 25ss", MARCH_8)
    assert "The ledger has changed since your preview" in text(
        organiser.post(club.url("void-encounter", 1), hidden(preview))
    )
    assert not club.game(1).void


def test_two_organisers_cannot_overwrite_each_other_unseen(club, organiser):
    club.play(GAME_1)
    opened = hidden(organiser.get(club.url("amend-encounter", 1)))
    command("amend", "war", 1, GAME_1.replace("3-1", "4-1"), "--reason", "theirs")
    answer = organiser.post(club.url("amend-encounter", 1), opened | FORM | {"soulstones": 50})
    assert "Someone changed this while you were editing" in text(answer)
    assert "4-1" in text(answer)
    assert (club.game(1).a_vp, club.game(1).soulstones) == (4, 25)


def test_void_restore_and_going_back(club, organiser):
    club.play(GAME_1)
    command("amend", "war", 1, DRAW, "--reason", "x")
    confirmed(organiser, club.url("void-encounter", 1))
    club.holds(OPENING)
    confirmed(organiser, club.url("restore-encounter", 1))
    club.holds("Ramos 35*; von Schill 9*; Lilith 12")
    confirmed(organiser, club.url("go-back-encounter", 1, Revision.objects.first().pk))
    club.holds("Ramos 9 35; Lilith 12")
    assert club.game(1).revisions.count() == 4


def test_moving_a_game(club, organiser):
    club.play(DRAW)
    club.play("Ramos (Jon M, #35) 3-1 Lilith (Sam, #12), 25ss")
    confirmed(organiser, club.url("move-encounter", 1), {"before": "end"})
    club.holds("Ramos 12 35*; von Schill 9*")


def test_changing_the_opening_position_is_previewed(club, organiser):
    club.play(GAME_1)
    data = {"holder-9": "Pandora", "holder-12": "Lilith", "holder-35": "Ramos", "salted-12": "on"}
    assert "von Schill's stake #9" in text(organiser.post(club.url("opening"), data))
    confirmed(organiser, club.url("opening"), data)
    club.holds("Ramos 35; Pandora 9; Lilith 12*")
    assert "was von Schill, now Pandora" in text(organiser.get(club.url("log")))


def test_a_decree_appears_in_the_histories_and_can_be_amended(club, organiser):
    decree = {"act": "grant", "territory": 12, "master": 4, "date": "2021-03-01", "notes": "Joined late"}
    confirmed(organiser, club.url("new-decree"), decree)
    for address in (club.url("history"), club.url("territory", 12), club.url("master", 4)):
        assert "#12 Hollow Marsh is granted to Pandora" in text(organiser.get(address))
    confirmed(organiser, club.url("amend-decree", 1), decree | {"act": "salt"})
    club.holds("Ramos 35; von Schill 9; Lilith 12*")


def test_the_rules_page_shows_how_this_campaign_plays(club, organiser):
    confirmed(
        organiser, club.url("house-rules"), {"winning_share": 60, "date": "2021-03-01", "notes": "Shorter"}
    )
    page = text(organiser.get(club.url("rules")))
    assert "controls 60% of the territories" in page
    assert "A draw changes nothing" in page


@pytest.mark.parametrize(
    ("query", "held"),
    [("as_of=2021-02-28", OPENING), ("after=0", OPENING), ("after=1", "Ramos 9 35; Lilith 12")],
)
def test_the_past(club, client, query, held):
    club.both_games()
    assert (
        painted(client.get(f"{club.url('map')}?{query}"))
        == painted(client.get(f"{club.url('map-svg')}?{query}"))
        == position(held)
    )
    for name in ("map", "standings", "territories"):
        assert "This is the past" in text(client.get(f"{club.url(name)}?{query}"))
        assert "This is the past" not in text(client.get(club.url(name)))


def test_a_territory_lists_its_holders_and_how_long(club, client):
    club.both_games()
    assert "Ramos game 1, 1 Mar 2021 8 Mar 2021 7 days" in text(client.get(club.url("territory", 9)))


def test_deleting_is_refused_where_there_is_history(club, organiser):
    club.play(GAME_1)
    for kind, number, offer in (
        ("player", 1, "anonymise"),
        ("master", 1, "retire"),
        ("territory", 9, "rename"),
    ):
        assert offer in text(organiser.post(club.url(f"delete-{kind}", number)))
    club.campaign.players.create(name="Idle")
    for kind, number in (("player", 3), ("master", 4), ("territory", 12)):
        assert confirmed(organiser, club.url(f"delete-{kind}", number)).status_code == 302
    assert (club.campaign.players.count(), club.campaign.masters.count()) == (2, 3)
    club.holds("Ramos 9 35")
    assert club.campaign.players.create(name="Next").number == 4


def test_merged_players_keep_their_games(club, organiser):
    club.play(DRAW.replace("Jon M", "Jonny"))
    club.play(GAME_1)
    organiser.post(club.url("merge", 1), {"into": 3})
    assert organiser.get(club.url("player", 3)).context["totals"][:4] == (2, 1, 1, 0)
    assert (
        club.play(
            DRAW.replace("Jon M", "jonny").replace("von Schill (Emrys, #9)", "Lilith (Sam, #12)")
        ).a_player.name
        == "Jon M"
    )


def test_land_stays_the_masters_and_wins_stay_the_players(club, client):
    club.play(GAME_1)
    club.play("Ramos (Sam, #9) 1-1 Lilith (Alex, #12), 25ss")
    club.holds("Ramos 9* 35; Lilith 12*")
    assert client.get(club.url("player", 1)).context["totals"][:2] == (1, 1)


def test_anonymising_reaches_revisions_and_the_log(club, organiser):
    club.play(GAME_1)
    organiser.post(
        club.url("amend-encounter", 1), FORM | {"notes": "jon m was late", "reason": "Jon M asked"}
    )
    confirmed(
        organiser,
        club.url("amend-encounter", 1),
        FORM | {"a_player": "Jon B", "meant-jonb": "Jon B", "reason": "It was Jon B, not Jon M"},
    )
    organiser.post(club.url("anonymise", 1))
    for address in (
        club.url("encounter", 1),
        club.url("log"),
        club.url("history"),
        club.url("player", 1),
        club.url("player-games", 1),
    ):
        assert "jon m" not in text(organiser.get(address)).lower()
    assert "It was Jon B, not Former player 1" in text(organiser.get(club.url("log")))


def test_closing_and_reopening(club, organiser):
    club.both_games()
    organiser.post(club.url("close"))
    page = text(organiser.get(club.url("overview")))
    for honour in (
        "Largest realm Lilith 2 territories",
        "Most fought over #9 M&SU Ridley Office 2 games",
        "Most captures",
        "Longest hold",
    ):
        assert honour in page
    assert "is closed" in text(confirmed(organiser, club.url("void-encounter", 1)))
    organiser.post(club.url("reopen"))
    confirmed(organiser, club.url("void-encounter", 2))
    club.holds("Ramos 9 35; Lilith 12")


@pytest.mark.parametrize("land", ["carry", "deal"])
def test_the_next_season(club, organiser, land):
    club.play(DRAW)
    organiser.post(club.url("next-season"), {"name": "War II", "time_zone": "UTC", "land": land})
    new = Campaign.objects.get(slug="war-ii")
    held = painted(organiser.get(new.url("map")))
    assert (
        held == club.holdings()
        if land == "carry"
        else len({holder for holder, _ in held.values()} - {None}) == 3
    )
    assert (new.entries.count(), new.players.count(), new.atlas.plan["coast"]) == (
        0,
        2,
        club.campaign.atlas.plan["coast"],
    )
