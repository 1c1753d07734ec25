"""The package against the command line: the same commands, flags and JSON."""

import inspect
import json
import re
import shlex
import urllib.request
import warnings
from pathlib import Path

import pytest
from conftest import EXAMPLES, PUZZLE, SOUND, STALL, TINY, UNSOUND, program, program_json

import kempe

DEFINITION = 'version = 1\nkind = "ablation"\ngenerate = 6\n[arms]\nsingles = "singles"\nbasics = "basics"\n'
SEVERAL = "." + PUZZLE[1:].replace("58", "..")
BROKEN = "33" + PUZZLE[2:]
CLAIM = {"puzzle": STALL, "status": "solved", "mine": 1,
         "steps": [{"remove": ["r1c2=1"], "truths": [["r1c2=1", "r1c2=7"]]}]}
RECTANGLE = "12 . . 12 . . . . .\n12 . . 12 . . . . .\n. . . . . . . . .\n"

# The arguments of the program, and the call that means the same.
CASES = {
    f"solve {PUZZLE}": lambda: kempe.solve(PUZZLE),
    f"solve {PUZZLE} --rules singles --no-search --no-check":
        lambda: kempe.solve(PUZZLE, rules=["singles"], search=False, check=False),
    f"solve {STALL} --rules basics,whip --max-length 3 --unbounded --minimise total --max-truths 9 --effort 0.1":
        lambda: kempe.solve(STALL, rules="basics,whip", max_length=3, unbounded=True, minimise="total", max_truths=9,
                            effort=0.1),
    f"solve {STALL} --profile program": lambda: kempe.solve(STALL, profile="program"),
    f"solve {STALL} --rules singles --rule-file sound.rule": lambda: kempe.solve(STALL, rules=["singles", SOUND]),
    "solve mixed.txt --rules basics": lambda: kempe.solve(Path("mixed.txt"), rules="basics", errors="keep"),
    "solve A..D.D..B..C.C.A --alphabet A-D --geometry latin --timeout 60 --threads 1":
        lambda: kempe.solve("A..D.D..B..C.C.A", alphabet="A-D", geometry="latin", timeout=60, threads=1),
    f"steps {STALL} --rules uniqueness --finishing basics":
        lambda: kempe.steps(STALL, rules="uniqueness", finishing="basics"),
    f"backdoors {STALL}": lambda: kempe.backdoors(STALL),
    f"backdoors {STALL} --rules basics": lambda: kempe.backdoors(STALL, rules="basics"),
    "check claim.json": lambda: kempe.check(CLAIM),
    f"eliminate {EXAMPLES}/sk-loop.json": lambda: kempe.eliminate(EXAMPLES / "sk-loop.json"),
    "count mixed.txt": lambda: kempe.count(Path("mixed.txt").read_text().split(), errors="keep"),
    "count mixed.txt --limit 5": lambda: kempe.count(Path("mixed.txt"), limit=5, errors="keep"),
    f"count {PUZZLE} --engine z3 --geometry classic+diagonals":
        lambda: kempe.count(PUZZLE, engine="z3", geometry="classic+diagonals"),
    f"count {'.' * 16} --geometry {EXAMPLES}/corners.houses":
        lambda: kempe.count("." * 16, geometry=EXAMPLES / "corners.houses"),
    f"count {EXAMPLES}/16x16.txt": lambda: kempe.count((EXAMPLES / "16x16.txt").read_text()),
    f"encode {TINY} --to smt2": lambda: kempe.encode(TINY, to="smt2"),
    f"encode {TINY} --to dimacs --out formulas": lambda: kempe.encode(TINY, "dimacs", out="formulas"),
    f"convert {PUZZLE} --to grid --canonical": lambda: kempe.convert(PUZZLE, to="grid", canonical=True),
    "systems --digits 2 --max-cells 6": lambda: kempe.systems(digits=2, max_cells=6),
    "systems --complete --geometry 2x2": lambda: kempe.systems(complete=True, geometry="2x2"),
    "impossible --digits 2 --bands 2 --max-cells 7": lambda: kempe.impossible(digits=2, bands=2, max_cells=7),
    "impossible --geometry 2x3 --no-check --max-cells 10":
        lambda: kempe.impossible(geometry="2x3", check=False, max_cells=10),
    f"pattern {EXAMPLES}/tridagon.txt": lambda: kempe.pattern((EXAMPLES / "tridagon.txt").read_text()),
    "pattern rectangle.txt": lambda: kempe.pattern(Path("rectangle.txt")),
    "rules --rules basics --rule-file library:x-wing": lambda: kempe.rules("basics", rule_file="library:x-wing"),
    "rules --library": lambda: kempe.rules(library=True),
    f"claim naked {STALL} --house r3 --digits 35": lambda: kempe.claim("naked", STALL, house="r3", digits=[3, 5]),
    f"claim hidden {PUZZLE} --house b1 --digits 8": lambda: kempe.claim("hidden", PUZZLE, house="b1", digits=8),
    f"draw {PUZZLE} --theme dark --marks all --highlight 37":
        lambda: kempe.draw(PUZZLE, theme="dark", marks="all", highlight=(3, 7)),
    f"draw {STALL} --open --step 1 --line 1 --rules closed-system --bare --to tikz":
        lambda: kempe.draw(STALL, open=True, step=1, line=1, rules="closed-system", bare=True, to="tikz"),
    "draw claim.json --step all --no-check --out pictures":
        lambda: kempe.draw(Path("claim.json"), step="all", check=False, out="pictures"),
    f"draw {PUZZLE} --booklet --title Week": lambda: kempe.draw(PUZZLE, booklet=True, title="Week"),
    "rate mixed.txt": lambda: kempe.rate(Path("mixed.txt"), errors="keep"),
    f"rate {STALL} --scale human,whip,g-whip,braid,bxb,dependency,refutation_sum --marks --features --profile program":
        lambda: kempe.rate(STALL, scale="human whip g-whip braid bxb dependency refutation_sum".split(), marks=True,
                           features=True, profile="program"),
    f"rate {STALL} --model model.json": lambda: kempe.rate(STALL, model=json.loads(Path("model.json").read_text())),
    "fit times.csv --folds 2 --seed 3 --fix glance=0.3 --time-column t --player-column who":
        lambda: kempe.fit("times.csv", folds=2, seed=3, fix={"glance": 0.3}, time_column="t", player_column="who"),
    "fit times.csv --folds 2 --labels easy,hard --label-column grade":
        lambda: kempe.fit(Path("times.csv"), folds=2, labels=["easy", "hard"], label_column="grade"),
    "fit --moves moves.csv --folds 0": lambda: kempe.fit(moves="moves.csv", folds=0),
    "moves moves.csv --marks": lambda: kempe.moves(Path("moves.csv").read_text(), marks=True),
    "generate -n 2 --seed 18446744073709551615 --symmetry rotate180 --er 1.2..3.0 --whip 0..":
        lambda: kempe.generate(2, seed=2**64 - 1, symmetry="rotate180", er=(1.2, 3.0), whip=(0, None)),
    "generate --seed 1 --size 4 --minimal --level singles":
        lambda: kempe.generate(seed=1, size=4, minimal=True, level="singles"),
    "generate --seed 1 --size 6 --killer --max-cage 3": lambda: kempe.generate(seed=1, size=6, killer=True, max_cage=3),
    "generate --seed 1 --map 6x9 --regions 12": lambda: kempe.generate(seed=1, map="6x9", regions=12),
    "prove sound.rule unsound.rule --geometry 2x2 --spare --mend":
        lambda: kempe.prove([SOUND, "unsound.rule"], geometry="2x2", spare=True, mend=True),
    "prove library:naked-single --geometry 2x2 --smt2 queries":
        lambda: kempe.prove("library:naked-single", geometry="2x2", smt2="queries"),
    "subsumes library:x-wing unsound.rule --geometry 2x2": lambda: kempe.subsumes("library:x-wing", UNSOUND,
                                                                                  geometry="2x2"),
    f"why r5c6=3 {STALL} --assume-unique": lambda: kempe.why("r5c6=3", STALL, assume_unique=True),
    "mine puzzles.txt --rules singles --max-truths 1 --max-rules 2 --out mined --pictures":
        lambda: kempe.mine(Path("puzzles.txt"), rules="singles", max_truths=1, max_rules=2, out="mined", pictures=True),
    f"mine {PUZZLE} --rules singles --max-units 2 --max-rules 1 --worth 0 --out units":
        lambda: kempe.mine(PUZZLE, rules="singles", max_units=2, max_rules=1, worth=0, out="units"),
    "experiment run quick.toml --out fresh": lambda: kempe.experiment.run("quick.toml", out="again"),
    "experiment report log": lambda: kempe.experiment.report("log"),
    "experiment export log --table arms": lambda: kempe.experiment.export("log", table="arms"),
    "experiment compare log log": lambda: kempe.experiment.compare("log", "log"),
    "manual --to bash": lambda: kempe.manual("bash"),
}

