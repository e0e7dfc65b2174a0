"""Every form of the admin is sent twice, and stored once."""

from typing import NamedTuple

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import User

from tests.support.forms import ACCOUNT
from tests.support.pressing import press
from tests.support.sent_twice import DECREE, NEW_PASSWORD, PASSWORD, stored_once


def a_drawn_game(site):
    ids = {"a_player": site.campaign.players.get(name="Emrys").pk, "b_player": site.member.player_id}
    for letter, master, stake in (("a", "von Schill", 9), ("b", "Lilith", 12)):
        ids[f"{letter}_master"] = site.club.masters[master].pk
        ids[f"{letter}_stake"] = site.campaign.territories.get(number=stake).pk
    return ids | {"date": "2021-04-01", "soulstones": 25, "a_vp": 1, "b_vp": 1}


def a_decree(site):
    return DECREE | {"date": "2021-04-01", "territory": site.campaign.territories.get(number=9).pk}


def a_ferry(site):
    first, second = (site.campaign.territories.create(number=number, name="Isle") for number in (80, 81))
    return {"first": first.pk, "second": second.pk}


class AdminCase(NamedTuple):
    """What to type to add a row, and then to change it. None where the admin cannot."""

    added: object = None
    changed: dict | None = None
    can_delete: bool = True


RENAMED = {"name": "Renamed"}
ADMIN = {
    "auth.group": AdminCase({"name": "New"}, RENAMED),
    "auth.user": AdminCase(ACCOUNT, {"first_name": "Olive"}),
    "campaign.campaign": AdminCase({"name": "New", "slug": "new"}, RENAMED),
    "campaign.faction": AdminCase({"name": "New"}, RENAMED),
    "campaign.master": AdminCase({"name": "New"}, RENAMED),
    "campaign.player": AdminCase({"name": "New"}, RENAMED),
    "campaign.membership": AdminCase(
        lambda site: {"user": User.objects.create_user("new").pk}, {"role": "player"}
    ),
    "campaign.invitation": AdminCase(),
    "campaign.token": AdminCase(),
    "territories.border": AdminCase(a_ferry, {"are_neighbours": []}, can_delete=False),
    "territories.district": AdminCase({"name": "New"}, RENAMED | {"bonus": "Hide."}),
    "territories.territory": AdminCase({"number": 77, "name": "New"}, RENAMED),
    "territories.kitentry": AdminCase({"name": "New", "text": "It burns.", "ending": "round"}, RENAMED),
    "encounters.encounter": AdminCase(a_drawn_game, {"soulstones": 35}, can_delete=False),
    "encounters.decree": AdminCase(a_decree, {"notes": "Drought"}, can_delete=False),
    "encounters.award": AdminCase({"title": "Best sport"}, {"citation": "Everyone"}),
    "encounters.notice": AdminCase({"title": "Flood", "date": "2021-04-01"}, {"text": "It rises."}),
    "encounters.battlereport": AdminCase(),
    "encounters.photo": AdminCase(),
    "encounters.opening": AdminCase(None, {"salted": "on"}, can_delete=False),
    "encounters.ruling": AdminCase({"question": "Why?"}, {"answer": "So."}),
    "encounters.night": AdminCase({"date": "2021-04-01", "soulstones": 50}, {"title": "Final"}),
    "encounters.challenge": AdminCase(),
    "encounters.sheet": AdminCase(),
    # The log of failed sign-ins, whose admin is django-axes's own.
    "axes.accessattempt": AdminCase(),
    "axes.accessfailurelog": AdminCase(),
    "axes.accesslog": AdminCase(),
}


def test_every_model_that_the_admin_can_change_is_in_the_table(admin_user, rf):
    request = rf.get("/admin/")
    request.user = admin_user
    offered = {
        model._meta.label_lower: (
            each.has_add_permission(request),
            each.has_change_permission(request) and model._meta.app_label != "axes",
            each.has_delete_permission(request),
        )
        for model, each in admin.site._registry.items()
    }
    assert {label: rights for label, rights in offered.items() if any(rights)} == {
        label: (case.added is not None, case.changed is not None, case.can_delete)
        for label, case in ADMIN.items()
    }


@pytest.mark.slow
@pytest.mark.parametrize("label", ADMIN)
def test_the_admin(site, label):
    """Adds a row, changes it and deletes it, as far as each can be done."""
    case, model, client = ADMIN[label], apps.get_model(label), site.client
    listing = f"/admin/{label.replace('.', '/')}/"
    for make in (site.with_token, site.invitation, site.sheet):
        make()
    if case.added is not None:
        typed = case.added(site) if callable(case.added) else case.added
        stored_once(
            client, press(client.get(f"{listing}add/"), "Save", {"campaign": site.campaign.pk} | typed)
        )
    elif label.startswith("axes"):
        model.objects.create(**({"failures_since_start": 1} if label.endswith("attempt") else {}))
    row = f"{listing}{model.objects.latest('pk').pk}/"
    if case.changed is not None:
        stored_once(client, press(client.get(f"{row}change/"), "Save", case.changed))
    if label == "territories.territory":
        # The territory that was added opened by decree, and so has a history.
        row = f"{listing}{site.campaign.territories.create(number=78, name='Unused').pk}/"
    if case.can_delete:
        stored_once(client, press(client.get(f"{row}delete/"), "Yes, I’m sure"))


@pytest.mark.slow
def test_the_admins_actions_and_passwords(site):
    client, games = site.client, "/admin/encounters/encounter/"
    for action in ("void_entries", "restore_entries"):
        stored_once(
            client,
            press(client.get(games), "Go", {"action": action, "_selected_action": site.club.game(3).pk}),
        )
    withdrawal = {"action": "withdraw", "_selected_action": site.campaign.challenges.get().pk}
    stored_once(client, press(client.get("/admin/encounters/challenge/"), "Go", withdrawal))
    chosen = {
        "action": "delete_selected",
        "_selected_action": [ruling.pk for ruling in site.campaign.rulings.all()],
    }
    asked = press(client.get("/admin/encounters/ruling/"), "Go", chosen).send(client)
    stored_once(client, press(asked, "Yes, I’m sure"))
    second = User.objects.create_user("second", password=PASSWORD)
    stored_once(
        client,
        press(
            client.get(f"/admin/auth/user/{second.pk}/password/"),
            "Change password",
            ACCOUNT | {"usable_password": "true"},
        ),
    )
    own = press(
        client.get("/admin/password_change/"), "Change my password", NEW_PASSWORD | {"old_password": PASSWORD}
    )
    stored_once(client, own)
