from collections import Counter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models import Campaign
from tests.support.club import command, hidden, painted, text


@pytest.fixture
def new(db):
    command("create_campaign", "new")
    return Campaign.objects.get()


def imported(client, address, data):
    review = client.post(address, data)
    columns = {f"column-{column.position}": column.chosen for column in review.context["review"].columns}
    header = {"has_header": "on"} if review.context["review"].has_header else {}
    return client.post(address, hidden(review) | columns | header | {"save": ""})


def test_roster_ready_places_and_a_deal(new, admin_client):
    admin_client.post(new.url("roster"), {"master": ["Lady Justice", "Ramos", "Seamus"]})
    admin_client.post(new.url("ready-places"), {"district": ["Downtown", "The Wilds"]})
    justice = new.masters.get(name="Lady Justice")
    assert (justice.faction.name, "Lady J" in justice.aliases) == ("Guild", True)
    assert "14 unclaimed territories block a 100% victory" in text(admin_client.get(new.url("share")))
    deals = [
        {
            field.name: field.value()
            for field, _ in admin_client.get(new.url("opening"), {"deal": seed}).context["form"].rows()
        }
        for seed in "ab"
    ]
    assert deals[0] != deals[1]
    shared = admin_client.post(new.url("opening"), deals[1], follow=True)
    assert "http://testserver/c/new/" in text(shared)
    assert sorted(Counter(holder for holder, _ in painted(shared).values()).values()) == [4, 5, 5]


def test_plain_lists_need_no_header(new, admin_client):
    imported(admin_client, new.url("import-masters"), {"pasted": "Ramos\nColette Du Bois, Smuggler\nLilith"})
    for _ in range(2):
        imported(admin_client, new.url("import-territories"), {"pasted": "10) Old Mill\n9. Crypt\n#4 Gaol"})
    assert [master.name for master in new.masters.all()] == ["Colette Du Bois, Smuggler", "Lilith", "Ramos"]
    assert [str(land) for land in new.territories.all()] == ["#4 Gaol", "#9 Crypt", "#10 Old Mill"]


def test_columns_can_be_assigned_by_hand(new, admin_client):
    review = admin_client.post(new.url("import-territories"), {"pasted": "No\tOrt\tViertel\n7\tMühle\tNord"})
    assert "No column was found for the name" in text(review)
    chosen = {
        "has_header": "on",
        "column-0": "number",
        "column-1": "name",
        "column-2": "district",
        "save": "",
    }
    admin_client.post(new.url("import-territories"), hidden(review) | chosen)
    assert (str(new.territories.get()), new.territories.get().district_name) == ("#7 Mühle", "Nord")


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_the_templates_can_be_imported(new, admin_client, form):
    for kind in ("masters", "territories"):
        template = admin_client.get(new.url(f"import-{kind}"), {"export": form}).content
        imported(admin_client, new.url(f"import-{kind}"), {"file": SimpleUploadedFile(f"t.{form}", template)})
    assert painted(admin_client.get(new.url("map"))) == {1: ("Lady Justice", False)}


@pytest.mark.parametrize(
    "pasted", ["1. Ramos (Arcanists)\n2. Lilith - Neverborn\n- Seamus", "Ramos, Lilith, Seamus"]
)
def test_a_typed_list_of_masters(new, admin_client, pasted):
    imported(admin_client, new.url("import-masters"), {"pasted": pasted})
    assert [master.name for master in new.masters.all()] == ["Lilith", "Ramos", "Seamus"]
    assert "Dr Victor Ramos is new, but looks like Ramos" in text(
        admin_client.post(new.url("import-masters"), {"pasted": "Dr Victor Ramos"})
    )
