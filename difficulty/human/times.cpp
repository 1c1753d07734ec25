#include "kempe/difficulty/human/times.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/exact/library_line.hpp"
#include "kempe/formats/puzzle_field.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/table_reader.hpp"

namespace kempe {
namespace {

const ColumnNames kPuzzleNames = {"puzzle", "sudoku", "sudoku_puzzle", "grid", "givens", "board", "quiz", "puzzles"};
const ColumnNames kTimeNames = tokens(
    "mean_seconds seconds mean_time time solve_time solving_time duration average_time avg_time avg_seconds "
    "median_seconds median_time time_s time_sec time_seconds secs mean_minutes minutes time_min time_minutes "
    "time_ms milliseconds",
    " ");

InputError fault(const TableRow& row, std::string_view cause) {
  return InputError{fmt::format("line {}: {}", row.line, cause)};
}

std::optional<double> seconds_per(std::string_view unit) {
  const auto is_any = [&](std::string_view names) { return std::ranges::count(tokens(names, " "), unit) > 0; };
  if (is_any("ms millisecond milliseconds")) return 0.001;
  if (is_any("s sec secs second seconds")) return 1;
  if (is_any("m min mins minute minutes")) return 60;
  if (is_any("h hr hrs hour hours")) return 3600;
  return std::nullopt;
}

// In seconds, by the last word of a column's name.
double unit_of(const std::string& column) {
  const std::string name = lower_case(column);
  const std::vector<std::string_view> words = tokens(name, " _-()[].");
  if (!words.empty() && words.back().ends_with("minutes")) return 60;
  return seconds_per(words.empty() ? "" : words.back()).value_or(1);
}

bool is_untimed(const std::string& field) {
  constexpr std::array<std::string_view, 7> kNone = {"", "-", "na", "n/a", "#n/a", "null", "dnf"};
  return std::ranges::count(kNone, lower_case(field)) > 0;
}

// m:ss or h:mm:ss.
std::optional<double> clock_seconds(const Table& table, const TableRow& row, std::size_t column) {
  constexpr std::string_view kNoDays = "0 days ";  // as pandas writes a duration
  const std::string_view field = row.fields[column];
  const std::vector<std::string_view> parts = split(field.substr(field.starts_with(kNoDays) ? kNoDays.size() : 0), ":");
  if (parts.size() > 3 || parts.back().empty()) return std::nullopt;
  double seconds = 0;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const double part =
        index + 1 == parts.size() ? table.number(row, column, parts[index]) : parse_int(parts[index]).value_or(-1);
    if (part < 0 || (index > 0 && part >= 60)) return std::nullopt;
    seconds = seconds * 60 + part;
  }
  return seconds;
}

// Numbers that each have a unit, as in "389 s" and "6m 29s".
std::optional<double> worded_seconds(const Table& table, const TableRow& row, std::size_t column) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";
  const std::string field = lower_case(row.fields[column]);
  double seconds = 0;
  for (std::string_view rest = field; !rest.empty();) {
    const std::size_t start = std::min(rest.find_first_of(kLetters), rest.size());
    const std::size_t end = std::min(rest.find_first_not_of(kLetters, start), rest.size());
    const std::optional<double> unit = seconds_per(rest.substr(start, end - start));
    if (!unit || start == 0) return std::nullopt;
    seconds += *unit * table.number(row, column, trim(rest.substr(0, start)));
    rest = trim(rest.substr(end));
  }
  return seconds;
}

double seconds_in(const Table& table, const TableRow& row, std::size_t column) {
  constexpr double kWeek = 7 * 24 * 3600;
  const std::string& field = row.fields[column];
  std::optional<double> found;
  if (field.find(':') != std::string::npos) {
    found = clock_seconds(table, row, column);
  } else if (std::isalpha(static_cast<unsigned char>(field.back())) != 0) {
    found = worded_seconds(table, row, column);
  } else {
    found = table.number(row, column) * unit_of(table.header()[column]);
  }
  if (!found) throw fault(row, fmt::format("'{}' is not a time such as 389, 6:29, 0:06:29 or 6m 29s", excerpt(field)));
  const double seconds = *found;
  if (seconds < 1 || seconds > kWeek) {
    throw fault(row, fmt::format("the time '{}' is not between a second and a week", excerpt(field)));
  }
  return seconds;
}

// Spreadsheets take a typed 6:29 for hours and minutes, and save it as 6:29:00.
void reject_shifted_clocks(const Table& table, std::size_t column) {
  const TableRow* first = nullptr;
  for (const TableRow& row : table.rows()) {
    if (is_untimed(row.fields[column])) continue;
    const std::vector<std::string_view> parts = split(row.fields[column], ":");
    if (parts.size() != 3 || parts.back() != "00" || parse_int(parts.front()).value_or(0) == 0) return;
    if (first == nullptr) first = &row;
  }
  if (first == nullptr) return;
  throw fault(*first,
              fmt::format("every time is hours and whole minutes, as '{}' is; a spreadsheet may have taken m:ss "
                          "for h:mm. Write 0:mm:ss, or seconds",
                          excerpt(first->fields[column])));
}

std::size_t times_column(const Table& table, const std::string& name) {
  if (!name.empty()) return table.column({name});
  if (const std::optional<std::size_t> usual = table.find_column(kTimeNames)) return *usual;
  throw InputError(fmt::format("the table needs a column seconds or time; it has {}. --time-column names another",
                               join_words(table.header())));
}

Position puzzle_in(const TableRow& row, std::string_view field, const PuzzleColumn& column) {
  if (field.empty()) throw fault(row, "the row has a time but no puzzle");
  try {
    return column.read(row);
  } catch (const InputError& error) {
    throw fault(row, error.what());
  }
}

}  // namespace

HumanTimes read_human_times(std::istream& stream, const GeometrySpec& spec, const std::string& puzzle_column,
                            const std::string& time_column, const Alphabet& alphabet) {
  const ColumnNames puzzle_names = puzzle_column.empty() ? kPuzzleNames : ColumnNames{puzzle_column};
  const Table table(stream, puzzle_names);
  const std::size_t puzzles = table.column(puzzle_names);
  const std::size_t times = times_column(table, time_column);
  reject_shifted_clocks(table, times);
  const PuzzleColumn column(table, puzzles, spec, alphabet);

  HumanTimes read;
  std::vector<long> solves;
  // By the text of a field, so that each is read once, and by the position's own line, so that spellings meet.
  std::map<std::string, std::size_t> known;
  for (const TableRow& row : table.rows()) {
    if (is_untimed(row.fields[times])) {
      read.untimed.push_back(row.line);
      continue;
    }
    auto found = known.find(column.key(row));
    if (found == known.end()) {
      Position position = puzzle_in(row, row.fields[puzzles], column);
      const std::size_t index =
          known.try_emplace(position_line(position) + ' ' + position.geometry().name(), solves.size()).first->second;
      if (index == solves.size()) {
        read.puzzles.push_back({std::move(position), 0, row.line});
        solves.push_back(0);
      }
      found = known.try_emplace(column.key(row), index).first;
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
