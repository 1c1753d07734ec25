"""Rules written in Python."""

from __future__ import annotations

import dataclasses
import functools
import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, Union, overload

from . import _native
from ._errors import InputError
from ._json import encode
from ._position import Position
from ._result import Result

if TYPE_CHECKING:
    from .results import Step

Candidate = Union[str, tuple[str, int]]
Truth = Union[str, tuple[int, str], Iterable[Candidate]]
RuleFunction = Callable[[Position], Iterable[Union["Deduction", "Step", Mapping[str, Any]]]]
_F = TypeVar("_F", bound=RuleFunction)


def _is_pair(value: Any, text_at: int) -> bool:
    return (isinstance(value, tuple) and len(value) == 2 and isinstance(value[text_at], str)
            and hasattr(value[1 - text_at], "__index__"))


def _listed(values: Any, field: str) -> list[Any]:
    if isinstance(values, str) or _is_pair(values, 0):
        return [values]
    if not isinstance(values, Iterable):
        raise InputError(f"`{field}` must be a list, not {values!r:.60}")
    return list(values)


def _candidates(values: Any, field: str) -> list[str]:
    names = [f"{each[0]}={each[1]}" if _is_pair(each, 0) else each for each in _listed(values, field)]
    for name in names:
        if not isinstance(name, str):
            raise InputError(f'`{field}` holds {name!r:.60}; a candidate is "r5c6=3" or ("r5c6", 3)')
    return names


def _truth(truth: Any) -> Any:
    if _is_pair(truth, 0):
        raise InputError(f"{truth!r} is no truth; a digit in a house is written as in (3, 'row 5')")
    if _is_pair(truth, 1):
        return {"digit": int(truth[0]), "house": truth[1]}
    return truth if isinstance(truth, (str, Mapping)) else _candidates(truth, "truths")


def _entry(entry: Any) -> Any:
    if isinstance(entry, Mapping):
        return {key: _candidates(candidates, key) for key, candidates in entry.items()}
    return _candidates(entry, "closed")


def _places(places: Any) -> list[int]:
    listed = [places] if hasattr(places, "__index__") and not isinstance(places, Iterable) else places
    for place in (listed := _listed(listed, "constraints")):
        if not hasattr(place, "__index__"):
            raise InputError(f"`constraints` holds {place!r:.60}; each is a place in `position.constraints`, from 0")
    return [int(place) for place in listed]


@dataclasses.dataclass(init=False)
class Deduction:
    """A conclusion with the premises that give it. Z3 sees nothing else of the position.

    Args:
        place, remove: candidates, each as "r5c6=3" or ("r5c6", 3).
        truths: each is a cell, "r5c6"; a digit in a house, (3, "row 5"); or all their candidates, as from
            `Position.truth`. `check` takes only the last form.
        closed: for a rule that assumes one solution, lists of candidates that cannot all hold. Where outside
            candidates could forbid the swap, an entry is {"all": [...], "unless": [...]}.
        constraints: places in `Position.constraints`, from 0. Cells that merely differ need none.
        text: the reason. The conclusion is added to it.
        argument: lines that are each proved alone, as in a step's JSON.
    """

    __module__ = "kempe"

    place: list[str]
    remove: list[str]
    truths: list[Any]
    closed: list[Any]
    text: str
    argument: list[Mapping[str, Any]]
    constraints: list[int]

    def __init__(self, *, place: Candidate | Iterable[Candidate] = (), remove: Candidate | Iterable[Candidate] = (),
                 truths: Iterable[Truth] = (), text: str = "", argument: Iterable[Mapping[str, Any]] = (),
                 closed: Iterable[Iterable[Candidate] | Mapping[str, Iterable[Candidate]]] = (),
                 constraints: int | Iterable[int] = ()) -> None:
        self.place = _candidates(place, "place")
        self.remove = _candidates(remove, "remove")
        self.truths = [_truth(each) for each in ([truths] if _is_pair(truths, 1) else _listed(truths, "truths"))]
        self.closed = list(map(_entry, [closed] if isinstance(closed, Mapping) else _listed(closed, "closed")))
        self.text = str(text)
        self.argument = list(argument)
        self.constraints = _places(constraints)

    def _as_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value or name != "constraints"}


@overload
def rule(function: _F, /) -> _F: ...


@overload
def rule(*, name: str | None = None, before: str | None = None, after: str | None = None,
         assumes_unique: bool = False) -> Callable[[_F], _F]: ...


def rule(function: Any = None, /, *, name: str | None = None, before: str | None = None, after: str | None = None,
         assumes_unique: bool = False) -> Any:
    """Gives a rule's function a name and a place among the rules. A function that needs neither is a rule as it is.

    Args:
        name: by default the function's own, with hyphens. A built-in rule of that name is replaced.
        before, after: a rule or group. By default it comes after the basic rules.
        assumes_unique: it then runs only in puzzles with one solution.

    >>> @rule(before="singles")
    ... def last_digit(position):
    ...     for cell in position.open_cells:
    ...         if len(position[cell]) == 1:
    ...             yield Deduction(place=(cell, position[cell][0]), truths=[cell])
    """
    if before and after:
        raise InputError("a rule comes before one rule or after one, not both")

    def describe(find: RuleFunction) -> RuleFunction:
        if not callable(find):
            raise InputError(f"a rule is a function, not {find!r:.60}; a name goes in name=")

        @functools.wraps(find)
        def described(position: Position) -> Any:
            return find(position)

        known = {"name": name or _name_of(find), "before": before, "after": after, "assumes_unique": assumes_unique}
        setattr(described, "_kempe_rule", known)
        return described

    return describe if function is None else describe(function)


def _name_of(function: Any) -> str:
    function = function.func if isinstance(function, functools.partial) else function
    return str(getattr(function, "__name__", type(function).__name__)).strip("<_>").replace("_", "-") or "rule"


def description(function: RuleFunction) -> dict[str, Any]:
    summary = (inspect.getdoc(function) or "written in Python").splitlines()[0]
    return {"name": _name_of(function), "summary": summary, **getattr(function, "_kempe_rule", {})}


def deductions(function: RuleFunction, position: _native.Position) -> str:
    """All that the rule finds, as a JSON list."""
    found: Any = function(Position._of(_native=position))
    is_one = isinstance(found, (Mapping, str)) or not isinstance(found, Iterable)
    listed = [] if found is None else [found] if is_one else list(found)
    for each in listed:
        if not isinstance(each, (Deduction, Mapping, Result)):
            raise InputError(f"the rule '{description(function)['name']}' gives {each!r:.60}, which is no Deduction")
    return encode([_as_deduction(each) for each in listed])


def _as_deduction(given: Any) -> Any:
    """A step's text already has its conclusion, so only its premises are taken over."""
    if isinstance(given, Deduction):
        return given
    fields = dict(given) if isinstance(given, Mapping) else {**given._as_json(), "text": ""}
    own = {field.name: fields.pop(field.name) for field in dataclasses.fields(Deduction) if fields.get(field.name)}
    return {**fields, **{key: value for key, value in Deduction(**own)._as_json().items() if key in own}}
