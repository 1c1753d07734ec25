#include <iostream>
#include <new>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"
#include "kempe/encodings/z3_count.hpp"
#include "kempe/formats/puzzle_formats.hpp"

namespace kempe {
namespace {

constexpr const char* kSummary =
    "kempe explains Sudoku step by step, and has Z3 prove each step from its own premises.";
constexpr const char* kFooter = R"(Examples:
  kempe solve examples/closed-system.txt
  kempe solve puzzles.txt --rules basics,2sat --no-search --json > solves.json
  kempe check solves.json
  kempe count puzzles.txt --geometry classic+diagonals

Exit status: 0 yes; 1 no (not exactly one solution, stuck, refuted); 2 bad usage or input;
3 undecided within --timeout. A batch goes on past a bad puzzle and ends with the highest.)";

}  // namespace

void declare_puzzle_commands(Command& kempe) {
  Options& options = kempe.options();
  Command count = kempe.add("count", "Count solutions", run_count);
  count.reads().shows({"puzzles.txt", "puzzles.txt --limit 1000 --engine z3 --json"});
  count.takes("--limit", options.limit, "Stop at this many solutions; 2 by default").positive();
  count.takes("--engine", options.engine, "auto, the default, is native and hands hard puzzles to Z3")
      .one_of({"auto", "native", "z3"});

  kempe.add("encode", "Write a position as constraints for another solver", run_encode)
      .reads()
      .writes({"dimacs", "smt2"})
      .shows({"examples/closed-system.txt --to dimacs", "examples/closed-system.txt --to smt2 | z3 -in"});
  std::vector<std::string> formats;
  for (const PuzzleFormat& format : puzzle_formats()) formats.emplace_back(format.name);
  Command convert = kempe.add("convert", "Write puzzles in another format, or in their canonical form", run_convert);
  convert.reads()
      .flag("--canonical", options.canonical, "Give all relabellings and symmetries of a classic puzzle one form")
      .shows({"examples/closed-system.txt --to grid", "grids.txt --to line", "puzzles.txt --canonical | sort -u"});
  convert.takes("--to", options.format, "The format to write; with --canonical, line by default").one_of(formats);
}

Exit run_command_line(int count, const char* const* arguments, void (*declare)(Command& kempe)) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);  // input and output run on different threads
  try {
    const Exit exit =
        parse_and_run(count, arguments, kSummary, "kempe " KEMPE_VERSION " with Z3 " + z3_version(), kFooter, declare);
    flush_output();
    return exit;
  } catch (const std::bad_alloc&) {
    std::cerr << "kempe: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "kempe: " << error.what() << '\n';
  }
  return Exit::kBadInput;
}

}  // namespace kempe
