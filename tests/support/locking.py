"""Holding a campaign's write lock while something else is tried."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from django.db import connection

from campaign.models import Version
from campaign.services.outcome import Outcome
from campaign.services.perform import perform

PATIENCE = 60


@contextmanager
def a_writer_at_work(campaign, service=lambda writer: Outcome()):
    """Inside the block, another connection has done the service and not yet committed it."""
    has_written, may_commit = threading.Event(), threading.Event()

    def write_and_wait(writer):
        outcome = service(writer)
        Version.touch(campaign.pk)
        has_written.set()
        assert may_commit.wait(10 * PATIENCE)
        return outcome

    def work():
        try:
            perform(write_and_wait, campaign, "the other writer")
        finally:
            has_written.set()
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(work)
        assert has_written.wait(PATIENCE)
        try:
            yield may_commit
        finally:
            may_commit.set()
        writing.result()


def overtaken_by(campaign, service, request):
    """Makes a request that reads the campaign as it was before the service, and gets the lock only after it."""
    with a_writer_at_work(campaign, service) as may_commit:

        def let_go_at_the_lock(execute, sql, *more):
            if sql.startswith(("BEGIN IMMEDIATE", "UPDATE")) or "FOR UPDATE" in sql:
                may_commit.set()
            return execute(sql, *more)

        with connection.execute_wrapper(let_go_at_the_lock):
            answer = request()
        assert may_commit.is_set(), "The request never asked for the lock."
    return answer
