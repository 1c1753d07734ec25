#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"

namespace kempe {

void declare_fit_command(Command& /*kempe*/) {}

}  // namespace kempe
