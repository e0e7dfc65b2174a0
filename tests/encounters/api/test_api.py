import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.db import connection
from django.test import Client

from campaign.models import Token
from tests.support.club import DRAW, GAME_1, OPENING, Club, command, text
from tests.support.process import Site
from tests.support.samples import shown
from tests.support.threads import together

API = "/api/v1/campaigns/war"
FIELDS = {
    "date": "2021-03-01",
    "soulstones": 25,
    "a": {"master": "ramos", "player": "Jon M", "stake": 35, "vp": 3},
    "b": {"master_id": 2, "player": "Emrys", "stake": 9, "vp": 1},
}


def poster(token):
    def post(body, key=None):
        headers = {"Authorization": f"Bearer {token}"} | ({"Idempotency-Key": key} if key else {})
        return Client(enforce_csrf_checks=True).post(
            f"{API}/encounters", body, "application/json", headers=headers
        )

    return post


def new_token(*options, slug="war"):
    return command("create_token", slug, *options).strip()


@pytest.fixture
def post(club):
    return poster(new_token())


def test_lists_are_what_show_prints(club, client):
    club.both_games()
    for what in ("standings", "territories", "encounters"):
        assert client.get(f"{API}/{what}").json() == {"items": shown(what), "count": len(shown(what))}
        assert client.get(f"{API}/{what}?limit=1&offset=1").json() == {
            "items": shown(what)[1:2],
            "count": len(shown(what)),
        }


@pytest.mark.parametrize("body", [FIELDS, {"line": GAME_1, "date": "2021-03-01"}])
def test_recording(club, post, body):
    answer = post(body)
    assert answer.status_code == 201
    assert answer.json().items() >= shown("encounters")[0].items()
    assert answer.json()["receipt"].endswith("Ramos takes #9 M&SU Ridley Office from von Schill.")


@pytest.mark.parametrize(
    ("body", "code", "field"),
    [
        ({"line": GAME_1.replace("von Schill", "Ramos")}, "same-master", "b.master"),
        ({"line": GAME_1.replace("Ramos", "Ramoss")}, "unknown-master", "line"),
        ({"line": GAME_1.replace("#35", "#12")}, "stake-not-held", "a.stake"),
        ({"line": GAME_1, "date": "2999-01-01"}, "future-date", "date"),
        ({"line": GAME_1, "date": "2021-02-30"}, "unreadable", "date"),
        (FIELDS | {"b": {"master_id": 99, "player": "x", "vp": 1}}, "unknown-master", "b.master"),
        (FIELDS | {"b": {"master_id": 2, "player": "x", "vp": "1"}}, "unreadable", "b.vp"),
        (FIELDS | {"notes": "\x00"}, "unreadable", ""),
        ({}, "unreadable", "line"),
        ("{not json", "unreadable", ""),
    ],
)
def test_what_cannot_be_recorded_is_422(club, post, body, code, field):
    answer = post(body)
    assert (answer.status_code, answer.json()["code"], answer.json()["field"]) == (422, code, field)
    club.holds(OPENING)


def test_repeats_and_keys(club, post):
    first = post({"line": DRAW}, "k1")
    assert post({"line": DRAW}, "k1").json() == first.json()
    for answer, code in ((post({"line": GAME_1}, "k1"), "key-reused"), (post({"line": DRAW}), "repeat")):
        assert (answer.status_code, answer.json()["code"]) == (409, code)
    assert post({"line": DRAW, "allow_repeat": True}).json()["number"] == 2


def test_tokens(club, organiser):
    Club(slug="other")
    good, foreign = new_token(), new_token(slug="other")
    assert good not in str(list(Token.objects.values()))
    for token, status in (("", 401), ("wrong", 401), (foreign, 403), (new_token("--read-only"), 403)):
        assert poster(token)(FIELDS).status_code == status
    assert organiser.post(f"{API}/encounters", FIELDS, "application/json").status_code == 401
    club.campaign.visibility = "members"
    club.campaign.save()
    for token, status in ((foreign, 404), (good, 200)):
        assert (
            Client().get(f"{API}/standings", headers={"Authorization": f"Bearer {token}"}).status_code
            == status
        )
    organiser.post(club.url("tokens"), {"revoke": Token.find(good).pk})
    assert poster(good)(FIELDS).json()["code"] == "not-found"


def test_the_reference_page(client, db):
    assert "POST /api/v1/campaigns/{slug}/encounters" in text(client.get("/api/v1/docs"))
    assert client.get("/api/v1/nothing").json()["code"] == "not-found"


@pytest.mark.django_db(transaction=True)
def test_eight_retries_record_once_and_of_eight_claims_one_wins():
    club = Club()
    post = poster(new_token())
    assert {
        (a.status_code, a.json()["number"]) for a in together(lambda _: post({"line": DRAW}, "same"))
    } == {(201, 1)}
    claims = together(lambda n: post({"line": GAME_1.replace("3-1", f"{n + 2}-1")}).status_code)
    assert sorted(claims) == [201] + [422] * 7
    assert club.games() == 2


@pytest.mark.slow
@pytest.mark.each_database
def test_schemathesis_finds_no_server_error(tmp_path, missing, request):
    if not (program := shutil.which("schemathesis", path=Path(sys.executable).parent)):
        missing("schemathesis is not installed: see requirements-dev.txt")
    url = request.getfixturevalue("postgresql").new_database() if connection.vendor == "postgresql" else None
    with Site(tmp_path, url).serving("--demo") as site:
        (tmp_path / "schemathesis.toml").write_text('[parameters]\nslug = "demo"\n')
        header = f"Authorization: Bearer {site.run('create_token', 'demo').stdout.strip()}"
        checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
        options = [
            "--checks",
            checks,
            "--max-examples",
            "25",
            "--seed",
            "1",
            "--phases",
            "coverage,fuzzing",
            "-H",
            header,
        ]
        done = subprocess.run(
            [program, "run", f"{site.address}/api/v1/openapi.json", *options],
            cwd=tmp_path,
            env=os.environ | {"no_proxy": "127.0.0.1"},
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stdout
    assert "Tested: 7" in done.stdout
