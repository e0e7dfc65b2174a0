"""Taking a player's names out of every free text that a campaign stores."""

import re
from collections.abc import Collection, Iterable

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, Model, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from campaign import limits, names
from campaign.fields import ProseField
from campaign.models import Campaign, Invitation, Player
from encounters.models import Award, ImportTrace, Night, Notice, Revision, Ruling

# What stands for a name: with a number after it for a player of the campaign, or else for someone who is none.
ANONYMOUS = "Former player"
STRANGER = "a former player"
STAND_IN = re.compile(rf"{ANONYMOUS} [0-9]+[a-z]*|{STRANGER}")
ELLIPSIS = "…"


def with_short_stand_ins(text: str, limit: int | None) -> str:
    """The text, with as many of its last stand-ins made an ellipsis as it takes to fit the limit.

    No name is shorter than an ellipsis, so a text that fitted with its names fits again, and loses no other word.
    """
    excess = len(text) - limit if limit else 0
    if excess <= 0:
        return text
    end, tails = len(text), []
    for found in reversed(list(STAND_IN.finditer(text))):
        tails.append(ELLIPSIS + text[found.end() : end])
        end = found.start()
        excess -= len(found[0]) - len(ELLIPSIS)
        if excess <= 0:
            break
    return text[:end] + "".join(reversed(tails))


class Scrubber:
    """Replaces each of a player's `spellings` in a text, and leaves the names that are `staying`."""

    def __init__(self, spellings: Collection[str], staying: Iterable[str], replacement: str) -> None:
        self.spellings = spellings
        self.keys = {names.key(spelling) for spelling in spellings}
        self.replacement = replacement
        # The pattern also matches the names that stay, longest first, so that removing "Jon" leaves "Jon B" whole.
        longest_first = sorted({*spellings, *staying}, key=len, reverse=True)
        alternatives = "|".join(map(re.escape, longest_first))
        # Underscores around a name are Markdown's emphasis, as in "_Jon wins_". Between words they make another name.
        self.pattern = re.compile(rf"(?<!\w)(_*?)({alternatives})(?=_*+(?!\w))", re.IGNORECASE)

    def scrubbed(self, text: str, limit: int | None = None) -> str:
        """`limit` is the most characters that the text may have where it is stored."""
        scrubbed = self.pattern.sub(self._replace, text)
        return text if scrubbed == text else with_short_stand_ins(scrubbed, limit)

    def scrubbed_json(self, value: object) -> object:
        """A copy of a JSON value, with every text in it scrubbed."""
        if isinstance(value, dict):
            return {key: self.scrubbed_json(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.scrubbed_json(item) for item in value]
        return self.scrubbed(value) if isinstance(value, str) else value

    def _replace(self, match: re.Match[str]) -> str:
        underscores, name = match.groups()
        # A player called Will or May is not every "will" and "may".
        is_ordinary_word = name.islower() and " " not in name and name not in self.spellings
        is_theirs = names.key(name) in self.keys and not is_ordinary_word
        return underscores + (self.replacement if is_theirs else name)


def scrub_campaign(campaign: Campaign, scrubber: Scrubber) -> None:
    _scrub_columns(scrubber, campaign.entries.all(), "notes")
    _scrub_columns(scrubber, Revision.objects.filter(entry__campaign=campaign), "notes")
    _scrub_columns(scrubber, campaign.waiting.all(), "notes", "author", "dispute")
    _scrub_columns(scrubber, campaign.dropped_reports.all(), "line", "reason", "dispute")
    _scrub_columns(scrubber, campaign.rulings.all(), "subject", "question", "answer")
    _scrub_columns(scrubber, campaign.battlereports.all(), "text")
    _scrub_columns(scrubber, campaign.photos.all(), "caption")
    _scrub_columns(scrubber, campaign.awards.all(), "title", "citation")
    _scrub_nights(scrubber, campaign)
    _scrub_notices(scrubber, campaign)
    _scrub_columns(scrubber, Campaign.objects.filter(pk=campaign.pk), "description", "own_rules")
    campaign.refresh_from_db(fields=["description", "own_rules"])
    _scrub_columns(scrubber, campaign.log.all(), "summary", "reason", "details", "author")
    _scrub_game_sheets(scrubber, campaign)
    _scrub_api_answers(scrubber, campaign)
    _scrub_import_traces(scrubber, campaign)
    for model in (Award, Invitation, Night, Notice, Player, Ruling):
        _scrub_admin_history(scrubber, campaign, model)


def _scrub_columns(scrubber: Scrubber, rows: QuerySet[Model], *columns: str) -> None:
    for column in columns:
        limit = _limit_of(rows.model, column)
        for pk, text in rows.exclude(**{column: ""}).values_list("pk", column):
            scrubbed = scrubber.scrubbed(text, limit)
            if scrubbed != text:
                rows.filter(pk=pk).update(**{column: scrubbed})


def _limit_of(model: type[Model], column: str) -> int | None:
    field = model._meta.get_field(column)
    return getattr(field, "max_length", None) or (limits.TEXT if isinstance(field, ProseField) else None)


def _scrub_nights(scrubber: Scrubber, campaign: Campaign) -> None:
    """Each is saved, so that a calendar which holds the old words takes the new ones."""
    for night in campaign.nights.all():
        texts = [
            scrubber.scrubbed(getattr(night, column), _limit_of(Night, column))
            for column in ("title", "notes")
        ]
        if texts != [night.title, night.notes]:
            night.title, night.notes = texts
            night.save()


def _scrub_notices(scrubber: Scrubber, campaign: Campaign) -> None:
    """Each is marked as changed, so that a feed reader which holds the old words takes the new ones."""
    for pk, title, text in campaign.notices.values_list("pk", "title", "text"):
        new_title, new_text = scrubber.scrubbed(title, limits.NAME), scrubber.scrubbed(text, limits.TEXT)
        if (new_title, new_text) != (title, text):
            campaign.notices.filter(pk=pk).update(title=new_title, text=new_text, changed=timezone.now())


def _scrub_admin_history(scrubber: Scrubber, campaign: Campaign, model: type[Model]) -> None:
    """The admin keeps what each row was called when it was edited or deleted there.

    Nothing says which campaign a deleted row was in, so only the rows that another still has are spared.
    """
    elsewhere = model._default_manager.exclude(campaign=campaign).order_by()
    edits = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model)).exclude(
        object_id__in=elsewhere.values(as_text=Cast("pk", CharField()))
    )
    _scrub_columns(scrubber, edits, "object_repr")


