#include "kempe/service/encode.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/encodings/position_export.hpp"
#include "kempe/service/json_parts.hpp"

namespace kempe::service {

Encoded encode(const Position& position, const EncodeRequest& request, const Deadline& deadline) {
  const bool is_dimacs = request.format == "dimacs";
  if (!is_dimacs && request.format != "smt2") {
    throw InputError(fmt::format("unknown encoding '{}'; there are dimacs and smt2", excerpt(request.format)));
  }
  Encoded result{position, request.format};
  try {
    result.text = is_dimacs ? to_dimacs(position, deadline) : to_smtlib(position, deadline);
  } catch (const TimedOut&) {
    return result;
  }
  if (request.folder != nullptr) {
    result.file = request.folder->write(fmt::format("{}.{}", request.number, is_dimacs ? "cnf" : "smt2"), *result.text);
  }
  return result;
}

std::string to_json(const Encoded& result) {
  Json json = short_position_json(result.puzzle);
  if (!result.text) {
    json["status"] = "timeout";
    return json_line(json);
  }
  json["format"] = result.format;
  if (result.file.empty()) {
    json["text"] = *result.text;
  } else {
    json["file"] = result.file;
  }
  return json_line(json);
}

}  // namespace kempe::service
