"""Turns an Excel workbook into text, with a line a row and a tab between cells."""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Iterator

from sudokulens.puzzle.errors import InputError

SIGNATURE = b"PK\x03\x04"
LARGEST = 20_000_000  # in bytes, packed or unpacked
_MOST_CELLS = 1_000_000  # from A1 to each sheet's last cell
_TOO_LARGE = "The workbook is larger than the limit of {}: save its puzzles as CSV."


def workbook_text(content: bytes) -> str:
    """Return the values of every visible sheet, with a title line between two sheets."""
    if len(content) > LARGEST:
        raise InputError(_TOO_LARGE.format(f"{LARGEST // 10**6} MB"))
    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions.
            return "Next sheet\n".join(_sheet_texts(content))
    except InputError:
        raise
    except Exception as error:  # A damaged part raises whatever its parser happens to.
        raise InputError(
            "This is a damaged workbook, or an archive of another kind: only .xlsx can be read."
        ) from error


def _sheet_texts(content: bytes) -> Iterator[str]:
    from openpyxl import load_workbook  # It takes a while to load.

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST:
            raise InputError(_TOO_LARGE.format(f"{LARGEST // 10**6} MB unpacked"))
    cells_left = _MOST_CELLS
    for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # Some programs state them wrongly.
        rows, width = [], 0
        for values in sheet.iter_rows(values_only=True):
            rows.append(["" if value is None else " ".join(str(value).split()) for value in values])
            width = max(width, len(values), 1)
            if width * len(rows) > cells_left:
                raise InputError(_TOO_LARGE.format(f"{_MOST_CELLS:,} cells"))
        cells_left -= width * len(rows)
        yield "".join("\t".join(row + [""] * (width - len(row))) + "\n" for row in rows)