def _scrub_game_sheets(scrubber: Scrubber, campaign: Campaign) -> None:
    """A game sheet names its players only in the event that finishes it."""
    for sheet in campaign.sheets.all():
        for event in sheet.events:
            if event["do"] == "finish":
                event["a_player"] = scrubber.scrubbed(event["a_player"], limits.NAME)
                event["b_player"] = scrubber.scrubbed(event["b_player"], limits.NAME)
                sheet.save(update_fields=["events"])


def _scrub_api_answers(scrubber: Scrubber, campaign: Campaign) -> None:
    """The API keeps each answer, to send again if its request is retried."""
    for submission in campaign.submissions.filter(answer__has_key="body"):
        submission.answer["body"] = scrubber.scrubbed_json(submission.answer["body"])
        submission.save()


def _scrub_import_traces(scrubber: Scrubber, campaign: Campaign) -> None:
    """A trace keeps the rulings that were imported, to tell whether they have been edited since."""
    for trace in ImportTrace.objects.filter(line__campaign=campaign, changes__has_key="rulings"):
        for change in trace.changes["rulings"]:
            for texts in filter(None, (change["before"], change["after"])):
                for column, text in texts.items():
                    texts[column] = scrubber.scrubbed(text, _limit_of(Ruling, column))
        trace.save(update_fields=["changes"])
