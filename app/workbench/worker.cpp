#include "kempe/app/workbench/worker.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <thread>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <poll.h>
#include <unistd.h>

#include "kempe/app/workbench/call.hpp"
#include "kempe/app/workbench/routes.hpp"
#include "kempe/app/workbench/wire.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/rules/language/tokens.hpp"

namespace kempe::workbench {
namespace {

constexpr int kDeepest = 8;

Json body_of(const Route& route, const std::string& text) {
  const auto keep_shallow = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    if (depth > kDeepest) throw InputError(fmt::format("the body nests more than {} deep", kDeepest));
    return true;
  };
  Json body;
  try {
    body = Json::parse(text, keep_shallow);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw InputError(fmt::format("the body is not JSON: {}", message.substr(message.find(' ') + 1, 200)));
  }
  if (!body.is_object()) throw InputError("the body must be a JSON object");
  std::vector<std::string> known = {"timeout", "progress"};
  for (const std::string_view field : tokens(route.fields, " ")) known.emplace(known.end() - 2, field);
  for (const auto& field : body.items()) {
    if (std::ranges::count(known, field.key()) > 0) continue;
    throw InputError(
        fmt::format("unknown field '{}'; {} takes {}", excerpt(field.key()), route.name, join_words(known)));
  }
  return body;
}

// Its message starts with NAME:LINE:COLUMN.
Reply syntax_reply(const language::SyntaxError& error) {
  const std::vector<std::string_view> parts = split(error.what(), ":");
  const int column = parts.size() > 2 ? parse_int(parts[2]).value_or(1) : 1;
  return {400, json_line({{"error", error.what()}, {"line", error.line()}, {"column", column}})};
}

Reply answer(const Route& route, const std::string& text, Context& context) {
  try {
    const Json body = body_of(route, text);
    Call call(body, context);
    return {200, json_line(route.answer(call))};
  } catch (const language::SyntaxError& error) {
    return syntax_reply(error);
  } catch (const InputError& error) {
    return error_reply(400, error.what());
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
  // Z3 starts now, so that the first step does not wait for it.
  context.checker.check(Position(GeometrySpec().build(kMinSize), Filling(kMinSize * kMinSize, kBlank)), {});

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
