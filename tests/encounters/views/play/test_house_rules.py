"""The pages of play under house rules: each offers what the rules allow, and says what they make of a game."""

from itertools import permutations

import pytest
from django.test import Client

from campaign.refusal import Refusal
from encounters.demo import load_border_demo
from encounters.ledger import decrees
from encounters.ledger.seating import Seating
from encounters.presenters.moment import Moment
from encounters.presenters.night_pairing import suggest_tables
from encounters.presenters.night_programme import Programme
from encounters.presenters.pairings import pairings_of, suggest
from encounters.rules.legality import illegalities
from encounters.rules.presets import BORDER_WAR, LEAGUE
from encounters.rules.realms import pieces
from encounters.rules.values import Encounter, HouseRules, Side
from encounters.services.night_tables import set_table
from tests.support.challenges import agreed, grant
from tests.support.club import MARCH_1, MARCH_8, Club, Tags, confirmed, text
from tests.support.nights import attendee, do, give_players, plan, sitting_out, tables

# Pandora is landless. The territories lie in a row, and #9 is an island.
ROW = "Ramos 1 2 3; von Schill 4 5; Lilith 6; nobody 7 8* 9"
BORDERS = [(number, number + 1) for number in range(1, 8)]
EVERYTHING = HouseRules(last_stand=True, unclaimed="anyone", friendlies=True, borders=True, underdog=2)
MANY_PRIZES = "Ramos 1; von Schill 2; nobody " + " ".join(map(str, range(3, 40)))
PRIZES = HouseRules(unclaimed="anyone")


@pytest.fixture
def club_under(db, admin_client):
    def make(rules, opening=ROW):
        club = Club(opening, rules=rules, borders=BORDERS if opening == ROW else None)
        give_players(club)
        club.organiser = admin_client
        return club

    return make


def buttons(response, name):
    return {tag["value"] for tag in Tags(response).found if tag.get("name") == name}


def ticked(response, name):
    return [tag["value"] for tag in Tags(response).found if tag.get("name") == name and "checked" in tag]


def legal_stakes(club, master, opponent):
    """By trying every stake against the rules' own check."""
    today = Moment.today(club.campaign)

    def is_legal(stake):
        game = Encounter(Side(master.pk, stake, 0), Side(opponent.pk, None, 0))
        found = illegalities(today.board, game, today.rules, today.cast.masters, today.cast.neighbours)
        return all(problem.master != master.pk for problem in found)

    return {str(stake or "") for stake in (None, *today.board.holdings) if is_legal(stake)}


@pytest.mark.parametrize(
    "rules", [LEAGUE.rules, EVERYTHING, BORDER_WAR.rules._replace(staking_optional=True)]
)
def test_the_record_form_and_the_card_offer_exactly_the_legal_stakes(club_under, rules):
    club = club_under(rules)
    for first, second in (("Ramos", "von Schill"), ("von Schill", "Lilith"), ("Pandora", "Ramos")):
        two = club.masters[first], club.masters[second]
        query = {"a_master": two[0].number, "b_master": two[1].number}
        form, card = (club.organiser.get(club.url(page), query) for page in ("record", "card"))
        for letter, (master, opponent) in zip("ab", permutations(two), strict=True):
            legal = legal_stakes(club, master, opponent)
            assert buttons(form, f"{letter}_stake") == legal | {"other"}
            assert buttons(card, f"{letter}_stake") == {stake or "none" for stake in legal}


def test_the_form_goes_by_the_rules_on_the_games_date(club_under):
    club = club_under(HouseRules())
    with club.writing() as book:
        decrees.issue(book, MARCH_8, [EVERYTHING], "A change")
    query = {"a_master": 1, "b_master": 2}
    before, after = (
        club.organiser.get(club.url("record"), query | {"date": day}) for day in (MARCH_1, MARCH_8)
    )
    assert buttons(before, "a_stake") == {"1", "2", "3", "other"}
    assert buttons(after, "a_stake") == {"3", "7", "8", "9", "other"}
    assert "Own land must be on the border with von Schill." in text(after)
    assert "prize" not in text(before).lower()


def test_a_last_stand_is_flagged_and_prizes_are_in_the_list_that_needs_no_master(club_under):
    club = club_under(EVERYTHING)
    page = club.organiser.get(club.url("record"), {"a_master": 3})
    assert "#6 Place 6 Last stand · Buff 6" in text(page)
    assert any(tag.get("label") == "Prizes, with no buff" for tag in Tags(page).found)


