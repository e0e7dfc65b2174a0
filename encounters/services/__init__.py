"""One function for each thing that a person can do to the ledger or around it. See `campaign.services`."""