# docs/python.md gives the reason for each.
NO_KEYWORD = {"help", "json", "rate format", "experiment export to"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, puzzles):
    folder = tmp_path_factory.mktemp("inputs")
    solves = kempe.solve(puzzles[:8], rules="singles", check=False)
    files = {
        "puzzles.txt": puzzles,
        "mixed.txt": [PUZZLE, puzzles[0], SEVERAL, BROKEN, PUZZLE[:70] + "~" + PUZZLE[71:], puzzles[1], TINY],
        "sound.rule": [SOUND], "unsound.rule": [UNSOUND], "claim.json": [json.dumps(CLAIM)], "quick.toml": [DEFINITION],
        "rectangle.txt": [RECTANGLE],
        "times.csv": ["puzzle,t,who,grade"] + [f"{puzzle},{300 + 7 * at},{'ab'[at % 2]},{['easy', 'hard'][at // 10]}"
                                               for at, puzzle in enumerate(puzzles[:20])],
        "moves.csv": ["solve,puzzle,cell,seconds"] + [
            f"{at},{path.puzzle},{step.place[0][:4]},{3 * number + 3}"
            for at, path in enumerate(solves) for number, step in enumerate(path.steps[:30])],
    }
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n")
    kempe.fit(folder / "times.csv", time_column="t", folds=0, out=folder / "model.json")
    kempe.experiment.run(folder / "quick.toml", folder / "log")
    return folder


