#include <iostream>
#include <memory>

#include <fmt/format.h>

#include "kempe/app/command.hpp"
#include "kempe/app/workbench/server.hpp"
#include "kempe/app/workbench/worker.hpp"
#include "kempe/service/notices.hpp"

namespace kempe {
namespace {

constexpr double kMostSeconds = 600;

struct ServeArguments {
  int port = 8642;      // a browser keeps positions and times for each port, so the default is a fixed one
  bool worker = false;  // be one of a server's worker processes
};

Exit run_serve(const Options& options, const ServeArguments& arguments) {
  const double most_seconds = options.timeout.value_or(kMostSeconds);
  if (arguments.worker) {
    workbench::run_worker(most_seconds);
    return Exit::kYes;
  }
  workbench::serve(arguments.port, most_seconds, [&](const std::string& url, int port) {
    std::cout << (options.json ? service::address_json(url, port)
                               : fmt::format("The workbench is at {} until you press Ctrl-C.\n", url))
              << std::flush;
  });
  return Exit::kYes;
}

}  // namespace

void declare_serve_command(Command& kempe) {
  const auto own = std::make_shared<ServeArguments>();
  Command serve = kempe.add("serve", "Run the workbench, a page for the browser, on 127.0.0.1",
                            [own](const Options& options) { return run_serve(options, *own); });
  serve.takes("--port", own->port, "8642 by default; 0 picks a free one").between(0, 65535);
  serve.takes("--timeout", kempe.options().timeout, "The most seconds that one request may ask for; 600 by default")
      .positive();
  serve.hidden_flag("--worker", own->worker).shows({"--port 9000", "--port 0 --json"});
}

}  // namespace kempe
