#include "kempe/formats/text/markup.hpp"

#include <sstream>

#include <pugixml.hpp>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/decoder.hpp"
#include "kempe/formats/text/plain_text.hpp"

namespace kempe {
namespace {

// pugixml would write the characters that XML forbids, too.
std::string allowed_in_xml(std::string_view text) {
  std::string allowed;
  while (!text.empty()) {
    const auto [code, length] = first_character(text).value_or(Character{0, 1});
    const bool is_control = code < ' ' && code != '\n' && code != '\t' && code != '\r';
    allowed += is_control || code == 0xFFFE || code == 0xFFFF ? kReplacement : text.substr(0, length);
    text.remove_prefix(length);
  }
  return allowed;
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string allowed = allowed_in_xml(text);
  if (allowed.find_first_of("&<>\"'") == std::string::npos) return allowed;
  pugi::xml_document document;
  document.append_child(pugi::node_pcdata).set_value(allowed.c_str());
  std::ostringstream escaped;
  document.print(escaped, "", pugi::format_raw);
  // That serves between tags. In an attribute, a quote would end it.
  return replaced(replaced(escaped.str(), "\"", "&quot;"), "'", "&#39;");
}

}  // namespace kempe
