"""Archives: those that were released, and damaged copies."""

import io
import json
import zipfile
from pathlib import Path

RELEASED = Path(__file__).parents[1] / "released"


def expected_of(sample):
    """What `show` printed for a sample such as `archive-2.zip`, by the name of each list."""
    edition = sample.name.partition("-")[2].partition(".")[0]
    name = "expected.json" if edition == "1" else f"expected-{edition}.json"
    return json.loads((RELEASED / name).read_text(encoding="utf-8"))


def altered(data, name, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return out.getvalue()
