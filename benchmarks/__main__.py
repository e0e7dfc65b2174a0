"""`python -m benchmarks [GROUP…]` prints each figure beside its target. It works in a temporary SQLite database.

`limits` is slow, and runs only when it is named.
"""

import os
import sys
import tempfile

import django

with tempfile.TemporaryDirectory() as folder:
    os.environ.update(SALTED_EARTH_DATA=folder, DJANGO_SETTINGS_MODULE="campaign.site.settings")
    for name in ("DATABASE_URL", "SALTED_EARTH_URL", "SALTED_EARTH_DEBUG"):
        os.environ.pop(name, None)
    django.setup()
    from django.core.management import call_command

    from benchmarks import (
        batches,
        ending,
        figures,
        house_rules,
        limits,
        long_import,
        maps,
        memory,
        night,
        pages,
        parsers,
        pictures,
        publish,
        story,
        visitors,
    )

    GROUPS = {
        "pages": pages.measure,
        "ending": ending.measure,
        "story": story.measure,
        "pictures": pictures.measure,
        "memory": memory.server,
        "imports": memory.imports,
        "long-import": long_import.measure,
        "parsers": parsers.measure,
        "maps": maps.measure,
        "neighbours": maps.neighbours,
        "house-rules": house_rules.measure,
        "night": night.measure,
        "batches": batches.measure,
        "visitors": visitors.measure,
        "publish": publish.measure,
        "limits": limits.measure,
    }
    if unknown := set(sys.argv[1:]) - GROUPS.keys():
        sys.exit(f"There is no group {unknown.pop()}. There are: {', '.join(GROUPS)}.")
    call_command("migrate", verbosity=0)
    print(figures.HEADER)
    for group in sys.argv[1:] or [name for name in GROUPS if name != "limits"]:
        for figure in GROUPS[group]():
            print(figure, flush=True)
