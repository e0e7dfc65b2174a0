"""The `salted-earth` command, which is also `manage.py`."""

import io
import os
import sys

# Django's commands that serve or change the data. Those that only look, like `dbshell`, are left for a rescue.
CHECKED_FIRST = ("runserver", "migrate", "createsuperuser", "changepassword", "loaddata", "clearsessions")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.site.settings")
    # Write UTF-8 whatever the locale, so that a name in any alphabet can be printed or piped.
    # Leave line endings alone too: Windows would turn those of a CSV into CR CR LF.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured

    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads the settings, so that a bad one is told in a sentence
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    _execute(sys.argv)


def _execute(arguments: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line
    from django.utils.autoreload import DJANGO_AUTORELOAD_ENV

    from campaign import outage
    from campaign.database import damage
    from campaign.site.starting import reason_not_to_start

    asks_for_help = "--help" in arguments or "-h" in arguments
    # A reloaded `runserver` must reach Django, which waits for a mistake in the code to be mended.
    is_reloaded = DJANGO_AUTORELOAD_ENV in os.environ
    if arguments[1:] and arguments[1] in CHECKED_FIRST and not asks_for_help and not is_reloaded:
        django.setup()
        if reason := reason_not_to_start():
            sys.exit(reason)
    try:
        execute_from_command_line(arguments)
    except outage.DATABASE_ERRORS as error:
        if "--traceback" in arguments:
            raise
        if damaged := damage.behind(error):
            sys.exit(f"{damaged.message} [{damaged.code}]")
        if outage.is_outage(error):
            sys.exit(f"{outage.cause_of(error)} ({str(error).splitlines()[0]})")
        raise