def test_one_of_many_prizes_is_chosen_from_a_list_without_scripts(club_under):
    club = club_under(PRIZES, MANY_PRIZES)
    game = {"date": MARCH_1, "soulstones": 50, "a_master": 1, "b_master": 2, "a_vp": 3, "b_vp": 1}
    game |= {"a_stake": "prize", "b_stake": "2", "b_stake_prize": "21"}
    refused = club.organiser.post(club.url("record"), game)
    assert "Choose which prize." in text(refused)
    assert buttons(refused, "a_stake") == {"1", "prize", "other"}
    assert ticked(refused, "a_stake") == ["prize"]
    confirmed(club.organiser, club.url("record"), game | {"a_stake_prize": "20"})
    assert {number for number, (holder, _) in club.holdings().items() if holder} == {1, 2, 20}


def test_a_listed_prize_goes_from_the_card_to_the_form_and_the_sheet(club_under):
    club = club_under(PRIZES, MANY_PRIZES)
    chosen = {"a_master": 1, "b_master": 2, "a_stake": "prize", "a_stake_prize": 20, "b_stake": 2}
    for page in ("card", "record"):
        response = club.organiser.get(club.url(page), chosen)
        assert ticked(response, "a_stake") == ["prize"]
        assert "20" in [tag.get("value") for tag in Tags(response).found if "selected" in tag]
    sheet = text(Client().post(club.url("new-sheet"), chosen, follow=True))
    assert "#20 Place 20 A prize: no buff." in sheet
    assert "Buff 20" not in sheet


def test_the_card_says_what_each_outcome_would_do(club_under):
    club = club_under(EVERYTHING)
    page = text(Client().get(club.url("card"), {"a_master": 2, "b_master": 3, "a_stake": 8, "b_stake": 6}))
    assert "If von Schill wins von Schill wins #8 Place 8 as a prize. Lilith makes a last stand" in page
    assert "#6 Place 6 is salted. Nobody wins the prize, #8 Place 8." in page
    assert "If Lilith wins Lilith wins #8 Place 8 as a prize, still salted." in page
    assert page.count("Underdog") == 1
    assert "Lilith · Sam stakes Underdog: 2 extra soulstones" in page


def test_the_card_draws_the_front_only_under_the_borders_rule(club_under):
    club = club_under(BORDER_WAR.rules)
    page = Client().get(club.url("card"), {"a_master": 1, "b_master": 2})
    assert b"The front between Ramos and von Schill" in page.content
    assert "They share no border" in text(Client().get(club.url("card"), {"a_master": 1, "b_master": 3}))
    usual = Club(ROW, slug="usual")
    assert b"front" not in Client().get(usual.url("card"), {"a_master": 1, "b_master": 2}).content


def test_a_sheet_tells_of_the_house_rules_and_refuses_a_stake_off_the_border(club_under):
    club = club_under(EVERYTHING)
    chosen = {"a_master": 2, "b_master": 3, "a_stake": 5, "b_stake": 6}
    sheet = text(Client().post(club.url("new-sheet"), chosen, follow=True))
    assert "Last stand: a defeat salts it." in sheet
    assert "Underdog: 2 extra soulstones" in sheet
    refused = text(Client().post(club.url("new-sheet"), chosen | {"a_stake": 4}, follow=True))
    assert "von Schill cannot stake #4: it is not on the border with Lilith." in refused
    undecided = Client().post(f"{club.url('new-sheet')}?must_choose", chosen | {"b_stake": ""}, follow=True)
    assert "Choose what Lilith stakes" in text(undecided)
    assert club.campaign.sheets.count() == 1


def test_the_print_pack_lists_fronts_and_prizes(club_under):
    page = text(Client().get(club_under(EVERYTHING).url("print")))
    assert "Against Lilith: #5 Against Ramos: #4" in page
    assert "it is not captured. Against von Schill: #6 Prizes in reach: #7" in page
    assert "which anyone may name. It gives no buff. #7 Place 7 #8 Place 8 salted #9" in page
    assert "The underdog gets 2 extra soulstones" in page


@pytest.mark.parametrize(
    ("rules", "opening", "note"),
    [
        (HouseRules(friendlies=True), "Ramos 1; von Schill 2", "so it is a friendly."),
        (
            HouseRules(unclaimed="landless"),
            "Ramos 1; von Schill 2; nobody 3",
            "one of them must name a prize.",
        ),
        (HouseRules(unclaimed="landless"), "Ramos 1; von Schill 2", None),
        (HouseRules(), "Ramos 1; von Schill 2; nobody 3", None),
    ],
)
def test_two_landless_masters_are_paired_if_the_rules_let_them_meet(club_under, rules, opening, note):
    club = club_under(rules, opening)
    night, today = plan(club, "Sam", "Alex"), Moment.today(club.campaign)
    two = [club.masters["Lilith"], club.masters["Pandora"]]
    assert (None not in suggest(today, two)) == bool(note)
    assert pairings_of(today, two)[0].both_landless == (not note)
    if note:
        assert tables(night) == {1: {"Sam", "Alex"}}
        assert note in text(Client().get(night.get_absolute_url()))
        return
    why = "no-prize" if rules.allows_prizes else "landless"
    assert sitting_out(night) == {"Sam": why, "Alex": why}
    assert ("and none is left." in text(Client().get(night.get_absolute_url()))) == rules.allows_prizes
    assert not Programme(today, night).can_be_paired
    with pytest.raises(Refusal, match="Two landless Masters"):
        do(
            club,
            set_table,
            night_id=night.pk,
            first_id=attendee(night, "Sam"),
            second_id=attendee(night, "Alex"),
        )


