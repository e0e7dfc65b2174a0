"""The tag that every form which stores something must hold. `campaign.idempotency` says how it works."""

import secrets

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.idempotency import FIELD

register = template.Library()


@register.simple_tag(takes_context=True)
def one_time_key(context: template.Context) -> SafeString:
    return format_html('<input type="hidden" {}>', one_time_key_attributes(context))


@register.simple_tag(takes_context=True)
def one_time_key_attributes(context: template.Context) -> SafeString:
    """For the one button that stores something in a form whose other buttons only look."""
    context["request"].shows_a_key = True
    return format_html('name="{}" value="{}"', FIELD, secrets.token_urlsafe(12))
