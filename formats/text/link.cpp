#include "kempe/formats/text/link.hpp"

#include <charconv>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/plain_text.hpp"

namespace kempe {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned code = 0;
    const char* const figures = text.data() + at + 1;
    const bool is_code =
        text[at] == '%' && at + 2 < text.size() && std::from_chars(figures, figures + 2, code, 16).ptr == figures + 2;
    decoded += is_code ? static_cast<char>(code) : text[at];
    if (is_code) at += 2;
  }
  return decoded;
}

std::optional<std::string> link_field(std::string_view link, std::string_view name) {
  const std::size_t start = link.find_first_of("?#");
  if (start == std::string_view::npos) return std::nullopt;
  for (const std::string_view field : tokens(link.substr(start + 1), "&#")) {
    if (field.starts_with(name) && field.substr(name.size()).starts_with('=')) {
      return percent_decoded(replaced(field.substr(name.size() + 1), "+", " "));
    }
  }
  return std::nullopt;
}

}  // namespace kempe
