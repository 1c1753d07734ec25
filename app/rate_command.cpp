#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"

namespace kempe {

void declare_rate_command(Command& /*kempe*/) {}

}  // namespace kempe
