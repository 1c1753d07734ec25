"""Puzzles with more than houses."""

import ctypes
import ctypes.util
import json
import pickle

import pytest
from conftest import program_json

import kempe

CONSTRAINTS = [{"kind": "thermo", "cells": ["r3c1", "r3c2", "r3c3"]},
               {"kind": "cage", "cells": ["r1c1", "r1c2"], "sum": 3},
               {"kind": "renban", "cells": ["r1c4", "r2c3"]}]
OPEN = {"puzzle": "." * 16, "constraints": CONSTRAINTS}
KILLER = {**OPEN, "puzzle": "..4..3........1."}
GRAPH = {"puzzle": "12....", "geometry": "graph:3:6:1-3,1-4,2-6,3-4,3-5,3-6,4-5,5-6"}


@pytest.mark.parametrize("puzzle", [KILLER, GRAPH])
@pytest.mark.parametrize("command", ["solve", "steps", "count", "rate", "backdoors"])
def test_a_result_is_the_json_of_its_command_and_reads_back(tmp_path, puzzle, command):
    (tmp_path / "p.json").write_text(json.dumps(puzzle))
    result = getattr(kempe, command)(puzzle)
    assert [result.to_dict()] == program_json(command, tmp_path / "p.json")
    assert set(result.to_dict()) <= set(dir(type(result)))
    assert result.constraints == puzzle.get("constraints", [])
    assert result.start == kempe.Position(puzzle)
    assert kempe.count(result).solutions == 1


def test_a_position_keeps_its_constraints_wherever_it_goes():
    position = kempe.Position(KILLER)
    assert position.constraints == CONSTRAINTS
    assert position != kempe.Position(KILLER["puzzle"])
    copies = [pickle.loads(pickle.dumps(position)), kempe.read(json.dumps(KILLER))[0], position.after(remove="r1c1=3"),
              kempe.Position(position.line, geometry=position.geometry), kempe.count(position).start]
    assert all(copy.constraints == CONSTRAINTS for copy in copies)
    assert position.sees("r1c4", "r2c3") and "<svg" in position.to_svg()


def test_a_table_keeps_them_too():
    pytest.importorskip("pandas")
    table = kempe.count([KILLER, KILLER["puzzle"], GRAPH]).to_pandas()
    assert [each.solutions for each in kempe.count(table)] == [1, 2, 1]


def test_a_graph_has_vertices_and_arrays_by_cell():
    pytest.importorskip("numpy")
    position = kempe.Position(GRAPH)
    assert (position.size, position.cells[-1], position.peers("v6")) == (3, "v6", ("v2", "v3", "v5"))
    assert position.candidates.shape == (6, 3) and position.givens.tolist() == [1, 2, 0, 0, 0, 0]
    assert position.names(position.candidates)[:4] == ["v1=1", "v2=2", "v3=2", "v3=3"]
    assert position.after(place="v3=2")["v4"] == (3,)
    with pytest.raises(kempe.InputError, match="has none"):
        position.places(1, "row 1")


def test_a_step_goes_on_with_what_it_cites():
    path = kempe.solve(KILLER)
    why = kempe.why("r1c3=1", OPEN)
    assert (why.cites, why.constraints) == ([1], CONSTRAINTS)
    for step in (next(step for step in path.steps if step.constraints), why):
        assert kempe.check(step).steps[0].check == "proved"
        assert kempe.eliminate(step).steps[0].constraints
        assert "<svg" in step.to_svg()
    assert "<svg" in path._repr_html_()


def test_a_rule_must_cite_the_constraint_that_it_needs():
    def first_step(**cited):
        return kempe.steps(OPEN, rules=[lambda position: kempe.Deduction(remove="r1c1=3", **cited)]).steps[0]

    step = first_step(constraints=1)
    assert (step.check, step.constraints) == ("proved", [1]) and "3 cage" in step.text
    assert [first_step(constraints=places).check for places in ([], [0], [7])] == ["refuted"] * 3
    with pytest.raises(kempe.InputError, match="is a place"):
        kempe.Deduction(constraints=[CONSTRAINTS[1]])


def test_a_closed_entry_keeps_its_unless():
    entry = {"all": [("v6", 1)], "unless": ["v3=3", "v5=3"]}
    claim = kempe.Deduction(remove="v6=1", closed=[entry])
    step = kempe.check({**GRAPH, "steps": [claim]}).steps[0]
    assert step.unless == [entry["unless"]] and step.check == "refuted"


def test_what_does_not_apply_says_so():
    assert "cage" in kempe.rate(KILLER).unsupported["explainer"]
    with pytest.raises(kempe.InputError, match="canonical form does not support"):
        kempe.convert(KILLER, to="json", canonical=True)


def test_smtlib_allows_just_the_candidates_of_some_solution():
    z3 = ctypes.CDLL(ctypes.util.find_library("z3") or pytest.skip("needs Z3 as a shared library"))
    z3.Z3_mk_context.restype, z3.Z3_eval_smtlib2_string.restype = ctypes.c_void_p, ctypes.c_char_p
    context = ctypes.c_void_p(z3.Z3_mk_context(None))
    position = kempe.Position(OPEN)
    names = [name for cell in position.cells for name in position.truth(cell)]
    questions = "".join(f"(check-sat-assuming ({name}))" for name in names)
    answers = z3.Z3_eval_smtlib2_string(context, (kempe.encode(OPEN, "smt2").text + questions).encode()).split()
    z3.Z3_del_context(context)
    counts = kempe.count([position.after(place=name) for name in names])
    assert answers == [b"sat", *(b"sat" if count.solutions else b"unsat" for count in counts)]
    assert b"unsat" in answers
