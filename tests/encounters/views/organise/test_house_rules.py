"""Changing the house rules by each door, and where they are then shown and kept."""

from decimal import Decimal
from functools import partial

import pytest
from django.core.management import CommandError

from campaign.models import Campaign
from campaign.services.perform import perform
from encounters.ledger import state
from encounters.rules.presets import LEAGUE, PRESETS
from encounters.rules.values import USUAL_RULES
from encounters.services import seasons
from tests.encounters.api.test_api import FIELDS, new_token, poster
from tests.support.archives import altered
from tests.support.casebook import house_rules
from tests.support.club import GAME_1, MARCH_1, MARCH_8, OPENING, Club, Tags, command, confirmed, text
from tests.support.samples import shown

FIRST_THREE = {"winning_share": "100", "draws_salt": "on", "date": "2021-03-08", "notes": "Why not"}
WHOLE_FORM = FIRST_THREE | {"unclaimed": "decree", "underdog": "0"}


def set_rules(*arguments):
    return command("set_rules", "war", *arguments, "--reason", "Why not")


def rules_of(club):
    return state.rules_before(club.campaign, None)


def test_set_rules_changes_those_named_from_today(club):
    club.play(GAME_1)
    set_rules("underdog=2", "winning_share=60")
    printed = set_rules("--date", club.campaign.today(), "friendlies=yes")
    assert rules_of(club) == house_rules("underdog=2 winning_share=60 friendlies=yes")
    assert "two landless Masters may play a friendly" in printed
    assert "fewer than four each" in printed
    assert {entry.date for entry in state.rule_changes(club.campaign)} == {club.campaign.today()}
    assert "already stand so" in set_rules("friendlies=yes")
    assert state.rule_changes(club.campaign).count() == 2


def test_a_change_names_the_rules_that_it_switches_off(club):
    assert "switches off" not in set_rules("--preset", "league")
    assert "switches off" not in set_rules("unclaimed=anyone", "underdog=2")
    printed = set_rules("--preset", "border-war")
    assert "This switches off last stands, friendlies and the underdog's soulstones." in printed


def test_a_preset_sets_every_rule_and_a_setting_beats_it(club):
    set_rules("borders=yes", "winning_share=60")
    set_rules("--preset", "league", "underdog=3")
    assert rules_of(club) == LEAGUE.rules._replace(underdog=3)
    set_rules("--preset", "classic")
    assert rules_of(club) == USUAL_RULES


def test_a_dated_change_starts_from_that_days_rules_and_warns_of_a_later_one(club):
    set_rules("friendlies=yes", "--date", MARCH_8)
    printed = set_rules("underdog=1", "--date", MARCH_1)
    assert state.rule_changes(club.campaign).first().house_rules() == house_rules("underdog=1")
    assert "Warning: On 8 March 2021, decree 1 overrides this change of underdog." in printed
    assert "overrides" not in set_rules("friendlies=yes", "--date", MARCH_1)


def test_from_the_start_begins_with_todays_rules_and_voids_dated_changes(club):
    club.play(GAME_1)
    set_rules("friendlies=yes", "--date", MARCH_8)
    assert "dry run" in set_rules("last_stand=yes", "--from-start", "--dry-run")
    club.holds("Ramos 9 35; Lilith 12")
    printed = set_rules("last_stand=yes", "--from-start")
    assert "#9 M&SU Ridley Office passes from Ramos to von Schill, and is salted." in printed
    assert "Warning: Nobody can reach 100% control" in printed
    assert state.rules_before(club.campaign, state.START) == house_rules("friendlies=yes last_stand=yes")
    assert not state.rule_changes(club.campaign).exists()


