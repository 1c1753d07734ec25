#include "kempe/service/notices.hpp"

#include <vector>

#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/encodings/z3_version.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/rules/language/tokens.hpp"

namespace kempe::service {

Fault fault_of(const std::exception& error) {
  const auto* syntax = dynamic_cast<const language::SyntaxError*>(&error);
  if (syntax == nullptr) return {error.what()};
  const std::vector<std::string_view> parts = split(error.what(), ":");  // it starts with NAME:LINE:COLUMN
  return {error.what(), syntax->line(), parts.size() > 2 ? parse_int(parts[2]).value_or(1) : 1};
}

std::string to_json(const Fault& fault) {
  Json json;
  json["error"] = fault.error;
  if (fault.line) json["line"] = *fault.line;
  if (fault.column) json["column"] = *fault.column;
  return json_line(json);
}

std::string timeout_json() { return "{\"status\":\"timeout\"}\n"; }

std::string progress_json(const std::string& words, std::optional<double> share) {
  Json json;
  json["progress"] = words;
  if (share) json["share"] = *share;
  return json_line(json);
}

std::string document_json(const std::string& format, const std::string& text) {
  Json json;
  json["format"] = format;
  json["text"] = text;
  return json_line(json);
}

std::string address_json(const std::string& url, int port) {
  Json json;
  json["url"] = url;
  json["port"] = port;
  return json_line(json);
}

std::string json_string(const std::string& text) {
  std::string line = json_line(text);
  line.pop_back();
  return line;
}

std::string version_words() { return "kempe " KEMPE_VERSION " with Z3 " + z3_version(); }

}  // namespace kempe::service
