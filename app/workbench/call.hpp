#pragma once

// One call of the API, as a route sees it. docs/workbench.md is the reference.

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "kempe/core/deadline.hpp"
#include "kempe/service/check.hpp"
#include "kempe/service/fields.hpp"
#include "kempe/service/play.hpp"

namespace kempe::workbench {

// What a worker keeps from call to call.
struct Context {
  double most_seconds = 0;
  std::function<void(int code, const std::string& line)> send;
  service::Checking checking = service::Checking();
};

// The fields of the body, and those that several routes read alike. All reading throws InputError.
class Call : public service::Fields {
 public:
  Call(Fields body, Context& context) : Fields(std::move(body)), context_(context) {}

  // None of these takes its text for the name of a file.
  service::GeometryChoice geometry() const;
  std::optional<int> size() const;
  service::RuleChoice rules() const;
  Play play() const;

  // Ends the reading of input. From here on the answer has the status 200, and a client that leaves stops the work.
  Deadline begin();
  // Tells a client that asked for progress, though only a few times a second.
  service::Progress progress();

  const service::Checking& checking() const { return context_.checking; }
  double most_seconds() const { return context_.most_seconds; }

 private:
  Context& context_;
  std::chrono::steady_clock::time_point quiet_until_;
};

}  // namespace kempe::workbench
