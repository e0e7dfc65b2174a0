"""Creating a campaign that plays by a preset."""

from collections.abc import Mapping

from campaign.dates import spoken
from campaign.services.campaigns import new_campaign
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.ledger import decrees
from encounters.ledger.book import commit
from encounters.presenters.countdown import is_due_to_close
from encounters.presenters.deals import opening_warnings
from encounters.rules.presets import CLASSIC, preset_named


def create_with_preset(
    writer: Writer, values: Mapping[str, object], preset: str = CLASSIC.name, owner_id: int | None = None
) -> Outcome:
    """Perform it outside any campaign. `values` are the campaign's own columns, and `preset` is a name."""
    chosen = preset_named(preset)
    campaign = new_campaign(values, owner_id)
    outcome = Outcome(pk=campaign.pk, address=campaign.get_absolute_url())
    if chosen != CLASSIC:
        with commit(campaign, writer.author) as book:
            decrees.set_starting_rules(book, chosen.rules, f"Set up with the preset {chosen.name}")
        outcome.done.append(f"It has the house rules of a {chosen.title.lower()}.")
        # With a last day, it is by design that nobody wins outright.
        outcome.warnings = [] if campaign.last_day else opening_warnings(book.cast, {}, chosen.rules)
    if campaign.last_day:
        outcome.done.append(f"Its last day is {spoken(campaign.last_day)}.")
    if is_due_to_close(campaign):
        outcome.warnings.append("That day has already passed. If it is a mistake, change it under Settings.")
    return outcome