def undeclared(result):
    """The fields, at any depth, that a result's class lacks."""
    fields = result.to_dict()
    if "error" in fields or isinstance(result, kempe.results.Row):
        return []
    names = [name for name in fields if not hasattr(type(result), name) and not hasattr(type(result), name + "_")]
    for value in (getattr(result, name, None) for name in fields):
        for part in value if isinstance(value, kempe.Results) else [value]:
            names += undeclared(part) if isinstance(part, kempe.Result) else []
    return names


@pytest.mark.parametrize("arguments", CASES, ids=lambda arguments: re.sub(r" \S{30,}", "", arguments))
def test_to_dict_is_the_json_of_the_command_line(arguments, folder, monkeypatch):
    monkeypatch.chdir(folder)
    expected = program_json(*shlex.split(arguments))
    assert expected and "error" not in expected[0]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", kempe.KempeWarning)
        given = CASES[arguments]()
    results = given if isinstance(given, list) else [given]
    assert [result.to_dict() for result in results] == expected
    assert {name for result in results for name in undeclared(result)} <= {"mine"}


def commands(*above):
    """Each command of the program, with the text of its help."""
    text = program(*above, "--help").stdout
    below = re.findall(r"^  ([a-z]+)\s", text.partition("Subcommands:")[2].partition("\n\n")[0], re.MULTILINE)
    return [each for name in below for each in commands(*above, name)] if below else [(above, text)]


