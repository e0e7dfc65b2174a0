"""The product's settings, kept away from the data folder of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="salted-earth-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["SALTED_EARTH_DATA"] = _folder
os.environ.pop("SALTED_EARTH_URL", None)

from campaign.site.settings import *  # noqa: E402, F403
from campaign.site.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test's client would first list all the static files. Tests that start the product do list them.
WHITENOISE_AUTOREFRESH = True
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in production: writers in several threads cannot share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    # Nothing in it need survive a power cut. Tests of durability start the product with its own settings.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
