"""Handing an archive or a backup to the browser, without holding it in memory."""

import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO

from django.http import FileResponse

from campaign.refusal import Refusal

# A larger file waits on disk. A club's is smaller, so it can still be fetched from a server whose disk is full.
IN_MEMORY_BYTES = 4 * 1024**2


def zip_download(write: Callable[[IO[bytes]], None], filename: str) -> FileResponse:
    """The file is whole before its first byte is sent, so a failure is a refusal and never half a download."""
    try:
        with ExitStack() as on_failure:
            file = on_failure.enter_context(tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES))
            write(file)
            file.seek(0)
            # From here the response closes it.
            on_failure.pop_all()
    except OSError as error:
        message = f"The server could not write the file in its temporary folder: {error.strerror}."
        raise Refusal("cannot-write", message) from error
    return FileResponse(file, as_attachment=True, filename=filename, content_type="application/zip")
