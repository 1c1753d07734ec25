#include "kempe/formats/exact/iss_text.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/exact/variant_lines.hpp"
#include "kempe/formats/text/link.hpp"
#include "kempe/formats/text/plain_text.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

using IssArguments = std::span<const std::string_view>;

int iss_number(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  const std::optional<int> number = parse_int(text.substr(is_negative ? 1 : 0));
  if (!number) throw InputError(fmt::format("'{}' is not a whole number", excerpt(text)));
  return is_negative ? -*number : *number;
}

std::vector<int> iss_numbers(IssArguments words) {
  std::vector<int> numbers(words.size());
  std::ranges::transform(words, numbers.begin(), iss_number);
  return numbers;
}

// The regions wait for all items, since boxes and jigsaw pieces depend on each other.
struct IssLayout {
  bool has_boxes = true;
  int region_size = 0;
  std::vector<CellList> pieces;
};

// One item, with the arguments that are not yet taken.
struct IssItem {
  VariantGrid& grid;
  IssLayout& layout;
  IssArguments rest;

  std::string_view word() {
    if (rest.empty()) throw InputError("an argument is missing");
    return std::exchange(rest, rest.subspan(1)).front();
  }
  int number() { return iss_number(word()); }
  // Rows and columns above 9 are letters.
  Cell cell(std::string_view name) const {
    const bool has_form =
        name.size() == 4 && std::tolower(name[0] & 0x7F) == 'r' && std::tolower(name[2] & 0x7F) == 'c';
    const Cell found =
        has_form ? grid.find_cell(digit_of(name[1]).value_or(-1), digit_of(name[3]).value_or(-1)) : kNoCell;
    if (found == kNoCell) throw InputError(fmt::format("'{}' is no cell of the grid", excerpt(name)));
    return found;
  }
  CellList cells() {
    CellList list;
    for (const std::string_view name : std::exchange(rest, {})) list.push_back(cell(name));
    if (list.empty() || list.size() > kMaxCells) throw InputError(fmt::format("it takes 1 to {} cells", kMaxCells));
    return list;
  }

  void line(const char* kind) { grid.add_line({kind, cells()}); }
  // The kind holds between each cell and any later one that shares a side with it.
  void sides(const char* kind) {
    const CellList list = cells();
    bool has_pair = false;
    for (auto one = list.begin(); one != list.end(); ++one) {
      if (std::find(list.begin(), one, *one) != one) continue;
      for (const Cell other : grid.neighbours(*one)) {
        const auto first = std::ranges::find(list, other);
        if (first < one || first == list.end()) continue;
        grid.add({kind, {*one, other}});
        has_pair = true;
      }
    }
    if (!has_pair) throw InputError("none of its cells share a side");
  }
};

void iss_givens(IssItem& item) {
  while (!item.rest.empty()) {
    const std::vector<std::string_view> parts = split(item.word(), "_");
    if (parts.size() == 1) throw InputError(fmt::format("'{}' is not a given such as R1C5_5", excerpt(parts[0])));
    item.grid.restrict(item.cell(parts[0]), iss_numbers(std::span(parts).subspan(1)));
  }
}

// One label may stand for the cells that are in no piece.
void iss_jigsaw(IssItem& item) {
  if (item.rest.size() == 2) item.word();  // older texts name the shape first
  const std::string_view labels = item.word();
  const VariantGrid& grid = item.grid;
  if (std::ssize(labels) != grid.cell_count()) {
    throw InputError(fmt::format("it has {} labels for {} cells", labels.size(), grid.cell_count()));
  }
  std::vector<CellList> pieces = labelled_regions({labels.begin(), labels.end()});
  const auto is_no_piece = [&](const CellList& piece) {
    return std::ssize(piece) < std::max(grid.rows(), grid.columns()) || std::ssize(piece) > grid.size();
  };
  if (std::erase_if(pieces, is_no_piece) > 1) throw InputError("its pieces are not of one size");
  item.layout.pieces.insert(item.layout.pieces.end(), pieces.begin(), pieces.end());
}

// A cell that is listed twice counts twice in the sum.
void iss_cage(IssItem& item) {
  const std::string_view written = item.word();
  const int sum = written.empty() ? 0 : iss_number(written);
  const CellList cells = item.cells();
  const CellList distinct = each_once(cells);
  if (sum == 0 || distinct != cells) item.grid.add({"cage", distinct});
  if (sum != 0) item.grid.add({distinct == cells ? "cage" : "sum", cells, {{"sum", sum}}});
}

