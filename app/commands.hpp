#pragma once

// Each command writes to standard output and error, and throws InputError if it cannot start.

#include "kempe/app/options.hpp"

namespace kempe {

Exit run_solve(const Options& options);
Exit run_steps(const Options& options);
Exit run_check(const Options& options);
Exit run_count(const Options& options);
Exit run_convert(const Options& options);
Exit run_encode(const Options& options);
Exit run_systems(const Options& options);
Exit run_pattern(const Options& options);
Exit run_rules(const Options& options);
Exit run_prove(const Options& options);
Exit run_why(const Options& options);
Exit run_mine(const Options& options);

// These commands have arguments of their own, and declare themselves.
class Command;
void declare_rate_command(Command& kempe);
void declare_fit_command(Command& kempe);
void declare_generate_command(Command& kempe);
void declare_draw_command(Command& kempe);
void declare_claim_command(Command& kempe);
void declare_manual_command(Command& kempe);
void declare_experiment_command(Command& kempe);
void declare_serve_command(Command& kempe);

// Parses the arguments and runs the command.
Exit run_command_line(int count, const char* const* arguments);

}  // namespace kempe
