"""Serves Salted Earth from this checkout, on any system. Takes the options of `serve`: --demo, --host, --port."""

import os
import signal
import subprocess
import sys

import environment


def main() -> None:
    environment.prepare("requirements.txt")
    command = [str(environment.PYTHON), str(environment.ROOT / "manage.py"), "serve", *sys.argv[1:]]
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl+C reaches both, so this one waits for the server to stop.
    server = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(server.wait())


if __name__ == "__main__":
    main()
