"""The small maps of the recaps on one page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString, mark_safe

from campaign.models import Campaign
from territories.geometry.plan_format import Plan
from territories.maps import inset, picture, store
from territories.maps.draw import Paint


@dataclass
class SmallMaps:
    """The outline of the land is most of a map's weight, so a page holds it once, as `backdrop`, for all of them."""

    campaign: Campaign

    @cached_property
    def plan(self) -> Plan:
        return store.plan_of(self.campaign)

    @property
    def backdrop(self) -> SafeString:
        address = picture.address(self.campaign, self.plan)
        return mark_safe(inset.backdrop(self.plan, address) if self.plan else "")

    def of(self, paints: Sequence[Paint], title: str) -> SafeString:
        """Empty if none of the territories has a place on the map."""
        is_placed = any(str(paint.pk) in self.plan.get("lands", {}) for paint in paints)
        return mark_safe(inset.on_the_backdrop(self.plan, paints, title) if is_placed else "")
