"""Taking a map file, and what the organiser chose in its review."""

from typing import NamedTuple

from django import forms
from django.http import QueryDict

from campaign.text import UNSTORABLE, squeeze
from campaign.uploads import UploadForm
from encounters.importers.region_plan import LayerMends


class MapFileForm(UploadForm):
    file = forms.FileField(
        label="Map file", required=False, help_text="SVG or GeoJSON. Only its shapes and names are kept."
    )


class Answers(NamedTuple):
    """The review's fields. `typed` names each shape's territory, or is empty for none."""

    create: bool
    typed: list[str]
    mends: LayerMends


def posted_answers(data: QueryDict, shapes: int) -> Answers:
    def texts(prefix: str) -> list[str]:
        return [squeeze(UNSTORABLE.sub("", data.get(f"{prefix}-{index}", ""))) for index in range(shapes)]

    def ticked(prefix: str) -> set[int]:
        return {index for index in range(shapes) if f"{prefix}-{index}" in data}

    mends = LayerMends(ticked("leave-out"), ticked("include"), dict(enumerate(texts("name"))))
    return Answers("create" in data, texts("region"), mends)