def test_borders_on_a_map_with_no_neighbours_say_so(db):
    Club(borders=[])
    assert "No territory on this map has neighbours" in set_rules("borders=yes")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["ladders=yes"], 'no setting "ladders"'),
        (["borders=perhaps"], 'borders cannot be "perhaps"'),
        (["borders"], '"borders" has no value'),
        (["borders=yes", "borders=no"], "two values"),
        (["--preset", "siege"], 'no preset "siege"'),
        ([], "Say what to change"),
        (["borders=yes", "--date", "2999-01-01"], "future-date"),
        (["borders=no", "--date", "2999-01-01"], "future-date"),
        (["borders=yes", "--date", "2021-03-01", "--from-start"], "not allowed with"),
    ],
)
def test_set_rules_refuses_by_name(club, arguments, words):
    with pytest.raises(CommandError, match=words):
        set_rules(*arguments)
    assert (rules_of(club), club.campaign.entries.count()) == (USUAL_RULES, 0)


def test_the_form_previews_and_warns_before_it_stores(club, organiser):
    club.play(GAME_1)
    data = WHOLE_FORM | {"last_stand": "on", "unclaimed": "landless", "underdog": "2", "from_the_start": "on"}
    asked = text(organiser.post(club.url("house-rules"), data))
    assert "passes from Ramos to von Schill" in asked
    assert "Nobody can reach 100% control" in asked
    assert rules_of(club) == USUAL_RULES
    assert confirmed(organiser, club.url("house-rules"), data).status_code == 302
    assert rules_of(club) == house_rules("last_stand=yes unclaimed=landless underdog=2")
    confirmed(organiser, club.url("house-rules"), WHOLE_FORM)
    assert rules_of(club) == USUAL_RULES


def test_the_form_can_be_filled_in_from_a_preset(club, organiser):
    page = organiser.get(club.url("house-rules"), {"preset": "border-war"})
    ticked = {tag["name"]: tag.get("value") for tag in Tags(page).found if "checked" in tag}
    assert ticked == {"draws_salt": None, "unclaimed": "anyone", "borders": None, "from_the_start": None}


@pytest.mark.parametrize(("field", "value"), [("unclaimed", "all"), ("underdog", "8"), ("underdog", "")])
def test_the_form_refuses_a_bad_value_by_its_field(club, organiser, field, value):
    page = organiser.post(club.url("house-rules"), WHOLE_FORM | {field: value})
    assert list(page.context["form"].errors) == [field]
    assert not club.campaign.entries.exists()


def test_a_post_of_the_first_three_rules_leaves_the_others(club, organiser, admin_client):
    set_rules("--preset", "league", "--from-start")
    kinder = FIRST_THREE | {"staking_optional": "on"}
    assert organiser.post(club.url("house-rules"), kinder).status_code == 302
    assert rules_of(club) == LEAGUE.rules._replace(staking_optional=True)

    confirmed(organiser, club.url("amend-decree", 1), FIRST_THREE | {"winning_share": "51"})
    assert rules_of(club) == LEAGUE.rules._replace(winning_share=Decimal(51))

    in_admin = FIRST_THREE | {"campaign": club.campaign.pk, "act": "rules", "winning_share": "52"}
    confirmed(admin_client, "/admin/encounters/decree/add/", in_admin | {"preview": ""})
    assert rules_of(club) == LEAGUE.rules._replace(winning_share=Decimal(52))


def test_the_admin_sets_the_new_rules(club, admin_client):
    data = WHOLE_FORM | {"campaign": club.campaign.pk, "act": "rules", "friendlies": "on", "underdog": "1"}
    assert admin_client.post("/admin/encounters/decree/add/", data).status_code == 302
    assert rules_of(club) == house_rules("friendlies=yes underdog=1")


def test_the_usual_rules_page_speaks_of_none_of_them(club, client):
    page = text(client.get(club.url("rules"))).lower()
    assert "two landless masters cannot meet" in page
    assert [
        word
        for word in ("prize", "last stand", "friendly", "border", "underdog", "bonus", "house rule")
        if word in page
    ] == []


