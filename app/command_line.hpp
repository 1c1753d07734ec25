#pragma once

#include "kempe/app/exit.hpp"

namespace kempe {

class Command;

// Lets `declare` add the commands, parses the arguments and runs the one that they name. Any failure becomes a message.
Exit run_command_line(int count, const char* const* arguments, void (*declare)(Command& kempe));

}  // namespace kempe
