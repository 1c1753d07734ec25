// A kind is one row of kKinds: its name, its words, what it takes, and its definition in the three general forms.

#include "kempe/core/constraint_kinds.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <numeric>
#include <optional>

#include <fmt/format.h>

#include "kempe/core/sort_unique.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"

namespace kempe {
namespace {

// With these bounds no sum overflows.
constexpr int kMostWeight = 10'000;
constexpr int kMostNumber = 500'000'000;

// What a kind writes its definition with. Values count from 1.
class Definer {
 public:
  using Terms = std::vector<Linear::Term>;

  Definer(const Geometry& frame, const Constraint& constraint, const Constraints& others)
      : geometry(frame), own(constraint), cells(constraint.cells), all_(others) {}

  int number(std::string_view name) const { return number_of(own, name); }
  bool states(std::string_view name) const { return own.numbers.contains(name); }

  static Terms terms(std::span<const Cell> added, std::span<const Cell> taken = {}) {
    Terms list;
    for (const Cell cell : added) list.push_back({cell, 1});
    for (const Cell cell : taken) list.push_back({cell, -1});
    return list;
  }

  void differ(std::vector<Cell> group) {
    require_distinct(group);
    made.differ.push_back(std::move(group));
  }

  void linear(const Terms& written, std::optional<int> least, std::optional<int> most) {
    std::map<Cell, int> weights;
    for (const auto [cell, weight] : written) weights[cell] += weight;
    Linear& part = made.linears.emplace_back();
    for (const auto& [cell, weight] : weights) {
      if (weight == 0) continue;
      part.terms.push_back({cell, weight});
      part.least += std::min(weight, weight * geometry.size());
      part.most += std::max(weight, weight * geometry.size());
    }
    part.least = least.value_or(part.least);
    part.most = most.value_or(part.most);
  }
  void equation(const Terms& written, int sum) { linear(written, sum, sum); }
  void greater(Cell high, Cell low) { linear({{high, 1}, {low, -1}}, 1, std::nullopt); }

  // The table of the fillings that `allows` accepts. It is given a value for each cell.
  template <std::size_t Count, class Allows>
  void table(const std::array<Cell, Count>& listed, const Allows& allows) {
    FillingTable& part = made.tables.emplace_back(FillingTable{{listed.begin(), listed.end()}});
    require_distinct(part.cells);
    std::array<int, Count> values;
    values.fill(1);
    for (std::size_t turned = 0; turned < Count;) {
      if (std::apply(allows, values)) {
        Filling& filling = part.fillings.emplace_back();
        for (const int value : values) filling.push_back(value - 1);
      }
      for (turned = 0; turned < Count && ++values[turned] > geometry.size(); ++turned) values[turned] = 1;
    }
  }
  template <class Allows>
  void along_line(const Allows& allows) {
    for (std::size_t i = 1; i < cells.size(); ++i) table(std::array{cells[i - 1], cells[i]}, allows);
  }

  // Each two cells that one of these moves joins.
  std::vector<std::array<Cell, 2>> pairs(std::initializer_list<std::pair<int, int>> moves) const {
    if (geometry.is_graph()) throw InputError("a graph has no rows and columns");
    std::vector<std::array<Cell, 2>> found;
    for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
      for (const auto& [down, right] : moves) {
        const Cell other = geometry.find_cell(geometry.row_of(cell) + down, geometry.column_of(cell) + right);
        if (other != kNoCell) found.push_back({cell, other});
      }
    }
    return found;
  }
  void differ_by(std::initializer_list<std::pair<int, int>> moves) {
    for (const auto [one, other] : pairs(moves)) differ({one, other});
  }
  // For each two cells that share a side, unless a constraint of one of the `marks` joins them.
  template <class Allows>
  void unmarked_sides(std::initializer_list<std::string_view> marks, const Allows& allows) {
    for (const std::array<Cell, 2>& side : pairs({{0, 1}, {1, 0}})) {
      const auto is_mark = [&](const Constraint& other) {
        return std::ranges::count(marks, other.kind) > 0 && std::ranges::is_permutation(other.cells, side);
      };
      if (std::ranges::none_of(all_, is_mark)) table(side, allows);
    }
  }

  void require_distinct(std::vector<Cell> group) const {
    std::ranges::sort(group);
    const auto twice = std::ranges::adjacent_find(group);
    if (twice != group.end()) throw InputError(fmt::format("it has {} twice", cell_name(geometry, *twice)));
  }

  const Geometry& geometry;
  const Constraint& own;
  const std::vector<Cell>& cells;
  ConstraintDefinition made;

