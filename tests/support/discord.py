"""A stand-in for Discord, on loopback."""

import datetime as dt
import email
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.utils import timezone

from encounters.models import Post, Webhook

SECRET = "sEcReT-token_1"


def later():
    """As if two minutes, or the wait that Discord asked for, had passed."""
    Webhook.objects.update(not_before=timezone.now())
    Post.objects.update(created=timezone.now() - dt.timedelta(minutes=2))


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        message = email.message_from_bytes(
            f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body
        )
        parts = {
            part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
            for part in message.get_payload()
        }
        seen = {"picture": parts.get("files[0]"), "path": self.path, "agent": self.headers["User-Agent"]}
        self.server.got.append(json.loads(parts["payload_json"]) | seen)
        status, headers, body = self.server.answers.pop(0) if self.server.answers else (200, {}, "{}")
        if status == "hang":
            time.sleep(1)
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mock(settings):
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        settings.MOCK_DISCORD = f"http://127.0.0.1:{server.server_port}"
        server.got, server.answers, server.address = (
            [],
            [],
            f"{settings.MOCK_DISCORD}/api/webhooks/1/{SECRET}",
        )
        yield server
        server.shutdown()
