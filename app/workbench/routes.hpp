#pragma once

#include <span>
#include <string>
#include <string_view>

namespace kempe::workbench {

class Call;

enum class Pace { kQuick, kLong };

struct Route {
  std::string_view name;
  Pace pace = Pace::kLong;
  std::string_view fields;                      // besides `timeout` and `progress`
  std::string (*answer)(Call& call) = nullptr;  // a line of JSON; throws InputError or TimedOut
};

std::span<const Route> routes();
// Null if there is none.
const Route* route_named(std::string_view name);

}  // namespace kempe::workbench
