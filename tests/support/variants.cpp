#include "support/variants.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <string>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/core/outlines.hpp"

namespace kempe::test {
namespace {

using Values = std::vector<int>;  // from 1
using LineMeaning = std::function<bool(const Constraint&, const Values&)>;

int stated_or(const Constraint& own, const char* name, int usual) {
  return own.numbers.contains(name) ? own.numbers.at(name) : usual;
}
int total_of(const Values& values) { return std::accumulate(values.begin(), values.end(), 0); }
bool all_differ(const Values& values) { return std::set(values.begin(), values.end()).size() == values.size(); }
bool is_double(int one, int other) { return std::max(one, other) == 2 * std::min(one, other); }
bool has_sum(const Constraint& own, const Values& v) { return total_of(v) == stated_or(own, "sum", total_of(v)); }

bool obeys_linear(const Constraint& own, const Values& v) {
  const int sum = std::inner_product(v.begin(), v.end(), own.weights.begin(), 0);
  return sum == stated_or(own, "sum", sum) && sum >= stated_or(own, "min", sum) && sum <= stated_or(own, "max", sum);
}

// In 6x6 with blocks of 2x3.
bool obeys_region_sum(const Constraint& own, const Values& v) {
  const auto block = [&](std::size_t i) { return own.cells[i] / 12 * 2 + own.cells[i] % 6 / 3; };
  Values sums;
  for (std::size_t i = 0; i < v.size(); ++i) {
    if (i == 0 || block(i) != block(i - 1)) sums.push_back(0);
    sums.back() += v[i];
  }
  return std::ranges::count(sums, sums[0]) == std::ssize(sums);
}

struct LineKind {
  int fewest;
  int most;
  LineMeaning obeys;
};

const std::map<std::string_view, LineKind>& line_kinds() {
  using Own = const Constraint&;
  using V = const Values&;
  static const std::map<std::string_view, LineKind> kLines = {
      {"differ", {2, 4, [](Own, V v) { return all_differ(v); }}},
      {"linear", {2, 4, obeys_linear}},
      {"table", {1, 3, [](Own own, V v) { return std::ranges::count(own.fillings, v) > 0; }}},
      {"cage", {2, 5, [](Own own, V v) { return all_differ(v) && has_sum(own, v); }}},
      {"sum", {2, 5, has_sum}},
      {"little-killer", {2, 6, has_sum}},
      {"thermo", {2, 4, [](Own, V v) { return std::ranges::is_sorted(v) && all_differ(v); }}},
      {"greater-than", {2, 3, [](Own, V v) { return v[0] > *std::max_element(v.begin() + 1, v.end()); }}},
      {"arrow", {3, 4, [](Own, V v) { return total_of(v) == 2 * v[0]; }}},
      {"white-dot", {2, 2, [](Own, V v) { return std::abs(v[0] - v[1]) == 1; }}},
      {"black-dot", {2, 2, [](Own, V v) { return is_double(v[0], v[1]); }}},
      {"x", {2, 2, [](Own, V v) { return total_of(v) == 10; }}},
      {"v", {2, 2, [](Own, V v) { return total_of(v) == 5; }}},
      {"whisper",
       {2, 4,
        [](Own own, V v) {
          const auto is_near = [&](int a, int b) { return std::abs(a - b) < stated_or(own, "difference", 5); };
          return std::ranges::adjacent_find(v, is_near) == v.end();
        }}},
      {"renban",
       {2, 5,
        [](Own, V v) { return all_differ(v) && std::ranges::max(v) - std::ranges::min(v) + 1 == std::ssize(v); }}},
      {"palindrome", {3, 5, [](Own, V v) { return std::equal(v.begin(), v.end(), v.rbegin()); }}},
      {"between",
       {3, 5,
        [](Own, V v) {
          return std::all_of(v.begin() + 1, v.end() - 1, [&](int each) {
            return std::min(v[0], v.back()) < each && each < std::max(v[0], v.back());
          });
        }}},
      {"region-sum", {3, 6, obeys_region_sum}},
      {"odd", {1, 1, [](Own, V v) { return v[0] % 2 == 1; }}},
      {"even", {1, 1, [](Own, V v) { return v[0] % 2 == 0; }}},
  };
  return kLines;
}

// Of the rules for all neighbours: the kinds that may not go unmarked.
const std::map<std::string_view, std::vector<std::string_view>> kUnmarked = {
    {"non-consecutive", {"white-dot"}},
    {"negative-white", {"white-dot"}},
    {"negative-black", {"black-dot"}},
    {"negative-kropki", {"white-dot", "black-dot"}},
    {"negative-xv", {"x", "v"}}};

// Some cells, and whether their values may stand together.
struct Demand {
  std::vector<Cell> cells;
  std::function<bool(const Values&)> allows;
};

std::vector<std::vector<Cell>> pairs_apart(const Geometry& geometry, const std::set<int>& squared_distances) {
  std::vector<std::vector<Cell>> pairs;
  for (Cell one = 0; one < geometry.cell_count(); ++one) {
    for (Cell other = 0; other < one; ++other) {
      const int down = geometry.row_of(one) - geometry.row_of(other);
      const int right = geometry.column_of(one) - geometry.column_of(other);
      if (squared_distances.contains(down * down + right * right)) pairs.push_back({other, one});
    }
  }
  return pairs;
}

bool is_exempt(const Geometry& geometry, std::string_view rule, const std::vector<Cell>& side) {
  return rule != "non-consecutive" && std::ranges::any_of(geometry.constraints(), [&](const Constraint& mark) {
           const bool counts =
               rule == "negative-xv" ? mark.kind == "x" || mark.kind == "v" : mark.kind.ends_with("-dot");
           return counts && std::ranges::is_permutation(mark.cells, side);
         });
}

std::vector<Demand> demands_of(const Geometry& geometry) {
  std::vector<Demand> demands;
  for (const Constraint& own : geometry.constraints()) {
    if (line_kinds().contains(own.kind)) {
      demands.push_back({own.cells, [&](const Values& v) { return line_kinds().at(own.kind).obeys(own, v); }});
    } else if (own.kind.starts_with("anti-")) {
      for (auto& pair : pairs_apart(geometry, own.kind == "anti-king" ? std::set{1, 2} : std::set{5})) {
        demands.push_back({pair, all_differ});
      }
    } else {
      for (auto& side : pairs_apart(geometry, {1})) {
        if (is_exempt(geometry, own.kind, side)) continue;
        for (const std::string_view mark : kUnmarked.at(own.kind)) {
          demands.push_back({side, [mark](const Values& v) { return !line_kinds().at(mark).obeys({}, v); }});
        }
      }
    }
  }
  return demands;
}

class VariantSearch {
 public:
  // It tries the digits of each cell from that of `first` on.
  VariantSearch(const Position& position, long limit, Filling first)
      : position_(position),
        frame_(GeometrySpec(position.geometry().frame_name()).build(position.geometry().size())),
        limit_(limit),
        first_(std::move(first)),
        grid_(first_.size(), kBlank),
        ending_at_(first_.size()) {
    for (Demand& demand : demands_of(position.geometry())) ending_at_[std::ranges::max(demand.cells)].push_back(demand);
    fill(0);
  }

