#pragma once

// One call of the API, as a route sees it. docs/workbench.md is the reference.

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/geometry_spec.hpp"
#include "kempe/encodings/check/checker.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/solver/registry.hpp"

namespace kempe::workbench {

// What a worker keeps from call to call.
struct Context {
  double most_seconds = 0;
  std::function<void(int code, const std::string& line)> send;
  Checker checker;
};

// A field that is null counts as left out. Reading one of the wrong type throws InputError.
class Call {
 public:
  Call(const Json& body, Context& context) : body_(body), context_(context) {}

  const Json* find(const char* field) const;
  std::string text(const char* field) const;
  std::string text(const char* field, std::string_view fallback) const;
  bool flag(const char* field, bool fallback = false) const;
  long integer(const char* field, long low, long high, long fallback) const;
  const Json& list(const char* field) const;
  std::vector<std::string> texts(const char* field) const;
  DigitSet digits(const char* field, const Geometry& geometry) const;

  // None of these takes its text for the name of a file.
  GeometrySpec geometry() const;
  GeometryPtr sized_geometry() const;
  std::vector<language::TextRule> written_rules() const;
  RuleSet rules() const;

  // Ends the reading of input. From here on the answer has the status 200, and a client that leaves stops the work.
  Deadline begin();
  // Tells a client that asked for progress, though only a few times a second.
  void progress(const std::string& words, std::optional<double> share = std::nullopt);

  Checker& checker() const { return context_.checker; }
  double most_seconds() const { return context_.most_seconds; }

 private:
  const Json& body_;
  Context& context_;
  std::chrono::steady_clock::time_point quiet_until_;
};

// Throws InputError.
Cell cell_named(const Geometry& geometry, std::string_view name);
std::vector<std::string> cell_names(const Geometry& geometry, const std::vector<Cell>& cells);

}  // namespace kempe::workbench