 private:
  const Constraints& all_;
};

bool has_ratio(int one, int other, int ratio) { return one == other * ratio || other == one * ratio; }

void define_linear(Definer& d) {
  if (d.own.weights.size() != d.cells.size() && !d.own.weights.empty()) {
    throw InputError(fmt::format("it has {} weights for {} cells", d.own.weights.size(), d.cells.size()));
  }
  if (d.states("sum") == (d.states("min") || d.states("max")))
    throw InputError("it needs `sum`, or else `min` or `max`");
  Definer::Terms terms = Definer::terms(d.cells);
  for (std::size_t i = 0; i < d.own.weights.size(); ++i) {
    terms[i].weight = d.own.weights[i];
    if (terms[i].weight < -kMostWeight || terms[i].weight > kMostWeight) {
      throw InputError(fmt::format("a weight is at most {} in size", kMostWeight));
    }
  }
  const auto bound = [&](std::string_view name) {
    return d.states("sum") ? d.number("sum") : d.states(name) ? std::optional(d.number(name)) : std::nullopt;
  };
  d.linear(terms, bound("min"), bound("max"));
}

void define_table(Definer& d) {
  d.require_distinct(d.cells);
  if (d.own.fillings.empty()) throw InputError("it needs `fillings`");
  FillingTable& table = d.made.tables.emplace_back(FillingTable{d.cells});
  for (const std::vector<int>& written : d.own.fillings) {
    const auto is_digit = [&](int value) { return value >= 1 && value <= d.geometry.size(); };
    if (written.size() != d.cells.size() || !std::ranges::all_of(written, is_digit)) {
      throw InputError(fmt::format("filling {} is not {} from 1 to {}", table.fillings.size() + 1,
                                   count_of(std::ssize(d.cells), "digit"), d.geometry.size()));
    }
    Filling& filling = table.fillings.emplace_back();
    for (const int value : written) filling.push_back(value - 1);
  }
}

void define_cage(Definer& d) {
  d.differ(d.cells);
  if (d.states("sum")) d.equation(Definer::terms(d.cells), d.number("sum"));
}

void define_sum(Definer& d) { d.equation(Definer::terms(d.cells), d.number("sum")); }

void define_thermo(Definer& d) {
  for (std::size_t i = 1; i < d.cells.size(); ++i) d.greater(d.cells[i], d.cells[i - 1]);
}

void define_greater_than(Definer& d) {
  for (std::size_t i = 1; i < d.cells.size(); ++i) d.greater(d.cells.front(), d.cells[i]);
}

// The first cells are its circle, or a pill that reads as one number.
void define_arrow(Definer& d) {
  constexpr int kLongestPill = 4;
  const int circle = d.number("circle");
  if (circle > kLongestPill || circle >= std::ssize(d.cells)) {
    throw InputError(fmt::format("its circle has at most {} cells, and the shaft at least one", kLongestPill));
  }
  Definer::Terms terms = Definer::terms({}, std::span(d.cells).subspan(circle));
  for (int place = circle - 1, weight = 1; place >= 0; --place, weight *= 10) terms.push_back({d.cells[place], weight});
  d.equation(terms, 0);
}

void define_renban(Definer& d) {
  d.differ(d.cells);
  FillingTable& runs = d.made.tables.emplace_back(FillingTable{.cells = d.cells, .in_any_order = true});
  for (Digit low = 0; low + std::ssize(d.cells) <= d.geometry.size(); ++low) {
    Filling& run = runs.fillings.emplace_back(d.cells.size());
    std::iota(run.begin(), run.end(), low);
  }
}

void define_palindrome(Definer& d) {
  for (std::size_t i = 0; i < d.cells.size() / 2; ++i) d.equation({{d.cells[i], 1}, {d.cells.rbegin()[i], -1}}, 0);
}

void define_between(Definer& d) {
  for (std::size_t i = 1; i + 1 < d.cells.size(); ++i) {
    d.table(std::array{d.cells.front(), d.cells[i], d.cells.back()},
            [](int one, int middle, int other) { return (middle - one) * (other - middle) > 0; });
  }
}

// Each visit to a block is a stretch of its own.
void define_region_sum(Definer& d) {
  std::vector<std::vector<Cell>> stretches;
  std::optional<House> last;
  for (const Cell cell : d.cells) {
    const std::vector<House>& houses = d.geometry.houses_of(cell);
    const auto block = std::ranges::find_if(houses, [&](House each) { return d.geometry.is(each, HouseKind::kBlock); });
    if (block == houses.end()) throw InputError(fmt::format("{} is in no block", cell_name(d.geometry, cell)));
    if (std::exchange(last, *block) != *block) stretches.emplace_back();
    stretches.back().push_back(cell);
  }
  for (std::size_t one = 0; one < stretches.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) d.equation(Definer::terms(stretches[one], stretches[other]), 0);
  }
}

template <int Remainder>
void define_parity(Definer& d) {
  for (const Cell cell : d.cells) d.table(std::array{cell}, [](int value) { return value % 2 == Remainder; });
}

