import pytest
from django.core.management import CommandError

from campaign.models import Campaign
from tests.support.archives import altered
from tests.support.club import command


@pytest.fixture
def archive(club, tmp_path):
    """Ramos, who comes first in the file, is a separate crew of a Master who comes last."""
    first = club.campaign.masters.create(name="Zipp", played_by=club.campaign.players.create(name="Mo"))
    club.campaign.masters.filter(name="Ramos").update(crew_of=first)
    command("export_campaign", "war", tmp_path / "a.zip")
    return (tmp_path / "a.zip").read_bytes()


def test_an_archive_keeps_crews_and_usual_players(archive, file):
    command("import_campaign", file(archive), "--slug", "copy")
    copy = Campaign.objects.get(slug="copy")
    first = copy.masters.get(name="Ramos").crew_of
    assert (first.campaign, first.name, first.played_by) == (copy, "Zipp", copy.players.get(name="Mo"))


def test_a_crew_of_a_master_who_is_not_in_the_archive_is_refused(archive, file):
    def point_elsewhere(rows):
        zipp = Campaign.objects.get().masters.get(name="Zipp").pk
        return rows.replace(f",{zipp}]".encode(), b",999999]")

    with pytest.raises(CommandError, match=r"campaign\.master: it is damaged"):
        command(
            "import_campaign",
            file(altered(archive, "campaign.master.jsonl", point_elsewhere)),
            "--slug",
            "copy",
        )
