"""Archives: those that were released, damaged copies, and what a restored site must have."""

import io
import json
import zipfile
from pathlib import Path

from django.apps import apps
from django.contrib.auth.models import User

from campaign import limits
from campaign.fields import ProseField

RELEASED = Path(__file__).parents[1] / "released"


def expected_of(sample):
    """What `show` printed for a sample such as `archive-2.zip`, by the name of each list."""
    edition = sample.name.partition("-")[2].partition(".")[0]
    name = "expected.json" if edition == "1" else f"expected-{edition}.json"
    return json.loads((RELEASED / name).read_text(encoding="utf-8"))


def as_released(rows, expected):
    """What `show` prints now, without the keys that it has gained since, in a row or in a game's sides."""

    def trimmed(value, model):
        return {key: trimmed(value[key], model[key]) for key in model} if isinstance(model, dict) else value

    return [trimmed(row, expected[0]) for row in rows]


# Counters for caches and phones, and a plan that is keyed by primary keys.
NOT_COMPARED = {"ledger", "pages", "recent", "plan"}
DERIVED = {"change", "holding", "lapse", "subtotal", "tally"}


def stored_models():
    own = (apps.get_app_config(label).get_models() for label in ("campaign", "territories", "encounters"))
    return [m for models in own for m in models if not m._meta.proxy and m.__name__ != "IdempotencyKey"]


def whole_site():
    """Every row of every table, with each key replaced by its row's place, so that two sites can be compared."""
    places = {
        model: {
            pk: place for place, pk in enumerate(model.objects.order_by("pk").values_list("pk", flat=True))
        }
        for model in (*stored_models(), User)
    }

    def comparable(field, value):
        if field.is_relation:
            return places[field.related_model].get(value)
        return bytes(value) if isinstance(value, memoryview) else value

    site = {"accounts": list(User.objects.order_by("pk").values_list("username", "password", "is_superuser"))}
    for model in stored_models():
        fields = [field for field in model._meta.concrete_fields if field.name not in {"id", *NOT_COMPARED}]
        rows = [
            {field.name: comparable(field, getattr(row, field.attname)) for field in fields}
            for row in model.objects.order_by("pk")
        ]
        name = model._meta.model_name
        if name in ("tally", "subtotal"):
            # A Master with no games has a row of noughts, or none.
            rows = [
                row
                for row in rows
                if any(row[key] for key in row.keys() - {"campaign", "master", "days", "period"})
            ]
        site[name] = sorted(rows, key=repr) if name in DERIVED else rows
    return site


def past_their_limits():
    """The columns in which some stored text is longer than a form would allow."""
    return {
        str(field)
        for model in stored_models()
        for field in model._meta.concrete_fields
        if (limit := limits.TEXT if isinstance(field, ProseField) else field.max_length)
        and any(len(text) > limit for text in model.objects.values_list(field.name, flat=True))
    }


def altered(data, name, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return out.getvalue()
