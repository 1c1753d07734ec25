#include "kempe/formats/text/table_reader.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <deque>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/core/types.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/text/csv.hpp"
#include "kempe/formats/text/line_source.hpp"
#include "kempe/formats/text/plain_text.hpp"

namespace kempe {
namespace {

constexpr std::size_t kLongestLine = 1 << 20;
constexpr std::size_t kMostColumns = 16384;
constexpr std::size_t kMostFields = 30'000'000;
constexpr std::string_view kFigures = "0123456789";

InputError fault(long line, const std::string& cause) { return InputError{fmt::format("line {}: {}", line, cause)}; }

// Spreadsheets pad and group with no-break spaces.
std::optional<Line> next_line(LineSource& lines) {
  std::optional<Line> line;
  try {
    line = lines.next();
  } catch (const InputError& error) {
    throw fault(lines.line_number(), error.what());
  }
  if (line) line->text = replaced(replaced(line->text, "\u00A0", " "), "\u202F", " ");
  return line;
}

// Spreadsheets pad a row with empty fields.
std::vector<std::string> filled_fields(std::vector<std::string> fields) {
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase_if(plain, [](unsigned char symbol) { return std::isalnum(symbol) == 0; });
  return plain;
}

std::string name_without_unit(std::string_view name) { return plain_name(name.substr(0, name.find_first_of("(["))); }

std::optional<std::size_t> find_in(const std::vector<std::string>& header, const ColumnNames& names) {
  for (const std::string_view name : names) {
    auto found = std::ranges::find(header, plain_name(name), plain_name);
    if (found == header.end()) found = std::ranges::find(header, plain_name(name), name_without_unit);
    if (found != header.end()) return found - header.begin();
  }
  return std::nullopt;
}

std::string either(const ColumnNames& names) { return join_words({names.begin(), names.end()}, "or"); }

// The lines of a table, some of which have been looked at.
class TableLines {
 public:
  explicit TableLines(std::istream& stream) : source_(stream, kLongestLine) {}

  const Line* peek(std::size_t ahead) {
    while (ahead_.size() <= ahead) {
      std::optional<Line> line = next_line(source_);
      if (!line) return nullptr;
      ahead_.push_back(std::move(*line));
    }
    return &ahead_[ahead];
  }
  std::optional<Line> next() {
    if (ahead_.empty()) return next_line(source_);
    Line line = std::move(ahead_.front());
    ahead_.pop_front();
    return line;
  }

