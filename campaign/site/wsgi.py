import os
import sys
from typing import NoReturn

from django.core.exceptions import ImproperlyConfigured
from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created

from campaign.database.schema import refuse_newer_connection
from campaign.site.starting import reason_not_to_start

# When a worker exits with this status, gunicorn stops instead of starting another.
FAILED_TO_BOOT = 3


def _stop(reason: str) -> NoReturn:
    print(reason, file=sys.stderr, flush=True)
    sys.exit(FAILED_TO_BOOT)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.site.settings")
try:
    application = get_wsgi_application()
except ImproperlyConfigured as error:
    _stop(str(error))
if _reason := reason_not_to_start():
    _stop(_reason)
connection_created.connect(refuse_newer_connection)
