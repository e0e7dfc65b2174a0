"""The API's reference page."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

# A part of the OpenAPI document.
JsonSchema = dict[str, Any]


class Key(NamedTuple):
    """One key of a JSON object that the API takes or gives."""

    name: str
    kind: str
    is_required: bool
    description: str


class Reference(DocsBase):
    """Drawn on the server from the OpenAPI document, so it needs no script and no other host."""

    def render_page(self, request: HttpRequest, api: NinjaAPI, **arguments: object) -> HttpResponse:
        document = api.get_openapi_schema(path_params=arguments)
        shapes = {
            name: _keys_of(shape)
            for name, shape in document["components"]["schemas"].items()
            # The page tells of paging in a sentence instead.
            if not name.startswith(("Page", "Paging"))
        }
        return render(request, "encounters/api/reference.html", {"document": document, "shapes": shapes})


def _keys_of(shape: JsonSchema) -> list[Key]:
    return [
        Key(name, _kind(value), name in shape.get("required", ()), value.get("description", ""))
        for name, value in shape["properties"].items()
    ]


def _kind(shape: JsonSchema) -> str:
    if "anyOf" in shape:
        return " or ".join(map(_kind, shape["anyOf"]))
    return (
        " or ".join(f'"{value}"' for value in shape.get("enum", ()))
        or shape.get("$ref", "").rpartition("/")[2]
        or shape.get("format")
        or shape.get("type", "")
    )
