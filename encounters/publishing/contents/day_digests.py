"""A digest of all that each day's recap can show."""

import datetime as dt
from itertools import groupby
from operator import itemgetter

from campaign.digests import digest
from encounters.ledger import state
from encounters.publishing.contents.ledger_digests import LedgerDigests
from territories.maps import store


def day_digests(ledger: LedgerDigests) -> dict[dt.date, str]:
    """For each day with an entry that counts, oldest first.

    Ranks, streaks and owners rest on all that went before, so each digest takes in the one before it.
    """
    today, campaign = ledger.today, ledger.campaign
    so_far = digest(
        sorted(state.board_before(today.cast, state.START).holdings.items()),
        state.rules_before(campaign, state.START),
        store.plan_of(campaign),
        today.victor and today.victor.pk,
    )
    digests = {}
    for day, entries in groupby((entry for entry in ledger.entries if not entry["void"]), itemgetter("date")):
        digests[day] = so_far = digest(so_far, [ledger.receipts[entry["id"]] for entry in entries])
    return digests
