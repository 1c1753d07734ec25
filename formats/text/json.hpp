#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

namespace kempe {

using Json = nlohmann::ordered_json;

// One line. Bytes that are not UTF-8 are replaced.
std::string json_line(const Json& value);

}  // namespace kempe
