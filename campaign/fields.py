"""Model fields that tidy and check text the same way for forms, files and the admin."""

import datetime as dt
from typing import TYPE_CHECKING, Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign import limits
from campaign.dates import EARLIEST
from campaign.refusal import Refusal
from campaign.text import clean_name, clean_text

# These fields are generic only in django-stubs: subscripting them fails at run time.
if TYPE_CHECKING:
    CharField = models.CharField[str, str]
    TextField = models.TextField[str, str]
else:
    CharField = models.CharField
    TextField = models.TextField

LATEST = dt.date(2999, 12, 31)
POSSIBLE_DAY = [
    MinValueValidator(EARLIEST, f"That is before {EARLIEST.year}. Check the year."),
    MaxValueValidator(LATEST, f"That is after {LATEST.year}. Check the year."),
]


class NameField(CharField):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **{"max_length": limits.NAME, **options})

    def clean(self, value: Any, model_instance: models.Model | None) -> str:
        try:
            return super().clean(clean_name(value or ""), model_instance)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from refusal


class ProseField(TextField):
    def clean(self, value: Any, model_instance: models.Model | None) -> str:
        try:
            return super().clean(clean_text(value or ""), model_instance)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from refusal
