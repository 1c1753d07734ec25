"""A function for each command. Its keywords are the flags, and python/binding/ reads them by the same names."""

from __future__ import annotations

import os
import pathlib
from collections.abc import Iterable, Mapping
from typing import IO, Any, Literal, Union, cast

from . import results
from ._calls import Many, One, Progress, one_or_many, one_or_many_after, run, run_each
from ._inputs import text_bytes
from ._keywords import refuse_overwrite
from ._position import Position
from ._result import Results
from ._rules import RuleFunction

File = Union[str, "os.PathLike[str]"]
Puzzles = Union[One, Many]
_Source = Union[File, results.MinedRule, results.RuleInfo]
RuleSources = Union[_Source, Iterable[_Source]]
Rules = Union[_Source, RuleFunction, Iterable[Union[_Source, RuleFunction]]]
Names = Union[str, Iterable[str]]
Digits = Union[str, int, Iterable[int]]
Range = Union[str, float, tuple[Union[str, float, None], Union[str, float, None]]]
Model = Union[File, results.Fit, Mapping[str, Any]]
Errors = Literal["raise", "keep"]


def read(source: str | bytes | os.PathLike[str] | IO[Any], *, geometry: File | None = None,
         alphabet: str | None = None) -> list[Position]:
    """All the puzzles of a text, a file or an open file, in any of kempe's formats."""
    if isinstance(source, str):
        source = pathlib.Path(source) if os.path.isfile(source) else text_bytes(source)
    return [each.start for each in run("read", results.OfPuzzle, {"geometry": geometry, "alphabet": alphabet}, source)]


@one_or_many
def solve(puzzle: Puzzles, *, rules: Rules | None = None, rule_file: RuleSources | None = None, search: bool = True,
          check: bool = True, unbounded: bool = False, max_length: int | None = None,
          minimise: Literal["total", "steps", "largest"] | None = None, profile: File | None = None,
          max_truths: int | None = None, effort: float | None = None, certificate: File | None = None,
          html: File | None = None, geometry: File | None = None, alphabet: str | None = None,
          timeout: float | None = None, threads: int | None = None, errors: Errors = "raise",
          progress: Progress = None) -> results.Path:
    """Explains a solve step by step, each step proved by Z3. A step that is refuted ends it.

    Args:
        rules: names of rules and groups, as in "basics,fish,-jellyfish", or a list of names, texts of rules and
            functions. All by default. A function takes a `Position` and yields `Deduction`s; see `rule`.
        rule_file: adds rules written as text: texts, files, folders, "library" or "library:NAME".
        search: False stops where the rules stall.
        check: False leaves Z3 out.
        unbounded: lifts the bounds of costly rules.
        max_length: the most links of a whip or a braid; 10 by default.
        minimise: searches for the path with the fewest truths in its hard steps, the fewest hard steps, or the
            smallest largest step.
        profile: searches for the cheapest path of this solver, a file or a shipped name such as "program".
        max_truths, effort: bar larger hard steps from that search, and scale its work.
        certificate: a folder for DIMACS and DRAT of each step.
        html: a file for the solve as one page with pictures.

    `help(kempe)` tells of the puzzle and the other keywords.

    >>> solve("1..4.4..2..3.3.1").steps[0].check
    'proved'
    """
    if html is not None:
        refuse_overwrite(html, puzzle, rules, rule_file, profile, geometry)
    return run_each("solve", results.Path, {**locals(), "keeps_errors": errors == "keep"})


@one_or_many
def steps(puzzle: Puzzles, *, rules: Rules | None = None, rule_file: RuleSources | None = None, check: bool = True,
          unbounded: bool = False, max_length: int | None = None, finishing: Literal["singles", "basics"] | None = None,
          geometry: File | None = None, alphabet: str | None = None, timeout: float | None = None,
          threads: int | None = None, errors: Errors = "raise", progress: Progress = None) -> results.Path:
    """Lists the steps open in a position, and applies none. With all rules there can be thousands.

    `finishing` keeps only the steps after which those rules finish the puzzle. The rest is as in `solve`.
    """
    return run_each("steps", results.Path, locals())


@one_or_many
def backdoors(puzzle: Puzzles, *, rules: Rules = "singles", rule_file: RuleSources | None = None,
              max_length: int | None = None, geometry: File | None = None, alphabet: str | None = None,
              timeout: float | None = None, threads: int | None = None, errors: Errors = "raise",
              progress: Progress = None) -> results.Backdoors:
    """Finds the smallest sets of candidates whose placing lets `rules` finish the puzzle."""
    return run_each("backdoors", results.Backdoors, locals())


