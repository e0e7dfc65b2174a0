"""The pages for campaigns, accounts, members and the roster."""
