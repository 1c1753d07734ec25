#include "kempe/app/commands.hpp"
#include "kempe/app/signals.hpp"

int main(int argc, char** argv) {
  kempe::handle_signals();
  return static_cast<int>(kempe::run_command_line(argc, argv));
}
