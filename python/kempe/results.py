"""The types of the results. Their fields are those of each command's JSON, which the manual explains."""

from __future__ import annotations

import html
from collections import Counter
from typing import Any, ClassVar

from . import _native
from ._calls import run_each
from ._errors import InputError
from ._inputs import SYMBOLS, TAKE_RECORDS
from ._json import encode
from ._pictures import Pictured
from ._position import Position, known_position
from ._result import Result, Results, html_table

_MOST_STEP_PICTURES = 12  # in the output of one path


class OfPuzzle(Result, Pictured):
    """A result for one puzzle. It can be given to any command in place of that puzzle."""

    __slots__ = ()
    puzzle: str
    geometry: str | None
    constraints: list[dict[str, Any]]

    @property
    def start(self) -> Position:
        """The puzzle as a position."""
        if self.error is not None:
            raise InputError(f"there is no position: {self.error}")
        return known_position(self.puzzle, self.geometry, self.constraints)

    def _repr_svg_(self) -> str | None:
        return None


class Count(OfPuzzle):
    """Of `count`. `solutions` is None if time ran out, and with `at_limit` there may be more."""

    __slots__ = ()  # there may be millions
    _shown = ("puzzle", "solutions", "at_limit", "status")
    solutions: int | None
    solution: str | None
    examples: list[str]
    at_limit: bool | None
    status: str | None


class Line(Result):
    """A line of an argument: if all of `if_` hold, one of `then` holds. It cites places in the step's lists."""

    _shown = ("text",)
    if_: list[str]
    then: list[str]
    truths: list[int]
    closed: list[int]
    constraints: list[int]
    uses: list[int]
    text: str


class StepFields(Result):
    """A conclusion, its premises, and Z3's verdict in `check`: proved, refuted, unknown, skipped or searched.

    A refuted step has a `reason`, and a `counter_model`: candidates that meet its premises and deny a conclusion.
    `constraints` are places in the puzzle's list. A closed entry is a list of candidates, or a dict with `all` and
    `unless`. The fields from `follows` on are those of `eliminate`.
    """

    _shown: ClassVar[tuple[str, ...]] = ("rule", "check", "place", "remove", "reason")
    rule: str
    text: str
    place: list[str]
    remove: list[str]
    truths: list[list[str]]
    closed: list[Any]
    constraints: list[int]
    argument: Results[Line]
    eureka: str | None
    berthier: str | None
    check: str
    reason: str | None
    counter_model: list[str]
    follows: str | None
    links: list[list[str]]
    link_names: list[str]
    links_smallest: bool | None
    rank: int | None
    unfounded: dict[str, list[str]] | None

    @property
    def size(self) -> int:
        """The number of its truths."""
        return len(self._fields().get("truths") or ())

    @property
    def unless(self) -> list[list[str]]:
        """For each closed entry, the outside candidates that could forbid its swap."""
        return [entry.get("unless", []) if isinstance(entry, dict) else [] for entry in self.closed]

    def __str__(self) -> str:
        if self.check is None:
            return repr(self)
        words = f"{self.rule or 'step'} [{self.check}]: {self.text or ''}"
        if self.check in ("refuted", "unknown"):
            words += f"\n{self.check.capitalize()}: {self.reason}."
        return words + (f" Counter-model: {', '.join(self.counter_model)}." if self.counter_model else "")


class Step(StepFields, Pictured):
    """A step in its position. See `StepFields`."""

    @property
    def before(self) -> Position:
        """The position in which it is made."""
        parent = self._parent
        assert isinstance(parent, OfPuzzle)
        is_path = self._place is not None and parent._fields().get("applied") is not False
        return parent.start.after(*(parent._fields()["steps"][:self._place] if is_path else ()))

    @property
    def after(self) -> Position:
        """The position that it claims, whatever its verdict."""
        return self.before.after(self)

    def _as_input(self, command: str) -> str:
        before = self.before
        if command not in TAKE_RECORDS:
            return before._as_input(command)
        own = self._as_json() if command == "draw" else {"steps": [self]}
        if "constraints" in own:  # beside `puzzle`, that key is for the puzzle's list
            own["cites"] = own.pop("constraints")
        return encode({**own, "puzzle": before.line, "geometry": before.geometry})

    def _repr_svg_(self) -> str | None:
        is_alone = self._parent is None or self._place is None
        record, number = (self, 1) if is_alone else (self._parent, (self._place or 0) + 1)
        keywords = {"puzzle": record, "step": number, "check": self.check not in ("skipped", "unknown")}
        return run_each("draw", Drawing, keywords)._repr_svg_()