@one_or_many
def check(record: Puzzles, *, geometry: File | None = None, timeout: float | None = None, threads: int | None = None,
          errors: Errors = "raise", progress: Progress = None) -> results.Path:
    """Checks the steps, status and solution of a record from any program, and fills in each step's `check`.

    A record is a result of `solve` or `steps`, or a dict or JSON text of that form. It needs `puzzle` and `steps`.

    >>> step = {"place": ["r1c2=2"], "truths": [["r1c2=2"]]}
    >>> check({"puzzle": "1..4.4..2..3.3.1", "steps": [step]}).steps[0].check
    'proved'
    """
    return run_each("check", results.Path, locals(), "record")


@one_or_many
def eliminate(record: Puzzles, *, geometry: File | None = None, timeout: float | None = None,
              threads: int | None = None, errors: Errors = "raise", progress: Progress = None) -> results.Path:
    """Fills in all that follows from the truths of steps, with their links and rank.

    It takes records as `check` does. A truth may go by a name, such as "r7c5", or "4r7" for the 4 of row 7.
    """
    return run_each("eliminate", results.Path, locals(), "record")


@one_or_many
def count(puzzle: Puzzles, *, limit: int = 2, engine: Literal["auto", "native", "z3"] = "auto",
          geometry: File | None = None, alphabet: str | None = None, timeout: float | None = None,
          threads: int | None = None, errors: Errors = "raise", progress: Progress = None) -> results.Count:
    """Counts solutions, up to `limit`. The engine "auto" starts natively and hands hard puzzles to Z3.

    >>> count("1..4.4..2..3.3.1").solution
    '1234341221434321'
    """
    return run_each("count", results.Count, locals())


@one_or_many
def encode(puzzle: Puzzles, to: Literal["dimacs", "smt2"], *, out: File | None = None, geometry: File | None = None,
           alphabet: str | None = None, timeout: float | None = None, threads: int | None = None,
           errors: Errors = "raise", progress: Progress = None) -> results.Written:
    """Writes a position as constraints for another solver. With `out`, each puzzle gets a file in that folder."""
    return run_each("encode", results.Written, locals())


@one_or_many
def convert(puzzle: Puzzles, to: str | None = None, *, canonical: bool = False, geometry: File | None = None,
            alphabet: str | None = None, timeout: float | None = None, threads: int | None = None,
            errors: Errors = "raise", progress: Progress = None) -> results.Written:
    """Writes a puzzle in another format, such as "line" or "grid", and warns if that loses something.

    `canonical` gives all relabellings and symmetries of a classic puzzle one form.
    """
    return run_each("convert", results.Written, locals())


def systems(*, digits: int | None = None, max_cells: int | None = None, complete: bool = False, svg: File | None = None,
            geometry: File | None = None, timeout: float | None = 600,
            threads: int | None = None) -> Results[results.System]:
    """Lists the shapes of closed systems, each with a witness grid.

    Args:
        digits: exactly this many; any number by default.
        max_cells: 10 by default, or any with two digits.
        complete: lists the cell sets of two complete digits instead.
        svg: a file in which to draw them.
        timeout: for the whole run. It then warns, and gives the smaller shapes, with `about["cut_short"]`.
    """
    return run("systems", results.System, locals())


def impossible(*, digits: int = 3, bands: int | None = None, max_cells: int | None = None, check: bool = True,
               svg: File | None = None, geometry: File | None = None, timeout: float | None = 3600,
               threads: int | None = None) -> Results[results.Impossible]:
    """Lists the minimal sets of cells that so many digits cannot fill.

    Args:
        bands: only those that fit into this many.
        max_cells: all sizes by default.
        check: has Z3 confirm each.
        svg: a file in which to draw them.
        timeout: for the whole run. It then warns, and gives the smaller patterns, with `about["cut_short"]`.
    """
    return run("impossible", results.Impossible, locals())


@one_or_many
def pattern(diagram: Puzzles, *, geometry: File | None = None, timeout: float | None = None, threads: int | None = None,
            errors: Errors = "raise", progress: Progress = None) -> results.Pattern:
    """Judges a diagram of marks: impossible, closed or open. Each gets 60 seconds by default."""
    return run_each("pattern", results.Pattern, locals(), "diagram")


def rules(rules: Rules | None = None, *, rule_file: RuleSources | None = None,
          library: bool = False) -> Results[results.RuleInfo]:
    """Lists the rules, cheapest first; or with `library`, the rules written as text that come with kempe."""
    return run("rules", results.RuleInfo, locals())


@one_or_many_after
def claim(kind: str, puzzle: Puzzles, *, house: str, digits: Digits, geometry: File | None = None,
          alphabet: str | None = None, timeout: float | None = None, threads: int | None = None,
          errors: Errors = "raise", progress: Progress = None) -> results.Claim:
    """Judges a "naked" or "hidden" set of these digits in a house, such as "r3", "c6" or "b9"."""
    return run_each("claim", results.Claim, locals())


