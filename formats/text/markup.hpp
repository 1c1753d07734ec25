#pragma once

#include <string>
#include <string_view>

namespace kempe {

// The text as it must be written in XML or HTML, between tags or in a quoted attribute. Bytes that XML forbids, which
// are control characters and broken UTF-8, become U+FFFD.
std::string escape_markup(std::string_view text);

}  // namespace kempe
