"""Standings by Master, player and faction, their arrows, and each Master's player."""

import csv
import datetime as dt
import io
import random
import re

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from encounters.exports.listings import STANDINGS_BY
from encounters.ledger import decrees
from encounters.ledger.cast import Cast
from encounters.presenters.groupings import Grouping
from encounters.presenters.moment import Moment
from encounters.presenters.rank_moves import moves_of_groups, moves_of_masters
from encounters.presenters.standings import standings
from encounters.rules.values import Act, Decree
from tests.support.club import GAME_1, MARCH_1, MARCH_8, Club, command, text
from tests.support.nights import give_players, plan, play_table
from tests.support.samples import shown

API = "/api/v1/campaigns/war"
FIGURES = ["held", "salted", "counted", "control", "played", "won", "drawn", "lost", "vp_for", "vp_against"]
PEOPLE = ["Ann", "Bo", "Cy", "Di", "Ed"]
DAY = dt.timedelta(1)


def give_factions(club, faction_of):
    for master, name in faction_of.items():
        faction, _ = club.campaign.factions.get_or_create(name=name)
        club.campaign.masters.filter(name=master).update(faction=faction)


def ranks_shown(client, club, **query):
    """Each row's rank as a screen reader says it, by the name in the row."""
    page = client.get(club.url("standings"), query).content.decode()
    page = re.sub(r'<span aria-hidden="true">.</span>', "", page)
    rows = re.findall(r'<td class="ranking">(.*?)</td>\s*<td[^>]*>(.*?)(?:</a>|<small)', page)
    return {re.sub("<[^>]+>", "", name).strip(): re.sub("<[^>]+>", "", rank) for rank, name in rows}


class Season:
    """Random games with shared and swapped Masters, and a plain count of them that uses none of the product's."""

    def __init__(self, seed):
        chance = random.Random(seed)
        masters = ["Ramos", "von Schill", "Lilith", "Pandora"]
        self.opening = {number: (chance.choice([*masters, None]), False) for number in range(1, 17)}
        self.club = club = Club(self.opening)
        club.campaign.masters.create(name="Zoraida")
        self.masters = [*masters, "Zoraida"]
        self.factions = {
            name: chance.choice(["Guild", "Outcasts"]) for name in chance.sample(self.masters, 4)
        }
        self.usual = {name: chance.choice(PEOPLE) for name in chance.sample(masters, 2)}
        give_factions(club, self.factions)
        for master, name in self.usual.items():
            player, _ = club.campaign.players.get_or_create(name=name)
            club.campaign.masters.filter(name=master).update(played_by=player)
        self.sides, self.boards = [], {}
        for day in (MARCH_1 + DAY * number for number in (0, 1, 3, 4)):
            for size in range(25, 28):
                self.play(chance, chance.sample(masters, 2), day, size)

    def play(self, chance, masters, day, size):
        board, scores, players = self.club.holdings(), chance.choices(range(3), k=2), chance.sample(PEOPLE, 2)
        told = []
        for master, player, own, other in zip(masters, players, scores, scores[::-1], strict=True):
            land = [number for number, (holder, _) in board.items() if holder == master]
            told.append(f"{master} ({player}, #{chance.choice(land)})" if land else f"{master} ({player})")
            self.sides.append({"day": day, "master": master, "player": player, "for": own, "against": other})
        self.club.play(f"{told[0]} {scores[0]}-{scores[1]} {told[1]}, {size}ss", day)
        self.boards[day] = self.club.holdings()

    def groups(self, by, day):
        if by != "player":
            return self.factions if by == "faction" else {name: name for name in self.masters}
        last = {side["master"]: side["player"] for side in self.sides if not day or side["day"] <= day}
        return self.usual | last if day else last | self.usual

    def count(self, by, day, groups, names=()):
        """Each name's rank, Masters and figures at the end of the day, or today."""
        sides = [side for side in self.sides if not day or side["day"] <= day]
        board = self.boards[sides[-1]["day"]] if sides else self.opening
        whose = [side["player"] if by == "player" else groups.get(side["master"]) for side in sides]
        rows, scores = {}, {}
        for name in {*groups.values(), *whose, *names} - {None}:
            salt = [salted for holder, salted in board.values() if groups.get(holder) == name]
            own = [side for side, who in zip(sides, whose, strict=True) if who == name]
            margins = [side["for"] - side["against"] for side in own]
            rows[name] = {
                "held": len(salt),
                "salted": salt.count(True),
                "counted": salt.count(False),
                "control": 100 * salt.count(False) / len(board),
                "played": len(own),
                "won": sum(margin > 0 for margin in margins),
                "drawn": margins.count(0),
                "lost": sum(margin < 0 for margin in margins),
                "vp_for": sum(side["for"] for side in own),
                "vp_against": sum(side["against"] for side in own),
            }
            if by != "master":
                rows[name]["masters"] = sorted((m for m in groups if groups[m] == name), key=str.lower)
            scores[name] = (salt.count(False), len(salt), rows[name]["won"], sum(margins))
        for name, row in rows.items():
            row["rank"] = 1 + sum(score > scores[name] for score in scores.values())
        return dict(sorted(rows.items(), key=lambda item: (item[1]["rank"], item[0].lower())))