class Why(Step, OfPuzzle):
    """Of `why`: the step that decides the candidate, if one does; else `check` is None, and `reason` says why.

    `constraints` is the puzzle's list here, and `cites` has the places of those that the step cites.
    """

    _shown = ("rule", "check", "place", "remove", "smallest", "reason")
    constraints: list[Any]
    cites: list[int]
    status: str
    smallest: bool | None
    at_least: int | None

    @property
    def before(self) -> Position:
        return self.start

    def _as_json(self) -> dict[str, Any]:
        step = {name: value for name, value in self.to_dict().items() if name in vars(StepFields)}
        return {**step, "constraints": self.cites} if self.constraints else step

    def _repr_svg_(self) -> str | None:
        return None if self.check is None else super()._repr_svg_()


class PathSummary(Result):
    """The hard steps of a path that was searched for, and the `total` and `largest` of their truths."""

    hard_steps: int
    total: int
    largest: int
    optimal: bool


class FieldFault(Result):
    """A field of a record that `check` could not confirm."""

    field: str
    check: str
    reason: str


class Path(OfPuzzle):
    """Of `solve`, `steps`, `check` and `eliminate`: a puzzle with its steps, which count from 0.

    `status` is solved, open, stuck, multiple, none or timeout. With `applied` False, all steps stand in the first
    position. The fields from `check_faults` on are those of `check`.
    """

    _shown = ("puzzle", "status", "steps", "cost", "reason", "check_faults")
    status: str
    solution: str | None
    steps: Results[Step]
    applied: bool | None
    position: str | None
    examples: list[str]
    reason: str | None
    cut_short: list[str]
    path: PathSummary | None
    profile: str | None
    cost: float | None
    hardest_cost: float | None
    check_faults: Results[FieldFault]
    check_warnings: list[str]
    check_contradictory: dict[str, Any] | None

    @property
    def refuted(self) -> Results[Step]:
        """The steps that Z3 refutes."""
        return Results(step for step in self.steps if step.check == "refuted")

    @property
    def end(self) -> Position:
        """The position after the steps, up to the first that is refuted or unknown."""
        steps = self.steps[:0] if self.applied is False else self.steps
        failed = [place for place, step in enumerate(steps) if step.check in ("refuted", "unknown")]
        return self.start.after(*steps[:min(failed, default=len(steps))])

    def _ending(self) -> str:
        verdicts = Counter(step.check for step in self.steps)
        parts = [self.status, self.reason, f"{len(self.steps)} step{'s' * (len(self.steps) != 1)}"]
        parts += [f"{count} {verdict}" for verdict, count in verdicts.items()]
        parts += [f"`{fault.field}` {fault.check}: {fault.reason}" for fault in self.check_faults]
        return "; ".join(str(part) for part in parts if part)

    def __str__(self) -> str:
        if self.error is not None:
            return repr(self)
        return "\n".join([*(f"{number}. {step}" for number, step in enumerate(self.steps, 1)), self._ending()])

    def _repr_svg_(self) -> str | None:
        return None if self.error is not None else self.start.to_svg()

    def _repr_html_(self) -> str | None:
        if self.error is not None:
            return None
        steps = self.steps
        uses = Counter(step.rule for step in steps)
        rules = html_table([{"uses": count} for count in uses.values()], (html.escape(str(rule)) for rule in uses))
        # Those that failed, and then the largest. Pictures number steps from 1.
        order = sorted(range(len(steps)), key=lambda at: (steps[at].check != "refuted", -steps[at].size))
        notable = [at for at in order if steps[at].size > 1 or steps[at].check == "refuted"]
        chosen = sorted(notable[:_MOST_STEP_PICTURES])
        folds = "".join(
            f"<details{' open' * (at == notable[0])}><summary>steps[{at}]: {html.escape(str(steps[at].rule))} "
            f"[{html.escape(str(steps[at].check))}]</summary>{steps[at].to_svg()}</details>" for at in chosen)
        rest = f"<p>{len(notable) - len(chosen):,} smaller steps are not drawn.</p>" * (len(notable) > len(chosen))
        return f"<p><b>{html.escape(self._ending())}</b></p>{rules * bool(uses)}{folds or self.to_svg()}{rest}"


