#include "kempe/app/signals.hpp"

#include <csignal>
#include <initializer_list>

#include "kempe/formats/text/output_file.hpp"

namespace kempe {
namespace {

// Dying of the signal itself tells a shell to stop its script too.
void stop(int number) {
  OutputFile::discard_drafts();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

void handle_signals() {
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    if (std::signal(number, stop) == SIG_IGN) std::signal(number, SIG_IGN);  // as under nohup
  }
}

}  // namespace kempe