  std::vector<Filling> found;

 private:
  void fill(Cell cell) {
    if (cell == frame_->cell_count()) return found.push_back(grid_);
    DigitSet left = position_.candidates(cell);
    for (const Cell peer : frame_->peers(cell)) {
      if (peer < cell) left.erase(grid_[peer]);
    }
    for (int turn = 0; turn < frame_->size() && std::ssize(found) < limit_; ++turn) {
      grid_[cell] = (first_[cell] + turn) % frame_->size();
      if (left.contains(grid_[cell]) && meets_demands(cell)) fill(cell + 1);
    }
  }

  bool meets_demands(Cell last) {
    return std::ranges::all_of(ending_at_[last], [&](const Demand& demand) {
      values_.clear();
      for (const Cell cell : demand.cells) values_.push_back(grid_[cell] + 1);
      return demand.allows(values_);
    });
  }

  const Position& position_;
  GeometryPtr frame_;  // without the conflicts that constraints add
  long limit_;
  Filling first_;
  Filling grid_;
  Values values_;
  std::vector<std::vector<Demand>> ending_at_;
};

class VariantMaker {
 public:
  explicit VariantMaker(int seed) : random_(seed) {}

  Position make(std::string_view kind, long most_solutions) {
    GeometryPtr geometry = GeometrySpec(frame_name(kind)).build(kind == "graph" ? 4 : 6);
    Filling givens(geometry->cell_count());
    for (Digit& first : givens) first = below(geometry->size());
    solution_ = VariantSearch(Position(geometry, Filling(givens.size(), kBlank)), 1, givens).found.at(0);
    geometry = geometry->with(constraints(kind, *geometry));
    std::ranges::fill(givens, kBlank);
    for (;;) {
      const std::vector<Filling> found = variant_solutions(Position(geometry, givens), most_solutions + 1);
      if (std::ssize(found) <= most_solutions) return {geometry, givens};
      const Cell cell = below(geometry->cell_count());
      if (std::ranges::any_of(found, [&](const Filling& each) { return each[cell] != solution_[cell]; })) {
        givens[cell] = solution_[cell];
      }
    }
  }