@pytest.mark.parametrize(
    ("preset", "said", "unsaid"),
    [
        (
            "league",
            ["unless it is the loser's only territory", "or in a friendly", "1 extra soulstone for"],
            "cannot meet",
        ),
        ("land-grab", ["as a prize instead", "can meet only over a prize"], "leaves both stakes"),
        ("border-war", ["Stakes lie on the border", "must lie next to its staker's land"], "last stand"),
    ],
)
def test_the_rules_page_is_one_set_of_rules(db, client, preset, said, unsaid):
    page = text(client.get(Club(rules=PRESETS[preset].rules).url("rules")))
    assert [words for words in said if words not in page] == []
    assert unsaid not in page


def test_the_rules_page_tells_of_bonuses_and_of_the_latest_change(club, client):
    club.campaign.districts.create(name="Docks", bonus="One more card")
    set_rules("underdog=2", "--date", MARCH_8)
    set_rules("friendlies=yes", "--date", MARCH_1)
    page = text(client.get(club.url("rules")))
    assert "holds all of a district, unsalted, has its bonus" in page
    assert "Docks: One more card" in page
    assert "has 2 extra soulstones" in page
    assert "Two landless Masters cannot meet" in page


def test_the_rules_page_gives_any_last_day(club, client):
    assert "last day" not in text(client.get(club.url("rules")))
    club.campaign.last_day = MARCH_8
    club.campaign.save()
    assert f"8 March {MARCH_8.year}" in text(client.get(club.url("rules")))


def test_a_warning_leads_to_what_would_answer_it(db, admin_client):
    club = Club(rules=PRESETS["league"].rules)
    for page in ("opening", "house-rules"):
        assert f'href="{club.url("settings")}"' in admin_client.get(club.url(page)).text


def test_the_api_records_a_prize_and_refuses_a_stake_off_the_border(db):
    Club("Ramos 1 35; von Schill 2; nobody 9", rules=PRESETS["border-war"].rules, borders=[(35, 2), (2, 9)])
    post = poster(new_token())
    refused = post(FIELDS | {"a": FIELDS["a"] | {"stake": 1}})
    assert (refused.status_code, refused.json()["code"], refused.json()["field"]) == (
        422,
        "stake-not-on-border",
        "a.stake",
    )
    recorded = post(FIELDS).json()
    assert [(recorded[side]["prize"], recorded[side]["last_stand"]) for side in "ab"] == [
        (False, False),
        (True, False),
    ]
    assert "Ramos wins #9 M&SU Ridley Office as a prize." in recorded["receipt"]


@pytest.fixture
def league(db):
    club = Club(f"{OPENING}; nobody 8", rules=LEAGUE.rules)
    club.play(GAME_1)
    club.play("Pandora (Ann, #8) 3-0 Lilith (Sam, #12), 25ss")
    set_rules("borders=yes", "--date", MARCH_8)
    return club


def test_an_archive_keeps_the_rules_and_what_was_settled(league, tmp_path):
    command("export_campaign", "war", tmp_path / "war.zip")
    command("import_campaign", tmp_path / "war.zip", "--slug", "copy")
    assert shown("encounters", slug="copy") == shown("encounters")
    assert shown("territories", slug="copy") == shown("territories")
    assert state.rules_before(Campaign.objects.get(slug="copy"), None) == LEAGUE.rules._replace(borders=True)


@pytest.mark.parametrize("wrong", [b'""', b'"all"'])
def test_an_archive_with_an_unknown_rule_is_refused(league, tmp_path, wrong):
    command("export_campaign", "war", file := tmp_path / "war.zip")
    file.write_bytes(
        altered(
            file.read_bytes(),
            "encounters.startingrules.jsonl",
            lambda rows: rows.replace(b'"landless"', wrong),
        )
    )
    with pytest.raises(CommandError, match=r"unclaimed|prizes"):
        command("import_campaign", file, "--slug", "copy")


def test_the_next_season_starts_with_the_last_rules(league):
    values = {"name": "Next", "slug": "next", "description": ""}
    perform(
        partial(seasons.start_next_season, values=values, owner_id=None, carry_over=True),
        league.campaign,
        "a test",
    )
    assert state.rules_before(Campaign.objects.get(slug="next"), state.START) == LEAGUE.rules._replace(
        borders=True
    )
