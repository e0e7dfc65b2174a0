from collections.abc import Iterable
from functools import partial

from django.core.management.base import CommandParser

from campaign.management.base import AUTHOR
from campaign.management.files import tidy_if_stopped
from campaign.models import Campaign, Website
from campaign.models.websites import website_address
from campaign.services.perform import perform
from encounters.management.bases import CampaignCommand, progress
from encounters.publishing.services import set_address
from encounters.publishing.writing.folder import Folder
from encounters.publishing.writing.publish import STOPPED, publish


class Command(CampaignCommand):
    help = "Writes the campaign as a static website. Run again, it writes only what has changed."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("folder", help="where to write it; it is made if it is missing")
        parser.add_argument(
            "--url",
            help="where readers will find it. It is remembered, for later runs, Share, QR codes and Discord; "
            '--url "" forgets it',
        )
        parser.add_argument(
            "--push",
            action="store_true",
            help="commit and push it; the folder must be the root of a git checkout",
        )
        parser.add_argument(
            "--members-only-too", action="store_true", help="publish it even though it is for members only"
        )

    def run(
        self,
        campaign: Campaign,
        /,
        folder: str,
        url: str | None,
        push: bool,
        members_only_too: bool,
        **options: object,
    ) -> Iterable[str]:
        known = Website.address_of(campaign)
        address = known if url is None else website_address(url)
        with tidy_if_stopped(STOPPED):
            outcome = publish(
                campaign,
                Folder(folder),
                url=address,
                push=push,
                members_only_too=members_only_too,
                progress=partial(progress, unit="files"),
                on_wait=lambda: self.stderr.write(
                    "Waiting for another run that is publishing to this folder."
                ),
            )
        yield from outcome.sentences()
        if address != known:
            service = partial(set_address, address=address, by_site_admin=True)
            yield from perform(service, campaign, AUTHOR).outcome.sentences()
