#include "kempe/app/workbench/wire.hpp"

#include <nlohmann/json.hpp>

#include "kempe/formats/exact/step_json.hpp"

namespace kempe::workbench {

Reply error_reply(int status, std::string_view cause) { return {status, json_line({{"error", cause}})}; }

Reply timeout_reply() { return {200, json_line({{"status", "timeout"}})}; }

}  // namespace kempe::workbench
