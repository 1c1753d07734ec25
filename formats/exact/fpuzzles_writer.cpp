#include "kempe/formats/exact/fpuzzles_writer.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/text/json.hpp"

namespace kempe {
namespace {

class FpuzzlesWriter {
 public:
  explicit FpuzzlesWriter(const Geometry& geometry) : geometry_(geometry) {}

  Json write(const Position& position) && {
    json_["size"] = geometry_.size();
    for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
      json_["grid"][geometry_.row_of(cell)].push_back(cell_json(position, cell));
    }
    for (House house = 0; house < geometry_.house_count(); ++house) add_house(house);
    for (const std::string_view part : split(geometry_.frame_name(), "+")) {
      if (is_constraint_kind(part)) add({std::string(part)});
    }
    for (int place = 0; place < std::ssize(geometry_.constraints()); ++place) {
      if (!add(geometry_.constraints()[place]))
        throw InputError("this format cannot hold " + constraint_name(geometry_, place));
    }
    return std::move(json_);
  }

 private:
  static std::string name(int row, int column) { return fmt::format("R{}C{}", row + 1, column + 1); }
  Json names(std::span<const Cell> cells) const {
    Json list = Json::array();
    for (const Cell cell : cells) list.push_back(name(geometry_.row_of(cell), geometry_.column_of(cell)));
    return list;
  }

  Json cell_json(const Position& position, Cell cell) const {
    const DigitSet marks = position.starting_marks(cell);
    if (!marks.any())
      throw InputError("this format cannot hold a cell with no candidate, as " + cell_name(geometry_, cell));
    Json own = Json::object();
    if (position.is_given(cell)) {
      own["value"] = marks.front() + 1;
      own["given"] = true;
    } else if (marks != geometry_.digits()) {
      for (const Digit digit : marks) own["givenPencilMarks"].push_back(digit + 1);
    }
    if (geometry_.blocks().rows == squarest_divisor(geometry_.size())) return own;
    own["region"] = nullptr;
    for (const HouseName& house : geometry_.house_names()) {
      if (house.kind == HouseKind::kBlock && geometry_.contains(house.house, cell)) own["region"] = house.number - 1;
    }
    return own;
  }

  void add_house(House house) {
    const auto is = [&](HouseKind kind) { return geometry_.is(house, kind); };
    if (is(HouseKind::kRow) || is(HouseKind::kColumn) || is(HouseKind::kBlock)) return;
    if (is(HouseKind::kDiagonal)) {
      json_[geometry_.contains(house, 0) ? "diagonal-" : "diagonal+"] = true;
    } else {
      json_["extraregion"].emplace_back()["cells"] = names(geometry_.cells(house));
    }
  }

  // A new member of a kind's list, with any number of the constraint as its `value`.
  Json& item(const std::string& key, const Constraint& own) {
    Json& added = json_[key].emplace_back();
    if (!own.numbers.empty()) added["value"] = std::to_string(own.numbers.begin()->second);
    return added;
  }

  // Its negative rules have no numbers of their own, and every dot lifts them.
  bool add_global(const Constraint& own) {
    const auto has = [&](const auto& is_such) { return std::ranges::any_of(geometry_.constraints(), is_such); };
    const auto is_dot = [](const Constraint& other) { return other.kind.ends_with("-dot"); };
    const auto has_ratio = [](const Constraint& other) {
      return other.kind == "black-dot" && number_of(other, "ratio") != 2;
    };
    const std::string& kind = own.kind;
    const bool is_black = kind == "negative-black" || kind == "negative-kropki";
    const bool is_white =
        kind == "negative-white" || kind == "negative-kropki" || (kind == "non-consecutive" && !has(is_dot));
    if (!own.numbers.empty() || (is_black && has(has_ratio))) return false;
    if (is_white) json_["nonconsecutive"] = true;
    if (is_black || kind == "negative-xv") json_["negative"].push_back(is_black ? "ratio" : "xv");
    if (kind.starts_with("anti-")) json_[kind == "anti-king" ? "antiking" : "antiknight"] = true;
    return is_white || is_black || kind == "negative-xv" || kind.starts_with("anti-");
  }

  // It must run from one edge to another.
  bool add_little_killer(const Constraint& own) {
    const int row = geometry_.row_of(own.cells.front());
    const int column = geometry_.column_of(own.cells.front());
    for (const int down : {1, -1}) {
      for (const int right : {1, -1}) {
        std::vector<Cell> diagonal;
        for (int i = 0; geometry_.find_cell(row + i * down, column + i * right) != kNoCell; ++i) {
          diagonal.push_back(geometry_.cell_at(row + i * down, column + i * right));
        }
        if (diagonal != own.cells || geometry_.find_cell(row - down, column - right) != kNoCell) continue;
        Json& added = item("littlekillersum", own);
        added["cell"] = name(row - down, column - right);
        added["cells"] = names(own.cells);
        added["direction"] = std::string{down > 0 ? 'D' : 'U', right > 0 ? 'R' : 'L'};
        return true;
      }
    }
    return false;
  }

  // False if the format has no such kind.
  bool add(Constraint own) {
    static const std::map<std::string_view, std::string> kOfLines = {
        {"thermo", "thermometer"}, {"palindrome", "palindrome"}, {"between", "betweenline"},
        {"renban", "renban"},      {"whisper", "whispers"},      {"region-sum", "regionsumline"}};
    static const std::map<std::string_view, std::string> kOfCells = {{"cage", "killercage"},
                                                                     {"differ", "killercage"},
                                                                     {"white-dot", "difference"},
                                                                     {"black-dot", "ratio"},
                                                                     {"x", "xv"},
                                                                     {"v", "xv"}};
    const std::string& kind = own.kind;
    if (own.cells.empty()) return add_global(own);
    if (own.numbers.contains("sum") && number_of(own, "sum") <= 0) return false;
    if (kind == "little-killer") return add_little_killer(own);
    if (kind == "whisper") own.numbers["difference"] = number_of(own, "difference");
    if (kOfLines.contains(kind)) {
      item(kOfLines.at(kind), own)["lines"].push_back(names(own.cells));
    } else if (kOfCells.contains(kind)) {
      Json& added = item(kOfCells.at(kind), own);
      added["cells"] = names(own.cells);
      if (kind == "x" || kind == "v") added["value"] = capitalised(kind);
    } else if (kind == "odd" || kind == "even") {
      for (const Json& cell : names(own.cells)) item(kind, own)["cell"] = cell;
    } else if (kind == "arrow" && (number_of(own, "circle") == 1 || geometry_.size() <= 9)) {
      const int circle = number_of(own, "circle");
      Json& added = item(kind, {});
      added["cells"] = names(std::span(own.cells).first(circle));
      added["lines"].push_back(names(std::span(own.cells).subspan(circle - 1)));
    } else {
      return false;
    }
    return true;
  }

  const Geometry& geometry_;
  Json json_;
};

}  // namespace

std::string fpuzzles_line(const Position& position) {
  const Geometry& geometry = position.geometry();
  int lines = 0;
  for (House house = 0; house < geometry.house_count(); ++house) {
    if (geometry.is(house, HouseKind::kRow) || geometry.is(house, HouseKind::kColumn)) ++lines;
  }
  if (!geometry.is_square() || lines != 2 * geometry.size()) {
    throw InputError("this format holds only square grids whose rows and columns are houses");
  }
  return json_line(FpuzzlesWriter(geometry).write(position));
}

}  // namespace kempe