template <int Sum>
void define_pair_sum(Definer& d) {
  d.equation(Definer::terms(d.cells), Sum);
}

struct KindNumber {
  std::string_view name;
  int usual = 0;  // if it is not stated; 0 where there is no such default
};

struct Kind {
  std::string_view name;
  std::string_view words;  // with its first cell, its last, and its sum followed by a space
  int fewest_cells;
  int most_cells;
  void (*define)(Definer&);
  std::array<KindNumber, 3> numbers;
};

constexpr std::array<KindNumber, 3> kSum = {{{"sum"}}};

constexpr auto kKinds = std::to_array<Kind>({
    {"differ", "the group at {0}", 1, kMaxCells, [](Definer& d) { d.differ(d.cells); }},
    {"linear", "the weighted sum at {0}", 1, kMaxCells, define_linear, {{{"sum"}, {"min"}, {"max"}}}},
    {"table", "the table at {0}", 1, kMaxCells, define_table},
    {"anti-knight", "the anti-knight rule", 0, 0,
     [](Definer& d) {
       d.differ_by({{1, 2}, {1, -2}, {2, 1}, {2, -1}});
     }},
    {"anti-king", "the anti-king rule", 0, 0,
     [](Definer& d) {
       d.differ_by({{0, 1}, {1, -1}, {1, 0}, {1, 1}});
     }},
    {"non-consecutive", "the non-consecutive rule", 0, 0,
     [](Definer& d) { d.unmarked_sides({}, [](int one, int other) { return std::abs(one - other) != 1; }); }},
    {"cage", "the {2}cage at {0}", 1, kMaxCells, define_cage, kSum},
    {"sum", "the {2}sum at {0}", 1, kMaxCells, define_sum, kSum},
    {"little-killer", "the {2}diagonal from {0}", 1, kMaxCells, define_sum, kSum},
    {"thermo", "the thermo from {0} to {1}", 2, kMaxCells, define_thermo},
    {"greater-than", "the inequality at {0}", 2, kMaxCells, define_greater_than},
    {"arrow", "the arrow from {0} to {1}", 2, kMaxCells, define_arrow, {{{"circle", 1}}}},
    {"white-dot",
     "the white dot between {0} and {1}",
     2,
     2,
     [](Definer& d) {
       d.along_line([&](int one, int other) { return std::abs(one - other) == d.number("difference"); });
     },
     {{{"difference", 1}}}},
    {"black-dot",
     "the black dot between {0} and {1}",
     2,
     2,
     [](Definer& d) { d.along_line([&](int one, int other) { return has_ratio(one, other, d.number("ratio")); }); },
     {{{"ratio", 2}}}},
    {"negative-white",
     "the lack of a white dot",
     0,
     0,
     [](Definer& d) {
       d.unmarked_sides({"white-dot", "black-dot"},
                        [&](int one, int other) { return std::abs(one - other) != d.number("difference"); });
     },
     {{{"difference", 1}}}},
    {"negative-black",
     "the lack of a black dot",
     0,
     0,
     [](Definer& d) {
       d.unmarked_sides({"white-dot", "black-dot"},
                        [&](int one, int other) { return !has_ratio(one, other, d.number("ratio")); });
     },
     {{{"ratio", 2}}}},
    {"negative-kropki", "the lack of a dot", 0, 0,
     [](Definer& d) {
       d.unmarked_sides({"white-dot", "black-dot"},
                        [](int one, int other) { return std::abs(one - other) != 1 && !has_ratio(one, other, 2); });
     }},
    {"x", "the X between {0} and {1}", 2, 2, define_pair_sum<10>},
    {"v", "the V between {0} and {1}", 2, 2, define_pair_sum<5>},
    {"negative-xv", "the lack of an X or V", 0, 0,
     [](Definer& d) {
       d.unmarked_sides({"x", "v"}, [](int one, int other) { return one + other != 5 && one + other != 10; });
     }},
    {"whisper",
     "the whisper from {0} to {1}",
     2,
     kMaxCells,
     [](Definer& d) {
       d.along_line([&](int one, int other) { return std::abs(one - other) >= d.number("difference"); });
     },
     {{{"difference", 5}}}},
    {"renban", "the renban from {0} to {1}", 1, kMaxCells, define_renban},
    {"palindrome", "the palindrome from {0} to {1}", 2, kMaxCells, define_palindrome},
    {"between", "the between line from {0} to {1}", 2, kMaxCells, define_between},
    {"region-sum", "the region-sum line from {0} to {1}", 1, kMaxCells, define_region_sum},
    {"odd", "the odd circle at {0}", 1, kMaxCells, define_parity<1>},
    {"even", "the even square at {0}", 1, kMaxCells, define_parity<0>},
});

