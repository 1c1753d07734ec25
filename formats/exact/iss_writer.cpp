// A constraint becomes the item of the same meaning where there is one, and else items for the parts of its definition.

#include "kempe/formats/exact/iss_writer.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/text.hpp"
#include "kempe/formats/exact/iss_text.hpp"
#include "kempe/formats/exact/region_labels.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

class IssWriter {
 public:
  explicit IssWriter(const Geometry& geometry) : geometry_(geometry), outline_(geometry.outline()) {}

  std::string layout() const {
    constexpr int kMostIssDigits = 16;
    const int size = geometry_.size();
    if (outline_ != Outline::rectangle(outline_.rows, outline_.columns) || size > kMostIssDigits || !has_lines()) {
      throw InputError("this format holds only rectangles of up to 16 digits, which differ in each row and column");
    }
    std::string text = fmt::format(".Shape~{}x{}", outline_.rows, outline_.columns);
    if (size != std::max(outline_.rows, outline_.columns)) text += fmt::format("~{}", size);
    const bool has_boxes = geometry_.blocks().rows == squarest_divisor(size);
    const std::string regions = regions_of(geometry_);
    if (!has_boxes) text += ".NoBoxes";
    if (!regions.empty()) text += ".Jigsaw~" + regions;
    for (House house = 0; house < geometry_.house_count(); ++house) {
      const bool is_stated = geometry_.is(house, HouseKind::kRow) || geometry_.is(house, HouseKind::kColumn) ||
                             (geometry_.is(house, HouseKind::kBlock) && (has_boxes || !regions.empty()));
      if (is_stated) continue;
      const std::vector<Cell>& own = geometry_.cells(house);
      text += geometry_.is(house, HouseKind::kDiagonal) ? (own.front() == 0 ? ".Diagonal~-1" : ".Diagonal~1")
                                                        : ".AllDifferent" + cells(own);
    }
    for (const std::string_view part : split(geometry_.frame_name(), "+")) {
      if (is_constraint_kind(part)) text += own_item({std::string(part)});
    }
    return text;
  }

  std::string constraint(int place) const {
    std::string text = own_item(geometry_.constraints()[place]);
    if (!text.empty()) return text;
    const auto require = [&](bool holds) {
      if (!holds) throw InputError("this format cannot hold " + constraint_name(geometry_, place));
    };
    const ConstraintDefinition& definition = geometry_.definitions()[place];
    for (const std::vector<Cell>& group : definition.differ) text += ".AllDifferent" + cells(group);
    for (const Linear& linear : definition.linears) {
      constexpr int kMostIssWeight = 100;
      const auto is_light = [](Linear::Term term) { return std::abs(term.weight) <= kMostIssWeight; };
      const bool is_sum = linear.is_equation() && !linear.terms.empty() && std::ranges::all_of(linear.terms, is_light);
      require(is_sum || linear.terms.size() == 2);
      text += is_sum ? sum(linear) : pair({linear.terms[0].cell, linear.terms[1].cell}, [&](Digit one, Digit other) {
        const int total = (one + 1) * linear.terms[0].weight + (other + 1) * linear.terms[1].weight;
        return total >= linear.least && total <= linear.most;
      });
    }
    for (const FillingTable& table : definition.tables) {
      require(table.cells.size() <= 2);
      if (table.cells.size() == 2) {
        text += pair(table.cells, [&](Digit one, Digit other) {
          return std::ranges::count(table.fillings, Filling{one, other}) > 0;
        });
        continue;
      }
      DigitSet digits;
      for (const Filling& filling : table.fillings) digits.insert(filling.front());
      text += '.' + marks(table.cells.front(), digits);
    }
    return text;
  }

  std::string marks(Cell cell, DigitSet digits) const {
    // Two givens with nothing in common leave no digit.
    std::string text = digits.any() ? cells({cell}) : fmt::format("{0}_1{0}_2", cells({cell}));
    for (const Digit digit : digits) text += fmt::format("_{}", digit + 1);
    return text;
  }

 private:
  bool has_lines() const {
    for (Cell one = 0; one < geometry_.cell_count(); ++one) {
      for (Cell other = 0; other < one; ++other) {
        const bool share_line =
            geometry_.row_of(one) == geometry_.row_of(other) || geometry_.column_of(one) == geometry_.column_of(other);
        if (share_line && !geometry_.sees(one, other)) return false;
      }
    }
    return true;
  }

