"""The threads of `serve`. Readers have some of their own, which a writer who waits for the lock cannot take."""

import sys

from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher
from waitress.utilities import Error

from campaign.drawing.response import MOST_WAITING

READER_THREADS = 4
# Two more than may wait for a picture, to hand out those that are ready.
PICTURE_THREADS = MOST_WAITING + 2
# More than the readers', since a writer may spend its time waiting for another.
WRITER_THREADS = 8
# Waitress accepts no more than this, from anyone. macOS lets a process open only 256 files.
MOST_CONNECTIONS = 180
# A writer who waits for a thread holds a connection, so the rest of those must be kept for readers.
MOST_QUEUED_WRITERS = 80
READING_METHODS = ("GET", "HEAD")
# Beside a thread that computes, as an import does, each row that another thread fetches waits this many seconds
# for the interpreter. Python's own figure is five times as long.
SWITCH_INTERVAL = 0.001


class TooManyWriters(Error):
    code = 503
    reason = "Service Unavailable"


class ReadersAndWriters:
    """A task dispatcher for waitress, with a queue for pictures, one for other reading, and one for the rest."""

    def __init__(self) -> None:
        sys.setswitchinterval(SWITCH_INTERVAL)
        self.readers, self.writers = ThreadedTaskDispatcher(), ThreadedTaskDispatcher()
        self.readers.set_thread_count(READER_THREADS)
        self.writers.set_thread_count(WRITER_THREADS)
        self.pictures = ThreadedTaskDispatcher()
        self.pictures.set_thread_count(PICTURE_THREADS)

    def add_task(self, channel: HTTPChannel) -> None:
        """Queues a connection, to have the first of its requests answered."""
        # A request that could not be parsed has no method, and is only refused.
        request = channel.requests[0]
        if getattr(request, "path", "").endswith(".png"):
            self.pictures.add_task(channel)
        elif getattr(request, "command", "GET") in READING_METHODS:
            self.readers.add_task(channel)
        elif len(self.writers.queue) < MOST_QUEUED_WRITERS:
            self.writers.add_task(channel)
        else:
            # Waitress answers a request that has an error by itself, and closes its connection.
            request.error = TooManyWriters(
                "Too many changes are waiting to be saved, so this one was not. Send it again in a minute."
            )
            self.readers.add_task(channel)

    def shutdown(self) -> None:
        self.readers.shutdown()
        self.writers.shutdown()
        self.pictures.shutdown()
