#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"

namespace kempe {

void declare_generate_command(Command& /*kempe*/) {}

}  // namespace kempe
