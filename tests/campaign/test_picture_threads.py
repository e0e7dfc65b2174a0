"""Under `serve`, requests for a picture take no thread from readers, and the picture is not compressed again."""

import threading
from types import SimpleNamespace

from campaign.drawing import process, response
from campaign.drawing.pictures import Pictures
from campaign.serving.threads import PICTURE_THREADS, READER_THREADS, ReadersAndWriters


def connection(path, service):
    return SimpleNamespace(requests=[SimpleNamespace(command="GET", path=path)], service=service, cancel=list)


def test_a_page_is_served_while_every_picture_thread_waits(monkeypatch):
    monkeypatch.setattr("sys.setswitchinterval", lambda seconds: None)
    dispatcher, drawn, served = ReadersAndWriters(), threading.Event(), threading.Event()
    try:
        for _ in range(PICTURE_THREADS + READER_THREADS):
            dispatcher.add_task(connection("/c/war/map.png", drawn.wait))
        dispatcher.add_task(connection("/c/war/", served.set))
        assert served.wait(10)
    finally:
        drawn.set()
        dispatcher.shutdown()


def test_a_png_is_sent_as_it_is(club, client, monkeypatch):
    monkeypatch.setattr(response, "pictures", Pictures())
    monkeypatch.setattr(process, "draw", lambda drawing: bytes(1000))
    headers = {"Accept-Encoding": "gzip"}
    assert client.get(club.url("map-png"), headers=headers).content == bytes(1000)
    assert client.get(club.url("map-svg"), headers=headers)["Content-Encoding"] == "gzip"