// Weights follow the sum, as in 0_=_1_-1.
void iss_sum(IssItem& item) {
  const std::vector<std::string_view> parts = split(item.word(), "_");
  Constraint sum{parts.size() == 1 ? "sum" : "linear", item.cells(), {{"sum", iss_number(parts[0])}}};
  if (parts.size() > 1 && (parts[1] != "=" || parts.size() == 2)) throw InputError("its weights must follow `_=_`");
  if (parts.size() > 1) sum.weights = iss_numbers(std::span(parts).subspan(2));
  item.grid.add(std::move(sum));
}

// Its first cell gives the direction: each edge has one, turning clockwise from the left edge.
void iss_little_killer(IssItem& item) {
  // Older texts have the sum first.
  const bool has_sum_first = !item.rest.empty() && parse_int(item.rest.front());
  const std::string_view first = item.word();
  const std::string_view second = item.word();
  const VariantGrid& grid = item.grid;
  const Cell start = item.cell(has_sum_first ? second : first);
  const int row = start / grid.columns();
  const int column = start % grid.columns();
  const CellList cells = column == 0                    ? grid.ray(row, column, 1, 1)
                         : row == 0                     ? grid.ray(row, column, 1, -1)
                         : column == grid.columns() - 1 ? grid.ray(row, column, -1, -1)
                         : row == grid.rows() - 1       ? grid.ray(row, column, -1, 1)
                                                        : CellList();
  if (cells.size() < 2) throw InputError("no diagonal starts at its cell");
  item.grid.add({"little-killer", cells, {{"sum", iss_number(has_sum_first ? first : second)}}});
}

void iss_whisper(IssItem& item) {
  const int difference = !item.rest.empty() && parse_int(item.rest.front()) ? item.number() : 5;
  item.grid.add_line({"whisper", item.cells(), {{"difference", difference}}});
}

// The pill reads in the order of the grid, and only its first cell may hold more than one figure.
void iss_pill_arrow(IssItem& item) {
  const int pill = item.number();
  CellList cells = item.cells();
  if (pill < 2 || pill > 3 || pill >= std::ssize(cells))
    throw InputError("it needs a pill of 2 or 3 cells, and a shaft");
  std::sort(cells.begin(), cells.begin() + pill);
  for (int i = 1; i < pill && item.grid.size() > 9; ++i) item.grid.restrict(cells[i], {1, 2, 3, 4, 5, 6, 7, 8, 9});
  item.grid.add({"arrow", cells, {{"circle", pill}}});
}

void iss_modular(IssItem& item) {
  const int modulus = item.number();
  if (modulus < 1) throw InputError("its modulus must be above 0");
  add_cycle(item.grid, item.cells(), modulus, [&](int value) { return value % modulus; });
}

// The ends differ by so much, and no other cell lies from one to the other.
void iss_lockout(IssItem& item) {
  const int difference = item.number();
  const CellList cells = item.cells();
  item.grid.add({"whisper", {cells.front(), cells.back()}, {{"difference", difference}}});
  for (std::size_t i = 1; i + 1 < cells.size(); ++i) {
    item.grid.add_table({cells.front(), cells[i], cells.back()}, [&](std::span<const int> values) {
      return std::abs(values[0] - values[2]) >= difference && (values[1] - values[0]) * (values[1] - values[2]) > 0;
    });
  }
}

void iss_equal_sum(IssItem& item) {
  std::vector<CellList> groups(1);
  while (!item.rest.empty()) {
    const std::string_view word = item.word();
    if (word == "-") {
      groups.emplace_back();
    } else {
      groups.back().push_back(item.cell(word));
    }
  }
  item.grid.add_equal_sums(groups);
}

void iss_quad(IssItem& item) {
  const VariantGrid& grid = item.grid;
  const Cell corner = item.cell(item.word());
  CellList cells(4);
  for (int i = 0; i < 4; ++i)
    cells[i] = grid.find_cell(corner / grid.columns() + i / 2, corner % grid.columns() + i % 2);
  add_quadruple(item.grid, cells, iss_numbers(std::exchange(item.rest, {})));
}

// An empty argument or a `_name` starts another line.
template <bool IsForAllPairs>
void iss_pair(IssItem& item) {
  const std::string_view key = item.word();
  if (key.find_first_not_of(kIssKeySymbols) != std::string_view::npos) throw InputError("its key is not in Base64");
  const auto allows = [&](std::span<const int> values) {
    const std::size_t bit = (values[0] - 1) * item.grid.size() + values[1] - 1;
    return bit / 6 < key.size() && (kIssKeySymbols.find(key[bit / 6]) >> bit % 6 & 1) != 0;
  };
  for (CellList earlier; !item.rest.empty();) {
    const std::string_view word = item.word();
    if (word.empty() || word.starts_with('_')) {
      earlier.clear();
      continue;
    }
    for (const Cell before : earlier) item.grid.add_table({before, item.cell(word)}, allows);
    if (!IsForAllPairs) earlier.clear();
    earlier.push_back(item.cell(word));
  }
}

