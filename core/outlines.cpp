#include "kempe/core/outlines.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/sort_unique.hpp"
#include "kempe/core/text.hpp"

namespace kempe {
namespace {

using NameFields = std::vector<std::string_view>;

constexpr int kMostSquares = 250'000;

int outline_number(std::string_view text, std::string_view what, int least, int most) {
  const std::optional<int> number = parse_int(trim(text));
  if (number && *number >= least && *number <= most) return *number;
  throw InputError(fmt::format("{} must be {} to {}, not '{}'", what, least, most, excerpt(text)));
}

int outline_digits(std::string_view text) {
  return outline_number(text, "the digits or colours", kMinColours, kMaxSize);
}

Frame samurai_frame(const NameFields& /*fields*/) {
  constexpr int kSide = 21;
  constexpr auto kCorners = std::to_array<std::pair<int, int>>({{0, 0}, {0, 12}, {6, 6}, {12, 0}, {12, 12}});
  Frame frame{9, {kSide, kSide}};
  Outline& outline = frame.outline;
  for (int square = 0; square < kSide * kSide; ++square) {
    const bool is_cell = std::ranges::any_of(kCorners, [&](std::pair<int, int> corner) {
      const int row = square / kSide - corner.first;
      const int column = square % kSide - corner.second;
      return row >= 0 && row < 9 && column >= 0 && column < 9;
    });
    outline.squares.push_back(is_cell ? outline.cell_count++ : kNoCell);
  }
  const auto add = [&](HouseKind kind, int number, int top, int left, int width) {
    HouseCells& house = frame.houses.emplace_back(HouseCells{kind, number});
    for (int i = 0; i < 9; ++i) house.cells.push_back(outline.squares[(top + i / width) * kSide + left + i % width]);
  };
  for (int top = 0; top < kSide; top += 3) {
    for (int left = 0; left < kSide; left += 3) {
      if (outline.squares[top * kSide + left] == kNoCell) continue;
      add(HouseKind::kBlock, static_cast<int>(frame.houses.size()) + 1, top, left, 3);
    }
  }
  for (const auto& [top, left] : kCorners) {
    for (int row = top; row < top + 9; ++row) add(HouseKind::kRow, row + 1, row, left, 9);
    for (int column = left; column < left + 9; ++column) add(HouseKind::kColumn, column + 1, top, column, 1);
  }
  return frame;
}

Frame drawn_frame(const NameFields& fields) {
  Frame frame{outline_digits(fields[1])};
  Outline& outline = frame.outline;
  for (const std::string_view row : split(fields[2], "/")) {
    if (outline.rows++ == 0) outline.columns = static_cast<int>(row.size());
    if (std::ssize(row) != outline.columns || row.find_first_not_of("#.") != std::string_view::npos) {
      throw InputError(
          fmt::format("row {} of the outline must be {} signs, each # or .", outline.rows, outline.columns));
    }
    for (const char sign : row) outline.squares.push_back(sign == '#' ? outline.cell_count++ : kNoCell);
  }
  return frame;
}

Frame graph_frame(const NameFields& fields) {
  const int cells = outline_number(fields[2], "the vertices of a graph", 1, kMaxCells);
  Frame frame{outline_digits(fields[1]), {.cell_count = cells, .is_graph = true}};
  for (const std::string_view edge : tokens(fields[3], ",")) {
    std::vector<Cell>& ends = frame.differ.emplace_back();
    for (const std::string_view end : split(edge, "-")) ends.push_back(outline_number(end, "a vertex", 1, cells) - 1);
    if (ends.size() != 2 || ends[0] == ends[1]) {
      throw InputError(fmt::format("'{}' is not an edge between two vertices, such as 1-2", excerpt(edge)));
    }
  }
  return frame;
}

Frame map_frame(const NameFields& fields) {
  const int columns = outline_number(fields[2], "the columns of a map", 1, kMostSquares);
  Frame frame{outline_digits(fields[1]), {.columns = columns, .is_graph = true}};
  std::vector<Cell>& squares = frame.outline.squares;
  int& regions = frame.outline.cell_count;
  for (const std::string_view run : tokens(fields[3], ",")) {
    const std::size_t star = run.find('*');
    const int region = outline_number(run.substr(0, star), "the next region of the map", 1, regions + 1);
    const std::string_view length = star == std::string_view::npos ? "1" : run.substr(star + 1);
    const int room = kMostSquares - static_cast<int>(squares.size());
    squares.insert(squares.end(), outline_number(length, "the squares of a run", 1, room), region - 1);
    regions = std::max(regions, region);
  }
  if (squares.size() % columns != 0) {
    throw InputError(fmt::format("the {} squares of the map are no rows of {}", squares.size(), columns));
  }
  frame.outline.rows = static_cast<int>(squares.size()) / columns;
  const auto border = [&](Cell one, Cell other) {
    if (one != other) frame.differ.push_back({std::min(one, other), std::max(one, other)});
  };
  for (int square = 0; square < std::ssize(squares); ++square) {
    if (square % columns > 0) border(squares[square], squares[square - 1]);
    if (square >= columns) border(squares[square], squares[square - columns]);
  }
  sort_unique(frame.differ);
  return frame;
}

struct OutlineBase {
  std::string_view form;
  Frame (*read)(const NameFields&);
};

constexpr auto kOutlineBases = std::to_array<OutlineBase>({{"samurai", samurai_frame},
                                                           {"outline:DIGITS:ROWS", drawn_frame},
                                                           {"graph:COLOURS:CELLS:EDGES", graph_frame},
                                                           {"map:COLOURS:COLUMNS:RUNS", map_frame}});

// With its colon, so that a file may be named `map`.
std::string_view first_field(std::string_view text) {
  return text.substr(0, std::min(text.find(':'), text.size()) + 1);
}

const OutlineBase* outline_base(std::string_view text) {
  return std::ranges::find(kOutlineBases, first_field(text), [](OutlineBase base) { return first_field(base.form); });
}

}  // namespace

bool is_outline_name(std::string_view text) { return outline_base(text) != kOutlineBases.end(); }

Frame read_outline(std::string_view name) {
  if (!is_outline_name(name)) throw InputError(fmt::format("unknown outline '{}'", excerpt(name)));
  const OutlineBase& base = *outline_base(name);
  const NameFields fields = split(name, ":");
  if (fields.size() != split(base.form, ":").size()) {
    throw InputError(fmt::format("the geometry '{}' is not of the form {}", excerpt(name), base.form));
  }
  return base.read(fields);
}

std::string rectangle_name(int digits, int rows, int columns) {
  return fmt::format("outline:{}:{}", digits, fmt::join(std::vector(rows, std::string(columns, '#')), "/"));
}

std::string graph_name(int colours, int cells, std::vector<std::pair<Cell, Cell>> edges) {
  for (auto& [one, other] : edges) {
    if (one > other) std::swap(one, other);
  }
  sort_unique(edges);
  std::vector<std::string> names;
  names.reserve(edges.size());
  for (const auto& [one, other] : edges) names.push_back(fmt::format("{}-{}", one + 1, other + 1));
  return fmt::format("graph:{}:{}:{}", colours, cells, fmt::join(names, ","));
}

std::string map_name(int colours, int columns, const std::vector<int>& regions) {
  std::map<int, std::size_t> numbers;
  std::vector<std::string> runs;
  for (auto first = regions.begin(); first != regions.end();) {
    const auto end = std::find_if(first, regions.end(), [&](int label) { return label != *first; });
    const std::size_t number = numbers.try_emplace(*first, numbers.size() + 1).first->second;
    runs.push_back(end - first == 1 ? std::to_string(number) : fmt::format("{}*{}", number, end - first));
    first = end;
  }
  return fmt::format("map:{}:{}:{}", colours, columns, fmt::join(runs, ","));
}

}  // namespace kempe
