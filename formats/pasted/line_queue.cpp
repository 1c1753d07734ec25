#include "kempe/formats/pasted/line_queue.hpp"

#include <algorithm>
#include <iterator>

#include "kempe/core/text.hpp"
#include "kempe/formats/exact/benchmark_instance.hpp"
#include "kempe/formats/exact/dimacs_graph.hpp"
#include "kempe/formats/exact/iss_text.hpp"
#include "kempe/formats/exact/ksudoku.hpp"
#include "kempe/formats/exact/opensudoku.hpp"
#include "kempe/formats/pasted/coded_fields.hpp"
#include "kempe/formats/pasted/json_puzzles.hpp"
#include "kempe/formats/pasted/line_fields.hpp"
#include "kempe/formats/pasted/outline_lines.hpp"
#include "kempe/formats/text/json_reader.hpp"

namespace kempe {
namespace {

// Of a table's row or a tag.
constexpr std::size_t kMostJoinedLines = 100;
constexpr std::size_t kMostJoinedBytes = 1 << 16;

// Read line by line, a broken object would give its cells without its rules. It ends where its braces close, or before
// a line that opens another as far to the left.
std::optional<Document> broken_variant_json(const LinesAhead& lines, std::size_t start, long line_of_fault) {
  constexpr std::size_t kMostLines = 1 << 20;
  const std::string_view first = std::string_view(lines(0)->text).substr(start);
  if (!first.starts_with('{') && !first.starts_with("[{")) return std::nullopt;
  bool has_rules = false;
  long open = 0;
  std::size_t count = 0;
  for (; count == 0 || (open > 0 && count < kMostLines && lines(count) != nullptr); ++count) {
    const std::string_view text = count == 0 ? first : lines(count)->text;
    const std::size_t indent = text.find_first_not_of(" \t[");
    if (count > 0 && indent <= start && text[indent] == '{' && !text.substr(indent).starts_with("{\"kind\"")) break;
    open += std::ranges::count(text, '{') - std::ranges::count(text, '}');
    for (const char* key : {"\"constraints\"", "'constraints'", "\"geometry\""})
      has_rules |= text.find(key) != std::string_view::npos;
  }
  if (!has_rules) return std::nullopt;
  return Document{{{.line = line_of_fault,
                    .error = "the JSON is broken here; look for a lost or a spare comma, bracket or double quote"}},
                  count};
}

}  // namespace

// The unshaped lines as a stream, which reads no line before the parser asks for it.
class LineQueue::JsonText : public std::streambuf {
 public:
  explicit JsonText(LineQueue& queue) : queue_(queue) { show(queue.used_); }

  long line() const { return queue_.unshaped_[index_].number; }
  std::size_t lines_passed() const { return index_; }
  std::size_t column() const { return gptr() - eback(); }

 private:
  void show(std::size_t from) {
    std::string& text = queue_.unshaped_[index_].text;
    setg(text.data(), text.data() + from, text.data() + text.size());
    bytes_ += text.size() - from + sizeof(Line);
    if (bytes_ > 4 * JsonReader::kLargestObject) throw InputError("the JSON value is too large");
  }

  int_type underflow() override {
    while (gptr() == egptr()) {
      if (eback() != &line_end_) {
        setg(&line_end_, &line_end_, &line_end_ + 1);
      } else if (queue_.unshaped(index_ + 1) == nullptr) {
        return traits_type::eof();
      } else {
        ++index_;
        show(0);
      }
    }
    return traits_type::to_int_type(*gptr());
  }

