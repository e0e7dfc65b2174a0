import datetime as dt

import pytest
from django.utils import timezone

from campaign import limits
from campaign.models import Campaign, Version
from encounters.demo import load_kit_demo
from encounters.models import Sheet
from tests.support.club import DRAW, OPENING, command, text
from tests.support.crews import add_crew

FINISH = {"a_player": "Jon M", "b_player": "Sam", "soulstones": 35, "conceded": ""}


def opened(client, campaign, a=1, b=3):
    return client.post(f"{campaign.url('new-sheet')}?a_master={a}&b_master={b}").url


def tap(client, address, query, **data):
    seen = Sheet.objects.get(secret=address.split("/")[2]).counter
    return client.post(f"{address}?{query}", {"seen": seen, **data}, follow=True)


def test_a_sheet_keeps_its_wording_and_changes_nothing_else(club, client):
    club.play(DRAW)
    before, holdings = Version.objects.values().get(), club.holdings()
    address = opened(client, club.campaign)
    club.campaign.territories.update(buff="Reworded")
    page = text(tap(client, address, "do=vp&side=b"))
    assert ("Salted: no buff" in page, "Buff 12" in page, "Add a figure" in page) == (True, True, False)
    assert "Ramos (Jon M, #35) 0-1 Lilith (Sam, #12), 35ss" in text(
        tap(client, address, "step=finish", **FINISH)
    )
    assert (Version.objects.values().get(), club.holdings()) == (before, holdings)


def test_a_stale_tap_overwrites_nothing_and_undo_steps_back(club, client):
    address = opened(client, club.campaign)
    tap(client, address, "do=vp&side=a")
    assert "had just changed the last step" in text(client.post(f"{address}?do=undo", {"seen": 0}))
    assert [client.get(address, {"since": seen}).status_code for seen in (0, 1)] == [200, 204]
    assert tap(client, address, "do=undo").context["table"].camps["a"].vp == 0
    assert "VP must be from 0" in text(tap(client, address, "do=vp&side=a&less"))


def test_the_link_opens_that_sheet_alone(club, client, organiser):
    club.campaign.visibility = "members"
    club.campaign.save()
    address = opened(organiser, club.campaign)
    finished = tap(client, address, "step=finish", **FINISH)
    assert (finished.status_code, "rulings" in text(finished)) == (200, False)
    after_signing_in = client.get(finished.context["finished"].record_url).context["next"]
    assert after_signing_in.startswith(club.url("record"))
    assert client.get(after_signing_in).status_code == 404
    club.holds(OPENING)


def test_visitors_cannot_fill_the_database(club, client, monkeypatch):
    monkeypatch.setattr(limits, "SHEETS", 2)
    monkeypatch.setattr(limits, "SHEET_EVENTS", 2)
    played, _ = opened(client, club.campaign), opened(client, club.campaign)
    assert "at most 2 sheets" in text(client.get(opened(client, club.campaign)))
    assert "at most 2 steps" in [text(tap(client, played, "do=next")) for _ in range(3)][-1]
    Sheet.objects.update(touched=timezone.now() - dt.timedelta(hours=1))
    assert opened(client, club.campaign).startswith("/sheet/")
    assert (Sheet.objects.count(), "Turn 3" in text(client.get(played))) == (2, True)


def test_a_game_with_the_kit_and_its_archive(db, client, file, tmp_path):
    campaign = load_kit_demo()
    assert "#term-" in client.get(campaign.url("print")).content.decode()
    address = opened(client, campaign, 1, 2)
    tap(client, address, "step=figure&side=a", name="Golem", health=8, die=6, metal="Iron")
    refused = tap(client, address, "step=trait&figure=1", trait="Tough", rank=4)
    assert ("rank is at most 3" in text(refused), b'value="4"' in refused.content) == (True, True)
    tap(client, address, "step=trait&figure=1", trait="Tough", rank=1)
    tap(client, address, "step=status&figure=1", status="Wound", value=1, rounds=1)
    assert "5 − 2 (Tough 1) + 1 (Wound) = 4 damage" in text(
        tap(client, address, "step=attack&figure=1", value=5)
    )
    assert "4 − 2 (Wound removed) = 2 for health" in text(tap(client, address, "step=heal&figure=1", value=4))
    assert "Golem gains" in text(tap(client, address, "step=use&side=b", figure=1))

    command("import_rulings", campaign.slug, file("Q. Why?\nA. So."))
    command("export_campaign", campaign.slug, tmp_path / "a.zip")
    command("import_campaign", tmp_path / "a.zip", "--slug", "copy")
    copy, sheet = Campaign.objects.get(slug="copy"), campaign.sheets.get()
    assert (copy.sheets.get().events, copy.sheets.get().secret != sheet.secret) == (sheet.events, True)
    buffs = ("buff", "duration", "then", "until", "grants__name", "rank")
    assert list(copy.territories.values_list(*buffs)) == list(campaign.territories.values_list(*buffs))
    assert (copy.kit, copy.kit_entries.count(), copy.rulings.get().answer) == (True, 29, "So.")


