"""Why the database cannot be used, in words that say what to mend."""

# Phrases in a database's error, and what to say if any is there.
CAUSES = (
    (("disk is full", "no space left", "disk i/o error"), "The server's disk is full or failing."),
    (
        ("readonly", "read-only", "unable to open database"),
        "The data folder is read-only, or cannot be opened.",
    ),
    (("is locked", "deadlock"), "The database is busy with a long write."),
    (("no such table", "no such column"), "The database has not been made or upgraded: run migrate."),
)


def cause_of(error: Exception) -> str:
    text = str(error).lower()
    for phrases, cause in CAUSES:
        if any(phrase in text for phrase in phrases):
            return cause
    return "The database does not answer."
