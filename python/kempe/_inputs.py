"""The many ways to give one puzzle or several, as the texts that kempe's readers take."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import repeat
from numbers import Number
from pathlib import Path
from typing import Any

from . import _native
from ._errors import InputError
from ._json import encode

SYMBOLS = ".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
TAKE_RECORDS = ("check", "eliminate", "draw")  # other commands want only the puzzle of a result
_SIZES = range(4, len(SYMBOLS))


@dataclass
class Items:
    """Texts of one item each, or the bytes of a file."""

    content: tuple[str, ...] | bytes = ()
    is_single: bool = False
    name: str = ""  # of the file
    labels: Any = None  # the index of a pandas column

    def fault(self, line: int, cause: str) -> str:
        """The cause, with the place of the item that has it."""
        if isinstance(self.content, bytes):
            return f"{self.name}, line {line}: {cause}"
        text = self.content[line - 1]
        if "\n" not in text and os.path.isfile(text):
            cause = f"'{text}' is the name of a file; pass its text, or Path({text!r}) for a list of all that it holds"
        elif cause == "no puzzle found":
            cause += f" in {text!r:.60}"
        return cause if self.is_single else f"at index {line - 1} of the list: {cause}"


def read_file(source: Any) -> Items:
    """Of a path, or of an open file."""
    if hasattr(source, "read"):
        content = source.read()
        return Items(text_bytes(content), name=str(getattr(source, "name", "the file")))
    try:
        return Items(Path(source).read_bytes(), name=os.fspath(source))
    except OSError as error:
        raise InputError(f"{os.fspath(source)}: {str(error.strerror).lower()}") from error


def text_bytes(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else text.encode("utf-8", "backslashreplace")


def puzzle_text(line: str, geometry: str | None, constraints: Any = None) -> str:
    if not _is_empty_field(constraints) and len(constraints) > 0:
        return encode({"puzzle": line, "geometry": geometry or "classic", "constraints": constraints})
    return line if geometry in (None, "classic") else encode({"puzzle": line, "geometry": geometry})


def _is_row(value: Any, length: int) -> bool:
    return isinstance(value, (list, tuple)) and len(value) == length


def _grid_text(rows: Any) -> str | None:
    """Of numbers in rows or in one run, or of a flag for each row, column and digit. None for anything else."""
    if not isinstance(rows, (list, tuple)) or not rows:
        return None
    size = len(rows)
    if size in _SIZES and all(_is_row(row, size) for row in rows):
        cells = [cell for row in rows for cell in row]
    else:
        cells, size = list(rows[:len(SYMBOLS) ** 2]), math.isqrt(size)
    if size not in _SIZES or len(cells) != size * size:
        return None
    if all(_is_row(cell, size) and all(flag in (0, 1) for flag in cell) for cell in cells) and any(map(any, cells)):
        return "".join(SYMBOLS[digit if flag else 0] for cell in cells for digit, flag in enumerate(cell, 1))
    if not all(cell is None or isinstance(cell, Number) for cell in cells):
        return None
    for cell in cells:
        if (cell or 0) not in range(size + 1):
            raise InputError(f"a grid of {size} digits holds 0 to {size}, not {cell!r}{_number_hint(cell)}")
    return "".join(SYMBOLS[int(cell or 0)] for cell in cells)


def _number_hint(value: Any) -> str:
    if not isinstance(value, (int, float)) or abs(value) < len(SYMBOLS):
        return ""
    return "; a puzzle is text, so have pandas read its column with dtype=str"


def one_text(item: Any, command: str = "") -> str | None:
    """The text of one item for this command, or None if it is not one."""
    if isinstance(item, str):
        return item if item.isascii() else text_bytes(item).decode()
    if hasattr(item, "_as_input"):
        return str(item._as_input(command))
    if isinstance(item, Mapping):
        return encode(item)
    return _grid_text(item.tolist() if hasattr(item, "tolist") and math.prod(item.shape) < len(SYMBOLS) ** 3 else item)


def no_item(value: Any) -> InputError:
    return InputError(f"expected a text, a Position, a result or a grid, not {value!r:.60}{_number_hint(value)}")


def _is_empty_field(item: Any) -> bool:
    return item is None or type(item).__name__ == "NAType" or (isinstance(item, float) and math.isnan(item))


def _listed_text(index: int, item: Any, command: str) -> str:
    try:
        if _is_empty_field(item):
            return ""
        text = one_text(item, command)
        if text is None:
            raise no_item(item)
        return text
    except InputError as error:
        raise InputError(f"at index {index} of the list: {error}") from None


def _items_of_table(table: Any) -> Items:
    if "puzzle" not in table.columns:
        grid = one_text(table.to_numpy())
        if grid is None:
            raise InputError("the table has no column 'puzzle'; pass the column that holds the puzzles")
        return Items((grid,), is_single=True)
    texts = table["puzzle"]
    if "geometry" in table.columns or "constraints" in table.columns:
        geometries = table["geometry"].fillna("classic") if "geometry" in table.columns else repeat(None)
        constraints = table["constraints"] if "constraints" in table.columns else repeat(None)
        texts = map(puzzle_text, map(str, items_of(texts).content), geometries, constraints)
    return Items(items_of(texts).content, labels=table.index)


def items_of(given: Any, command: str = "") -> Items:
    if hasattr(given, "columns") and hasattr(given, "iloc"):
        return _items_of_table(given)
    if (text := one_text(given, command)) is not None:
        return Items((text,), is_single=True)
    if isinstance(given, os.PathLike) or hasattr(given, "read"):
        return read_file(given)
    if isinstance(given, bytes):
        return Items(given, name="the text")
    if not isinstance(given, Iterable):
        raise no_item(given)
    listed = tuple(given)
    if not _native.are_texts(listed):
        listed = tuple(_listed_text(index, item, command) for index, item in enumerate(listed))
    return Items(listed, labels=given.index if hasattr(given, "iloc") else None)  # type: ignore[attr-defined]
