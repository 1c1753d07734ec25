#include "kempe/formats/text/markup.hpp"

#include "kempe/core/text.hpp"

namespace kempe {
namespace {

// The length of the character that starts the text, or 0 if XML does not allow it.
std::size_t allowed_length(std::string_view text) {
  const auto [code, length] = first_character(text).value_or(Character());
  const bool is_control = code < ' ' && code != '\n' && code != '\t' && code != '\r';
  return is_control || code == 0xFFFE || code == 0xFFFF ? 0 : length;
}

std::string_view written(std::string_view character) {
  if (character == "&") return "&amp;";
  if (character == "<") return "&lt;";
  if (character == ">") return "&gt;";
  if (character == "\"") return "&quot;";
  if (character == "'") return "&#39;";
  return character;
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::size_t length = allowed_length(text);
    escaped += length == 0 ? "\xef\xbf\xbd" : written(text.substr(0, length));
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return escaped;
}

}  // namespace kempe
