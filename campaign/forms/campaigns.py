"""A campaign's name, address and settings."""

from typing import Any

from django import forms
from django.utils.text import slugify

from campaign.forms.base import RowForm
from campaign.forms.fields import DateField, Select
from campaign.models import Campaign, time_zones

LONGEST_SLUG = 50


class CampaignForm(RowForm):
    class Meta:
        model = Campaign
        fields = ["name", "slug", "time_zone", "description"]
        widgets = {"description": forms.Textarea({"rows": 3})}
        error_messages = {"slug": {"unique": "Another campaign has this address. Choose a different one."}}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        zones = [(zone, zone.replace("_", " ")) for zone in time_zones()]
        has_a_zone = self.instance.pk or self.instance.previous_id or self.is_bound
        # A script chooses the browser's own zone in a list that is marked so.
        self.fields["time_zone"].widget = Select({} if has_a_zone else {"data-guess-zone": ""}, zones)
        if self.instance.pk:
            self.fields["slug"].help_text = "Changing this breaks the links that you have shared."
        else:
            self.fields["slug"].required = False
            self.fields["slug"].help_text = "The end of its link. Leave it empty to use the name."

    def clean_slug(self) -> str:
        from_name = slugify(self.cleaned_data.get("name", ""))[:LONGEST_SLUG]
        if "name" in self.cleaned_data and not (self.cleaned_data["slug"] or from_name):
            raise forms.ValidationError("Give an address in Latin letters or figures, like spring-war.")
        return self.cleaned_data["slug"] or from_name


class SettingsForm(CampaignForm):
    class Meta(CampaignForm.Meta):
        fields = [*CampaignForm.Meta.fields, "last_day", "visibility", "confirmation"]
        field_classes = {"last_day": DateField}
