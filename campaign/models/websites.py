"""Where a campaign is published as a static website."""

import re
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import models

from campaign.digests import digest
from campaign.models.core import Campaign, Version
from campaign.refusal import Refusal

LONGEST_ADDRESS = 300
LONGEST_PATH = 1000
# Where a website is stored or managed. An organiser has these pages open while setting one up, but none serves it.
BACK_OFFICES = {"github.com", "gitlab.com", "codeberg.org", "dash.cloudflare.com", "app.netlify.com"}


def website_address(typed: str) -> str:
    """The address of a website's folder, ending in a slash. What was typed is never quoted: it may hold a password."""
    text = typed.strip().removesuffix("/index.html")
    if not text:
        return ""
    address = (text if "://" in text else f"https://{text}").rstrip("/") + "/"
    if len(address) > LONGEST_ADDRESS:
        raise Refusal("limit", f"The address can be at most {LONGEST_ADDRESS} characters.", "address")
    try:
        URLValidator(["http", "https"])(address)
        parts = urlsplit(address)
        is_plain = address.isprintable() and parts.port != 0 and not re.search(r"""[?#<>"\\]""", address)
    except (ValidationError, ValueError):
        is_plain = False
    if not is_plain or "@" in parts.netloc:
        raise Refusal(
            "unreadable",
            "The address must be one that a browser opens, like https://club.example.org/war/, "
            "with no password, ? or # in it.",
            "address",
        )
    if (parts.hostname or "").removeprefix("www.") in BACK_OFFICES:
        raise Refusal(
            "unreadable",
            "That is where you manage the website, and players would not see it there. Give the address that shows "
            "the map, like https://ourclub.github.io/war/ or https://war.pages.dev/.",
            "address",
        )
    return address


def validate_website_address(address: str) -> None:
    try:
        if website_address(address) != address:
            raise ValidationError("The address must start with http:// or https://, and end with a slash.")
    except Refusal as refusal:
        raise ValidationError(refusal.message) from refusal


class Website(models.Model):
    """The address at which readers find a campaign's published copy."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    address = models.CharField(max_length=LONGEST_ADDRESS, validators=[validate_website_address])

    class Meta:
        verbose_name = "published address"
        verbose_name_plural = "published addresses"

    def __str__(self) -> str:
        return self.address

    @classmethod
    def address_of(cls, campaign: Campaign) -> str:
        """Empty if it has none."""
        return cls.objects.filter(campaign=campaign).values_list("address", flat=True).first() or ""


class KeptFolder(models.Model):
    """A folder on the server in which a campaign's website is kept current, and how that has gone lately."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    path = models.CharField("folder", max_length=LONGEST_PATH)
    push = models.BooleanField(default=False)
    # The `edition_of` the campaign at the last try, whether or not that went well.
    tried = models.CharField(max_length=32, blank=True)
    published_at = models.DateTimeField(null=True)
    # These three are empty unless the last try failed. The message may name paths, so is for the site admin alone.
    failed_at = models.DateTimeField(null=True)
    failure_code = models.CharField(max_length=40, blank=True)
    failure = models.TextField(blank=True)

    class Meta:
        verbose_name = "folder kept current"
        verbose_name_plural = "folders kept current"

    def __str__(self) -> str:
        return f"The website folder of {self.campaign}"

    @staticmethod
    def edition_of(campaign: Campaign) -> str:
        """Changes whenever the campaign's website may have: with any write, and with the day until it is closed."""
        pages = Version.objects.filter(pk=campaign.pk).values_list("pages", flat=True).first()
        return digest(pages, campaign.closed_on or campaign.today())

    @property
    def is_paused(self) -> bool:
        return self.campaign.visibility == Campaign.Visibility.MEMBERS

    @property
    def is_behind(self) -> bool:
        """Whether the campaign has changed since the last try."""
        return self.tried != self.edition_of(self.campaign)
