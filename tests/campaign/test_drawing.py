import io
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from campaign.drawing import pictures, process, response
from campaign.drawing.pictures import NotYet, Pictures
from campaign.drawing.process import Drawing, NotDrawn
from tests.support.club import GAME_1, text


def plain(width=10, height=10, pixels=10):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"><title>Åsa</title>'
    return Drawing(svg + '<rect width="100%" height="100%" fill="red"/></svg>', pixels)


class StandIn:
    """Takes the child's place. It finishes a picture only while `may_finish` is set."""

    def __init__(self):
        self.drawn, self.may_finish, self.begun = [], threading.Event(), threading.Event()
        self.may_finish.set()

    def __call__(self, drawing):
        self.drawn.append(drawing)
        self.begun.set()
        assert self.may_finish.wait(30)
        return b"picture %d" % len(self.drawn)


@pytest.fixture
def nothing_kept(monkeypatch):
    monkeypatch.setattr(response, "pictures", Pictures())


@pytest.fixture
def child(monkeypatch, nothing_kept):
    monkeypatch.setattr(process, "draw", stand_in := StandIn())
    yield stand_in
    stand_in.may_finish.set()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("drawing", "size"),
    [
        (plain(40, 30, 400), (400, 300)),
        (plain(1600, 16000, 3200), (410, 4096)),
        (plain(1000, 100, 9000), (4096, 410)),
        (plain(100, 100, 4000), (2236, 2236)),
    ],
)
def test_a_picture_is_as_wide_as_asked_within_the_limits(drawing, size):
    image = Image.open(io.BytesIO(process.draw(drawing)))
    assert (image.size, image.getpixel((5, 5))) == (size, (255, 0, 0, 255))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "seconds", "told"),
    [
        ("import os; os._exit(9)", 60, "stopped early"),
        ("import time; time.sleep(60)", 0.2, "over 0.2 seconds"),
    ],
)
def test_a_child_that_dies_or_hangs_is_told_of(
    club, client, nothing_kept, monkeypatch, file, program, seconds, told
):
    with monkeypatch.context() as patch:
        patch.setattr(process, "CHILD", file(program, "child.py"))
        patch.setattr(process, "MOST_SECONDS", seconds)
        answer = client.get(club.url("map-png"))
    assert (answer.status_code, "Refresh" in answer) == (503, False)
    assert told in text(answer)
    monkeypatch.setattr(process, "draw", StandIn())
    assert client.get(club.url("map-png")).content == b"picture 1"


def test_a_map_is_drawn_once_whoever_asks_until_it_changes(club, client, organiser, child):
    address = club.url("map-png")
    answers = [
        client.get(address),
        organiser.get(address),
        client.get(f"{address}?v=7", HTTP_HOST="localhost"),
    ]
    club.campaign.players.create(name="Not on the map")
    answers.append(client.get(address))
    assert {answer.content for answer in answers} == {b"picture 1"}
    club.play(GAME_1)
    assert client.get(address).content == b"picture 2"


def test_those_who_ask_at_once_share_one_drawing(child):
    kept = Pictures()
    child.may_finish.clear()
    with ThreadPoolExecutor(6) as pool:
        answers = [pool.submit(kept.png, plain(), 30) for _ in range(6)]
        assert child.begun.wait(30)
        with pytest.raises(NotYet, match="still being drawn"):
            kept.png(plain(), 0.05)
        child.may_finish.set()
    assert ({answer.result() for answer in answers}, len(child.drawn)) == ({b"picture 1"}, 1)


def test_one_is_drawn_at_a_time_and_the_queue_is_short(child):
    kept = Pictures()
    child.may_finish.clear()
    queued = [plain(pixels=number) for number in range(pictures.MOST_QUEUED)]
    for drawing in queued:
        with pytest.raises(NotYet, match="still being drawn"):
            kept.png(drawing, 0.02)
    with pytest.raises(NotYet, match="Other pictures"):
        kept.png(plain(pixels=99), 30)
    assert child.begun.wait(30)
    assert len(child.drawn) == 1
    child.may_finish.set()
    for drawing in queued:
        kept.png(drawing, 30)
    assert sorted(child.drawn) == queued


def test_the_least_lately_used_pictures_make_room(child, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_BYTES", 2 * len(b"picture 1"))
    kept = Pictures()
    for pixels in (1, 2, 1, 3, 1, 2):
        kept.png(plain(pixels=pixels), 30)
    assert [drawing.width for drawing in child.drawn] == [1, 2, 3, 2]


def test_with_no_place_to_wait_a_request_is_told_to_come_back(club, client, organiser, child, monkeypatch):
    monkeypatch.setattr(response, "_places", threading.Semaphore(0))
    child.may_finish.clear()
    answer = client.get(club.url("map-png"))
    assert (answer.status_code, answer["Retry-After"], answer["Refresh"]) == (503, "3", "3")
    child.may_finish.set()
    assert child.begun.wait(30)
    response.pictures.png(child.drawn[0], 30)
    assert client.get(club.url("map-png")).content == b"picture 1"


def test_a_place_is_given_back_after_a_failure(club, client, nothing_kept, monkeypatch):
    def fail(drawing):
        raise NotDrawn("It failed.")

    monkeypatch.setattr(process, "draw", fail)
    monkeypatch.setattr(response, "_places", places := threading.Semaphore(1))
    assert "It failed." in text(client.get(club.url("map-png")))
    assert places.acquire(blocking=False)
