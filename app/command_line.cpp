#include "kempe/app/command_line.hpp"

#include <algorithm>
#include <iostream>
#include <new>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/service/notices.hpp"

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

Exit run_command_line(int count, const char* const* arguments, std::span<const NamedCommand> commands) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);  // input and output run on different threads
  // Declaring all commands takes milliseconds, and only the help and the manual need them.
  const auto named = std::ranges::find(commands, count > 1 ? arguments[1] : "", &NamedCommand::name);
  if (named != commands.end() && named->name != "manual") commands = {named, 1};
  const auto declare = [&](Command& kempe) {
    for (const NamedCommand& command : commands) command.declare(kempe);
  };
  try {
    const Exit exit = parse_and_run(count, arguments, kSummary, service::version_words(), kFooter, declare);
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
