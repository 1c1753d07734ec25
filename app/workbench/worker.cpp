#include "kempe/app/workbench/worker.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <thread>

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include "kempe/app/workbench/call.hpp"
#include "kempe/app/workbench/routes.hpp"
#include "kempe/app/workbench/wire.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/service/notices.hpp"

namespace kempe::workbench {
namespace {

service::Fields body_of(const Route& route, const std::string& text) {
  service::Fields body(text);
  std::vector<std::string> known = {"timeout", "progress"};
  for (const std::string_view field : tokens(route.fields, " ")) known.emplace(known.end() - 2, field);
  for (const std::string& field : body.names()) {
    if (std::ranges::count(known, field) > 0) continue;
    throw InputError(fmt::format("unknown field '{}'; {} takes {}", excerpt(field), route.name, join_words(known)));
  }
  return body;
}

Reply answer(const Route& route, const std::string& text, Context& context) {
  try {
    Call call(body_of(route, text), context);
    return {200, route.answer(call)};
  } catch (const InputError& error) {
    return {400, to_json(service::fault_of(error))};
  } catch (const TimedOut&) {
    return timeout_reply();
  } catch (const std::exception& error) {
    return error_reply(500, error.what());
  }
}

// Poll reports a hang-up without being asked for any event.
void end_with_server() {
  pollfd input{STDIN_FILENO, 0, 0};
  while (poll(&input, 1, -1) < 0) continue;
  std::_Exit(0);
}

}  // namespace

void run_worker(double most_seconds) {
  std::thread(end_with_server).detach();
  Context context{most_seconds,
                  [](int code, const std::string& line) { std::cout << code << ' ' << line << std::flush; }};
  context.checking.warm_up();

  std::string name;
  std::size_t bytes = 0;
  while (std::cin >> name >> bytes && std::cin.ignore() && bytes <= kLargestBody) {
    std::string body(bytes, '\0');
    const Route* route = route_named(name);
    if (route == nullptr || !std::cin.read(body.data(), std::ssize(body))) return;
    const Reply reply = answer(*route, body, context);
    context.send(reply.code, reply.text);
  }
}

}  // namespace kempe::workbench
