#include "kempe/app/command_line.hpp"
#include "kempe/app/signals.hpp"

namespace kempe {

// Each command writes to standard output and error, and throws InputError if it cannot start.
#define KEMPE_COMMAND(declare) void declare(Command& kempe);
#include "kempe/app/commands.inc"
#undef KEMPE_COMMAND

namespace {

void declare_commands(Command& kempe) {
#define KEMPE_COMMAND(declare) declare(kempe);
#include "kempe/app/commands.inc"
#undef KEMPE_COMMAND
}

}  // namespace
}  // namespace kempe

int main(int argc, char** argv) {
  kempe::handle_signals();
  return static_cast<int>(kempe::run_command_line(argc, argv, kempe::declare_commands));
}
