#include "kempe/formats/text/json.hpp"

#include <nlohmann/json.hpp>

namespace kempe {

std::string json_line(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'; }

}  // namespace kempe
