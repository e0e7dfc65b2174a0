"""Where other features take part in a club night."""

from django.dispatch import Signal

# Sent with `writer` and `seating`, a `ledger.seating.Seating`, after a night's attendance or date changes and
# just before it is paired. A listener may call `seating.seat` for two who are free. Pairing keeps that table.
before_pairing = Signal()
