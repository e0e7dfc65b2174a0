from typing import Any

from django.core.management.base import CommandParser
from django.core.validators import validate_slug

from campaign.management.base import SiteCommand
from campaign.models import Campaign
from campaign.refusal import Refusal


class Command(SiteCommand):
    help = "Creates a public campaign, with no Masters or territories."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the end of its address, like spring-war")
        parser.add_argument("--name", help="default: made from the slug")
        parser.add_argument("--time-zone", default="UTC", help="like Europe/London (default: UTC)")

    def handle(self, *args: Any, slug: str, name: str | None, time_zone: str, **options: Any) -> None:
        validate_slug(slug)
        if Campaign.objects.filter(slug=slug).exists():
            raise Refusal("slug-taken", f"There is already a campaign {slug}. Choose another slug.")
        campaign = Campaign(slug=slug, name=name or slug.replace("-", " ").title(), time_zone=time_zone)
        campaign.full_clean()
        campaign.save()
        self.stdout.write(f"Created {campaign} at /c/{slug}/")
