"""A sheet is a list of events, folded by these rules. Nothing here knows Django."""