@one_or_many
def draw(puzzle: Puzzles, *, step: int | Literal["all"] | None = None, line: int | None = None, open: bool = False,
         to: Literal["svg", "tikz"] = "svg", out: File | None = None, theme: Literal["light", "dark", "auto"] = "light",
         marks: Literal["auto", "all", "cited"] = "auto", highlight: Digits | None = None, bare: bool = False,
         rules: Rules | None = None, rule_file: RuleSources | None = None, check: bool = True, unbounded: bool = False,
         max_length: int | None = None, booklet: bool = False, title: str | None = None, model: Model | None = None,
         geometry: File | None = None, alphabet: str | None = None, timeout: float | None = None,
         threads: int | None = None, errors: Errors = "raise", progress: Progress = None) -> results.Drawing:
    """Draws a position, a step, or the steps of a result.

    Args:
        step, line: that step of the solve, and that line of its argument. Both count from 1, as pictures do.
        open: counts the steps open in the position instead.
        to: "tikz" is a figure for LaTeX, which also compiles alone.
        out: a folder for the pictures.
        marks, highlight: the candidates to show, and digits to pick out.
        bare: leaves out the title, the key and the text.
        booklet, title, model: give what the function `booklet` gives.

    The keywords for rules are those of `solve`.
    """
    keywords = dict(locals())
    if not keywords.pop("booklet"):
        return run_each("draw", results.Drawing, keywords)
    defaults = cast(Any, draw).__kwdefaults__
    changed = {name: value for name, value in keywords.items() if name in defaults and value != defaults[name]}
    return cast(results.Drawing, run("booklet", results.Document, {**changed, "errors": "raise"}, puzzle)[0])


def booklet(puzzles: Puzzles, *, title: str | None = None, model: Model | None = None, geometry: File | None = None,
            alphabet: str | None = None, timeout: float | None = None, threads: int | None = None,
            progress: Progress = None) -> results.Document:
    """Lays out puzzles for print, with grades and solutions, as HTML. A `model` fitted to labels gives the grades."""
    return run("booklet", results.Document, locals(), puzzles)[0]


@one_or_many
def rate(puzzle: Puzzles, *, scale: Names | None = None, rules: Rules | None = None,
         rule_file: RuleSources | None = None, max_length: int | None = None, marks: bool = False,
         features: bool = False, model: Model | None = None, profile: File | None = None, effort: float | None = None,
         geometry: File | None = None, alphabet: str | None = None, timeout: float | None = None,
         threads: int | None = None, errors: Errors = "raise", progress: Progress = None) -> results.Rating:
    """Rates difficulty as programs do and as people do.

    Args:
        scale: explainer, human, level and depth by default; also Berthier's whip, g-whip, braid and bxb, and Pelánek's
            refutation_sum and dependency.
        rules, rule_file, max_length: those that the level may use.
        marks: predicts the time of a person who has pencil marks.
        features: adds the measures behind that time.
        model: predicts it with this result of `fit`, or its file.
        profile, effort: the cost of this solver's cheapest path, alone unless `scale` names more.
    """
    return run_each("rate", results.Rating, locals())


def fit(table: Any = None, *, moves: Any = None, labels: Names | None = None, marks: bool = False,
        fix: Mapping[str, float] | Names | None = None, folds: int = 5, seed: int = 1, out: File | None = None,
        puzzle_column: str | None = None, time_column: str | None = None, label_column: str | None = None,
        weight_column: str | None = None, player_column: str | None = None, geometry: File | None = None,
        alphabet: str | None = None, timeout: float | None = None, threads: int | None = None) -> results.Fit:
    """Fits the model of human solving to measured times, labels or moves.

    Args:
        table: puzzles with times or labels, as a CSV file, its text or a pandas table. The keywords that end in
            `_column` name its columns, where they have no usual name.
        moves: a table as `moves` takes it, to which the choice of the next cell is fitted.
        labels: ordered labels, from the easiest.
        marks: the times are of people who had pencil marks.
        fix: parameters to hold, as in {"closed-system": 0}.
        folds, seed: of the cross-validation; 0 folds for none.
        out: a file for the model.
        timeout: for the whole fit, which then raises TimedOut.
    """
    return run("fit", results.Fit, locals())[0]


def moves(table: Any, *, model: Model | None = None, marks: bool = False, geometry: File | None = None,
          alphabet: str | None = None, timeout: float | None = None,
          threads: int | None = None) -> Results[results.Move]:
    """Scores recorded moves by the model of human solving.

    `table` is a CSV file, its text or a pandas table, with the columns solve, puzzle, cell and seconds.
    """
    return run("moves", results.Move, locals())


