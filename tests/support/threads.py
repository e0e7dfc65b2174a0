"""Doing several things at the same moment."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def together(work, count=8):
    def closing(number):
        try:
            return work(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(closing, range(count)))
