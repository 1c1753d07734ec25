"""Results as typed views of a command's JSON, and lists of them."""

from __future__ import annotations

import copy
import html
import inspect
import json
import re
import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, SupportsIndex, TypeVar, overload

from ._errors import InputError
from ._inputs import TAKE_RECORDS, puzzle_text
from ._pictures import Pictured

if TYPE_CHECKING:
    import pandas

_MOST_ROWS = 20  # that a list shows of itself
_MOST_PICTURES = 24
_WIDEST_FIELD = 100


class _Field:
    """One annotation of a result's class. It reads the JSON field of that name, less any final underscore."""

    def __init__(self, name: str, annotation: str, module: str) -> None:
        self.name = name
        self.key = name.rstrip("_")
        self.module = module
        self.is_list = annotation.startswith(("list[", "Results["))
        nested = re.fullmatch(r"(?:Results\[)?([A-Z]\w*)\]?(?: \| None)?", annotation)
        self.kind = nested.group(1) if nested else None
        self.__doc__ = annotation

    def __get__(self, result: Result | None, owner: type) -> Any:
        if result is None:
            return self
        value = result._fields().get(self.key)
        # A record of another program may use the name for something else.
        parts = value if self.is_list and isinstance(value, list) else [value]
        if self.kind is None or (value is not None and not all(isinstance(part, dict) for part in parts)):
            if value is None:
                return [] if self.is_list else None
            return copy.deepcopy(value) if isinstance(value, (list, dict)) else value
        kind = getattr(sys.modules[self.module], self.kind)
        if not self.is_list:
            return None if value is None else kind._within(result, self.name, None, value)
        return Results(kind._within(result, self.name, place, each) for place, each in enumerate(value or ()))


def _part_of(result: Result, name: str, place: int | None) -> Any:
    return getattr(result, name) if place is None else getattr(result, name)[place]


