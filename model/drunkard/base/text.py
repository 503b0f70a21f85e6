"""Text files as people save them."""

import re
from pathlib import Path
from typing import BinaryIO

from drunkard.base.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1251", "cp1252"]
_PADDING = re.compile(r"(?<![\0\x1a])[\0\x1a]+(?![^\r\n])")  # at the end of a line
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

    # Cards are no prose: no reading is dropped for looking messy, or favoured for its language.
    matches = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        threshold=100,
        language_threshold=1,
        preemptive_behaviour=False,
    )
    ranked = sorted(matches, key=lambda match: "utf_8" not in match.could_be_from_charset)
    texts = (_PADDING.sub("", str(match)) for match in ranked)
    text = next((text for text in texts if _is_plain(text)), None)
    if text is None or text.startswith(_DOCUMENTS):
        raise InputError(f"{name} is not plain text; save it as text or CSV, in UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def _is_plain(text: str) -> bool:
    """Whatever we read has some ASCII, if only a space, and no binary codes."""
    return not text or (bool(re.search("[ -~]", text)) and not re.search("[\0-\x08]", text))