 private:
  LineSource source_;
  std::deque<Line> ahead_;
};

struct Header {
  std::vector<std::string> fields;
  char separator = 0;
  std::size_t lines = 1;
};

// A name in quotes may go on over some lines. A quote that has no partner there is a slip, as in a title.
Header header_with(TableLines& lines, char separator) {
  constexpr std::size_t kMostLines = 20;
  RowSplitter splitter(separator);
  std::ptrdiff_t quotes = 0;
  for (std::size_t at = 0; at < kMostLines && lines.peek(at) != nullptr; ++at) {
    quotes += std::ranges::count(lines.peek(at)->text, '"');
    if (!splitter.add(lines.peek(at)->text)) continue;
    if (quotes % 2 == 0) return {filled_fields(splitter.take()), separator, at + 1};
    break;
  }
  return {filled_fields(csv_fields(lines.peek(0)->text, separator)), separator};
}

// The separator is the one that gives the header most columns.
Header read_header(TableLines& lines, const ColumnNames& key) {
  bool is_empty = true;
  for (; lines.peek(0) != nullptr; lines.next()) {
    is_empty = is_empty && trim(lines.peek(0)->text).empty();
    Header best;
    for (const char separator : kFieldSeparators) {
      Header header = header_with(lines, separator);
      if (header.fields.size() > best.fields.size() && find_in(header.fields, key)) best = std::move(header);
    }
    if (best.fields.size() > kMostColumns)
      throw fault(lines.peek(0)->number, fmt::format("more than {} columns", kMostColumns));
    if (best.fields.empty()) continue;
    for (std::size_t line = 0; line < best.lines; ++line) lines.next();
    return best;
  }
  throw InputError(is_empty ? "the table is empty" : "the table needs a header row with a column " + either(key));
}

char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

// The decimal mark that a number shows by itself, or 0. A mark that could also group thousands shows nothing.
char shown_mark(std::string_view text) {
  const std::size_t last = text.find_last_of(".,");
  if (last == std::string_view::npos) return 0;
  const char mark = text[last];
  const std::size_t first = text.find_first_of(".,");
  if (first != last) return text[first] == mark ? other_mark(mark) : mark;
  const std::size_t start = text.find_first_not_of("+-");
  const std::size_t end = std::min(text.find_first_not_of(kFigures, last + 1), text.size());
  const bool may_group = end - last == 4 && last > start && last - start <= 3 && text[start] != '0';
  return may_group ? '\0' : mark;
}

std::optional<double> parse_number(std::string_view text, char mark) {
  if (text.starts_with('+')) text.remove_prefix(1);
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char symbol = text[at];
    const bool groups = symbol == other_mark(mark) || symbol == ' ' || symbol == '\'';
    if (!groups) {
      plain += symbol == mark ? '.' : symbol;
    } else if (at == 0 || std::min(text.find_first_not_of(kFigures, at + 1), text.size()) != at + 4) {
      return std::nullopt;
    }
  }
  double value = 0;
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
  if (error != std::errc() || end != plain.data() + plain.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

char column_mark(const std::vector<TableRow>& rows, std::size_t column) {
  char found = 0;
  for (const TableRow& row : rows) {
    const char mark = shown_mark(row.fields[column]);
    if (mark == 0 || !parse_number(row.fields[column], mark)) continue;
    if (found != 0 && found != mark) return 0;
    found = mark;
  }
  return found;
}

}  // namespace

Table::Table(std::istream& stream, const ColumnNames& key) {
  TableLines lines(stream);
  Header header = read_header(lines, key);
  header_ = std::move(header.fields);
  separator_ = header.separator;
  while (std::optional<Line> line = lines.next()) {
    if (is_remark(trim(line->text), separator_)) continue;
    const long start = line->number;
    RowSplitter splitter(separator_);
    for (std::size_t length = 0; !splitter.add(line->text);) {
      length += line->text.size() + 1;
      line = lines.next();
      if (!line || length > kLongestLine) throw fault(start, "a quote is never closed, or not within 1 MiB");
    }
    std::vector<std::string> fields = filled_fields(splitter.take());
    if (fields.empty() || fields == header_) continue;
    if (fields.size() > header_.size()) {
      throw fault(start, fmt::format("{} fields under a header of {}; put quotes around a field that holds '{}'",
                                     fields.size(), header_.size(), separator_));
    }
    if ((rows_.size() + 1) * header_.size() > kMostFields) {
      throw fault(start, fmt::format("a table may have at most {} fields", kMostFields));
    }
    fields.resize(header_.size());
    rows_.push_back({start, std::move(fields)});
  }
  for (std::size_t index = 0; index < header_.size(); ++index) decimal_marks_.push_back(column_mark(rows_, index));
}

std::optional<std::size_t> Table::find_column(const ColumnNames& names) const {
  const std::optional<std::size_t> found = find_in(header_, names);
  if (found && std::ranges::count(header_, plain_name(header_[*found]), plain_name) > 1) {
    throw InputError(fmt::format("two columns are called '{}'", excerpt(header_[*found])));
  }
  return found;
}

std::size_t Table::column(const ColumnNames& names) const {
  if (const std::optional<std::size_t> found = find_column(names)) return *found;
  throw InputError(fmt::format("the table needs a column {}; it has {}", either(names), join_words(header_)));
}

double Table::number(const TableRow& row, std::size_t column, std::string_view text) const {
  const std::string name = excerpt(header_[column]);
  if (text.empty()) throw fault(row.line, fmt::format("column '{}' is empty", name));
  char mark = shown_mark(text);
  if (mark == 0) mark = decimal_marks_[column];
  // Where commas are decimal marks, spreadsheets separate with semicolons. Elsewhere a lone point is decimal.
  const bool is_ambiguous = mark == 0 && text.find_first_of(separator_ == ';' ? ".," : ",") != std::string_view::npos;
  const std::optional<double> value = parse_number(text, mark == 0 ? '.' : mark);
  if (!value) throw fault(row.line, fmt::format("'{}' in column '{}' is not a number", excerpt(text), name));
  if (is_ambiguous) {
    throw fault(row.line, fmt::format("'{}' in column '{}' may have decimals or thousands; write it without a "
                                      "thousands mark, or with a fourth decimal",
                                      excerpt(text), name));
  }
  return *value;
}

}  // namespace kempe
