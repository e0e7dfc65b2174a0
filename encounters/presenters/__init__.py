"""Reading the ledger for people: standings, receipts, consequences, charts and the map's colours."""