  LineQueue& queue_;
  std::size_t index_ = 0;
  std::size_t bytes_ = 0;
  char line_end_ = '\n';
};

const Line* LineQueue::unshaped(std::size_t ahead) {
  while (unshaped_.size() <= ahead) {
    std::optional<Line> line = source_.next();
    if (!line) return nullptr;
    unshaped_.push_back(std::move(*line));
  }
  return &unshaped_[ahead];
}

void LineQueue::add(EmbeddedPuzzle puzzle) {
  ahead_.push_back({.kind = LineShape::Kind::kEmbedded,
                    .number = puzzle.line,
                    .text = std::move(puzzle.text),
                    .regions = std::move(puzzle.regions),
                    .geometry = std::move(puzzle.geometry),
                    .error = std::move(puzzle.error),
                    .alphabet = std::move(puzzle.alphabet),
                    .warning = std::move(puzzle.warning),
                    .is_exact = puzzle.is_exact});
}

// What is not JSON after all, such as a list in Python or C, is left to be read line by line.
bool LineQueue::take_json() {
  const Line& first = unshaped_.front();
  const std::size_t start = first.text.find_first_not_of(" \t", used_);
  if (start == std::string::npos || (first.text[start] != '{' && first.text[start] != '[')) return false;
  // The members of a list that has each on lines of its own are read one at a time.
  if (trim(std::string_view(first.text).substr(start)) == "[" && unshaped(1) != nullptr) {
    const std::string_view member = trim(unshaped(1)->text);
    if (member.starts_with('{') || (member.starts_with('"') && member.size() > kAboutWhole)) return false;
  }
  JsonText text(*this);
  std::istream stream(&text);
  const std::optional<JsonTree> tree = read_json_tree(stream, [&] { return text.line(); });
  if (!tree) {
    const LinesAhead lines = [this](std::size_t ahead) { return unshaped(ahead); };
    std::optional<Document> broken = broken_variant_json(lines, start, text.line());
    if (!broken) return false;
    add(std::move(broken->puzzles.front()));
    unshaped_.erase(unshaped_.begin(), unshaped_.begin() + static_cast<std::ptrdiff_t>(broken->lines));
    used_ = 0;
    return true;
  }
  if (text.lines_passed() == 0 && is_json_row(*tree)) return false;
  const std::size_t end = text.column();
  if (text.lines_passed() == 0 && end < first.text.size() && first.text[end] == '(')
    return false;  // a link in Markdown
  for (EmbeddedPuzzle& puzzle : json_puzzles(*tree)) add(std::move(puzzle));
  unshaped_.erase(unshaped_.begin(), unshaped_.begin() + static_cast<std::ptrdiff_t>(text.lines_passed()));
  used_ = unshaped_.front().text.find_first_not_of(" \t,;]", end);
  if (used_ == std::string::npos) {
    unshaped_.pop_front();
    used_ = 0;
  }
  return true;
}

bool LineQueue::take_document() {
  if (outline_) unshaped_.front().text.erase(0, std::exchange(used_, 0));
  if (used_ > 0) return false;
  const LinesAhead lines = [this](std::size_t ahead) { return unshaped(ahead); };
  const LinesAhead arrived = [this](std::size_t ahead) {
    return ahead < unshaped_.size() || source_.has_more() ? unshaped(ahead) : nullptr;
  };
  std::optional<Document> document = read_ksudoku(lines);
  if (!document) document = read_iss_lines(lines, arrived);
  if (!document) document = read_dimacs_graph(lines, alphabet_.size());
  if (!document && !outline_) document = read_benchmark_instance(lines);
  if (!document && outline_) {
    document = {coded_puzzles(lines(0)->text, lines(0)->number, alphabet_), 1};
    if (document->puzzles.empty()) document = read_outline_lines(lines, outline_, alphabet_);
  }
  if (!document) return false;
  for (EmbeddedPuzzle& puzzle : document->puzzles) add(std::move(puzzle));
  unshaped_.erase(unshaped_.begin(), unshaped_.begin() + static_cast<std::ptrdiff_t>(document->lines));
  return true;
}

// The name of a column may hold line breaks too, but no puzzle.
void LineQueue::join_header() {
  const auto is_open = [](std::string_view text) { return std::ranges::count(text, '"') % 2 != 0; };
  if (table_ || !is_open(unshaped_.front().text)) return;
  std::string header = unshaped_.front().text;
  for (std::size_t last = 1; last < kMostJoinedLines && header.size() < kMostJoinedBytes; ++last) {
    if (!puzzle_fields(header, alphabet_).empty() || unshaped(last) == nullptr) return;
    header.append(" ").append(unshaped_[last].text);
    if (is_open(header)) continue;
    if (!puzzle_fields(header, alphabet_).empty() || !PuzzleTable::under(header)) return;
    unshaped_.front().text = std::move(header);
    unshaped_.erase(unshaped_.begin() + 1, unshaped_.begin() + static_cast<std::ptrdiff_t>(last) + 1);
    return;
  }
}

// A quoted field may hold line breaks. A quote that closes no row of the table, or would hide one, is a slip, and its
// line stays alone.
void LineQueue::join_table_row() {
  if (!table_ || !table_->ends_within_quotes(unshaped_.front().text)) return;
  std::string row = unshaped_.front().text;
  const bool has_puzzle = !puzzle_fields(row, alphabet_).empty();
  for (std::size_t last = 1; last < kMostJoinedLines && row.size() < kMostJoinedBytes && unshaped(last) != nullptr;
       ++last) {
    if (has_puzzle && table_->has_row_with_puzzle(unshaped_[last].text)) return;
    row.append(" ").append(unshaped_[last].text);
    if (table_->ends_within_quotes(row)) continue;
    if (!table_->has_row(row)) return;
    unshaped_.front().text = std::move(row);
    unshaped_.erase(unshaped_.begin() + 1, unshaped_.begin() + static_cast<std::ptrdiff_t>(last) + 1);
    return;
  }
}

// The attributes of a game may stand on several lines. No tag goes on past the start of another.
void LineQueue::join_game_tag() {
  if (!ends_within_game(unshaped_.front().text)) return;
  std::string text = unshaped_.front().text;
  for (std::size_t last = 1; last < kMostJoinedLines && unshaped(last) != nullptr; ++last) {
    std::string& more = unshaped_[last].text;
    const std::size_t end = more.find('<');
    text.append(" ").append(more, 0, end);
    if (!ends_within_game(text)) {
      more.erase(0, end);
      unshaped_.front().text = std::move(text);
      unshaped_.erase(unshaped_.begin() + 1, unshaped_.begin() + static_cast<std::ptrdiff_t>(last));
      return;
    }
    if (end != std::string::npos || text.size() > unshaped_.front().text.size() + kMostJoinedBytes) return;
  }
}

void LineQueue::add_shapes(std::string_view text, long number) {
  std::vector<EmbeddedPuzzle> embedded = opensudoku_games(trim(text), number);
  if (embedded.empty()) embedded = coded_puzzles(text, number, alphabet_);
  for (EmbeddedPuzzle& puzzle : embedded) add(std::move(puzzle));
  if (!embedded.empty()) return;

  LineShape shape = shape_of(text, number, alphabet_);
  if (shape.puzzles.size() == 1 && shape.kind == LineShape::Kind::kCells) {
    shape.symbols = std::move(shape.puzzles.front());
    shape.puzzles.clear();
  }
  for (const std::string& puzzle : shape.puzzles) {
    ahead_.push_back(
        {.kind = shape.kind, .number = shape.number, .text = puzzle, .symbols = puzzle, .regions = shape.regions});
  }
  if (shape.puzzles.empty()) ahead_.push_back(std::move(shape));
}

bool LineQueue::shape_next() {
  if (has_failed_ || unshaped(0) == nullptr) return false;
  if (take_json() || take_document()) return true;
  join_header();
  join_table_row();
  join_game_tag();
  Line line = std::move(unshaped_.front());
  unshaped_.pop_front();
  std::string_view text = std::string_view(line.text).substr(std::exchange(used_, 0));
  if (table_ && table_->has_row_with_hash(text)) text.remove_prefix(1);
  const std::size_t first = ahead_.size();
  add_shapes(text, line.number);
  const LineShape& shape = ahead_.back();
  const bool is_prose = shape.kind == LineShape::Kind::kProse && !shape.is_garbled;
  std::optional<SideColumns> columns = is_prose ? SideColumns::under(shape.text) : std::nullopt;
  const auto is_row = [&] { return table_ && table_->has_row(text); };
  if (columns && ((!columns->is_empty() && !is_row()) || PuzzleTable::under(shape.text))) {
    columns_ = std::move(columns);
  } else if (columns_ && (!is_prose || is_row())) {
    for (std::size_t at = first; at < ahead_.size(); ++at) columns_->apply(text, ahead_[at]);
  }
  if (ahead_.size() == first + 1) ahead_.back().given = std::move(line.text);
  return true;
}

LineShape* LineQueue::peek(std::size_t ahead) {
  try {
    while (ahead_.size() <= ahead && shape_next()) {
    }
  } catch (const InputError& error) {
    has_failed_ = true;
    add({source_.line_number(), {}, error.what()});
  }
  return ahead < ahead_.size() ? &ahead_[ahead] : nullptr;
}

LineShape* LineQueue::peek_arrived(std::size_t ahead) {
  while (ahead_.size() <= ahead) {
    if ((unshaped_.empty() && !source_.has_more()) || peek(ahead_.size()) == nullptr) return nullptr;
  }
  return &ahead_[ahead];
}

void LineQueue::drop(std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) ahead_.pop_front();
}

void LineQueue::refuse(std::size_t count, std::string error) {
  for (std::size_t at = 0; at < count; ++at) make_border(ahead_[at]);
  ahead_.front().kind = LineShape::Kind::kEmbedded;
  ahead_.front().error = std::move(error);
}

void LineQueue::put_back(std::vector<LineShape> lines) {
  ahead_.insert(ahead_.begin(), std::make_move_iterator(lines.begin()), std::make_move_iterator(lines.end()));
}

}  // namespace kempe
