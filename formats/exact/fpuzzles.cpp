#include "kempe/formats/exact/fpuzzles.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/exact/variant_formats.hpp"
#include "kempe/formats/exact/variant_lines.hpp"
#include "kempe/formats/text/link.hpp"
#include "kempe/formats/text/lz_string.hpp"

namespace kempe {
namespace {

constexpr std::string_view kFpuzzles = "the puzzle of f-puzzles";

// These are read apart, or tell only how the puzzle is shown and played.
constexpr auto kFpuzzlesOtherKeys = std::to_array<std::string_view>(
    {"size", "grid", "ruleset", "nonconsecutive", "negative", "title", "author", "solution", "line", "rectangle",
     "circle", "text", "highlightconflicts", "disabledlogic", "truecandidatesoptions", "fogofwar", "foglight",
     "successmessage"});

// Null if it is not there.
const JsonTree& part_of(const JsonTree& object, std::string_view key) {
  static const JsonTree kNull;
  const auto found = std::ranges::find(object.members, key, &JsonTree::key);
  return found == object.members.end() ? kNull : *found;
}

bool is_on(const JsonTree& tree) { return !tree.members.empty() || (!trim(tree.text).empty() && tree.text != "false"); }

const std::vector<JsonTree>& listed_in(const JsonTree& list) {
  if (list.kind != JsonTree::Kind::kList && is_on(list)) {
    throw InputError(fmt::format("`{}` is not a list", excerpt(list.key.empty() ? "lines" : list.written_key)));
  }
  return list.members;
}

int fpuzzles_number(const JsonTree& value) {
  if (const std::optional<int> number = parse_int(trim(value.text))) return *number;
  throw InputError(fmt::format("'{}' is not a whole number", excerpt(value.text)));
}

std::vector<int> fpuzzles_numbers(const JsonTree& list) {
  std::vector<int> numbers;
  for (const JsonTree& value : listed_in(list)) numbers.push_back(fpuzzles_number(value));
  return numbers;
}

// One member of a kind's list.
struct FpuzzlesItem {
  VariantGrid& grid;
  const JsonTree& own;
  const JsonTree& siblings;

  bool has_value() const { return is_on(part_of(own, "value")); }
  int value(int usual) const { return has_value() ? fpuzzles_number(part_of(own, "value")) : usual; }
  Cell cell(const JsonTree& name) const {
    const auto [row, column] = parse_row_column(trim(name.text));
    return checked_cell(grid.size(), row, column);
  }
  Cell cell() const { return cell(part_of(own, "cell")); }
  CellList cells(const JsonTree& names) const {
    CellList list;
    for (const JsonTree& name : listed_in(names)) list.push_back(cell(name));
    if (list.size() > kMaxCells) throw InputError("it has too many cells");
    return list;
  }
  CellList cells(std::string_view key = "cells") const { return cells(required(key)); }
  std::vector<CellList> lines() const {
    std::vector<CellList> all;
    for (const JsonTree& line : listed_in(required("lines"))) all.push_back(cells(line));
    return all;
  }
  const JsonTree& required(std::string_view key) const {
    const JsonTree& list = part_of(own, key);
    if (list.kind != JsonTree::Kind::kList) throw InputError(fmt::format("it has no list of `{}`", key));
    return list;
  }

