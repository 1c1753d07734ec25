// The named chains of two links on one digit. The kinds of their houses tell them apart.

#include <map>

#include "kempe/rules/engines/chain_search.hpp"
#include "kempe/rules/engines/link_providers.hpp"
#include "kempe/rules/engines/placements.hpp"

namespace kempe {
namespace {

enum class Shape { kSkyscraper, kKite, kEmptyRectangle, kTurbotFish };
// A dual pattern is two of them that turn on the same cells.
enum class Count { kOne, kDual };

template <class Cells, class Link>
bool has_shape(const Grid<Cells>& grid, const LinkGraph<Cells>& graph, const Link& one, const Link& other,
               Shape shape) {
  const Geometry& geometry = grid.geometry();
  const auto are = [&](HouseKind first, HouseKind second) {
    return geometry.is(one.source, first) && geometry.is(other.source, second);
  };
  const auto is_line = [&](House house) {
    return geometry.is(house, HouseKind::kRow) || geometry.is(house, HouseKind::kColumn);
  };
  if (shape == Shape::kEmptyRectangle) {
    const bool bends = !grid.house_holding(graph.node(other.from).cells | graph.node(other.to).cells, other.source);
    return one.kind == LinkKind::kHouse && is_line(one.source) && !is_line(other.source) && bends;
  }
  if (one.kind != LinkKind::kHouse || other.kind != LinkKind::kHouse) return false;
  if (shape == Shape::kTurbotFish) return true;
  if (shape == Shape::kKite) return are(HouseKind::kRow, HouseKind::kColumn);
  if (!are(HouseKind::kRow, HouseKind::kRow) && !are(HouseKind::kColumn, HouseKind::kColumn)) return false;
  const auto share_line = [&](int node, int peer) {
    const Cell a = graph.node(node).cells.front();
    const Cell b = graph.node(peer).cells.front();
    return geometry.row_of(a) == geometry.row_of(b) || geometry.column_of(a) == geometry.column_of(b);
  };
  return share_line(one.to, other.from) && !share_line(one.from, other.to);
}

Deduction joined(Deduction one, const Deduction& other) {
  one.remove.insert(one.remove.end(), other.remove.begin(), other.remove.end());
  one.truths.insert(one.truths.end(), other.truths.begin(), other.truths.end());
  one.explain = [first = std::move(one.explain), second = other.explain](const Position& position) {
    Explanation both = first(position);
    Explanation more = second(position);
    both.reason = "two chains that turn on the same cells";
    both.eureka += "; " + more.eureka;
    const int offset = static_cast<int>(both.lines.size());
    for (Inference& line : more.lines) {
      for (int& used : line.uses) used += offset;
      both.add(std::move(line));
    }
    return both;
  };
  return one;
}

template <class Cells>
void find_pattern(const Grid<Cells>& grid, StepSink& sink, Shape shape, Count count) {
  const DigitSet digits = suspect_digits(grid, sink);
  if (digits.empty()) return;
  const LinkKinds kinds =
      shape == Shape::kEmptyRectangle ? LinkKinds{LinkKind::kHouse, LinkKind::kGroup} : LinkKinds{LinkKind::kHouse};
  const LinkGraph<Cells> graph(grid, sink, plain_links<Cells>(kinds, digits, 0));
  std::map<std::pair<Digit, Cells>, std::vector<Deduction>> by_hinge;

  ChainSearch<Cells> search(graph, sink, [&](const auto& path) {
    if (graph.node(path[0].to).digit != graph.node(path[1].from).digit) return;
    if (path[0].from == path[1].to || !has_shape(grid, graph, path[0], path[1], shape)) return;
    Deduction deduction = deduce_chain(grid.position(), graph.spelled_out(path));
    if (count == Count::kOne || deduction.remove.empty()) return sink.add(std::move(deduction));
    const Cells hinge =
        graph.node(path[1].from).cells | graph.node(shape == Shape::kKite ? path[0].to : path[1].to).cells;
    std::vector<Deduction>& siblings = by_hinge[{graph.node(path[0].from).digit, hinge}];
    for (const Deduction& sibling : siblings) {
      if (sibling.remove != deduction.remove) sink.add(joined(sibling, deduction));
    }
    siblings.push_back(std::move(deduction));
  });
  search.every_chain({kinds, kinds});
}

Rule rule(std::string name, std::string summary, int cost, const std::string& code, Shape shape,
          Count count = Count::kOne) {
  return {.name = std::move(name),
          .summary = std::move(summary),
          .cost = cost,
          .groups = {"single-digit", "chains"},
          .hodoku = {code},
          .find = Finder([=](const auto& grid, StepSink& sink) { find_pattern(grid, sink, shape, count); }),
          .level = Level::kTwoSat};
}

}  // namespace

Rules single_digit_rules() {
  using enum Shape;
  return {
      rule("skyscraper", "two parallel lines with two places each, joined at one end", 330, "0400", kSkyscraper),
      rule("two-string-kite", "a row and a column with two places each, joined in a block", 331, "0401", kKite),
      rule("empty-rectangle", "a line with two places, joined to a block whose places form a cross", 332, "0402",
           kEmptyRectangle),
      rule("turbot-fish", "any two houses with two places each, joined at one end", 333, "0403", kTurbotFish),
      rule("dual-two-string-kite", "two kites joined in the same two cells", 760, "0404", kKite, Count::kDual),
      rule("dual-empty-rectangle", "two empty rectangles in the same block", 761, "0405", kEmptyRectangle,
           Count::kDual),
  };
}

}  // namespace kempe