class Backdoors(OfPuzzle):
    """Of `backdoors`: all the smallest sets of candidates, and their `size`."""

    _shown = ("puzzle", "status", "size", "backdoors")
    status: str
    size: int | None
    at_least: int | None
    backdoors: list[list[str]]
    cut_short: list[str]


class WorksheetRow(Result):
    """A cell of the house of a claim."""

    cell: str
    filled: bool
    candidates: list[int]
    count: int
    chosen: int
    qualifies: bool
    after: list[int]


class Claim(OfPuzzle):
    """Of `claim`. `position` is the one after it."""

    _shown = ("kind", "house", "digits", "valid", "reason")
    kind: str
    house: str
    digits: list[int]
    valid: bool
    reason: str
    cells: list[str]
    remove: list[str]
    solves: list[str]
    worksheet: Results[WorksheetRow]
    step: Step | None
    position: str

    def _repr_svg_(self) -> str | None:
        return None if self.step is None else self.step.to_svg()


class Written(OfPuzzle):
    """Of `convert` and `encode`: the `text`, or the `file` that has it. str() gives the text."""

    _shown = ("format", "text", "file", "status")
    format: str | None
    text: str | None
    file: str | None
    status: str | None

    def __str__(self) -> str:
        return self.text or repr(self)


class Document(Result):
    """A booklet, or a page of `manual`. str() gives the text."""

    format: str
    text: str

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str | None:
        frame = f'<iframe sandbox style="width:100%;height:40em;border:0" srcdoc="{html.escape(self.text)}"></iframe>'
        return frame if self.format == "html" else None


class Picture(Result):
    """One picture of a drawing: its `svg`, its `tikz`, or the `file` that has it."""

    _shown = ("number", "svg", "tikz", "file")
    svg: str | None
    tikz: str | None
    file: str | None
    number: int | None
    step: StepFields | None

    def _repr_svg_(self) -> str | None:
        return self.svg

    def __str__(self) -> str:
        return self.svg or self.tikz or self.file or ""


class Drawing(OfPuzzle):
    """Of `draw`. `reason` says why there is no picture. str() gives what the command prints."""

    _shown = ("puzzle", "pictures", "reason")
    _is_pictured_in_lists = True
    pictures: Results[Picture]
    reason: str | None

    def _repr_svg_(self) -> str | None:
        return self.pictures[0].svg if len(self.pictures) == 1 else None

    def _repr_html_(self) -> str | None:
        return "".join(picture.svg or "" for picture in self.pictures) or None

    def to_tikz(self) -> str:
        return self.pictures[0].tikz if len(self.pictures) == 1 and self.pictures[0].tikz else super().to_tikz()

    def __str__(self) -> str:
        return "".join(str(picture) + "\n" * bool(picture.file) for picture in self.pictures)


