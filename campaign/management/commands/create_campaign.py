from functools import partial

from django.core.management.base import CommandParser
from django.core.validators import validate_slug

from campaign.management.base import AUTHOR, SiteCommand
from campaign.models import Campaign
from campaign.services.campaigns import create_campaign
from campaign.services.perform import perform


class Command(SiteCommand):
    help = "Creates a public campaign, with no Masters or territories."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the end of its address, like spring-war")
        parser.add_argument("--name", help="default: made from the slug")
        parser.add_argument("--time-zone", default="UTC", help="like Europe/London (default: UTC)")

    def handle(self, *args: object, slug: str, name: str | None, time_zone: str, **options: object) -> None:
        validate_slug(slug)
        values = {"slug": slug, "name": name or slug.replace("-", " ").title(), "time_zone": time_zone}
        outcome = perform(partial(create_campaign, values=values), None, AUTHOR).outcome
        self.stdout.write(f"Created {Campaign.objects.get(pk=outcome.pk)} at {outcome.address}")
