"""A campaign's tables, as JSON and as rows."""