class Rating(OfPuzzle):
    """Of `rate`. A scale that was not asked for is None. `status` is rated, multiple, none or timeout.

    So is a scale that cannot rate a puzzle of this kind, and `unsupported` has the reason under its name.
    """

    _shown = ("puzzle", "status", "level", "er", "depth", "w", "gw", "b", "bxb", "human_seconds", "cost",
              "refutation_sum", "dependency")
    status: str
    level: str | None
    er: float | None
    ep: float | None
    ed: float | None
    hardest: str | None
    depth: int | None
    w: int | None
    gw: int | None
    b: int | None
    bxb: int | None
    refutation_sum: float | None
    dependency: float | None
    human_seconds: float | None
    human_interval: list[float]
    human_stuck: bool | None
    human_grade: str | None
    human_stratum: str | None
    human_reason: str | None
    human_outside: list[str]
    profile: str | None
    cost: float | None
    hardest_cost: float | None
    optimal: bool | None
    features: dict[str, float] | None
    unsupported: dict[str, str] | None


class Generated(OfPuzzle):
    """Of `generate`. `seed` repeats the run."""

    _shown = ("puzzle", "givens", "seed")
    solution: str
    givens: int
    minimal: bool
    minimal_for_symmetry: bool
    seed: int

    def _repr_svg_(self) -> str:
        return self.start.to_svg()


class Accuracy(Result):
    """How well a fit predicts the puzzles of one stratum that it did not see."""

    stratum: str
    puzzles: int
    spearman: float | None
    spearman_interval: list[float | None]
    median_error: float | None
    coverage: float | None
    baselines: dict[str, float | None]


class Fit(Result):
    """Of `fit`. It is a model too, for the keyword `model` of other commands."""

    _shown = ("puzzles", "rows", "spearman", "moves")
    format: str
    version: int
    parameters: dict[str, float]
    fitted: list[str]
    singles_spread: list[float]
    harder_spread: list[float]
    grades: dict[str, Any] | None
    range: dict[str, Any]
    puzzles: int
    rows: int
    spearman: float | None
    strata: Results[Accuracy]
    right_labels: float | None
    separations: list[dict[str, Any]]
    players: dict[str, float] | None
    moves: dict[str, float] | None


class Move(Result):
    """Of `moves`: one row, with its `probability` given the earlier moves only."""

    solve: str
    cell: str
    seconds: float | None
    correction: bool
    probability: float | None
    predicted: str | None


class RuleInfo(Result):
    """Of `rules`. A rule of the library has its `text`."""

    _shown = ("rule", "summary")
    rule: str
    summary: str | None
    groups: list[str]
    hodoku: list[str]
    assumes_unique: bool
    text: str | None


class Match(Result, Pictured):
    """A position in which a rule matches: a counterexample, or what another rule misses."""

    _shown = ("bindings", "place", "remove", "one_of", "same_digits")
    puzzle: str
    solution: str
    start: str | None
    bindings: dict[str, Any]
    place: list[str]
    remove: list[str]
    one_of: list[str]
    same_digits: list[list[str]]
    digit: int | None
    rule: str | None

    @property
    def position(self) -> Position:
        fields = self._parent._fields()
        return known_position(self.puzzle, fields["geometry"], fields.get("constraints"))

    def _as_input(self, command: str) -> str:
        return self.position._as_input(command)

    def _repr_svg_(self) -> str | None:
        picture: str | None = self._parent._fact("picture")
        return picture or self.position.to_svg()


class Proof(Result, Pictured):
    """Of `prove`: the `verdict` on one form of a rule, which is sound, unsound, vacuous or unknown."""

    _shown = ("rule", "parameters", "transposed", "verdict", "reason", "spare", "mends")
    _is_pictured_in_lists = True
    rule: str
    n: int | None
    parameters: dict[str, int] | None
    transposed: bool | None
    geometry: str
    constraints: list[dict[str, Any]]
    verdict: str
    counterexample: Match | None
    reason: str | None
    spare: list[str]
    spare_instead: list[str]
    spare_unknown: list[str]
    mends: list[str]
    mended: str | None
    mends_cut_short: bool | None
    smt2: str | None
    svg: str | None

    def _repr_svg_(self) -> str | None:
        return None if self.counterexample is None else self.counterexample.to_svg()