def test_each_command_and_flag_has_a_counterpart():
    found = commands()
    assert len(found) > 20
    missing = []
    for names, text in found:
        function = kempe
        for name in names:
            function = getattr(function, name)
        keywords = inspect.signature(function).parameters
        assert function.__doc__
        assert names == ("serve",) or any(case.startswith(" ".join(names) + " ") for case in CASES), names
        flags = re.findall(r"^  (?:-\w,)?--(?:no-)?([a-z0-9-]+)", text, re.MULTILINE)
        assert "json" in flags
        missing += [(names, flag) for flag in flags
                    if flag.replace("-", "_") not in keywords and not {flag, " ".join([*names, flag])} & NO_KEYWORD]
    assert not missing


def test_a_keyword_that_nothing_reads_is_refused():
    with pytest.raises(kempe.InputError, match="`title` has no use in this call of draw"):
        kempe.draw(TINY, title="Week")
    with pytest.raises(kempe.InputError, match="`theme` has no use in this call of booklet"):
        kempe.draw(TINY, booklet=True, theme="dark")


def test_files_are_those_of_the_command_line(tmp_path):
    def files(folder):
        # A page is named after its input.
        return {file.relative_to(folder): re.sub(b"<title>.*</title>", b"", file.read_bytes())
                for file in folder.rglob("*.*")}

    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    for folder in (ours, theirs):
        folder.mkdir()
    kempe.solve(TINY, html=ours / "solve.html", certificate=ours / "steps")
    kempe.systems(digits=2, max_cells=6, svg=ours / "shapes.svg")
    kempe.prove([SOUND, UNSOUND], geometry="2x2", svg=ours / "pictures", certificate=ours / "proofs")
    (tmp_path / "two.rule").write_text(SOUND + UNSOUND)
    program("solve", TINY, "--html", theirs / "solve.html", "--certificate", theirs / "steps")
    program("systems", "--digits", 2, "--max-cells", 6, "--svg", theirs / "shapes.svg")
    program("prove", tmp_path / "two.rule", "--geometry", "2x2", "--svg", theirs / "pictures", "--certificate",
            theirs / "proofs")
    assert len(files(ours)) > 6
    assert files(ours) == files(theirs)


def test_a_page_replaces_no_input_and_no_page_if_the_call_fails(tmp_path):
    puzzles, page = tmp_path / "puzzles.txt", tmp_path / "page.html"
    puzzles.write_text(TINY)
    with pytest.raises(kempe.InputError, match="which is an input"):
        kempe.solve(puzzles, html=str(puzzles))
    assert puzzles.read_text() == TINY
    page.write_text("earlier")
    with pytest.raises(kempe.InputError):
        kempe.solve([TINY, "no puzzle"], html=page)
    assert page.read_text() == "earlier"
    cause = kempe.solve([TINY, "12"], html=page, errors="keep")[1].error
    assert cause[:12] in page.read_text()


def test_a_file_that_has_changed_is_read_again(tmp_path):
    file = tmp_path / "own.rule"
    for text, name in [(SOUND, "m-wing"), (UNSOUND, "careless")]:
        file.write_text(text)
        assert kempe.rules("text", rule_file=file)[0].rule == name


def test_serve_runs_until_it_is_stopped():
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with kempe.serve(0) as workbench:
        assert b"<title>" in direct.open(workbench.url).read()
        assert list(workbench.to_dict()) == ["url", "port"]
        with pytest.raises(kempe.InputError, match=str(workbench.port)):
            kempe.serve(workbench.port)
    with pytest.raises(OSError):
        direct.open(workbench.url)
