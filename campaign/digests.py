"""Short stand-ins for what someone was shown."""

import hashlib


def digest(*shown: object) -> str:
    """Equal for equal values, so that a confirmation can be checked against what would now be stored."""
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:32]
