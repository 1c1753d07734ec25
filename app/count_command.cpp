// count. A list of plain lines goes from text to the vector search and back with no Position between.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/formats/pasted/plain_line.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/search/nine.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe {
namespace {

struct Answer {
  std::string_view puzzle;
  std::string_view geometry;  // as a field of JSON, if there is one
  long count = 0;
  std::string_view first;
  std::string_view second;  // only JSON shows it
};

class Counter {
 public:
  explicit Counter(const Options& options) : options_(options) {
    if (options.engine == "native") engine_ = Engine::kNative;
    if (options.engine == "z3") engine_ = Engine::kZ3;
  }

  // With a high limit one puzzle may take long, and must not hold up the answers of hundreds. And a list has no clock,
  // so it must be sure to finish or give up each puzzle within any time limit.
  bool takes_lists() const {
    constexpr long kHighestLimit = 100;
    constexpr double kSecondsForEachSolution = 0.05;  // far more than kNinePatience dead ends take
    return engine_ != Engine::kZ3 && options_.limit <= kHighestLimit &&
           (!options_.timeout || *options_.timeout >= kSecondsForEachSolution * static_cast<double>(list_limit()));
  }

  void add_position(const Position& position, Report& report) const {
    const std::string puzzle = position_line(position);
    const std::string geometry = geometry_field(position.geometry());
    try {
      const SolutionCount found = count_solutions(position, options_.limit, engine_, options_.deadline());
      if (found.count == 0) return add({puzzle, geometry}, report);
      add({puzzle, geometry, found.count, cells_line(found.examples.front()), cells_line(found.examples.back())},
          report);
    } catch (const TimedOut&) {
      report.text += options_.json
                         ? fmt::format(R"({{"puzzle":"{}"{},"solutions":null,"solution":null,"status":"timeout"}})",
                                       puzzle, geometry)
                         : puzzle + " timeout";
      report.text += '\n';
      report.exit = Exit::kUndecided;
    }
  }

  Report count_list(const GeometryPtr& geometry, std::string_view lines) const {
    std::vector<NineDigits> puzzles(lines.size() / kNineCells);
    for (std::size_t i = 0; i < puzzles.size(); ++i) puzzles[i] = digits_of(&lines[i * kNineCells]);
    const std::vector<NineCount> counts = try_count_nines(puzzles, list_limit(), kNinePatience);

    const std::string field = geometry_field(*geometry);
    Report report;
    report.text.reserve(puzzles.size() * (options_.json ? 204 : 175));
    for (std::size_t i = 0; i < puzzles.size(); ++i) {
      const std::optional<long> count = counts[i].count;
      // Which of several solutions a list finds depends on its other puzzles, so one that is shown is found alone.
      const bool shows_example = count > 1 && (options_.json || options_.limit == 1);
      if (!count || shows_example) {
        add_position({geometry, read_plain_cells(lines.substr(i * kNineCells, kNineCells))}, report);
        continue;
      }
      const Line puzzle = line_of(puzzles[i]);
      const Line solution = line_of(counts[i].solution);
      add({{puzzle.data(), kNineCells}, field, *count, {solution.data(), kNineCells}}, report);
    }
    return report;
  }

 private:
  using Line = std::array<char, kNineCells>;

  // In place, and with the first 80 cells a whole number of vectors, which lets the compiler use them.
  template <class Map>
  static NineDigits mapped(NineDigits cells, const Map& map) {
    for (int cell = 0; cell < 80; ++cell) cells[cell] = map(cells[cell]);
    cells[80] = map(cells[80]);
    return cells;
  }

  static NineDigits digits_of(const char* plain_line) {
    NineDigits symbols;
    std::copy_n(plain_line, kNineCells, symbols.begin());
    return mapped(symbols, [](std::uint8_t symbol) { return std::max<std::uint8_t>(symbol, '0') - '0'; });
  }

  static Line line_of(const NineDigits& digits) {
    return std::bit_cast<Line>(mapped(digits, [](std::uint8_t digit) { return digit + (digit == 0 ? '.' : '0'); }));
  }

  static std::string geometry_field(const Geometry& geometry) {
    return is_default(geometry) ? "" : R"(,"geometry":)" + Json(geometry.name()).dump();
  }

  // At least 2, to tell whether a solution is the only one.
  long list_limit() const { return std::max(options_.limit, 2L); }

  void add(const Answer& answer, Report& report) const {
    const bool at_limit = answer.count == options_.limit;
    const fmt::format_int count(answer.count);
    std::string& text = report.text;
    if (options_.json) {
      text.append(R"({"puzzle":")")
          .append(answer.puzzle)
          .append("\"")
          .append(answer.geometry)
          .append(R"(,"solutions":)")
          .append(count.data(), count.size());
      answer.count == 1 ? text.append(R"(,"solution":")").append(answer.first) += '"' : text += R"(,"solution":null)";
      if (answer.count > 1) text += fmt::format(R"(,"examples":["{}","{}"])", answer.first, answer.second);
      text += at_limit ? ",\"at_limit\":true}\n" : "}\n";
    } else {
      text.append(answer.puzzle).append(at_limit ? " at least " : " ").append(count.data(), count.size());
      answer.count == 1 ? text.append(" solution ").append(answer.first) += '\n' : text += " solutions\n";
    }
    if (answer.count != 1) report.exit = std::max(report.exit, Exit::kNo);
  }

  const Options& options_;
  Engine engine_ = Engine::kAutomatic;
};

Exit run_count(const Options& options) {
  const Counter counter(options);
  const auto count_one = [&](const Position& position) {
    Report report;
    counter.add_position(position, report);
    return report;
  };
  const ListWork lists{is_classic_nine, std::bind_front(&Counter::count_list, &counter)};
  return run_puzzles(options, Layout::kLines, count_one, counter.takes_lists() ? std::optional(lists) : std::nullopt);
}

}  // namespace

void declare_count_command(Command& kempe) {
  Options& options = kempe.options();
  Command count = kempe.add("count", "Count solutions", run_count);
  count.reads().shows({"puzzles.txt", "puzzles.txt --limit 1000 --engine z3 --json"});
  count.takes("--limit", options.limit, "Stop at this many solutions; 2 by default").positive();
  count.takes("--engine", options.engine, "auto, the default, is native and hands hard puzzles to Z3")
      .one_of({"auto", "native", "z3"});
}

}  // namespace kempe