class Subsumption(Result, Pictured):
    """Of `subsumes`. `verdict` is yes, no or unknown; under no, `missed` is a step that the general rule lacks."""

    _shown = ("general", "special", "verdict", "reason")
    general: str
    special: str
    geometry: str
    constraints: list[dict[str, Any]]
    verdict: str
    witness: str | None
    missed: Match | None
    reason: str | None

    def _repr_svg_(self) -> str | None:
        return None if self.missed is None else self.missed.to_svg()


class Firing(Result):
    """A position in which a mined rule removes a candidate. It can be given wherever a puzzle can."""

    puzzle: str
    geometry: str
    remove: list[str]
    truths: int


class Worth(Result):
    """What a mined rule does for held-out puzzles: those freed of nets, and the truths of their short paths."""

    puzzles: int
    freed: int
    truths_without: int
    truths_with: int
    shorter: int
    longer: int


class MinedRule(Result, Pictured):
    """Of `mine`: a proved rule. It can be given wherever the text of a rule can."""

    _shown = ("rule", "truths", "fires", "held_out", "new", "known")
    rule: str
    file: str | None
    verdict: str
    fires: int
    held_out: int
    seen: int
    truths: int
    units: int | None
    assumes_unique: bool
    known: list[str]
    new: bool
    judged: int
    given: int
    given_by_larger: int
    undecided: int
    witnesses: Results[Firing]
    worth: Worth | None
    sentence: str
    argument: list[str]
    example: Firing
    svg: str | None

    @property
    def text(self) -> str:
        """The rule, as its file has it."""
        return str(self._fact("text") or "")

    def _repr_svg_(self) -> str | None:
        return self._fact("picture") or None


def diagram_text(size: int, marks: dict[str, str]) -> str:
    cells = (f"r{row}c{column}" for row in range(1, size + 1) for column in range(1, size + 1))
    return " ".join(marks.get(cell, SYMBOLS[0]) for cell in cells)


class System(Result, Pictured):
    """Of `systems`: a shape of closed system. `witness` is a grid that holds it, and `swapped` the other filling."""

    _shown = ("entry", "size", "digits", "cells")
    _is_entry = True
    entry: str
    size: int
    digits: int
    cells: list[str]
    marks: list[str]
    parts: list[int]
    witness: str
    swapped: str
    geometry: str

    @property
    def diagram(self) -> str:
        """Its marks, as `pattern` takes them."""
        return diagram_text(round(len(self.witness) ** 0.5), dict(zip(self.cells, self.marks)))

    def _as_input(self, command: str) -> str:
        return self.diagram

    def _repr_svg_(self) -> str:
        return _native.diagram_picture(self.diagram, self.geometry, f"{self.entry}: {self.size} cells", self.witness)


class Impossible(Result, Pictured):
    """Of `impossible`: cells that so many digits cannot fill, and the depth of trial and error that shows it."""

    _shown = ("entry", "size", "depth", "cells")
    _is_entry = True
    entry: str
    size: int
    digits: int
    cells: list[str]
    depth: int
    bands: int | None
    check: str
    diagram: str
    geometry: str

    def _as_input(self, command: str) -> str:
        return self.diagram

    def _repr_svg_(self) -> str:
        return _native.diagram_picture(self.diagram, self.geometry, f"{self.entry}: depth {self.depth}", "")


class Pattern(Result, Pictured):
    """Of `pattern`. `verdict` is impossible, closed, open or unknown."""

    _shown = ("verdict", "size", "minimal", "entry")
    verdict: str
    minimal: bool | None
    entry: str | None
    size: int
    cells: list[str]
    core: list[str]
    filling: list[str]
    closed_beyond_marks: bool | None
    contains: list[str]
    swap: list[list[str]]
    cut_short: bool | None
    diagram: str
    geometry: str

    def _repr_svg_(self) -> str | None:
        if self.error is not None:
            return None
        return _native.diagram_picture(self.diagram, self.geometry, f"{self.verdict}: {self.size} cells", "")


class Row(Result):
    """A row of an experiment's table. Its columns are its attributes, and depend on the kind of experiment."""

    def __getattr__(self, name: str) -> Any:
        return super().__getattr__(name)  # type: ignore[misc]
