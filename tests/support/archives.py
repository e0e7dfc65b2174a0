"""Archives: those that were released, and damaged copies."""

import io
import zipfile
from pathlib import Path

RELEASED = Path(__file__).parents[1] / "released"


def altered(data, name, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return out.getvalue()
