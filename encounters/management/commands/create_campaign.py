from functools import partial

from django.core.management.base import CommandParser
from django.core.validators import validate_slug

from campaign.management.base import AUTHOR, SiteCommand
from campaign.models import Campaign
from campaign.services.perform import perform
from encounters.rules.presets import CLASSIC, PRESETS
from encounters.services.new_campaign import create_with_preset


class Command(SiteCommand):
    help = "Creates a public campaign, with no Masters or territories."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the end of its address, like spring-war")
        parser.add_argument("--name", help="default: made from the slug")
        parser.add_argument("--time-zone", default="UTC", help="like Europe/London (default: UTC)")
        parser.add_argument(
            "--preset",
            default=CLASSIC.name,
            metavar="NAME",
            help=f"its house rules: {', '.join(PRESETS)} (default: {CLASSIC.name})",
        )
        parser.add_argument("--last-day", metavar="DATE", help="like 2027-03-17 (default: none)")

    def handle(
        self,
        *args: object,
        slug: str,
        name: str | None,
        time_zone: str,
        preset: str,
        last_day: str | None,
        **options: object,
    ) -> None:
        validate_slug(slug)
        values = {
            "slug": slug,
            "name": name or slug.replace("-", " ").title(),
            "time_zone": time_zone,
            "last_day": last_day or None,
        }
        outcome = perform(partial(create_with_preset, values=values, preset=preset), None, AUTHOR).outcome
        self.stdout.write(f"Created {Campaign.objects.get(pk=outcome.pk)} at {outcome.address}")
        for sentence in outcome.sentences():
            self.stdout.write(sentence)
