"""A recap as plain text, to paste into a club's chat.

That chat may itself be pasted into the results importer, so no line here may look like a report, a date, a table or a
message's header. Scores are therefore written as a newspaper does, "Ramos 3, Lilith 1", and land has no number.
"""

import re

from campaign.dates import spoken
from encounters.ledger.cast import Cast
from encounters.presenters.recaps.claims import Rout
from encounters.presenters.recaps.recap import Recap
from encounters.presenters.receipts import Receipt
from encounters.presenters.sentence import Sentence
from encounters.rules.notation import DASH
from encounters.rules.values import Cause
from territories.models import Territory

MOST_GAMES = 10
MOST_STANDOUTS = 3
# What would give a name the look of a report or a header: brackets, a stake's mark, or the parts of a score or a time.
MARKS = re.compile(r"[()\[\]（）［］#＃—]")
# What would give it the look of a table's columns.
SEPARATORS = re.compile(r"(?<=\w)[,;|]")
BETWEEN_FIGURES = re.compile(rf"(?<=\d) ?(?:vp )?(?:{DASH}|[.－h]|to) ?(?=\d)", re.IGNORECASE)


def for_the_chat(recap: Recap, link: str) -> str:
    """`link` is the recap's whole address, or empty if none is known."""
    campaign = recap.events.cast.campaign
    lines = [f"News from {campaign}, {spoken(recap.day)}: {recap.headline}."]
    lines += [f"• {_result(game)}" for game in recap.games[:MOST_GAMES]]
    if len(recap.games) > MOST_GAMES:
        lines.append(f"• And {len(recap.games) - MOST_GAMES:,} more.")
    # The headline has told the first, and a rout's score is among the results.
    others = [claim for claim in recap.standouts if not isinstance(claim, type(recap.lead) | Rout)]
    lines += [f"★ {_without_numbers(claim.sentence)}" for claim in others[:MOST_STANDOUTS]]
    lines = _without_separators_in_names(recap.events.cast, "\n".join(lines)).split("\n")
    return "\n".join(filter(None, [*map(_harmless, lines), link]))


def _result(game: Receipt) -> str:
    first, second = game.winner_first
    words = f"{first.master} {first.vp}, {second.master} {second.vp}"
    if game.entry.conceded:
        words += ", who conceded"
    for change in game.effects.changes:
        if change.cause == Cause.CAPTURED:
            words += f". {first.master} takes {game.cast.territories[change.territory].name}"
        elif change.cause == Cause.CLAIMED:
            words += f". {first.master} claims {game.cast.territories[change.territory].name}"
    if defender := game.saved_by_last_stand:
        words += f". {defender.master} makes a last stand"
    return f"{words}. It was a friendly." if game.is_friendly else f"{words}."


def _without_numbers(sentence: Sentence) -> str:
    """With each territory by its name alone."""
    words = ""
    for part in sentence.parts:
        if isinstance(part, Sentence):
            words += _without_numbers(part)
        else:
            words += part.name if isinstance(part, Territory) else str(part)
    return words


def _without_separators_in_names(cast: Cast, text: str) -> str:
    places = (territory.name for territory in cast.territories.values())
    for name in filter(SEPARATORS.search, (cast.campaign.name, *cast.names.values(), *places)):
        text = text.replace(name, SEPARATORS.sub(" ", name))
    return text


def _harmless(line: str) -> str:
    """The line without whatever in its names could be misread. A name such as "@everyone" calls nobody."""
    line = " ".join(MARKS.sub(" ", line).split())
    line = re.sub(r" (?=[,.:](?: |$))", "", line)
    return BETWEEN_FIGURES.sub(" ", line).replace("@", "@\u200b")
