from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import InputError
from ._inputs import no_item, one_text, puzzle_text, read_file
from ._json import encode
from ._pictures import Pictured

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


class _Layout:
    """The names in a geometry, which all of its positions share."""

    def __init__(self, native: _native.Position) -> None:
        self.cells = tuple(native.cell_names())
        self.places = {cell: place for place, cell in enumerate(self.cells)}
        self.houses = {name: tuple(self.cells[cell] for cell in cells) for name, cells in native.houses().items()}
        self.peers = {cell: tuple(self.cells[peer] for peer in own) for cell, own in zip(self.cells, native.peers())}


_MOST_LAYOUTS = 32
_layouts: dict[tuple[str, int], _Layout] = {}


class Position(Pictured):
    """A puzzle with the progress made on it: its digits, and the candidates that each cell has now. It never changes.

    It is made from a text or a Path in any of kempe's formats, from rows of numbers with 0 for a blank, or from an
    array such as `candidates`. Cells, digits and candidates have the names that steps use: "r5c6", 3, "r5c6=3".

    >>> position = Position("1..4.4..2..3.3.1")
    >>> position["r1c2"], position.places(1, "row 2")
    ((2,), ('r2c3',))
    """

    __module__ = "kempe"

    def __init__(self, puzzle: Any, *, geometry: str | os.PathLike[str] | None = None,
                 alphabet: str | None = None) -> None:
        text = read_file(puzzle).content if isinstance(puzzle, os.PathLike) else one_text(puzzle)
        if not isinstance(text, (str, bytes)):
            raise no_item(puzzle)
        self.__dict__["_native"] = _native.Position(text, encode({"geometry": geometry, "alphabet": alphabet}))

    @staticmethod
    def _of(**known: Any) -> Position:
        """From `_native`, or from `line` and `geometry`, which are then read only if more is asked for."""
        position = Position.__new__(Position)
        position.__dict__.update(known)
        return position

    @cached_property
    def _native(self) -> _native.Position:
        return _native.Position(self.line, encode({"geometry": self.geometry}))

    @cached_property
    def _state(self) -> tuple[list[int], list[int], list[int]]:
        return self._native.cells()

    @cached_property
    def _layout(self) -> _Layout:
        key = (self.geometry, self.size)
        if len(_layouts) > _MOST_LAYOUTS:
            _layouts.clear()
        return _layouts.get(key) or _layouts.setdefault(key, _Layout(self._native))

    @cached_property
    def _marks(self) -> dict[str, tuple[int, ...]]:
        digits = range(self.size)
        return {cell: tuple(digit + 1 for digit in digits if mask >> digit & 1)
                for cell, mask in zip(self.cells, self._state[2])}

    @cached_property
    def line(self) -> str:
        """One line of text that reads back as this position, under its geometry."""
        return self._native.line()

    @cached_property
    def geometry(self) -> str:
        """As in "classic" or "classic+diagonals". It ends with any constraints, so that it is all of the rules."""
        return self._native.geometry()

    @property
    def constraints(self) -> list[dict[str, Any]]:
        """As in JSON: {"kind": "cage", "cells": ["r1c1", "r1c2"], "sum": 3}. Steps cite them by their places here."""
        return list(json.loads(self._native.json()).get("constraints", ()))

    @property
    def size(self) -> int:
        """The number of digits."""
        return self._native.size()

    @property
    def cells(self) -> tuple[str, ...]:
        """All cells, in reading order."""
        return self._layout.cells

    @cached_property
    def open_cells(self) -> tuple[str, ...]:
        """The cells that are not filled."""
        return tuple(cell for cell, digit in zip(self.cells, self._state[1]) if digit < 0)

    @property
    def houses(self) -> Mapping[str, tuple[str, ...]]:
        """The cells of each house, by names such as "row 5", "column 6" and "block 2"."""
        return MappingProxyType(self._layout.houses)

    def __getitem__(self, cell: str) -> tuple[int, ...]:
        """The candidates of a cell. A filled cell has its digit as its only one."""
        return self._marks[self._cell(cell)]

    def peers(self, cell: str) -> tuple[str, ...]:
        """The cells that must differ from this one: by a house, a cage, a move or an edge."""
        return self._layout.peers[self._cell(cell)]

    def sees(self, cell: str, other: str) -> bool:
        """Whether two cells are peers."""
        return self._cell(other) in self.peers(cell)

    def places(self, digit: int, house: str) -> tuple[str, ...]:
        """The cells of a house that have this digit as a candidate, or are filled with it."""
        if house not in self._layout.houses:
            known = f"their names are like {next(iter(self.houses))!r}" if self.houses else "this puzzle has none"
            raise InputError(f"there is no house {house!r}; {known}")
        if digit not in range(1, self.size + 1):
            raise InputError(f"the digits are 1 to {self.size}, not {digit!r}")
        return tuple(cell for cell in self._layout.houses[house] if digit in self._marks[cell])

    def truth(self, of: str | int, house: str | None = None) -> list[str]:
        """The candidates of which one must hold: `truth("r5c6")` for a cell, `truth(3, "row 5")` for a digit."""
        if house is None:
            return [f"{of}={digit}" for digit in self[str(of)]]
        return [f"{cell}={of}" for cell in self.places(of, house)]  # type: ignore[arg-type]

    @property
    def candidates(self) -> NDArray[numpy.bool_]:
        """A flag for each row, column and digit, all from 0: `candidates[4, 5, 2]` is r5c6=3. It needs NumPy.

        For a map or a grid that is not square, this and the other arrays go by `cells` in place of rows and columns.
        """
        import numpy

        masks = numpy.array(self._state[2], dtype=numpy.int64).reshape(*self._shape, 1)
        return (masks >> numpy.arange(self.size) & 1).astype(bool)

    @property
    def digits(self) -> NDArray[numpy.int64]:
        """The digit in each row and column, or 0. It needs NumPy."""
        return self._array(self._state[1])

    @property
    def givens(self) -> NDArray[numpy.int64]:
        """As `digits`, without those that were placed since. It needs NumPy."""
        return self._array(self._state[0])

    def names(self, flags: Any) -> list[str]:
        """The candidates that are set in an array with the shape of `candidates`. It needs NumPy."""
        import numpy

        if numpy.shape(flags) != (shape := (*self._shape, self.size)):
            raise InputError(f"the array has the shape {numpy.shape(flags)}, expected {shape}")
        by_cell = numpy.reshape(flags, (-1, self.size))
        return [f"{self.cells[cell]}={digit + 1}" for cell, digit in numpy.argwhere(by_cell)]

    def after(self, *steps: Any, place: Iterable[str] = (), remove: Iterable[str] = ()) -> Position:
        """The position after these steps or deductions, and then these placements and removals. Nothing is checked."""
        native = self._native
        own = {"place": place, "remove": remove}
        own = {key: [names] if isinstance(names, str) else names for key, names in own.items()}
        for step in (*steps, own):
            fields = step._as_json() if hasattr(step, "_as_json") else step
            if not isinstance(fields, Mapping):
                raise InputError(f"expected a step or a Deduction, not {step!r:.60}; candidates go in place or remove")
            native = native.after(encode({"step": {key: fields.get(key) for key in own}}))
        return Position._of(_native=native)

    def _cell(self, cell: str) -> str:
        if not isinstance(cell, str) or cell not in self._layout.places:
            raise InputError(f"there is no cell {cell!r}; they are {self.cells[0]!r} to {self.cells[-1]!r}")
        return cell

    @property
    def _shape(self) -> tuple[int, ...]:
        return (self.size, self.size) if self._native.is_square() else (len(self.cells),)

    def _array(self, digits: list[int]) -> NDArray[numpy.int64]:
        import numpy

        return numpy.array(digits, dtype=numpy.int64).reshape(self._shape) + 1

    def _as_input(self, command: str) -> str:
        return puzzle_text(self.line, self.geometry)

    def _as_json(self) -> str:
        if self.geometry != "classic":
            raise InputError('a record needs this position as "puzzle": position.line, "geometry": position.geometry')
        return self.line

    def _repr_svg_(self) -> str:
        return self._native.picture()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and (self.line, self.geometry) == (other.line, other.geometry)

    def __hash__(self) -> int:
        return hash(self.line)

    def __reduce__(self) -> tuple[Any, ...]:
        return known_position, (self.line, self.geometry)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Position never changes; `after` makes another")

    def __repr__(self) -> str:
        geometry = "" if self.geometry == "classic" else f", geometry={self.geometry!r}"
        return f"Position({self.line!r}{geometry})"

    def __str__(self) -> str:
        return self._native.grid().rstrip("\n")

    # `__getitem__` would otherwise make it look like a sequence.
    __iter__ = None


def known_position(line: str, geometry: str | None, constraints: Any = None) -> Position:
    """Of fields that kempe wrote."""
    if constraints:
        return Position(puzzle_text(line, geometry, constraints))
    return Position._of(line=line, geometry=geometry or "classic")
