"""The product as its own process, with its own data."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]


class Site:
    def __init__(self, folder, database_url=None, program=MANAGE, **variables):
        self.folder, self.program = Path(folder), program
        self.folder.mkdir(exist_ok=True)
        inherited = {
            k: v
            for k, v in os.environ.items()
            if k not in ("DATABASE_URL", "DJANGO_SETTINGS_MODULE", "PYTHONPATH")
        }
        self.env = (
            inherited
            | {"SALTED_EARTH_DATA": str(folder)}
            | ({"DATABASE_URL": database_url} if database_url else {})
            | variables
        )

    def run(self, *arguments, check=True, **options):
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=300, **options
        )
        assert done.returncode == 0 or not check, done.stderr
        return done

    def admin_cookies(self):
        """A new site admin's, signed in."""
        code = (
            "from django.test import Client; from django.contrib.auth.models import User; client = Client(); "
            "client.force_login(User.objects.create_superuser('admin')); print(client.cookies['sessionid'].value)"
        )
        return {"sessionid": self.run("shell", "-v0", "-c", code).stdout.strip(), "csrftoken": "a" * 32}

    @contextmanager
    def serving(self, *options):
        """Sets `address`, `printed` and `server` while it runs."""
        command = [*self.program, "serve", "--port", "0", *options]
        with subprocess.Popen(
            command, env=self.env, cwd=self.folder, stdout=subprocess.PIPE, text=True
        ) as self.server:
            try:
                self.printed = ""
                while "Ctrl+C" not in self.printed:
                    self.printed += (line := self.server.stdout.readline())
                    assert line, self.printed
                self.address = re.search(r"is at (\S+)/", self.printed)[1]
                yield self
            finally:
                self.server.kill()
