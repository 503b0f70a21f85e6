"""The sheets of a spreadsheet file, as the text that saving them as CSV would give."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from functools import reduce
from xml.etree import ElementTree

from drunkard.base import limits
from drunkard.base.errors import InputError
from drunkard.base.text import decoded

_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


def texts_in(data: bytes, name: str) -> dict[str, str]:
    """Each visible sheet that is not empty, by its name. A text file is one sheet with no name."""
    if not data.startswith(_STARTS):
        return {"": decoded(data, name)}
    try:
        if data.startswith(_STARTS[0]):
            _check_size(data, name)
        return {title: text for title, text in _sheets(data) if text.strip()} or {"": ""}
    except (InputError, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # calamine's PanicException is no Exception, and has no import
        raise InputError(
            f"{name} is neither text nor a spreadsheet that can be read; save it as .xlsx or CSV"
        ) from error


def _sheets(data: bytes) -> Iterator[tuple[str, str]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            rows = sheet.to_python(skip_empty_area=False)
            margin = sheet.start[1] if sheet.start else 0
            text = io.StringIO()
            writer = csv.writer(text, delimiter="\t", lineterminator="\n")
            for row in rows:  # a last empty cell shows that tabs part the cells
                is_empty = row.count("") == len(row)
                writer.writerow([] if is_empty else [*map(_cell, row[margin:]), ""])
            yield about.name, text.getvalue()


def _cell(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _check_size(data: bytes, name: str) -> None:
    """A sheet is loaded as a full rectangle, so one far cell could use up the memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check_unpacked(sum(part.file_size for part in archive.infolist()), name)
        for part in archive.namelist():
            content = archive.read(part)
            span = _ods_span(content, name) if part == "content.xml" else _xlsx_span(content)
            if span > limits.SHEET_CELLS:
                raise InputError(
                    f"a sheet of {name} spans more than the limit of {limits.SHEET_CELLS:,} cells"
                )


def _check_unpacked(size: int, name: str) -> None:
    if size > limits.DEALS_FILE_MEGABYTES * 10**6:
        raise InputError(
            f"{name} unpacks to more than the limit of {limits.DEALS_FILE_MEGABYTES} MB"
        )


def _xlsx_span(content: bytes) -> int:
    """The number of cells from the first corner to the last row and column in use."""
    cells = re.findall(rb'<(?:\w+:)?c [^>]*?r="([A-Z]{1,3})(\d{1,9})"', content)
    width = max(map(_column_number, {letters for letters, _ in cells}), default=0)
    return width * max((int(row) for _, row in cells), default=0)


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("@"), letters, 0)


def _ods_span(content: bytes, name: str) -> int:
    """The same for all the sheets of an .ods, in which one row or cell may stand for many."""
    span = characters = rows = height = width = 0
    for _, element in ElementTree.iterparse(io.BytesIO(content)):
        if element.tag == _ODS_TABLE + "table":
            span += height * width
            rows = height = width = 0
        elif element.tag == _ODS_TABLE + "table-row":
            down = int(element.get(_ODS_TABLE + "number-rows-repeated", 1))
            rows, columns = rows + down, 0
            for cell in element:
                across = int(cell.get(_ODS_TABLE + "number-columns-repeated", 1))
                columns += across
                if len(cell) or _ODS_VALUE_TYPE in cell.attrib:
                    height, width = rows, max(width, columns)
                    characters += down * across * sum(map(len, cell.itertext()))
            element.clear()
    _check_unpacked(characters, name)
    return span