def generate(count: int = 1, *, seed: int | None = None, size: int | None = None, symmetry: str = "none",
             minimal: bool = False, er: Range | None = None, whip: Range | None = None, g_whip: Range | None = None,
             braid: Range | None = None, bxb: Range | None = None, time: Range | None = None,
             model: Model | None = None, level: str | None = None, needs: Names | None = None,
             rules: Rules | None = None, rule_file: RuleSources | None = None, max_length: int | None = None,
             profile: File | None = None, cost: Range | None = None, geometry: File | None = None,
             killer: bool = False, max_cage: int | None = None, map: str | None = None, regions: int | None = None,
             timeout: float | None = None, threads: int | None = None,
             progress: Progress = None) -> Results[results.Generated]:
    """Makes a list of puzzles with one solution, to order. The same seed gives the same puzzles.

    Args:
        symmetry: of the givens, as in "rotate180".
        minimal: insists that no single given can go.
        er, whip, g_whip, braid, bxb: ranges of ratings, as in (7.1, 8.3), (9, None) or "7.1..8.3".
        time, model: a range of predicted times, as in "5:00..8:00", and the fit that predicts them.
        level: singles, basics, patterns, nishio, 2sat, forcing or search.
        needs: a rule or group without which `rules` stall, and with which they finish.
        rules: those that go with `needs` or `level`; alone, those that must finish the puzzle.
        profile, cost: a solver that must finish it, and a range for its cheapest path.
        killer, max_cage: random cages in place of givens, and the most cells of one; 5 by default.
        map, regions: random maps of so many rows and columns, as in "15x20", and their number of regions.
        timeout: for the whole run; by default 60 seconds without a new puzzle. It then warns, and gives those made.
    """
    return run("generate", results.Generated, locals())


def prove(rule: RuleSources, *, spare: bool = False, mend: bool = False, certificate: File | None = None,
          smt2: File | None = None, svg: File | None = None, geometry: File | None = None, timeout: float | None = 300,
          threads: int | None = None, progress: Progress = None) -> Results[results.Proof]:
    """Proves or refutes rules written as text, for every position. There is a result for each form of each rule.

    Args:
        rule: the text of rules, a file, a folder, "library" or "library:NAME"; or a list of these.
        spare: names the conditions that a sound rule can do without.
        mend: proposes conditions that make an unsound rule sound.
        certificate, smt2, svg: folders for DIMACS and DRAT, for the queries, and for the counterexamples.
        timeout: for each verdict, which is then "unknown".

    >>> prove("library:xy-wing")[0].verdict
    'sound'
    """
    return run("prove", results.Proof, locals())


def subsumes(general: RuleSources, special: RuleSources, *, geometry: File | None = None, timeout: float | None = 300,
             threads: int | None = None) -> results.Subsumption:
    """Decides whether one rule gives all the conclusions of another. Both are given as to `prove`."""
    return run("subsumes", results.Subsumption, locals())[0]


@one_or_many_after
def why(candidate: str, puzzle: Puzzles, *, assume_unique: bool = False, unbounded: bool = False,
        geometry: File | None = None, alphabet: str | None = None, timeout: float | None = None,
        threads: int | None = None, errors: Errors = "raise", progress: Progress = None) -> results.Why:
    """Finds a smallest set of truths that decides a candidate, such as "r5c6=3".

    `assume_unique` allows closed entries, and `unbounded` goes on until the set is proved smallest.
    """
    return run_each("why", results.Why, locals())


def mine(puzzles: Puzzles, *, rules: Rules | None = None, rule_file: RuleSources | None = None,
         max_length: int | None = None, max_truths: int | None = None, max_units: int | None = None,
         max_rules: int | None = None, worth: int | None = None, assume_unique: bool = False, out: File | None = None,
         pictures: bool = False, geometry: File | None = None, alphabet: str | None = None,
         timeout: float | None = None, threads: int | None = None,
         progress: Progress = None) -> Results[results.MinedRule]:
    """Derives and proves new rules where `rules` stall. The list's `about` counts the puzzles and shapes.

    Args:
        max_truths: the most truths of a rule; 3 by default.
        max_units: mines regular patterns instead, of so many cells and houses.
        max_rules: the most rules of each size; by default 30 in truths, and 2 in units.
        worth: weighs every rule on so many held-out puzzles; by default the new ones, on 4.
        assume_unique: also mines rules that assume one solution.
        out, pictures: a folder for the rule files, and whether each gets an example beside it.
    """
    return run("mine", results.MinedRule, locals(), puzzles)
