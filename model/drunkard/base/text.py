"""Text files as people save them."""

import re
from pathlib import Path
from typing import BinaryIO

from drunkard.base.errors import InputError

_PADDING = re.compile(r"(?<![\0\x1a])[\0\x1a]+(?![^\r\n,;\t])")  # at the end of a cell
_DOCUMENTS = ("%PDF", "{\\rtf")


def read_text(path: Path, megabytes: int) -> str:
    return decoded(read_bytes(path, megabytes), str(path))


def read_bytes(path: Path, megabytes: int) -> bytes:
    """A larger file is refused unread."""
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path), megabytes)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def read_stream(stream: BinaryIO, name: str, megabytes: int) -> bytes:
    data = stream.read(megabytes * 10**6 + 1)
    if len(data) > megabytes * 10**6:
        raise InputError(f"{name} is larger than the limit of {megabytes} MB")
    return data


def decoded(data: bytes, name: str) -> str:
    """The text, with plain line ends."""
    from charset_normalizer import from_bytes  # slow to load, and most deals are typed

    # Cards are no prose, so no reading is dropped for looking messy or favoured for its language.
    best = from_bytes(
        data,
        cp_isolation=_possible_encodings(data),
        steps=1,
        threshold=100,
        language_threshold=1,
        preemptive_behaviour=False,
    ).best()
    text = _PADDING.sub("", str(best))
    if best is None or text.startswith(_DOCUMENTS) or re.search("[\0-\x08]", text):
        raise InputError(f"{name} is not plain text; save it as text or CSV, in UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def _possible_encodings(data: bytes) -> list[str]:
    """Given all at once, the library takes some short deals in UTF-8 for a Windows code page."""
    if re.search(b"\0[ -~]\0", data):
        return ["utf_16", "utf_32", "utf_16_le"]
    is_utf_8 = data.decode(errors="ignore").encode() == data
    return ["utf_8"] if is_utf_8 else ["utf_16", "cp1251", "cp1252"]
