import os
import signal
import socket
import sys
import threading

import waitress
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import CommandParser
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection
from waitress.server import BaseWSGIServer, MultiSocketServer

from campaign import network
from campaign.account_links import first_account_path
from campaign.management.base import SiteCommand
from campaign.refusal import Refusal
from campaign.serving import listening
from campaign.serving.threads import MOST_CONNECTIONS, ReadersAndWriters
from encounters.archive import daily
from encounters.demo import load_border_demo, load_demo, load_kit_demo
from encounters.discord.deliver import deliver_until
from encounters.publishing.downloads import downloads
from encounters.publishing.schedule import Schedule


class Command(SiteCommand):
    help = "Creates or upgrades the database, then serves the site."
    upgrades_postgresql = True
    checks_thoroughly = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--demo", action="store_true", help="add three invented campaigns, if they are not there"
        )
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets phones on this network in; :: adds IPv6"
        )
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")

    def handle(self, *args: object, demo: bool, host: str, port: int, **options: object) -> None:
        if connection.vendor == "sqlite" and not os.access(connection.settings_dict["NAME"], os.W_OK):
            raise Refusal(
                "read-only",
                f"The database in {settings.DATA_FOLDER} is read-only, so no result could be stored.",
            )
        host = host.strip("[]")
        sockets = listening.bind(host, port)
        port = sockets[0].getsockname()[1]
        server = self.server_on(sockets)
        shared = network.own_addresses() if host in listening.EVERY_ADDRESS else []
        here = listening.as_a_link(host)
        settings.ALLOWED_HOSTS += [here, *shared, *(network.own_names() if shared else [])]
        site = settings.PUBLIC_URL or f"http://{here}:{port}"

        in_sqlite = connection.vendor == "sqlite"
        lines = [f"Data: {settings.DATA_FOLDER}" if in_sqlite else "Data: PostgreSQL"]
        lines.append(f"Salted Earth is at {site}/")
        if shared and not settings.PUBLIC_URL:
            lines.append(f"Share with phones on this network: http://{shared[0]}:{port}/")
            lines += [f"  If they cannot open that, try http://{other}:{port}/" for other in shared[1:3]]
        if demo:
            load_kit_demo()
            border_war = load_border_demo()
            lines.append(f"The demo campaign (invented): {site}{load_demo().get_absolute_url()}")
            lines.append(f"A border war, with house rules: {site}{border_war.get_absolute_url()}")
        if not User.objects.exists():
            lines.append(f"Create the first account (this link works once): {site}{first_account_path()}")
        self.stdout.write("\n".join([*lines, "Press Ctrl+C to stop."]))
        self.stdout.flush()
        connection.close()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        threading.Thread(target=deliver_until, args=[threading.Event()], daemon=True).start()
        daily.schedule.start()
        Schedule().start()
        downloads.in_a_child = True
        server.run()

    def server_on(self, sockets: list[socket.socket]) -> BaseWSGIServer | MultiSocketServer:
        return waitress.create_server(
            get_internal_wsgi_application(),
            sockets=sockets,
            _dispatcher=ReadersAndWriters(),
            connection_limit=MOST_CONNECTIONS,
            # The settings say which proxy to believe.
            clear_untrusted_proxy_headers=not settings.PUBLIC_URL,
            ident="Salted Earth",
            max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE * 4,
        )
