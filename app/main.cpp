#include "kempe/app/commands.hpp"
#include "kempe/app/signals.hpp"
#include "kempe/app/workbench/serve_command.hpp"

namespace kempe {
namespace {

// In the order of the help.
void declare_commands(Command& kempe) {
  declare_step_commands(kempe);
  declare_count_command(kempe);
  declare_writing_commands(kempe);
  declare_systems_command(kempe);
  declare_pattern_command(kempe);
  declare_rules_command(kempe);
  declare_claim_command(kempe);
  declare_draw_command(kempe);
  declare_rate_command(kempe);
  declare_fit_command(kempe);
  declare_generate_command(kempe);
  declare_prove_command(kempe);
  declare_why_command(kempe);
  declare_mine_command(kempe);
  declare_experiment_command(kempe);
  declare_serve_command(kempe);
  declare_manual_command(kempe);
}

}  // namespace
}  // namespace kempe

int main(int argc, char** argv) {
  kempe::handle_signals();
  return static_cast<int>(kempe::run_command_line(argc, argv, kempe::declare_commands));
}
