"""A throwaway PostgreSQL on loopback. `python -m tests.support.postgres COMMAND…` runs a command against one."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def programs():
    """The folder that holds the server's programs, or None."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


class Cluster:
    def __init__(self, folder, durable=True):
        self.durable = durable
        self.folder, self.port, self.password = folder, free_port(), secrets.token_hex(8)
        # PostgreSQL will not run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        (folder / "password").write_text(self.password)
        if self.user:
            shutil.chown(folder, self.user)
        self.run("initdb", "-D", "data", "-U", "salted", "-A", "md5", "--pwfile=password", "-E", "UTF8", "-N")

    def run(self, program, *arguments):
        command = [programs() / program, *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        if not self.durable:
            options += " -c fsync=off"
        self.run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        if (self.folder / "data/postmaster.pid").exists():
            self.run("pg_ctl", "stop", "-w", "-D", "data", "-m", "fast")

    def url(self, database="postgres"):
        return f"postgresql://salted:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        import psycopg

        name = f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@contextmanager
def cluster(durable=True):
    with tempfile.TemporaryDirectory(prefix="salted-pg-") as folder:
        server = Cluster(Path(folder), durable)
        server.start()
        try:
            yield server
        finally:
            server.stop()


if __name__ == "__main__":
    # Nothing in it need survive a power cut. Tests of durability start clusters of their own.
    with cluster(durable=False) as server:
        status = subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": server.url()})
    sys.exit(status)