  std::string cells(const std::vector<Cell>& list) const {
    const auto place = [](int index) { return lower_case(std::string(1, symbol_of(index))); };
    std::string text;
    for (const Cell cell : list)
      text += fmt::format("~R{}C{}", place(geometry_.row_of(cell)), place(geometry_.column_of(cell)));
    return text;
  }

  std::string sum(const Linear& linear) const {
    std::string text = fmt::format(".Sum~{}_=", linear.least);
    std::vector<Cell> list;
    for (const auto [cell, weight] : linear.terms) {
      text += fmt::format("_{}", weight);
      list.push_back(cell);
    }
    return text + cells(list);
  }

  std::string pair(const std::vector<Cell>& two, const std::function<bool(Digit, Digit)>& allows) const {
    const int size = geometry_.size();
    std::string key((size * size + 5) / 6, 0);
    for (int bit = 0; bit < size * size; ++bit) {
      if (allows(bit / size, bit % size)) key[bit / 6] = static_cast<char>(key[bit / 6] | 1 << bit % 6);
    }
    for (char& symbol : key) symbol = kIssKeySymbols[symbol];
    return fmt::format(".Pair~{}~{}", key, cells(two));
  }

  // Its marks between two cells need a shared side, and have no number.
  bool is_plain_mark(const Constraint& own) const {
    if (own.cells.size() != 2 || !own.numbers.empty()) return false;
    return std::abs(geometry_.row_of(own.cells[0]) - geometry_.row_of(own.cells[1])) +
               std::abs(geometry_.column_of(own.cells[0]) - geometry_.column_of(own.cells[1])) ==
           1;
  }

  // Empty if there is none.
  std::string own_item(const Constraint& own) const {
    static const std::map<std::string_view, std::string_view> kSame = {
        {"differ", "AllDifferent"},  {"anti-knight", "AntiKnight"},
        {"anti-king", "AntiKing"},   {"non-consecutive", "AntiConsecutive"},
        {"negative-xv", "StrictXV"}, {"thermo", "Thermo"},
        {"renban", "Renban"},        {"palindrome", "Palindrome"},
        {"between", "Between"}};
    static const std::map<std::string_view, std::string_view> kMarks = {
        {"white-dot", "WhiteDot"}, {"black-dot", "BlackDot"}, {"x", "X"}, {"v", "V"}, {"greater-than", "GreaterThan"}};
    const std::string& kind = own.kind;
    const std::string listed = cells(own.cells);
    if (kSame.contains(kind)) return fmt::format(".{}{}", kSame.at(kind), listed);
    if (kMarks.contains(kind) && is_plain_mark(own)) return fmt::format(".{}{}", kMarks.at(kind), listed);
    if (kind == "cage" && !own.numbers.contains("sum")) return ".Cage~0" + listed;
    if (kind == "cage" && number_of(own, "sum") != 0) return fmt::format(".Cage~{}{}", number_of(own, "sum"), listed);
    if (kind == "sum" || kind == "little-killer") return fmt::format(".Sum~{}{}", number_of(own, "sum"), listed);
    if (kind == "whisper") return fmt::format(".Whisper~{}{}", number_of(own, "difference"), listed);
    if (kind == "arrow" && number_of(own, "circle") == 1) return ".Arrow" + listed;
    if (kind == "region-sum" && has_own_regions()) return ".RegionSumLine" + listed;
    const auto is_other_dot = [&](const Constraint& other) {
      return other.kind.ends_with("-dot") && !is_plain_mark(other);
    };
    return kind == "negative-kropki" && std::ranges::none_of(geometry_.constraints(), is_other_dot) ? ".StrictKropki"
                                                                                                    : "";
  }

  // Whether the blocks are written as its boxes or pieces.
  bool has_own_regions() const {
    return geometry_.blocks().rows == squarest_divisor(geometry_.size()) || !regions_of(geometry_).empty();
  }

  const Geometry& geometry_;
  const Outline& outline_;
};

}  // namespace

std::string iss_line(const Position& position) {
  const Geometry& geometry = position.geometry();
  const IssWriter writer(geometry);
  std::string text = writer.layout();
  for (int place = 0; place < std::ssize(geometry.constraints()); ++place) text += writer.constraint(place);
  std::string givens;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (position.starting_marks(cell) != geometry.digits()) givens += writer.marks(cell, position.starting_marks(cell));
  }
  return text + (givens.empty() ? "" : ".") + givens + '\n';
}

}  // namespace kempe
