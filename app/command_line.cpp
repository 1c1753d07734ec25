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

// The commands that reason about rules, and not with them.
void declare_rule_commands(Command& kempe) {
  Options& options = kempe.options();
  Command prove = kempe.add("prove", "Prove or refute rules written as text, for every position", run_prove);
  prove.takes("FILE", options.rule_files, "Rule files, folders of them, -, library or library:NAME").required();
  prove.has_geometry()
      .has_limits("Seconds to spend on each verdict; 300 by default")
      .shows({"library:xy-wing", "my.rule --geometry classic+diagonals --svg pictures --json"});
  prove.takes("--smt2", options.smt2, "Write the query behind each verdict into this folder");
  prove.takes("--svg", options.svg, "Draw each counterexample into this folder");

  Command why = kempe.add("why", "Find a smallest set of truths that decides a candidate", run_why);
  why.takes("CANDIDATE", options.candidate, "As in r5c6=3").required();
  why.reads().shows({"r1c2=1 examples/closed-system-position.txt", "r5c6=3 position.txt --assume-unique --json"});
  why.flag("--assume-unique", options.assume_unique, "Allow closed entries, if the puzzle has one solution");
  why.flag("--unbounded", options.unbounded, "Go on until the set is proved smallest");

  Command mine = kempe.add("mine", "Derive and prove new rules where the known ones stall", run_mine);
  mine.reads().selects_rules().shows({"puzzles.txt --rules singles --max-truths 2 --out mined"});
  mine.takes("--out", options.out, "The folder for the rule files").required();
  mine.takes("--max-truths", options.max_truths, "The most truths that a rule rests on; 3 by default").between(1, 8);
  mine.takes("--max-rules", options.max_rules, "The most rules for each number of truths; 30 by default").positive();
  mine.flag("--assume-unique", options.assume_unique, "Also mine rules that assume one solution");
  mine.flag("--pictures", options.pictures, "Draw an example beside each rule file");
}

void declare_puzzle_commands(Command& kempe) {
  Options& options = kempe.options();
  kempe.add("solve", "Explain a solve step by step, each step proved by Z3", run_solve)
      .reads()
      .finds_steps()
      .shows({"examples/closed-system.txt", "puzzles.txt --rules basics,nishio --no-search --json"})
      .flag("--no-search", options.no_search, "Stop where the rules stall")
      .takes("--html", options.html, "Also write the solve, with a picture of each step, as this one page");
  kempe.add("steps", "List the steps open in a position, applying none", run_steps)
      .reads()
      .finds_steps()
      .shows({"examples/closed-system-position.txt --rules uniqueness", "position.txt --rules fish --json"});
  kempe.add("check", "Check the steps in the JSON of solve or steps, from any program", run_check)
      .reads("FILE", "A file of JSON, or - for standard input")
      .shows({"solves.json", "- --json < solves.json"});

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

  Command systems = kempe.add("systems", "List the shapes of closed systems, each with a witness grid", run_systems);
  systems.has_geometry()
      .has_limits("Seconds for the whole run; 600 by default")
      .shows({"--digits 2", "--digits 4 --max-cells 9 --geometry 2x3 --svg shapes.svg"});
  systems.takes("--digits", options.digits, "Exactly this many digits; any number if left out").between(2, 35);
  systems.takes("--max-cells", options.max_cells, "At most this many cells; 10 by default, or any with --digits 2")
      .between(4, 1225);
  systems.takes("--svg", options.svg, "Also draw the shapes in this file");
  systems.flag("--complete", options.complete, "List the cell sets of two complete digits instead");

  kempe.add("pattern", "Judge a diagram of marks: impossible, closed or open", run_pattern)
      .reads("INPUT", "A file, - for standard input, or the diagram itself", "Seconds for each diagram; 60 by default")
      .shows({"examples/tridagon.txt", "diagram.txt --geometry classic+diagonals --json"});
  kempe.add("rules", "List the rules, cheapest first", run_rules)
      .selects_rules()
      .shows({"--rules basics", "--json"})
      .flag("--library", options.library, "Print the library of rules written as text instead");
}

void declare_commands(Command& kempe) {
  declare_puzzle_commands(kempe);
  declare_claim_command(kempe);
  declare_draw_command(kempe);
  declare_rate_command(kempe);
  declare_fit_command(kempe);
  declare_generate_command(kempe);
  declare_rule_commands(kempe);
  declare_experiment_command(kempe);
  declare_serve_command(kempe);
  declare_manual_command(kempe);
}

}  // namespace

Exit run_command_line(int count, const char* const* arguments) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);  // input and output run on different threads
  try {
    const Exit exit = parse_and_run(count, arguments, kSummary, "kempe " KEMPE_VERSION " with Z3 " + z3_version(),
                                    kFooter, declare_commands);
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