  void add_lines(const char* kind) const {
    for (CellList& line : lines()) grid.add_line({kind, std::move(line)});
  }
  void each_line(void (*add)(VariantGrid&, const CellList&)) const {
    for (const CellList& line : lines()) add(grid, line);
  }
  void add_dot(const char* kind, const char* number) const {
    Constraint dot{kind, cells()};
    if (has_value()) dot.numbers[number] = value(0);
    grid.add(std::move(dot));
  }
};

// Each line starts in the circle or pill.
void fpuzzles_arrow(const FpuzzlesItem& item) {
  const CellList circle = item.cells();
  if (circle.size() > 1 && item.grid.size() > 9) throw InputError("a pill is supported only up to 9x9");
  for (const CellList& line : item.lines()) {
    if (circle.empty() || line.size() < 2) continue;
    if (std::ranges::count(circle, line.front()) == 0) throw InputError("a line does not start in its circle");
    Constraint arrow{"arrow", circle};
    arrow.cells.insert(arrow.cells.end(), line.begin() + 1, line.end());
    if (circle.size() > 1) arrow.numbers["circle"] = static_cast<int>(circle.size());
    item.grid.add(std::move(arrow));
  }
}

void fpuzzles_cage(const FpuzzlesItem& item) {
  Constraint cage{"cage", item.cells()};
  if (item.value(0) != 0) cage.numbers["sum"] = item.value(0);
  item.grid.add(std::move(cage));
}

// It is decoration, unless it states a digital root.
void fpuzzles_drawn_cage(const FpuzzlesItem& item) {
  const std::string_view value = trim(part_of(item.own, "value").text);
  if (value.starts_with("DR") && parse_int(value.substr(2))) throw UnknownKind("digital roots");
}

// Its `cell` lies outside the grid.
void fpuzzles_little_killer(const FpuzzlesItem& item) {
  if (item.value(0) == 0) return;
  const std::string direction = lower_case(part_of(item.own, "direction").text);
  if (direction != "ul" && direction != "ur" && direction != "dl" && direction != "dr") {
    throw InputError("its direction must be UL, UR, DL or DR");
  }
  const int down = direction[0] == 'd' ? 1 : -1;
  const int right = direction[1] == 'r' ? 1 : -1;
  const auto [row, column] = parse_row_column(part_of(item.own, "cell").text);
  const int steps = item.grid.find_cell(row, column) == kNoCell ? 1 : 0;
  item.grid.add({"little-killer",
                 item.grid.ray(row + steps * down, column + steps * right, down, right),
                 {{"sum", item.value(0)}}});
}

// It says nothing of a neighbour of the same kind.
template <bool IsMaximum>
void fpuzzles_extreme(const FpuzzlesItem& item) {
  const Cell cell = item.cell();
  for (const Cell other : item.grid.neighbours(cell)) {
    const auto is_there = [&](const JsonTree& sibling) { return item.cell(part_of(sibling, "cell")) == other; };
    if (std::ranges::any_of(item.siblings.members, is_there)) continue;
    item.grid.add({"greater-than", IsMaximum ? CellList{cell, other} : CellList{other, cell}});
  }
}

void fpuzzles_xv(const FpuzzlesItem& item) {
  const std::string letter = lower_case(trim(part_of(item.own, "value").text));
  if (letter.empty()) return;
  if (letter != "x" && letter != "v") throw InputError(fmt::format("'{}' is neither X nor V", excerpt(letter)));
  item.grid.add({letter, item.cells()});
}

void fpuzzles_clone(const FpuzzlesItem& item) {
  const CellList cells = item.cells();
  const CellList clones = item.cells("clonecells");
  if (cells.size() != clones.size()) throw InputError("its two shapes differ in size");
  for (std::size_t i = 0; i < cells.size(); ++i) item.grid.add_line({"palindrome", each_once({cells[i], clones[i]})});
}

void fpuzzles_whisper(const FpuzzlesItem& item) {
  const int difference = item.value((item.grid.size() + 1) / 2);
  for (CellList& line : item.lines()) item.grid.add_line({"whisper", std::move(line), {{"difference", difference}}});
}

void fpuzzles_renban(VariantGrid& grid, const CellList& line) { grid.add_line({"renban", each_once(line)}); }

void fpuzzles_slow_thermo(VariantGrid& grid, const CellList& line) {
  for (std::size_t i = 1; i < line.size(); ++i) grid.add({"linear", {line[i], line[i - 1]}, {{"min", 0}}, {1, -1}});
}

void fpuzzles_modular(VariantGrid& grid, const CellList& line) {
  add_cycle(grid, line, 3, [](int value) { return value % 3; });
}

// No two of its digits are equal or consecutive.
void fpuzzles_nabner(VariantGrid& grid, const CellList& line) {
  const CellList cells = each_once(line);
  for (std::size_t one = 0; one < cells.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      grid.add_table({cells[other], cells[one]},
                     [](std::span<const int> values) { return std::abs(values[0] - values[1]) > 1; });
    }
  }
}

using FpuzzlesReader = void (*)(const FpuzzlesItem&);

const std::map<std::string_view, FpuzzlesReader>& fpuzzles_kinds() {
  using Item = const FpuzzlesItem&;
  static const std::map<std::string_view, FpuzzlesReader> kReaders = {
      {"arrow", fpuzzles_arrow},
      {"killercage", fpuzzles_cage},
      {"cage", fpuzzles_drawn_cage},
      {"littlekillersum", fpuzzles_little_killer},
      {"odd",
       [](Item item) {
         item.grid.add({"odd", {item.cell()}});
       }},
      {"even",
       [](Item item) {
         item.grid.add({"even", {item.cell()}});
       }},
      {"minimum", fpuzzles_extreme<false>},
      {"maximum", fpuzzles_extreme<true>},
      {"extraregion", [](Item item) { item.grid.add_group(item.cells()); }},
      {"thermometer", [](Item item) { item.add_lines("thermo"); }},
      {"palindrome", [](Item item) { item.add_lines("palindrome"); }},
      {"betweenline", [](Item item) { item.add_lines("between"); }},
      {"regionsumline", [](Item item) { item.add_lines("region-sum"); }},
      {"renban", [](Item item) { item.each_line(fpuzzles_renban); }},
      {"whispers", fpuzzles_whisper},
      {"difference", [](Item item) { item.add_dot("white-dot", "difference"); }},
      {"ratio", [](Item item) { item.add_dot("black-dot", "ratio"); }},
      {"xv", fpuzzles_xv},
      {"clone", fpuzzles_clone},
      {"quadruple",
       [](Item item) { add_quadruple(item.grid, item.cells(), fpuzzles_numbers(part_of(item.own, "values"))); }},
      {"slowthermometer", [](Item item) { item.each_line(fpuzzles_slow_thermo); }},
      {"entropicline", [](Item item) { item.each_line(add_entropic); }},
      {"modularline", [](Item item) { item.each_line(fpuzzles_modular); }},
      {"nabner", [](Item item) { item.each_line(fpuzzles_nabner); }},
      {"doublearrow", [](Item item) { item.each_line(add_double_arrow); }},
      {"zipperline", [](Item item) { item.each_line(add_zipper); }}};
  return kReaders;
}

// False if the key is no such switch.
bool turn_on(VariantGrid& grid, std::string_view key) {
  static const std::map<std::string_view, std::string> kExtras = {
      {"antiknight", "anti-knight"}, {"antiking", "anti-king"}, {"disjointgroups", "disjoint"}};
  const bool is_diagonal = key == "diagonal+" || key == "diagonal-";
  if (is_diagonal) grid.add_diagonal(key.back() == '+');
  if (kExtras.contains(key)) grid.add_extra(kExtras.at(key));
  return is_diagonal || kExtras.contains(key);
}

// A dot of either colour lifts a negative rule, and each ratio that some dot has is forbidden elsewhere.
void add_fpuzzles_negatives(VariantGrid& grid, const JsonTree& object) {
  const JsonTree& ratios = part_of(object, "ratio");
  if (is_on(part_of(object, "nonconsecutive"))) {
    grid.add({is_on(ratios) || is_on(part_of(object, "difference")) ? "negative-white" : "non-consecutive"});
  }
  for (const JsonTree& negative : listed_in(part_of(object, "negative"))) {
    if (negative.text == "xv") {
      grid.add({"negative-xv"});
    } else if (negative.text == "ratio") {
      std::set<int> values;
      for (const JsonTree& dot : ratios.members) values.insert(FpuzzlesItem{grid, dot, ratios}.value(2));
      if (values.empty()) values = {2};
      for (const int value : values) grid.add({"negative-black", {}, {{"ratio", value}}});
    } else if (negative.text != "foglight") {
      throw UnknownKind(fmt::format("the negative '{}'", excerpt(negative.text)));
    }
  }
}

// A cell is in its usual box unless it has a `region`, which is null for none. The player's pencil marks are notes.
void read_fpuzzles_cells(VariantGrid& grid, const JsonTree& rows) {
  const int size = grid.size();
  const int height = squarest_divisor(size);
  std::vector<int> labels;
  for (const JsonTree& row : rows.members) {
    if (std::ssize(row.members) != size) {
      throw InputError(fmt::format("a row has {}, expected {}", count_of(std::ssize(row.members), "cell"), size));
    }
    for (const JsonTree& own : row.members) {
      const auto cell = static_cast<Cell>(labels.size());
      const JsonTree& region = part_of(own, "region");
      const int box = cell / size / height * height + cell % size / (size / height);
      labels.push_back(region.key.empty()                           ? box
                       : region.text.empty() || region.text == "-1" ? -1
                                                                    : fpuzzles_number(region));
      const int value = FpuzzlesItem{grid, own, row}.value(0);
      if (value != 0) is_on(part_of(own, "given")) ? grid.restrict(cell, {value}) : grid.place(cell, value);
      const JsonTree& marks = part_of(own, "givenpencilmarks");
      if (is_on(marks) && !is_on(part_of(own, "given"))) grid.restrict(cell, fpuzzles_numbers(marks));
    }
  }
  std::vector<CellList> regions = labelled_regions(labels);
  std::erase_if(regions, [&](const CellList& region) { return labels[region.front()] < 0; });
  for (const CellList& region : regions) {
    if (std::ssize(region) == size) continue;
    throw InputError(fmt::format("region {} has {}, expected {}", labels[region.front()] + 1L,
                                 count_of(std::ssize(region), "cell"), size));
  }
  grid.set_regions(std::move(regions));
}

// Whether some constraint has the cells of this drawn line.
bool is_listed_line(const JsonTree& drawn, const JsonTree& object) {
  const auto is_same_line = [](const JsonTree& one, const JsonTree& other) {
    return std::ranges::equal(one.members, other.members, {}, &JsonTree::text, &JsonTree::text);
  };
  const auto has_lines = [&](const JsonTree& item) {
    return std::ranges::equal(part_of(item, "lines").members, part_of(drawn, "lines").members, is_same_line);
  };
  return std::ranges::any_of(object.members, [&](const JsonTree& list) {
    return list.key != "line" && std::ranges::any_of(list.members, has_lines);
  });
}

// SudokuPad keeps the rules in a drawn cage. A number in such a cage is the clue of some rule that is not listed.
std::string fpuzzles_prose(const JsonTree& object) {
  if (const JsonTree& rules = part_of(object, "ruleset"); is_on(rules)) return std::string(trim(rules.text));
  for (const JsonTree& cage : part_of(object, "cage").members) {
    const std::string_view value = trim(part_of(cage, "value").text);
    if (lower_case(value).starts_with("rules:")) return std::string(value);
    if (parse_int(value)) return fmt::format("a drawn cage with the number {}", value);
  }
  for (const JsonTree& line : part_of(object, "line").members) {
    const JsonTree& kind = part_of(line, "fromconstraint");
    if (is_on(kind) && !is_listed_line(line, object)) return "a line that is only drawn: " + kind.text;
  }
  return {};
}

EmbeddedPuzzle read_fpuzzles(const JsonTree& object) {
  const JsonTree& rows = part_of(object, "grid");
  const int size = fpuzzles_number(part_of(object, "size"));
  if (size != std::ssize(rows.members))
    throw InputError(fmt::format("{} rows, expected {}", rows.members.size(), size));
  VariantGrid grid(size, size, size);
  std::vector<std::string> unknown;
  for (const JsonTree& member : object.members) {
    if (!is_on(member) || std::ranges::count(kFpuzzlesOtherKeys, member.key) > 0 || turn_on(grid, member.key)) continue;
    if (!fpuzzles_kinds().contains(member.key)) unknown.push_back(excerpt(member.written_key));
  }
  if (!unknown.empty()) throw UnknownKind(fmt::to_string(fmt::join(unknown, ", ")));
  read_fpuzzles_cells(grid, rows);
  for (const JsonTree& member : object.members) {
    const auto kind = fpuzzles_kinds().find(member.key);
    if (kind == fpuzzles_kinds().end()) continue;
    grid.name_parts(setters_name(member.key));
    try {
      for (const JsonTree& own : listed_in(member)) kind->second({grid, own, member});
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", member.key, error.what()));
    }
  }
  add_fpuzzles_negatives(grid, object);
  EmbeddedPuzzle puzzle = std::move(grid).puzzle();
  if (const std::string rules = fpuzzles_prose(object); !rules.empty()) {
    puzzle.warning = fmt::format(
        "warning: the puzzle has rules in prose, which are not read; only the constraints that it lists apply ('{}')",
        excerpt(rules));
  }
  return puzzle;
}

// Empty if the word has none. All of them start alike, since the JSON starts with `{"`.
std::string_view packed_part(std::string_view word) {
  constexpr std::size_t kShortestPacked = 60;
  if (word.starts_with("N4I") && word.size() >= kShortestPacked) return word;
  const bool is_link = word.find("://") != std::string_view::npos ||
                       word.find("f-puzzles.com/") != std::string_view::npos ||
                       word.find("sudokupad.app/") != std::string_view::npos || word.starts_with("fpuz");
  if (!is_link) return {};
  for (const std::string_view before :
       {"f-puzzles.com/?load=", "/fpuzzlesN", "=fpuzzlesN", "/fpuz", "=fpuz", "load=N4I"}) {
    const std::size_t at = word.find(before);
    if (at == std::string_view::npos) continue;
    return word.substr(at + std::min(before.size(), before.find('N')));
  }
  return word.starts_with("fpuz") && word.find("N4I") <= 8 ? word.substr(word.find("N4I")) : "";
}

}  // namespace

std::optional<EmbeddedPuzzle> fpuzzles_puzzle(const JsonTree& object) {
  if (!has_rows_of_objects(object, "grid") || !is_on(part_of(object, "size"))) return std::nullopt;
  return read_variant(kFpuzzles, object.line, [&] { return read_fpuzzles(object); });
}

std::optional<EmbeddedPuzzle> fpuzzles_link(std::string_view word) {
  const std::string_view packed = packed_part(word);
  if (packed.empty()) return std::nullopt;
  return read_variant(kFpuzzles, 0, [&] {
    std::istringstream json(lz_string_decoded(percent_decoded(packed.substr(0, packed.find_first_of("?&#")))));
    const std::optional<JsonTree> object = read_json_tree(json, [] { return 0L; });
    if (!object || !has_rows_of_objects(*object, "grid")) throw InputError("the link holds no puzzle");
    return read_fpuzzles(*object);
  });
}

}  // namespace kempe
