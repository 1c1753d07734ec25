#pragma once

// Each command writes to standard output and error, and throws InputError if it cannot start.

#include "kempe/app/options.hpp"

namespace kempe {

class Command;

void declare_step_commands(Command& kempe);  // solve, steps and check
void declare_count_command(Command& kempe);
void declare_writing_commands(Command& kempe);  // encode and convert
void declare_systems_command(Command& kempe);
void declare_pattern_command(Command& kempe);
void declare_rules_command(Command& kempe);
void declare_claim_command(Command& kempe);
void declare_draw_command(Command& kempe);
void declare_rate_command(Command& kempe);
void declare_fit_command(Command& kempe);
void declare_generate_command(Command& kempe);
void declare_prove_command(Command& kempe);
void declare_why_command(Command& kempe);
void declare_mine_command(Command& kempe);
void declare_experiment_command(Command& kempe);
void declare_manual_command(Command& kempe);

// Lets `declare` add the commands, parses the arguments and runs the one that they name. Any failure becomes a message.
Exit run_command_line(int count, const char* const* arguments, void (*declare)(Command& kempe));

}  // namespace kempe
