"""Why a line may leave the games near it without a sure date, and what the organiser is told."""

from enum import Enum

from campaign.refusal import Refusal


class Doubt(Enum):
    """Each value is a message, with a gap for the doubtful line's number."""

    HEADER = (
        "Its date is not known: line {} looks like a message's header, but cannot be read as one. "
        "Mend that line, or put this game's date before it."
    )
    HEADING = "Line {} names a date, but may not be a heading. Put this game's date before it."
    LATER_HEADING = (
        "Line {} names a day after its message was sent. Leave that line out to use the message's date, "
        "or put this game's date before it."
    )
    UNDATED_HEADING = (
        "It is under line {}, a heading with no date. Add the date to that line, leave it out if the day is "
        "the same, or put this game's date before it."
    )
    DATES_BELOW = (
        "Each date may belong to the games above it, since line {} has none below it. Leave that line out "
        "if dates come first, or put this game's date before it."
    )

    def refusal(self, line: int) -> Refusal:
        code = "unreadable-header" if self is Doubt.HEADER else "ambiguous-heading"
        return Refusal(code, self.value.format(line))