@pytest.mark.parametrize(("unclaimed", "games"), [("1", 1), ("1 2", 2)])
def test_no_more_landless_pairs_are_seated_than_there_are_prizes(club_under, unclaimed, games):
    club = club_under(PRIZES, f"nobody {unclaimed}")
    night, today = plan(club, "Jon M", "Emrys", "Sam", "Alex"), Moment.today(club.campaign)
    assert len(tables(night)) == games
    four = [club.masters[name] for name in ("Ramos", "von Schill", "Lilith", "Pandora")]
    assert suggest(today, four).count(None) == 4 - 2 * games

    # Those tables have the prizes, so pairing again finds none for whoever sits out.
    seating = Seating(today.cast, night)
    assert suggest_tables(seating, seating.free).pairs == []
    assert not Programme(today, night).can_be_paired


def test_the_landless_are_given_someone_with_land_before_a_friendly(club_under):
    club = club_under(HouseRules(friendlies=True), "Ramos 1; von Schill 2")
    assert {"Sam", "Alex"} not in tables(plan(club, "Jon M", "Emrys", "Sam", "Alex")).values()


def test_a_night_shows_the_underdog_before_the_game_and_takes_a_prize(club_under):
    club = club_under(LEAGUE.rules)
    night = plan(club, "Jon M", "Alex")
    for page in (night.get_absolute_url(), club.url("print")):
        assert "Pandora · Alex Underdog: 3 extra soulstones" in text(Client().get(page))
    address = club.url("night-results", night.number)
    assert buttons(club.organiser.get(address), "t1-b_stake") == {"", "7", "8", "9"}
    result = {"table": 1, "t1-a_stake": 1, "t1-a_vp": 0, "t1-b_vp": 4}
    assert "Choose what Pandora staked." in text(club.organiser.post(address, result))
    club.organiser.post(address, result | {"t1-b_stake": 8})
    club.holds("Ramos 2 3; von Schill 4 5; Lilith 6; Pandora 1 8; nobody 7 9")
    assert "Underdog" not in text(Client().get(night.get_absolute_url()))


def test_quick_pairings_and_a_home_show_the_underdog(club_under):
    club = club_under(LEAGUE.rules)
    seats = {"seat": [club.masters[name].number for name in ("Ramos", "Pandora")]}
    page = text(Client().get(club.url("pairings"), seats))
    assert "Pandora is the underdog, with 3 extra soulstones." in page

    plan(club, "Jon M", "Alex")
    homes = {player.name: player.get_absolute_url() for player in club.campaign.players.all()}
    assert "Underdog: 3 extra soulstones" in text(Client().get(homes["Alex"]))
    assert "Underdog" not in text(Client().get(homes["Jon M"]))


def test_an_agreed_stake_that_has_left_the_border_is_not_preselected(club_under):
    club = club_under(BORDER_WAR.rules)
    agreed(club, stake=3, their_stake=4)
    night = plan(club, "Jon M", "Emrys")
    grant(club, 1, "von Schill")
    grant(club, 4, "Lilith")
    page = club.organiser.get(club.url("night-results", night.number))
    assert buttons(page, "t1-a_stake") == {"2", "7", "8", "9"}
    assert ticked(page, "t1-a_stake") == []


def test_the_landless_are_told_of_prizes(club_under):
    club = club_under(LEAGUE.rules)
    alex = club.campaign.players.get(name="Alex")
    for page in (alex.get_absolute_url(), club.masters["Pandora"].get_absolute_url()):
        assert "may name unclaimed land as a prize" in text(Client().get(page))
    assert "They can play anyone for a prize." in text(club.organiser.get(club.url("organise")))
    assert "play for unclaimed land as a prize" in text(club.organiser.get(club.url("add-player")))


def test_the_demo_shows_a_border_war(db):
    campaign = load_border_demo()
    today = Moment.today(campaign)
    assert today.rules == BORDER_WAR.rules
    opening = Moment.after(today.cast, None).board
    assert {len(pieces(opening.land_of(pk), today.cast.neighbours)) for pk in today.cast.masters} == {1}
    assert {"captured", "claimed"} <= set(campaign.changes.values_list("cause", flat=True))
    assert today.board.unclaimed()
    assert today.bonuses
    assert campaign.nights.get().tables.count() == 2
