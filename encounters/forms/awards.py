"""An award of the organiser's own."""

from campaign.forms import PartForm
from encounters.models import Award


class AwardForm(PartForm):
    class Meta:
        model = Award
        fields = ["title", "player", "master", "citation"]