def moves_by_name(moment, by):
    if by == "master":
        moves, named = moves_of_masters(moment, standings(moment)), moment.cast.masters.values()
    else:
        grouping = Grouping(moment, by)
        moves, named = moves_of_groups(grouping), [row.group for row in grouping.standings()]
    return moves and {each.name: moves.places[each.pk] for each in named if each.pk in moves.places}


@pytest.mark.parametrize("seed", range(3))
def test_standings_and_arrows_agree_with_a_separate_count_on_any_date(db, seed):
    season = Season(seed)
    for day in [None, *(MARCH_1 + DAY * number for number in range(-1, 6))]:
        cast = Cast(season.club.campaign)
        moment = Moment.as_of(cast, day) if day else Moment(cast)
        last_day = max((played for played in season.boards if not day or played <= day), default=None)
        for by, listing in STANDINGS_BY.items():
            groups, items = season.groups(by, day), listing.items(moment)
            expected = season.count(by, day, groups)
            assert [item[by] for item in items] == list(expected)
            for item in items:
                assert expected[item[by]].items() <= item.items()
                if by == "master":
                    assert item["played_by"] == season.groups("player", day).get(item["master"])
            moves = None
            if last_day:
                before = season.count(by, last_day - DAY, groups, expected)
                moves = {name: before[name]["rank"] - row["rank"] for name, row in expected.items()}
                moves = {name: places for name, places in moves.items() if places}
            assert moves_by_name(moment, by) == moves


def test_arrows_have_words_and_pass_over_void_games(club, client):
    assert ranks_shown(client, club) == {"Lilith": "1", "Ramos": "1", "von Schill": "1", "Pandora": "4"}
    assert "Arrows" not in text(client.get(club.url("standings")))
    club.both_games()
    after_one = {"Ramos": "1", "Lilith": "2 down 1", "Pandora": "3 up 1", "von Schill": "4 down 3"}
    assert ranks_shown(client, club, after=1) == after_one
    assert ranks_shown(client, club) == {
        "Lilith": "1 up 1",
        "Ramos": "2 down 1",
        "Pandora": "3",
        "von Schill": "4",
    }
    assert ranks_shown(client, club, by="player") == {"Sam": "1 up 1", "Jon M": "2 down 1", "Emrys": "3"}
    assert ranks_shown(client, club, q="lilith") == {"Lilith": "1 up 1"}
    command("void", "war", 2, "--reason", "Never played")
    assert ranks_shown(client, club) == after_one


def test_a_later_decree_counts_towards_the_arrows(club, client):
    club.play(GAME_1)
    with club.writing() as book:
        decrees.issue(book, MARCH_8, [Decree(Act.GRANT, 9, club.masters["Pandora"].pk, False)], "A foothold")
    assert ranks_shown(client, club)["Pandora"] == "2 up 2"