const Kind& kind_named(std::string_view name) {
  const auto* const kind = std::ranges::find(kKinds, name, &Kind::name);
  if (kind == kKinds.end()) throw InputError(fmt::format("unknown kind of constraint '{}'", excerpt(name)));
  return *kind;
}

void check_fields(const Kind& kind, const Geometry& geometry, const Constraint& constraint) {
  const auto count = std::ssize(constraint.cells);
  if (count < kind.fewest_cells || count > kind.most_cells) {
    const bool has_few = count < kind.fewest_cells;
    const char* const bound = kind.fewest_cells == kind.most_cells ? "" : has_few ? "at least " : "at most ";
    throw InputError(fmt::format("it takes {}{}, not {}", bound,
                                 count_of(has_few ? kind.fewest_cells : kind.most_cells, "cell"), count));
  }
  if (std::ranges::any_of(constraint.cells, [&](Cell cell) { return cell < 0 || cell >= geometry.cell_count(); })) {
    throw InputError("it has a cell outside the grid");
  }
  for (const auto& [name, value] : constraint.numbers) {
    const auto* const taken = std::ranges::find(kind.numbers, name, &KindNumber::name);
    if (name.empty() || taken == kind.numbers.end()) throw InputError(fmt::format("it takes no `{}`", excerpt(name)));
    const auto [least, most] = taken->usual > 0 ? std::pair(1, kMaxSize) : std::pair(-kMostNumber, kMostNumber);
    if (value < least || value > most) {
      throw InputError(fmt::format("its `{}` must be {} to {}, not {}", name, least, most, value));
    }
  }
  if (!constraint.weights.empty() && kind.define != define_linear) throw InputError("it takes no `weights`");
  if (!constraint.fillings.empty() && kind.define != define_table) throw InputError("it takes no `fillings`");
  check_constraint_name(constraint.name);
}

}  // namespace

std::vector<std::string_view> constraint_kinds() {
  std::vector<std::string_view> names(kKinds.size());
  std::ranges::transform(kKinds, names.begin(), &Kind::name);
  return names;
}

bool is_constraint_kind(std::string_view name) { return std::ranges::count(kKinds, name, &Kind::name) > 0; }

// So it can stand in a geometry's name, which is in lower case.
void check_constraint_name(std::string_view name) {
  if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789 -") == std::string_view::npos) return;
  throw InputError(fmt::format("a `name` has only a to z, figures, spaces and hyphens, unlike '{}'", excerpt(name)));
}

ConstraintDefinition define(const Geometry& geometry, const Constraint& constraint, const Constraints& all) {
  const Kind& kind = kind_named(constraint.kind);
  Definer definer(geometry, constraint, all);
  try {
    check_fields(kind, geometry, constraint);
    kind.define(definer);
  } catch (const InputError& error) {
    const Cell first = constraint.cells.empty() ? kNoCell : constraint.cells.front();
    const bool has_place = first >= 0 && first < geometry.cell_count();
    throw InputError(fmt::format("the {} constraint{}: {}", kind.name,
                                 has_place ? " at " + cell_name(geometry, first) : "", error.what()));
  }
  return std::move(definer.made);
}

int number_of(const Constraint& constraint, std::string_view name) {
  if (const auto stated = constraint.numbers.find(name); stated != constraint.numbers.end()) return stated->second;
  for (const KindNumber number : kind_named(constraint.kind).numbers) {
    if (number.name == name && number.usual > 0) return number.usual;
  }
  throw InputError(fmt::format("it needs `{}`", name));
}

std::string constraint_name(const Geometry& geometry, int place) {
  constexpr std::size_t kMostNamedCells = 4;
  const Constraint& own = geometry.constraints()[place];
  const Kind& kind = kind_named(own.kind);
  std::string words(own.name.empty() ? kind.words : "the " + own.name);
  if (!own.cells.empty() && own.name.empty()) {
    const auto sum = own.numbers.find("sum");
    words = fmt::format(fmt::runtime(kind.words), cell_name(geometry, own.cells.front()),
                        cell_name(geometry, own.cells.back()),
                        sum == own.numbers.end() ? "" : fmt::format("{} ", sum->second));
  } else if (!own.cells.empty()) {
    words += own.cells.size() <= kMostNamedCells ? " on " + cell_list(geometry, own.cells)
                                                 : " at " + cell_name(geometry, own.cells.front());
  }
  for (const auto& [name, usual] : kind.numbers) {
    if (usual > 0 && number_of(own, name) != usual) words += fmt::format(" ({} {})", name, number_of(own, name));
  }
  return words;
}

std::string constraint_list(const Geometry& geometry, std::span<const int> places) {
  std::vector<std::string> names;
  for (const int place : places) names.push_back(constraint_name(geometry, place));
  return join_words(names);
}

}  // namespace kempe
