"""Downloads of any size are kept on disk, and cut to fit Discord's upload limit."""

import shutil
import zipfile
from collections.abc import Iterable
from tempfile import TemporaryFile
from typing import IO

from bot.rules.base.errors import Refusal

MOST_PARTS = 10


def spooled(pieces: Iterable[str]) -> IO[bytes]:
    file = TemporaryFile()  # noqa: SIM115  (It is closed when its reply is dropped.)
    file.writelines(piece.encode() for piece in pieces)
    return file


def fitted(name: str, file: IO[bytes], limit: int) -> dict[str, IO[bytes]]:
    """Return the file if it fits. If not, zip it, and cut the zip into parts if need be."""
    limit -= limit // 100  # The rest of the request may count too.
    if file.tell() <= limit:
        return {name: file}
    archive = spooled([])
    with file, zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        file.seek(0)
        with zipped.open(name, "w", force_zip64=True) as inside:
            shutil.copyfileobj(file, inside)
    size = archive.tell()
    if size <= limit:
        return {f"{name}.zip": archive}
    with archive:
        if size > limit * MOST_PARTS:
            raise Refusal(
                f"Even zipped, that is over {MOST_PARTS} times the size that Discord takes here. "
                "Ask the bot's host for a copy."
            )
        archive.seek(0)
        starts = range(0, size, limit)
        return {f"{name}.zip.{n:03}": _part(archive, limit) for n, _ in enumerate(starts, 1)}


def _part(archive: IO[bytes], size: int) -> IO[bytes]:
    part = spooled([])
    while chunk := archive.read(min(size - part.tell(), 1 << 20)):
        part.write(chunk)
    return part