class Result:
    """What a command gives. Each field of the command's JSON is an attribute, and none can be changed.

    A field that the JSON leaves out is None, or an empty list. With errors="keep", an item that cannot be used gives a
    result that has only `error` and `line`.
    """

    # `_source` is lines of JSON, or else the result that holds this one with the name of its field. `_place` is the
    # place among those lines, or in that field. The compiled half fills in just these two.
    __slots__ = ("_source", "_place", "_data", "_facts")
    __module__ = "kempe"
    if TYPE_CHECKING:
        _source: Any
        _place: int | None
        _data: dict[str, Any]
        _facts: dict[str, Any]
    _shown: ClassVar[tuple[str, ...]] = ()  # the fields of its repr; all by default

    def __init_subclass__(cls) -> None:
        for name, annotation in inspect.get_annotations(cls).items():
            if not name.startswith("_"):
                setattr(cls, name, _Field(name, str(annotation), cls.__module__))

    def __init__(self, fields: Mapping[str, Any] | str, facts: Mapping[str, Any] | None = None) -> None:
        """From the command's JSON, or from `to_dict()`."""
        self._source, self._place = [fields.strip() if isinstance(fields, str) else json.dumps(fields)], 0
        self._facts = dict(facts or {})

    @classmethod
    def _within(cls, parent: Result, name: str, place: int | None, data: dict[str, Any]) -> Result:
        part = cls.__new__(cls)
        part._source, part._place, part._data = (parent, name), place, data
        return part

    @property
    def _parent(self) -> Any:
        return self._source[0] if isinstance(self._source, tuple) else None

    def _fields(self) -> dict[str, Any]:
        try:
            return self._data
        except AttributeError:
            self._data = self.to_dict()
            return self._data

    def _fact(self, name: str) -> Any:
        return getattr(self, "_facts", {}).get(name)

    @property
    def error(self) -> str | None:
        """Why the item could not be used, under errors="keep"."""
        return None if "puzzle" in self._fields() else self._fields().get("error")

    def to_json(self) -> str:
        """The line that the command prints with --json."""
        lines: list[str] = self._source
        if not isinstance(lines, list):
            return json.dumps(self._data, separators=(",", ":"))
        if (text := lines[0]).endswith("\n"):  # they come as one text, and the first who needs one cuts it
            lines[:] = text.split("\n")
        return lines[self._place or 0]

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON, as a copy that may be changed."""
        fields: dict[str, Any] = json.loads(self.to_json())
        return fields

    def _as_json(self) -> dict[str, Any]:
        return self.to_dict()

    def _as_input(self, command: str) -> str:
        fields = self._fields()
        if "puzzle" not in fields:
            raise InputError(f"{self!r} has no puzzle")
        if command in TAKE_RECORDS:
            return self.to_json()
        return puzzle_text(fields["puzzle"], fields.get("geometry"), fields.get("constraints"))

    if not TYPE_CHECKING:  # so that a type checker still finds a misspelt field

        def __getattr__(self, name: str) -> Any:
            if not name.startswith("_") and name in self._fields():
                return copy.deepcopy(self._fields()[name])
            raise AttributeError(f"{type(self).__name__} has no field {name!r}", name=name, obj=self)

        def __setattr__(self, name: str, value: object) -> None:
            if not name.startswith("_"):
                raise AttributeError("a result cannot be changed; to_dict() gives a copy that can")
            object.__setattr__(self, name, value)

    def __dir__(self) -> Iterable[str]:
        return {*super().__dir__(), *filter(str.isidentifier, self._fields())}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and type(self) is type(other) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(json.dumps(self._fields(), sort_keys=True))

    def __reduce__(self) -> tuple[Any, ...]:
        if self._parent is not None:
            return _part_of, (*self._source, self._place)
        return type(self), (self.to_json(), getattr(self, "_facts", None))

    def _summary(self) -> dict[str, Any]:
        fields = self._fields()
        names = self._shown if self._shown and self.error is None else fields
        return {name: fields[name] for name in names if fields.get(name) not in (None, [])}

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={_brief(value)}" for name, value in self._summary().items())
        return f"{type(self).__name__}({fields})"


def _brief(value: Any) -> str:
    text = repr(value)
    if isinstance(value, list) and (len(text) > _WIDEST_FIELD or isinstance(value[0], dict) if value else False):
        return f"<{len(value)}>"
    return text if len(text) <= _WIDEST_FIELD else f"{text[:_WIDEST_FIELD]}...{text[-1]}"


def html_table(rows: list[dict[str, Any]], labels: Iterable[object]) -> str:
    def cell(value: Any) -> str:
        words = "" if value is None else value if isinstance(value, str) else _brief(value)
        return f'<td style="text-align:left">{html.escape(words if len(words) < 300 else _brief(words))}</td>'

    names = list(dict.fromkeys(name for row in rows for name in row))
    head = "".join(f'<th style="text-align:left">{html.escape(name)}</th>' for name in names)
    body = "".join(f"<tr><th>{label}</th>{''.join(cell(row.get(name)) for name in names)}</tr>"
                   for label, row in zip(labels, rows))
    return f"<table><tr><th></th>{head}</tr>{body}</table>"


def html_gallery(results: Iterable[Result]) -> str:
    pictures = [result._repr_svg_() for result in results if isinstance(result, Pictured)]
    return "".join(f'<div style="display:inline-block;vertical-align:top">{svg}</div>' for svg in pictures if svg)


def _flat(fields: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    row = {}
    for name, value in fields.items():
        if isinstance(value, dict):
            row.update(_flat(value, f"{prefix}{name}."))
        else:
            row[prefix + name] = value
    return row


def to_pandas(results: Iterable[Result]) -> pandas.DataFrame:
    """A table with a row for each result and a column for each field, as in `er` or `path.total`. It needs pandas.

    Puzzles and solutions stay text, and whole numbers stay whole where some are missing.
    """
    import pandas

    if isinstance(results, Result):
        results = [results]
    rows = [_flat(result.to_dict()) for result in results]
    columns: dict[str, Any] = {}
    for name in dict.fromkeys(name for row in rows for name in row):
        values = [row.get(name) for row in rows]
        kinds = set(map(type, values))
        has_gaps = kinds in ({int, type(None)}, {bool, type(None)})
        columns[name] = pandas.array(values) if has_gaps else values
    return pandas.DataFrame(columns, index=getattr(results, "_labels", None) if rows else None)


_R = TypeVar("_R", bound=Result)


class Results(list[_R]):
    """A list of results, which shows itself in a notebook and becomes a table.

    Attributes:
        about: what the command says of the run as a whole, such as the `report` of an experiment.
    """

    __module__ = "kempe"

    def __init__(self, results: Iterable[_R] = ()) -> None:
        super().__init__(results)
        self.about: dict[str, Any] = {}
        self._index: Any = None

    @property
    def _labels(self) -> Any:
        return self._index if self._index is not None and len(self._index) == len(self) else None

    def to_pandas(self) -> pandas.DataFrame:
        """As `kempe.to_pandas`. Results for a pandas column have its index, so that they can be joined to it."""
        return to_pandas(self)

    def to_dicts(self) -> list[dict[str, Any]]:
        """The lines that the command prints with --json."""
        return [result.to_dict() for result in self]

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            is_field = not name.startswith("_") and self and hasattr(self[0], name)
            hint = f"; it is a list, so take [0].{name} or use to_pandas()" if is_field else ""
            raise AttributeError(f"Results has no attribute {name!r}{hint}")

        def __add__(self, other: list[_R]) -> Results[_R]:
            return Results(super().__add__(other))

        def __setitem__(self, place: Any, value: Any) -> None:
            self._index = None
            super().__setitem__(place, value)

    def sort(self, **order: Any) -> None:
        self._index = None
        super().sort(**order)

    def reverse(self) -> None:
        self._index = None
        super().reverse()

    @overload
    def __getitem__(self, place: SupportsIndex, /) -> _R: ...

    @overload
    def __getitem__(self, place: slice, /) -> Results[_R]: ...

    def __getitem__(self, place: Any, /) -> Any:
        if not isinstance(place, slice):
            return super().__getitem__(place)
        part = Results(super().__getitem__(place))
        part._index = None if self._labels is None else self._labels[place]
        return part

    def __repr__(self) -> str:
        lines = [repr(result) for result in self[:_MOST_ROWS]]
        if len(self) > _MOST_ROWS:
            lines.append(f"... {len(self) - _MOST_ROWS:,} more")
        return "[" + ",\n ".join(lines) + "]"

    def _repr_html_(self) -> str | None:
        if not self or not all(isinstance(result, Result) for result in self[:_MOST_PICTURES]):
            return None
        is_catalogue = getattr(self[0], "_is_entry", False)
        shown = self[:_MOST_PICTURES if is_catalogue else _MOST_ROWS]
        rest = f"<p>{len(self) - len(shown):,} more of {len(self):,}</p>" if len(self) > len(shown) else ""
        if is_catalogue:
            return html_gallery(shown) + rest
        pictures = html_gallery(result for result in shown if getattr(result, "_is_pictured_in_lists", False))
        return html_table([result._summary() for result in shown], range(len(shown))) + pictures + rest
