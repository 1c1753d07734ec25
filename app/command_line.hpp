#pragma once

#include <span>
#include <string_view>

#include "kempe/app/exit.hpp"

namespace kempe {

class Command;

struct NamedCommand {
  std::string_view name;
  void (*declare)(Command& kempe) = nullptr;
};

// Parses the arguments and runs the command that they name. Any failure becomes a message.
Exit run_command_line(int count, const char* const* arguments, std::span<const NamedCommand> commands);

}  // namespace kempe
