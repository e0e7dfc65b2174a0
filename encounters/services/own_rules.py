"""The section of the Rules page that is in the club's own words."""

from campaign.digests import digest
from campaign.services.outcome import Conflict, Outcome
from campaign.services.perform import Writer
from campaign.services.rows import Edit, apply
from encounters.ledger.log_lines import Aside, log_asides


def set_own_rules(writer: Writer, text: str, basis: str = "") -> Outcome:
    """An empty text removes the section. `basis` is the digest of the text as its form first showed it."""
    campaign, before = writer.campaign, writer.campaign.own_rules
    if basis and basis != digest(before):
        message = (
            "Someone changed this section while you were editing, so nothing was stored. "
            "Save again to replace their words, or open the Rules page to read them."
        )
        raise Conflict(message, digest(before))
    apply(Edit({"own_rules": text}), campaign)
    if campaign.own_rules == before:
        return Outcome(done=["Nothing was changed."])
    campaign.save(update_fields=["own_rules"])
    summary = f"{'Saved' if campaign.own_rules else 'Removed'} the club's own rules"
    log_asides(campaign, writer.author, [Aside(summary)])
    return Outcome(done=[f"{summary}."])