@pytest.mark.parametrize("on", [False, True])
def test_a_campaign_without_the_kit_sees_none_of_it(club, organiser, on):
    organiser.post(club.url("kit-switch"), {"phases": "Dawn; Dusk"} | ({"kit": "on"} if on else {}))
    assert organiser.get(club.url("kit")).status_code == (200 if on else 404)
    assert ("It grants" in text(organiser.get(club.url("edit-territory", 9)))) == on
    assert ("Dawn" in text(tap(organiser, opened(organiser, club.campaign), "do=next"))) == on


def test_the_kit_can_be_reworded_added_to_and_cut(club, organiser):
    organiser.post(club.url("kit-switch"), {"phases": "Go", "kit": "on"})
    poison, mark = (club.campaign.kit_entries.get(name=name).pk for name in ("Poison", "Mark"))
    status = {"kind": "status", "text": "It burns.", "effect": "poison", "ending": "round"}
    organiser.post(club.url("edit-term", poison), status | {"name": "Burning"})
    assert "needs an ending" in text(
        organiser.post(club.url("new-term"), status | {"name": "Acid", "ending": ""})
    )
    organiser.post(
        club.url("new-term"),
        {"name": "Keen", "kind": "trait", "text": "It sees {2R} further.", "metal": "Tin"},
    )
    organiser.post(club.url("delete-term", mark), follow=True)
    page = text(organiser.get(club.url("kit")))
    assert (
        "Burning. It burns." in page,
        "Tin traits Keen. It sees 2R further." in page,
        "Mark." in page,
    ) == (True, True, False)


@pytest.mark.parametrize(
    ("theirs", "mine", "refusal"),
    [
        ("do=vp&side=b", "do=vp&side=a", ""),
        ("do=next", "do=vp&side=a", ""),
        ("do=vp&side=a", "do=next", ""),
        ("do=use&side=b", "do=use&side=a", ""),
        ("do=vp&side=a", "do=vp&side=a", "the score"),
        ("do=vp&side=b", "step=finish", "the score"),
        ("do=next", "do=next", "the turn"),
        ("do=next", "do=use&side=a", "the turn"),
        ("do=use&side=a", "do=use&side=a", "that buff"),
    ],
)
def test_a_tap_counts_unless_it_conflicts_with_one_that_it_had_not_seen(club, client, theirs, mine, refusal):
    address = opened(client, club.campaign)
    tap(client, address, theirs, phone="theirs")
    page = text(client.post(f"{address}?{mine}", {"seen": 0, "phone": "mine", **FINISH}, follow=True))
    assert (f"had just changed {refusal}" in page, Sheet.objects.get().counter) == (
        bool(refusal),
        1 if refusal else 2,
    )


def test_a_phones_own_taps_never_conflict_and_an_undo_counts_as_what_it_undid(club, client):
    address = opened(client, club.campaign)
    for query in ("do=vp&side=a", "do=vp&side=a", "do=next"):
        client.post(f"{address}?{query}", {"seen": 0, "phone": "mine"})
    tap(client, address, "do=undo", phone="theirs")
    for query in ("do=vp&side=a", "do=next"):
        client.post(f"{address}?{query}", {"seen": 3, "phone": "mine"})
    table = client.get(address).context["table"]
    assert (table.camps["a"].vp, table.round) == (3, 1)


def test_a_sheet_is_not_opened_with_another_stake_than_the_one_chosen(club, client):
    chosen = {"a_master": 1, "a_stake": 9, "b_master": 3}
    assert "Ramos no longer holds #9" in text(client.post(club.url("new-sheet"), chosen, follow=True))
    assert not Sheet.objects.exists()


def test_a_tap_after_the_other_phone_has_finished_says_so(club, client):
    address = opened(client, club.campaign)
    tap(client, address, "step=finish", **FINISH)
    assert "had just finished the game" in text(client.post(f"{address}?do=vp&side=a", {"seen": 0}))


def test_its_line_says_which_crew_was_played(club, client):
    add_crew(club, player="Sam")
    finished = tap(client, opened(client, club.campaign), "step=finish", **FINISH)
    assert "Ramos (Jon M, #35) 0-0 Lilith I (Sam, #12), 35ss" in text(finished)
