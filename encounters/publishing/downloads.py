"""Making the zip for an organiser's browser, without slowing anyone else's pages."""

import logging
import threading
from typing import IO

from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.serving.child_command import write_in_a_child
from encounters.publishing.contents.site import check_publishable
from encounters.publishing.writing.zipped import write_zip


class Downloads:
    def __init__(self) -> None:
        # `serve` sets this, as it has one interpreter for every reader. Under another server, which has
        # processes of its own, `sys.executable` may not be Python.
        self.in_a_child = False
        # One is made and one may wait, such as the second half of a double tap. Other threads stay free for pages.
        self._places = threading.BoundedSemaphore(2)
        self._turn = threading.Lock()

    def write(self, campaign: Campaign, out: IO[bytes]) -> None:
        check_publishable(campaign)
        if not self._places.acquire(blocking=False):
            raise Refusal("busy", "Other websites are being made for download. Try again in a minute.")
        try:
            with self._turn:
                (_write_zip_in_a_child if self.in_a_child else write_zip)(campaign, out)
        finally:
            self._places.release()


def _write_zip_in_a_child(campaign: Campaign, out: IO[bytes]) -> None:
    try:
        write_in_a_child("export_website", "--", campaign.slug, "-", out=out)
    except Refusal as refusal:
        # Its words may name the server's paths, which are not an organiser's to see.
        logging.getLogger(__name__).error("%s's website was not zipped. %s", campaign.slug, refusal.message)
        raise Refusal(
            refusal.code,
            "The website could not be made. The server's disk may be full. "
            "Try again, or ask the site admin to look in the server's log.",
        ) from refusal


downloads = Downloads()
