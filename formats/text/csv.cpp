#include "kempe/formats/text/csv.hpp"

#include <algorithm>
#include <cassert>
#include <new>
#include <utility>

#include <csv.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/plain_text.hpp"

namespace kempe {
namespace {

void free_parser(csv_parser* parser) {
  csv_free(parser);
  delete parser;
}

}  // namespace

bool is_remark(std::string_view line, char separator) {
  if (separator == '|' && is_border(line)) return true;  // below the header, in Markdown
  return line.starts_with('#') &&
         (line.starts_with("# ") || line.starts_with("##") || line.find(separator) == std::string_view::npos);
}

// In its lenient mode libcsv stays within the quotes after `"a" b`, and would take the rows below for that field.
RowSplitter::RowSplitter(char separator) : parser_(new csv_parser(), free_parser), separator_(separator) {
  csv_init(parser_.get(), CSV_STRICT);
  csv_set_delim(parser_.get(), separator);
  start_field();
}

void RowSplitter::end_field(void* text, std::size_t size, void* splitter) {
  static_cast<RowSplitter*>(splitter)->fields_.emplace_back(std::string_view(static_cast<const char*>(text), size));
}

void RowSplitter::end_row(int /*sign*/, void* splitter) { static_cast<RowSplitter*>(splitter)->is_complete_ = true; }

// libcsv reports an empty field only after a separator.
void RowSplitter::start_field() { csv_parse(parser_.get(), &separator_, 1, nullptr, nullptr, nullptr); }

bool RowSplitter::add(std::string_view line) {
  assert(!is_complete_);
  const std::string ended = std::string(line) + '\n';
  // Its buffer grows by this much at a time. Without doubling, a field of many lines would be copied for each.
  csv_set_blk_size(parser_.get(), std::max(ended.size(), csv_get_buffer_size(parser_.get())));
  for (std::string_view rest = ended; !is_complete_;) {
    const std::size_t used = csv_parse(parser_.get(), rest.data(), rest.size(), end_field, end_row, this);
    if (used == rest.size()) break;
    if (csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
    // A stray quote, as in `5" disk`. The rest of its field is taken as it stands.
    csv_fini(parser_.get(), end_field, nullptr, this);
    const std::size_t start = rest.substr(0, used).find_last_not_of(' ') + 1;
    const std::size_t end = rest.find_first_of(std::string{separator_, '\n'}, used);
    fields_.back() += rest.substr(start, end - start);
    is_complete_ = rest[end] == '\n';
    rest.remove_prefix(end + 1);
    start_field();
  }
  return is_complete_;
}

std::vector<std::string> RowSplitter::take() {
  if (!std::exchange(is_complete_, true)) csv_fini(parser_.get(), end_field, nullptr, this);
  for (std::string& field : fields_) {
    if (const std::string_view inner = trim(field); inner.size() < field.size()) field = std::string(inner);
  }
  assert(!fields_.empty());
  return std::move(fields_);
}

std::vector<std::string> csv_fields(std::string_view line, char separator) {
  RowSplitter splitter(separator);
  splitter.add(line);
  return splitter.take();
}

std::string as_csv_field(std::string_view text) {
  if (text.find_first_of(",;\t\"\r\n") == std::string_view::npos) return std::string(text);
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

}  // namespace kempe
