#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kempe/core/step.hpp"
#include "kempe/formats/exact/step_json.hpp"

namespace kempe::service {

// The fields of a JSON object, for a front end whose requests come in that form. A field that is null counts as left
// out. Reading one of the wrong type, or one that is missing and has no fallback, throws InputError.
class Fields {
 public:
  // Throws InputError unless the text is one object.
  explicit Fields(const std::string& text);

  std::vector<std::string> names() const;
  bool has(const char* field) const { return find(field) != nullptr; }

  std::string text(const char* field) const;
  std::optional<std::string> optional_text(const char* field) const;
  bool flag(const char* field, bool fallback = false) const;
  std::optional<long> whole_number(const char* field, long low, long high) const;
  std::optional<double> number(const char* field) const;
  std::optional<double> seconds(const char* field) const;

  // A list or object that is left out is empty.
  std::vector<std::string> texts(const char* field) const;
  std::vector<int> places(const char* field) const;  // whole numbers from 0
  DigitSet digits(const char* field, const Geometry& geometry) const;
  std::vector<std::pair<std::string, std::string>> named_texts(const char* field) const;
  // A member of the list that is no object has no fields.
  std::vector<Fields> objects(const char* field) const;

  // The geometry with those of the field `constraints`, as in a puzzle's JSON.
  std::string constrained(const std::string& geometry) const;
  std::optional<Step> step(const char* field, const Geometry& geometry) const;
  // The `links` of such a step.
  std::vector<Candidates> step_links(const char* field, const Geometry& geometry) const;
  // The field `argument`, as a step has it.
  Argument argument(const Geometry& geometry) const;

 private:
  explicit Fields(std::shared_ptr<const Json> object) : object_(std::move(object)) {}

  const Json* find(const char* field) const;
  const Json& list(const char* field) const;

  std::shared_ptr<const Json> object_;
};

}  // namespace kempe::service
