"""The two sample campaigns, whose right answers were computed apart from the product."""

import json
from pathlib import Path

from tests.support.club import command

SAMPLES = Path(__file__).parents[1] / "samples"


def set_up(sample, slug="war"):
    command("create_campaign", slug)
    for kind in ("masters", "territories"):
        command(f"import_{kind}", slug, SAMPLES / sample / f"{kind}.csv")


def shown(what, *options, slug="war"):
    return json.loads(command("show", slug, what, "--format", "json", *options))


def assert_as_expected(sample, slug="war"):
    for what in ("standings", "territories"):
        expected = json.loads((SAMPLES / sample / f"expected-{what}.json").read_text(encoding="utf-8"))
        assert [{key: row[key] for key in expected[0]} for row in shown(what, slug=slug)] == expected