void iss_diagonal(IssItem& item) {
  const int direction = item.number();
  if (std::abs(direction) != 1) throw InputError("its direction is 1 or -1");
  item.grid.add_diagonal(direction > 0);
}

// On a grid too narrow for boxes it says nothing.
void iss_box_extra(IssItem& item, const char* extra) {
  if (!item.grid.is_square()) throw InputError("it is supported only on a square with as many digits as rows");
  if (squarest_divisor(item.grid.size()) > 1) item.grid.add_extra(extra);
}

void iss_skip(IssItem& item) { item.rest = {}; }

const std::map<std::string_view, void (*)(IssItem&)>& iss_kinds() {
  static const std::map<std::string_view, void (*)(IssItem&)> kReaders = {
      {"", iss_givens},
      {"Given", iss_givens},
      {"Shape", iss_skip},
      {"SearchPriority", iss_skip},
      {"And", iss_skip},
      {"End", iss_skip},
      {"NoBoxes", [](IssItem& item) { item.layout.has_boxes = false; }},
      {"RegionSize", [](IssItem& item) { item.layout.region_size = item.number(); }},
      {"Jigsaw", iss_jigsaw},
      {"Diagonal", iss_diagonal},
      {"Windoku", [](IssItem& item) { iss_box_extra(item, "windoku"); }},
      {"DisjointSets", [](IssItem& item) { iss_box_extra(item, "disjoint"); }},
      {"AntiKnight", [](IssItem& item) { item.grid.add_extra("anti-knight"); }},
      {"AntiKing", [](IssItem& item) { item.grid.add_extra("anti-king"); }},
      {"AntiConsecutive", [](IssItem& item) { item.grid.add({"non-consecutive"}); }},
      {"StrictKropki", [](IssItem& item) { item.grid.add({"negative-kropki"}); }},
      {"StrictXV", [](IssItem& item) { item.grid.add({"negative-xv"}); }},
      {"AllDifferent", [](IssItem& item) { item.grid.add_group(item.cells()); }},
      {"Cage", iss_cage},
      {"Sum", iss_sum},
      {"LittleKiller", iss_little_killer},
      {"Thermo", [](IssItem& item) { item.line("thermo"); }},
      {"Arrow",
       [](IssItem& item) {
         item.grid.add({"arrow", item.cells()});
       }},
      {"PillArrow", iss_pill_arrow},
      {"Whisper", iss_whisper},
      {"Renban", [](IssItem& item) { item.line("renban"); }},
      {"Palindrome", [](IssItem& item) { item.line("palindrome"); }},
      {"Between", [](IssItem& item) { item.line("between"); }},
      {"RegionSumLine", [](IssItem& item) { item.line("region-sum"); }},
      {"WhiteDot", [](IssItem& item) { item.sides("white-dot"); }},
      {"BlackDot", [](IssItem& item) { item.sides("black-dot"); }},
      {"X", [](IssItem& item) { item.sides("x"); }},
      {"V", [](IssItem& item) { item.sides("v"); }},
      {"GreaterThan", [](IssItem& item) { item.sides("greater-than"); }},
      {"DoubleArrow", [](IssItem& item) { add_double_arrow(item.grid, item.cells()); }},
      {"Zipper", [](IssItem& item) { add_zipper(item.grid, item.cells()); }},
      {"Entropic", [](IssItem& item) { add_entropic(item.grid, item.cells()); }},
      {"Modular", iss_modular},
      {"Lockout", iss_lockout},
      {"EqualSum", iss_equal_sum},
      {"Quad", iss_quad},
      {"Pair", iss_pair<false>},
      {"PairX", iss_pair<true>}};
  return kReaders;
}