@pytest.mark.parametrize(
    ("by", "keys"),
    [
        ("master", ["rank", "master", "master_id", "faction", *FIGURES, "played_by"]),
        ("player", ["rank", "player", "player_id", "masters", *FIGURES]),
        ("faction", ["rank", "faction", "masters", *FIGURES]),
    ],
)
def test_show_the_api_and_the_download_agree(club, client, by, keys):
    give_factions(club, {"Ramos": "Arcanists", "Lilith": "Neverborn", "Pandora": "Neverborn"})
    club.both_games()
    printed, query = shown("standings", "--by", by, "--as-of", MARCH_1), {"by": by, "as_of": MARCH_1}
    served = client.get(f"{API}/standings", query).json()["items"]
    assert served == printed != shown("standings", "--by", by)
    assert list(served[0]) == list(printed[0]) == keys
    download = client.get(club.url("standings"), query | {"export": "csv"}).content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(download)))
    assert (list(rows[0]), [row[by] for row in rows]) == (keys, [item[by] for item in printed])
    assert printed[0][by] in command("show", "war", "standings", "--by", by)
    if by == "faction":
        assert rows[1]["masters"] == "Lilith; Pandora"


def test_an_unknown_grouping_is_refused_by_name(club, client):
    page, answer = (client.get(url, {"by": "colour"}) for url in (club.url("standings"), f"{API}/standings"))
    assert (page.status_code, answer.status_code, answer.json()["field"]) == (400, 422, "by")
    message = answer.json()["message"]
    assert message == 'by must be master, player or faction, not "colour".'
    assert message in text(page)
    with pytest.raises(CommandError, match=message):
        shown("standings", "--by", "colour")
    with pytest.raises(CommandError, match="not the territories"):
        shown("territories", "--by", "player")


def test_only_groupings_with_a_row_are_offered_and_ungrouped_land_is_named(club, client):
    def page(**query):
        return text(client.get(club.url("standings"), query))

    assert "By " not in page()
    assert "No Master in this campaign has a faction" in page(by="faction")
    assert shown("standings", "--by", "faction") == []
    club.play(GAME_1)
    assert "By player" in page()
    assert "By faction" not in page()
    assert "counts for no player: Lilith." in page(by="player")
    give_factions(club, {"Lilith": "Neverborn"})
    assert "counts for none: Ramos." in page(by="faction")


def test_sorting_and_filtering_keep_the_grouping(club, client):
    club.both_games()
    assert list(ranks_shown(client, club, by="player", sort="player")) == ["Emrys", "Jon M", "Sam"]
    assert list(ranks_shown(client, club, by="player", q="ramos")) == ["Jon M"]
    page = client.get(club.url("standings"), {"by": "player"}).content.decode()
    assert '<input type="hidden" name="by" value="player">' in page


def test_pages_name_the_usual_player_at_no_cost_in_queries(club, client):
    club.both_games()
    addresses = [club.url(name) for name in ("standings", "territories", "map", "map-svg")]
    addresses += [club.url("territory", 12), club.url("territory-card", 12)]

    def seen(query):
        found = []
        for address in addresses:
            with CaptureQueriesContext(connection) as queries:
                found.append(("Lilith · Sam" in text(client.get(address, query)), len(queries)))
        return found

    before = seen({"n": 1})
    give_players(club)
    assert not any(named for named, _ in before)
    assert seen({"n": 2}) == [(True, count) for _, count in before]


def test_the_map_by_player_follows_the_usual_player(club, client):
    give_players(club)
    club.play(GAME_1.replace("Jon M", "Mo"))
    legend = client.get(club.url("map"), {"by": "player"}).context["legend"]
    assert [line.name for line in legend] == ["Jon M", "Sam"]


def test_an_encounter_names_its_night_without_a_query_of_its_own(club, client):
    def listed():
        with CaptureQueriesContext(connection) as queries:
            items = client.get(f"{API}/encounters").json()["items"]
        return [item["night"] for item in items], len(queries)

    give_players(club)
    club.play("Ramos (Jon M, #35) 1-1 Pandora (Alex), 25ss")
    _, queries = listed()
    night = plan(club, "Alex", "Emrys")
    play_table(club, night, 1)
    assert listed() == ([None, night.number], queries)
    assert [item["night"] for item in shown("encounters")] == [None, night.number]
