#include "kempe/difficulty/human_times.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/library_line.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/table_reader.hpp"

namespace kempe {
namespace {

const ColumnNames kPuzzleNames = {"puzzle", "sudoku", "sudoku_puzzle", "grid", "givens", "board", "quiz", "puzzles"};
const ColumnNames kTimeNames = {"mean_seconds",   "seconds",      "mean_time",    "time",     "solve_time",
                                "solving_time",   "duration",     "average_time", "avg_time", "avg_seconds",
                                "median_seconds", "median_time",  "time_s",       "time_sec", "time_seconds",
                                "secs",           "mean_minutes", "minutes",      "time_min", "time_minutes",
                                "time_ms",        "milliseconds"};

InputError fault(const TableRow& row, std::string_view cause) {
  return InputError{fmt::format("line {}: {}", row.line, cause)};
}

// In seconds, by the last word of a column's name.
double unit_of(const std::string& column) {
  const std::string name = lower_case(column);
  const std::vector<std::string_view> words = tokens(name, " _-()[].");
  const std::string_view last = words.empty() ? "" : words.back();
  if (last == "ms" || last.ends_with("milliseconds")) return 0.001;
  return last == "min" || last == "mins" || last.ends_with("minutes") ? 60 : 1;
}

bool is_untimed(const std::string& field) {
  constexpr std::array<std::string_view, 7> kNone = {"", "-", "na", "n/a", "#n/a", "null", "dnf"};
  return std::ranges::count(kNone, lower_case(field)) > 0;
}

double seconds_in(const Table& table, const TableRow& row, std::size_t column) {
  constexpr double kWeek = 7 * 24 * 3600;
  const std::string& field = row.fields[column];
  const std::vector<std::string_view> parts = split(field, ":");
  double seconds = 0;
  if (parts.size() == 1) {
    seconds = table.number(row, column) * unit_of(table.header()[column]);
  } else {
    for (std::size_t index = 0; index < parts.size(); ++index) {
      const bool is_last = index + 1 == parts.size();
      const double part = is_last && !parts[index].empty() ? table.number(row, column, parts[index])
                                                           : parse_int(parts[index]).value_or(-1);
      if (parts.size() > 3 || part < 0 || (index > 0 && part >= 60)) {
        throw fault(row, fmt::format("'{}' is not a time in seconds, m:ss or h:mm:ss", excerpt(field)));
      }
      seconds = seconds * 60 + part;
    }
  }
  if (seconds < 1 || seconds > kWeek) {
    throw fault(row, fmt::format("the time '{}' is not between a second and a week", excerpt(field)));
  }
  return seconds;
}

Position puzzle_in(const TableRow& row, std::string_view field, const GeometrySpec& spec) {
  // An apostrophe is how a spreadsheet is told that figures are text.
  if (field.starts_with('\'')) field.remove_prefix(1);
  if (field.empty()) throw fault(row, "the row has a time but no puzzle");
  if (lower_case(field).find("e+") != std::string::npos && field.size() < 25) {
    throw fault(row, fmt::format("a spreadsheet has rounded the puzzle to the number {}; save the column as text, or "
                                 "write blanks as dots",
                                 field));
  }
  try {
    return read_position(field, spec);
  } catch (const InputError& error) {
    throw fault(row, error.what());
  }
}

}  // namespace

HumanTimes read_human_times(std::istream& stream, const GeometrySpec& spec, const std::string& puzzle_column,
                            const std::string& time_column) {
  const ColumnNames puzzle_names = puzzle_column.empty() ? kPuzzleNames : ColumnNames{puzzle_column};
  const Table table(stream, puzzle_names);
  const std::size_t puzzles = table.column(puzzle_names);
  const std::optional<std::size_t> usual = time_column.empty() ? table.find_column(kTimeNames) : std::nullopt;
  const ColumnNames asked = time_column.empty() ? ColumnNames{"seconds", "time"} : ColumnNames{time_column};
  const std::size_t times = usual ? *usual : table.column(asked);

  HumanTimes read;
  std::vector<long> solves;
  // By the text of a field, so that each is read once, and by the position's own line, so that spellings meet.
  std::map<std::string, std::size_t> known;
  for (const TableRow& row : table.rows()) {
    if (is_untimed(row.fields[times])) {
      read.untimed.push_back(row.line);
      continue;
    }
    auto found = known.find(row.fields[puzzles]);
    if (found == known.end()) {
      Position position = puzzle_in(row, row.fields[puzzles], spec);
      const std::size_t index = known.try_emplace(position_line(position), solves.size()).first->second;
      if (index == solves.size()) {
        read.puzzles.push_back({std::move(position), 0, row.line});
        solves.push_back(0);
      }
      found = known.try_emplace(row.fields[puzzles], index).first;
    }
    read.puzzles[found->second].seconds += seconds_in(table, row, times);
    ++solves[found->second];
    ++read.rows;
  }
  for (std::size_t index = 0; index < solves.size(); ++index) {
    read.puzzles[index].seconds /= static_cast<double>(solves[index]);
  }
  return read;
}

}  // namespace kempe
