#include "kempe/formats/text/row_splitter.hpp"

#include <utility>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/plain_text.hpp"

namespace kempe {

bool is_remark(std::string_view line, char separator) {
  if (separator == '|' && is_border(line)) return true;  // below the header, in Markdown
  return line.starts_with('#') &&
         (line.starts_with("# ") || line.starts_with("##") || line.find(separator) == std::string_view::npos);
}

bool RowSplitter::add(std::string_view line) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char symbol = line[at];
    if (is_quoted_ && line.substr(at).starts_with("\"\"")) {
      fields_.back() += line[at++];
    } else if (symbol == '"' && (is_quoted_ || trim(fields_.back()).empty())) {
      is_quoted_ = !is_quoted_;
    } else if (symbol == separator_ && !is_quoted_) {
      fields_.emplace_back();
    } else {
      fields_.back() += symbol;
    }
  }
  if (is_quoted_) fields_.back() += '\n';
  return !is_quoted_;
}

std::vector<std::string> RowSplitter::take() {
  for (std::string& field : fields_) field = std::string(trim(field));
  return std::move(fields_);
}

}  // namespace kempe
