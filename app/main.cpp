#include <array>

#include "kempe/app/command_line.hpp"
#include "kempe/app/signals.hpp"

namespace kempe {

// Each command writes to standard output and error, and throws InputError if it cannot start.
#define KEMPE_COMMAND(name) void declare_##name##_command(Command& kempe);
#include "kempe/app/commands.inc"
#undef KEMPE_COMMAND

constexpr std::array kCommands = {
#define KEMPE_COMMAND(name) NamedCommand{#name, declare_##name##_command},
#include "kempe/app/commands.inc"
#undef KEMPE_COMMAND
};

}  // namespace kempe

int main(int argc, char** argv) {
  kempe::handle_signals();
  return static_cast<int>(kempe::run_command_line(argc, argv, kempe::kCommands));
}
