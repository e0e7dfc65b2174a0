"""The pictures that this process has drawn or is drawing: one at a time, and each once, whoever asks."""

import hashlib
import logging
import threading
from collections import OrderedDict
from concurrent.futures import Future

from campaign.drawing import process
from campaign.drawing.process import Drawing, NotDrawn

MOST_BYTES = 12 * 1024**2
# Counting the one that is being drawn.
MOST_QUEUED = 4


class NotYet(NotDrawn):
    """Nothing has failed, and it is worth asking again shortly."""


class Pictures:
    """Pictures are known by what is in them, so none goes stale, and a write that changes none costs nothing."""

    def __init__(self) -> None:
        self._kept: OrderedDict[bytes, bytes] = OrderedDict()
        self._queued: dict[bytes, Future[bytes]] = {}
        self._lock = threading.Lock()
        self._turn = threading.Lock()

    def png(self, drawing: Drawing, wait: float) -> bytes:
        """The drawing as a PNG. After `wait` seconds it raises `NotYet`, and the drawing goes on."""
        key = hashlib.sha256(ascii(drawing).encode()).digest()
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key]
            future = self._queued.get(key) or self._queue(key, drawing)
        try:
            return future.result(wait)
        except TimeoutError:
            raise NotYet("The picture is still being drawn.") from None

    def _queue(self, key: bytes, drawing: Drawing) -> Future[bytes]:
        if len(self._queued) >= MOST_QUEUED:
            raise NotYet("Other pictures are being drawn first.")
        future: Future[bytes] = Future()
        # A daemon, unlike an executor's thread, does not keep a server that is stopping from its exit.
        threading.Thread(target=self._draw, args=(key, drawing, future), daemon=True).start()
        self._queued[key] = future
        return future

    def _draw(self, key: bytes, drawing: Drawing, future: Future[bytes]) -> None:
        try:
            with self._turn:
                png = process.draw(drawing)
        except Exception as error:
            logging.getLogger(__name__).exception("A picture could not be drawn")
            with self._lock:
                del self._queued[key]
            future.set_exception(error)
        else:
            with self._lock:
                del self._queued[key]
                self._keep(key, png)
            future.set_result(png)

    def _keep(self, key: bytes, png: bytes) -> None:
        """The newest is kept whatever its size, for those who were told to ask again."""
        self._kept[key] = png
        while len(self._kept) > 1 and sum(map(len, self._kept.values())) > MOST_BYTES:
            self._kept.popitem(last=False)


pictures = Pictures()
