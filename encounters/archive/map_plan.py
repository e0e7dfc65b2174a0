"""Planning an archive's map from its rows, which takes seconds, so that it need not be done under the lock."""

from collections.abc import Iterable

from django.db import models

from campaign import limits
from territories.geometry.plan_format import Plan
from territories.maps.shaping import Survey, survey
from territories.models import Atlas, District, Picture, Shape, Territory


class MapRows:
    """What one campaign's archive says of its map, by the keys that the rows have in the file."""

    def __init__(self) -> None:
        self.districts: dict[int | None, str] = {None: ""}
        # Each territory's key and district, by its number.
        self.territories: dict[int, tuple[int, str]] = {}
        self.shapes: dict[int, Shape] = {}
        self.source = ""
        self.picture_size: tuple[int, int] | None = None

    def add(self, rows: Iterable[models.Model]) -> None:
        """Passes over any row that has no bearing on the map."""
        for row in rows:
            if isinstance(row, District):
                self.districts[row.pk] = row.name
            elif isinstance(row, Territory):
                self.territories[row.number] = (row.pk, self.districts[row.district_id])
            elif isinstance(row, Shape):
                self.shapes[row.pk] = row
            elif isinstance(row, Atlas):
                self.source = row.source
            elif isinstance(row, Picture):
                self.picture_size = (row.width, row.height)

    def plan(self) -> Plan | None:
        """The plan of `survey`."""
        found = self.survey()
        return found.plan if found else None

    def survey(self) -> Survey | None:
        """None if the map is not as a site would have left it, and so must be mended once it is stored."""
        from territories.geometry.plan import Plot

        lacks_shapes = self.source == Atlas.Source.GENERATED and len(self.shapes) < len(self.territories)
        has_stray_picture = self.picture_size and self.source != Atlas.Source.PICTURE
        if not self.source or lacks_shapes or has_stray_picture or len(self.territories) > limits.TERRITORIES:
            return None
        plots = {
            pk: Plot(district, self.shapes[pk].outline, self.shapes[pk].pin)
            for _, (pk, district) in sorted(self.territories.items())
            if pk in self.shapes
        }
        return survey(plots, self.picture_size)
