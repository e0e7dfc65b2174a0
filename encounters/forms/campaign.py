"""Forms about a campaign as a whole: its beginning, its next season, its archive and its webhook."""

from django import forms
from django.utils.html import format_html

from campaign.forms import DateField
from campaign.forms.campaigns import LONGEST_SLUG, CampaignForm
from campaign.uploads import UploadForm
from encounters.rules.presets import CLASSIC, PRESETS


class NewCampaignForm(CampaignForm):
    preset = forms.ChoiceField(
        label="The kind of campaign",
        required=False,
        initial=CLASSIC.name,
        widget=forms.RadioSelect,
        choices=[
            (name, format_html("<span><b>{}</b> <small>{}</small></span>", preset.title, preset.sentence))
            for name, preset in PRESETS.items()
        ],
        help_text="You can change any rule later, under House rules.",
    )
    last_day = DateField(
        required=False, help_text="Nobody can take the whole map in a league, so it is decided on this day."
    )
    field_order = ["name", "slug", "time_zone", "description", "preset", "last_day"]

    class Meta(CampaignForm.Meta):
        fields = [*CampaignForm.Meta.fields, "last_day"]

    def clean_preset(self) -> str:
        return self.cleaned_data["preset"] or CLASSIC.name


class SeasonForm(CampaignForm):
    land = forms.ChoiceField(
        label="The land",
        widget=forms.RadioSelect,
        initial="carry",
        choices=[("carry", "Is carried over as it stands"), ("deal", "Is dealt again at random")],
    )


class ArchiveForm(UploadForm):
    file = forms.FileField(
        label="Archive", help_text="Up to 20 MB here. The import_campaign command takes larger ones."
    )
    slug = forms.SlugField(
        label="Address",
        required=False,
        max_length=LONGEST_SLUG,
        help_text="Leave it empty to keep the one it had.",
    )


class WebhookForm(forms.Form):
    address = forms.CharField(
        label="Webhook address",
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text="In Discord: the channel's settings, Integrations, Webhooks, Copy Webhook URL.",
    )
