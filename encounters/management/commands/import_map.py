from collections.abc import Iterable, Sequence
from functools import partial

from django.core.management.base import CommandParser

from campaign.management.base import AUTHOR
from campaign.models import Campaign
from campaign.services.perform import TwoStep, perform
from campaign.source import Source
from encounters.importers.region_plan import LayerMends, shapes_called
from encounters.importers.services import maps as services
from encounters.management.bases import CampaignCommand
from territories.maps.matching import Matcher, read_layers


class Command(CampaignCommand):
    help = "Takes territories' shapes from a map, matching its regions to them by name or number."
    takes_file = "an SVG or GeoJSON file"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--layer",
            default="",
            help="the SVG group that holds the regions, or the GeoJSON property that names them",
        )
        parser.add_argument(
            "--create", action="store_true", help="add a territory for each region that matches none"
        )
        parser.add_argument(
            "--include",
            action="append",
            default=[],
            metavar="NAME",
            help="use a shape that was taken for scenery; repeat it for each",
        )
        parser.add_argument(
            "--leave-out",
            action="append",
            default=[],
            metavar="NAME",
            help="do not use a region; repeat it for each",
        )

    def run(
        self,
        campaign: Campaign,
        /,
        file: str,
        layer: str,
        create: bool,
        include: Sequence[str],
        leave_out: Sequence[str],
        **options: object,
    ) -> Iterable[str]:
        # Read before the lock is taken: a large drawing takes seconds.
        matcher = Matcher(dict(campaign.territories.values_list("number", "name")))
        chosen = read_layers(Source.at(file), matcher, layer)[0]
        mends = LayerMends(left_out=shapes_called(chosen, leave_out), included=shapes_called(chosen, include))
        prepare = partial(services.prepare_map, layer=chosen, create=create, mends=mends)
        return perform(TwoStep(prepare), campaign, AUTHOR).outcome.sentences()
