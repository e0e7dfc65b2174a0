"""Forms about a campaign as a whole: its next season, its archive and its webhook."""

from django import forms

from campaign.forms.campaigns import LONGEST_SLUG, CampaignForm
from campaign.uploads import UploadForm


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