 private:
  int below(int count) { return static_cast<int>(random_() % count); }

  std::string frame_name(std::string_view kind) {
    if (kind == "outline")
      return "outline:6:######/######/##..##/######+houses:r1c1,r1c2,r1c3,r1c4,r1c5,r1c6+anti-king";
    if (kind.starts_with("anti-") || kind == "non-consecutive") return "classic+" + std::string(kind) + ':';
    if (kind != "graph") return "classic";
    constexpr int kVertices = 16;
    Values colours(kVertices);
    std::vector<std::pair<Cell, Cell>> edges;
    for (Cell one = 0; one < kVertices; ++one) {
      colours[one] = below(4);
      for (Cell other = 0; other < one; ++other) {
        if (colours[one] != colours[other] && below(5) < 2) edges.emplace_back(other, one);
      }
    }
    return graph_name(4, kVertices, edges);
  }

  Constraints constraints(std::string_view kind, const Geometry& geometry) {
    Constraints made;
    if (kind.starts_with("negative-")) {
      for (const std::string_view mark : kUnmarked.at(kind)) {
        for (auto& side : pairs_apart(geometry, {1})) {
          if (line_kinds().at(mark).obeys({}, values_of(side))) made.push_back({std::string(mark), side});
        }
      }
      made.push_back({std::string(kind)});
    }
    if (kind != "mixed" && kind != "outline" && !line_kinds().contains(kind)) return made;
    for (int tries = 0; made.size() < (kind == "cage" ? 9U : 6U) && tries < 5000; ++tries) {
      const auto any = std::next(line_kinds().begin(), below(static_cast<int>(line_kinds().size())));
      const auto& [name, line] = line_kinds().contains(kind) ? *line_kinds().find(kind) : *any;
      Constraint own{std::string(name), walk(geometry, line.fewest + below(line.most - line.fewest + 1))};
      if (std::ssize(own.cells) < line.fewest || (kind == "outline" && name == "region-sum")) continue;
      add_numbers(own);
      const auto overlaps = [&](const Constraint& other) {
        return own.kind == "cage" && std::ranges::find_first_of(own.cells, other.cells) != own.cells.end();
      };
      if (line.obeys(own, values_of(own.cells)) && std::ranges::none_of(made, overlaps)) made.push_back(own);
    }
    return made;
  }

  void add_numbers(Constraint& own) {
    const Values values = values_of(own.cells);
    if (own.kind == "cage" || own.kind == "sum" || own.kind == "little-killer") own.numbers["sum"] = total_of(values);
    if (own.kind == "whisper") own.numbers["difference"] = 3;
    if (own.kind == "linear") {
      for (std::size_t i = 0; i < values.size(); ++i) own.weights.push_back(below(6) - 2);
      own.numbers[std::array{"sum", "min", "max"}[below(3)]] =
          std::inner_product(values.begin(), values.end(), own.weights.begin(), 0);
    }
    if (own.kind != "table") return;
    own.fillings.resize(values.size() * values.size() * 2, values);
    for (std::size_t row = 1; row < own.fillings.size(); ++row) {
      for (int& value : own.fillings[row]) value = below(6) + 1;
    }
  }

  // By king's moves. It ends early where it would leave the grid or cross itself.
  std::vector<Cell> walk(const Geometry& geometry, int length) {
    std::vector<Cell> cells = {below(geometry.cell_count())};
    for (int tries = 0; std::ssize(cells) < length && tries < 20; ++tries) {
      const int row = geometry.row_of(cells.back()) + below(3) - 1;
      const Cell next = geometry.find_cell(row, geometry.column_of(cells.back()) + below(3) - 1);
      if (next != kNoCell && std::ranges::count(cells, next) == 0) cells.push_back(next);
    }
    return cells;
  }

  Values values_of(const std::vector<Cell>& cells) const {
    Values values;
    for (const Cell cell : cells) values.push_back(solution_[cell] + 1);
    return values;
  }

  std::mt19937 random_;
  Filling solution_;
};

}  // namespace

std::vector<Filling> variant_solutions(const Position& position, long limit) {
  return VariantSearch(position, limit, Filling(position.geometry().cell_count(), 0)).found;
}

std::vector<std::string_view> variant_kinds() {
  std::vector<std::string_view> kinds = {"anti-knight", "anti-king", "mixed", "graph", "outline"};
  for (const auto& [kind, line] : line_kinds()) kinds.push_back(kind);
  for (const auto& [kind, marks] : kUnmarked) kinds.push_back(kind);
  return kinds;
}

Position variant_puzzle(std::string_view kind, int seed, long most_solutions) {
  return VariantMaker(seed).make(kind, most_solutions);
}

}  // namespace kempe::test
