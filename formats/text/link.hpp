#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kempe {

// A link may spell any sign as % and its code.
std::string percent_decoded(std::string_view text);

// The value of a field `name=value` after the ? or # of a link, decoded as a browser does.
std::optional<std::string> link_field(std::string_view link, std::string_view name);

}  // namespace kempe