// ROWSxCOLUMNS, then the number or the range of the digits, then the type of grid.
VariantGrid iss_grid(std::string_view shape) {
  std::vector<std::string_view> parts = split(shape, "~");
  parts.resize(4);
  const std::vector<std::string_view> sides = split(parts[1].empty() ? "9x9" : parts[1], "x");
  const std::vector<std::string_view> range = split(parts[2], "-");
  if (sides.size() != 2 || range.size() > 2) throw InputError(fmt::format("'{}' is no Shape", excerpt(shape)));
  if (range.size() == 2 && range[0] != "1") {
    throw InputError(fmt::format("{} is not supported: the digits of a Shape must start at 1", excerpt(shape)));
  }
  if (!parts[3].empty() && parts[3] != "Sudoku") {
    throw InputError(fmt::format("a Shape of the type {} is not supported", excerpt(parts[3])));
  }
  const int rows = iss_number(sides[0]);
  const int columns = iss_number(sides[1]);
  return {rows, columns, parts[2].empty() ? std::max(rows, columns) : iss_number(range.back())};
}

// The squarest that tile the grid, wide before high. There may be none.
std::vector<CellList> iss_boxes(const VariantGrid& grid, int cells) {
  for (auto small = static_cast<int>(std::sqrt(cells)); small >= 2; --small) {
    for (const BlockShape shape : {BlockShape{small, cells / small}, BlockShape{cells / small, small}}) {
      if (cells % small == 0 && grid.rows() % shape.rows == 0 && grid.columns() % shape.columns == 0) {
        return grid.boxes(shape);
      }
    }
  }
  return {};
}

// Pieces do not take the place of the boxes unless those are turned off.
void set_iss_regions(VariantGrid& grid, const IssLayout& layout) {
  const int usual = std::max(grid.rows(), grid.columns());
  if (layout.region_size != 0 && (layout.region_size < usual || layout.region_size > grid.size())) {
    throw InputError(fmt::format("RegionSize~{} is not supported on this grid", layout.region_size));
  }
  std::vector<CellList> boxes;
  if (layout.has_boxes) boxes = iss_boxes(grid, std::max(usual, layout.region_size));
  const bool pieces_are_regions = boxes.empty();
  grid.set_regions(pieces_are_regions ? layout.pieces : boxes);
  for (const CellList& piece : pieces_are_regions ? boxes : layout.pieces) grid.add_group(piece);
}

std::string_view iss_name(std::string_view item) { return item.substr(0, item.find('~')); }

EmbeddedPuzzle read_iss_items(std::string text) {
  std::erase_if(text, [](unsigned char symbol) { return std::isspace(symbol) != 0; });
  const std::vector<std::string_view> items = tokens(text, ".");
  std::vector<std::string> unknown;
  std::string_view shape;
  for (const std::string_view item : items) {
    const std::string name = excerpt(iss_name(item));
    if (!iss_kinds().contains(name) && std::ranges::count(unknown, name) == 0 && unknown.size() < kMaxSize)
      unknown.push_back(name);
    if (name != "Shape") continue;
    if (!shape.empty() && shape != item) throw InputError("it has two Shapes");
    shape = item;
  }
  if (!unknown.empty()) throw UnknownKind(fmt::to_string(fmt::join(unknown, ", ")));
  VariantGrid grid = iss_grid(shape);
  IssLayout layout;
  for (const std::string_view written : items) {
    const std::vector<std::string_view> parts = split(written, "~");
    IssItem item{grid, layout, std::span(parts).subspan(1)};
    try {
      grid.name_parts(setters_name(parts.front()));
      iss_kinds().at(parts.front())(item);
      if (!item.rest.empty()) throw InputError("it has too many arguments");
    } catch (const InputError& error) {
      throw InputError(fmt::format("'.{}': {}", excerpt(written), error.what()));
    }
  }
  set_iss_regions(grid, layout);
  return std::move(grid).puzzle();
}

EmbeddedPuzzle read_iss_text(std::string_view text, long line) {
  return read_variant("the text of Interactive Sudoku Solver", line, [&] { return read_iss_items(std::string(text)); });
}

// A grid of letters may start with a dot too, but has no tilde and spells no name.
bool starts_iss_item(std::string_view text) {
  if (text.size() < 3 || text[0] != '.') return false;
  if (text[1] == '~') return text[2] == 'R' || text[2] == 'r';
  const auto* const end =
      std::find_if_not(text.begin() + 1, text.end(), [](unsigned char c) { return std::isalpha(c) != 0; });
  const std::string_view name(text.begin() + 1, end);
  if (name.empty() || name[0] > 'Z') return false;
  const bool is_word = name.size() > 3 && name[1] >= 'a';
  const auto is_of_name = [](unsigned char c) { return std::isalpha(c) != 0 || c == '.'; };
  const bool is_only_names = std::ranges::all_of(text, is_of_name) && text.find("..") == std::string_view::npos;
  return (end != text.end() && *end == '~') ||
         (is_word && (is_only_names || iss_kinds().contains(name) || text.find('~') != std::string_view::npos));
}

