#pragma once

// Constraints beyond houses. Each is of a named kind, and each kind is defined in three general forms. Rules, search
// and the checker know only the forms.

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "kempe/core/types.hpp"

namespace kempe {

// A constraint as a puzzle states it. Its numbers and digits count from 1, as in text.
struct Constraint {
  std::string kind;
  std::vector<Cell> cells;                          // of a line, in its order
  std::map<std::string, int, std::less<>> numbers;  // by their names in JSON, such as `sum`
  std::vector<int> weights;                         // of a `linear`
  std::vector<std::vector<int>> fillings;           // of a `table`
  std::string name;  // what steps call it in place of its kind, such as "zipper", or empty

  bool operator==(const Constraint&) const = default;
};
using Constraints = std::vector<Constraint>;

// The sum of each cell's digit, counted from 1, times its weight lies from `least` to `most`.
struct Linear {
  struct Term {
    Cell cell = 0;
    int weight = 0;  // never 0
    bool operator==(const Term&) const = default;
  };

  std::vector<Term> terms;  // by cell, each once
  int least = 0;
  int most = 0;

  bool is_equation() const { return least == most; }
};

// The cells hold one of these fillings.
struct FillingTable {
  std::vector<Cell> cells;  // each once
  std::vector<Filling> fillings;
  // Each filling then stands for all its orders, which keeps a long line's table short. The cells must also differ.
  bool in_any_order = false;
};

// All that one constraint says.
struct ConstraintDefinition {
  std::vector<std::vector<Cell>> differ;  // these give free conflicts, so no step cites a constraint for them
  std::vector<Linear> linears;
  std::vector<FillingTable> tables;

  bool has_relations() const { return !linears.empty() || !tables.empty(); }
};

// Those of its linears and tables, sorted.
std::vector<Cell> cited_cells(const ConstraintDefinition& definition);
// Whether a grid meets it. A part with a blank cell counts as met.
bool is_met(const ConstraintDefinition& definition, const Filling& grid);
// Whether digits for its blank cells, each taken alone, could still meet it. A grid has `size` digits.
bool may_be_met(const Linear& linear, const Filling& grid, int size);
bool may_be_met(const FillingTable& table, const Filling& grid, int size);

}  // namespace kempe