// The items of a line, without a name or a solution after them. Empty if it has none.
std::string iss_part(const Line& line, bool goes_on) {
  const std::string plain = plain_text(line.text);
  std::string text;
  bool has_ended = false;
  for (const std::string_view word : tokens(plain, " \t,;\"")) {
    const bool has_tilde = word.find('~') != std::string_view::npos;
    has_ended |= !starts_iss_item(word) &&
                 !(has_tilde && (goes_on || !text.empty()) && word.find("://") == std::string_view::npos);
    if (has_ended && text.empty()) return {};
    if (!has_ended || (has_tilde && word.find("://") == std::string_view::npos)) text += word;
  }
  return text;
}

// The `q` of a link, or nothing.
std::string iss_query(std::string_view word) {
  return word.find("q=") == std::string_view::npos ? "" : link_field(word, "q").value_or("");
}

bool is_iss_fragment(std::string_view text) {
  constexpr int kFewestGivens = 4;
  if (!text.starts_with('.') || text.ends_with('~')) return true;
  if (text.find('.', 1) != std::string_view::npos) return false;
  return !text.starts_with(".~") || std::ranges::count(text, '~') < kFewestGivens;
}

}  // namespace

std::optional<EmbeddedPuzzle> iss_puzzle(std::string_view text, long line) {
  if (!starts_iss_item(trim(text))) return std::nullopt;
  return read_iss_text(text, line);
}

std::string_view iss_items_at(std::string_view text, std::string_view field) {
  if (!starts_iss_item(field) && !starts_iss_item(iss_query(field))) return {};
  // The name of a Pair may hold brackets and apostrophes, so those end the items only after the last tilde.
  std::size_t end = 0;
  for (std::size_t start = 0; start < text.size(); start = text.find_first_not_of(' ', end)) {
    const std::string_view word = text.substr(start, text.find_first_of(" \t,;\"", start) - start);
    if (start > 0 && !starts_iss_item(word) && !word.starts_with('~')) break;
    const std::size_t last = word.find('~') == std::string_view::npos ? 0 : word.rfind('~');
    end = start + std::min(word.find_first_of("'<>()[]|`", last), word.size());
    if (end == start) break;
  }
  return text.substr(0, end);
}

EmbeddedPuzzle iss_field(std::string_view items) {
  // A link in Markdown may be its own label.
  const std::string text = items.starts_with('.') ? std::string(items) : iss_query(items.substr(0, items.find("](")));
  return iss_puzzle(text).value_or(EmbeddedPuzzle{.error = "the link holds no puzzle"});
}

std::optional<Document> read_iss_lines(const LinesAhead& lines, const LinesAhead& arrived) {
  constexpr std::size_t kMostPuzzles = 256;  // at a time
  constexpr std::size_t kMostLines = 100'000;
  // Most lines are cells, and are spared a closer look.
  const std::string& first = lines(0)->text;
  const auto is_sign = [](char symbol) { return symbol == '~' || (symbol >= 'a' && symbol < 'x'); };
  if (std::ranges::none_of(first, is_sign) || iss_part(*lines(0), false).empty()) return std::nullopt;
  std::vector<std::pair<long, std::string>> parts;
  long fragments = 0;
  bool has_shape = false;
  Document document;
  for (std::size_t ahead = 0; ahead < (fragments > 0 ? kMostLines : kMostPuzzles); ++ahead) {
    const Line* const line = (fragments > 0 ? lines : arrived)(ahead);
    if (line == nullptr) break;
    if (trim(plain_text(line->text)).empty() || trim(line->text).starts_with("//")) continue;
    std::string part = iss_part(*line, !parts.empty());
    if (part.empty() || (part.find(".Shape~") != std::string::npos && std::exchange(has_shape, true))) break;
    fragments += is_iss_fragment(part) ? 1 : 0;
    parts.emplace_back(line->number, std::move(part));
    document.lines = ahead + 1;
  }
  if (fragments == 0) {
    for (const auto& [number, part] : parts) document.puzzles.push_back(read_iss_text(part, number));
    return document;
  }
  std::string text;
  for (const auto& [number, part] : parts) text += part;
  EmbeddedPuzzle& puzzle = document.puzzles.emplace_back(read_iss_text(text, parts.front().first));
  if (std::ssize(parts) > fragments + 1) {
    puzzle.warning =
        fmt::format("warning: lines {} to {} are read as one puzzle; start each puzzle with its Shape to part them",
                    parts.front().first, parts.back().first);
  }
  return document;
}

}  // namespace kempe
