#include "kempe/formats/text/line_source.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "kempe/core/types.hpp"

namespace kempe {
namespace {

constexpr int kEnd = std::char_traits<char>::eof();

// The bytes that a stream has read ahead. Only a class derived from its buffer may name them.
struct ReadAhead : std::streambuf {
  static std::string_view of(std::streambuf& buffer) {
    return {(buffer.*&ReadAhead::gptr)(), (buffer.*&ReadAhead::egptr)()};
  }
  static void skip(std::streambuf& buffer, std::size_t count) { (buffer.*&ReadAhead::gbump)(static_cast<int>(count)); }
};

// Half of a surrogate pair becomes '?': no format gives meaning to a character beyond the basic plane.
void append_utf8(std::string& text, int unit) {
  if (unit < 0x80) {
    text += static_cast<char>(unit);
  } else if (unit < 0x800) {
    text += {static_cast<char>(0xC0 | unit >> 6), static_cast<char>(0x80 | (unit & 0x3F))};
  } else if (unit < 0xD800 || unit > 0xDFFF) {
    text += {static_cast<char>(0xE0 | unit >> 12), static_cast<char>(0x80 | (unit >> 6 & 0x3F)),
             static_cast<char>(0x80 | (unit & 0x3F))};
  } else {
    text += '?';
  }
}

// What a file is, and what to do with it, if its first bytes show that it is no text that can be read.
std::string_view other_kind(std::string_view start) {
  using namespace std::string_view_literals;
  constexpr auto kSheet = "a spreadsheet, a document or an archive; save what it holds as CSV or plain text"sv;
  constexpr auto kPacked = "compressed; unpack it first"sv;
  constexpr auto kPicture = "a picture or a PDF; only text can be read"sv;
  constexpr auto kWide = "UTF-32; save it as UTF-8"sv;
  constexpr auto kKinds = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"PK\3\4", kSheet},
       {"\xD0\xCF\x11\xE0", kSheet},
       {"\x1F\x8B", kPacked},
       {"\3757zXZ", kPacked},
       {"\x28\xB5\x2F\xFD", kPacked},
       {"BZh91AY", kPacked},
       {"7z\xBC\xAF", kPacked},
       {"%PDF-", kPicture},
       {"\x89PNG", kPicture},
       {"\xFF\xD8\xFF", kPicture},
       {"\xFF\xFE\0\0"sv, kWide},
       {"\0\0\xFE\xFF"sv, kWide},
       {"SQLite format 3\0"sv, "a database; export its table as CSV"}});
  for (const auto& [magic, kind] : kKinds) {
    if (start.starts_with(magic)) return kind;
  }
  return {};
}

// How many pairs of bytes would be ASCII in UTF-16 that has its high byte in this place.
std::size_t ascii_units(std::string_view bytes, std::size_t high) {
  std::size_t count = 0;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const auto low = static_cast<unsigned char>(bytes[at + 1 - high]);
    if (bytes[at + high] == 0 && low >= '\t' && low <= '~') ++count;
  }
  return count;
}

}  // namespace

LineSource::LineSource(std::istream& stream, std::size_t longest_line)
    : buffer_(stream.rdbuf()), longest_line_(longest_line) {
  // Neither byte occurs in UTF-8, so one look decides.
  const int first = buffer_->sgetc();
  if (first == 0xFF) encoding_ = Encoding::kLittleEndian;
  if (first == 0xFE) encoding_ = Encoding::kBigEndian;
  constexpr std::size_t kEnough = 1024;
  const std::string_view start = ReadAhead::of(*buffer_).substr(0, kEnough);
  other_kind_ = other_kind(start);
  if (encoding_ != Encoding::kBytes) return;
  // Without a mark, UTF-16 shows in its many zero bytes, which no other text has.
  const std::size_t little = ascii_units(start, 1);
  const std::size_t big = ascii_units(start, 0);
  if (8 * std::max(little, big) > start.size())
    encoding_ = little > big ? Encoding::kLittleEndian : Encoding::kBigEndian;
}

int LineSource::read_unit() {
  const int first = buffer_->sbumpc();
  if (encoding_ == Encoding::kBytes || first == kEnd) return first;
  const int second = buffer_->sbumpc();
  if (second == kEnd) return kEnd;
  return encoding_ == Encoding::kLittleEndian ? second << 8 | first : first << 8 | second;
}

std::optional<std::string_view> LineSource::next_if(std::size_t shortest, bool (*accept)(std::string_view)) {
  if (ended_ || encoding_ != Encoding::kBytes) return std::nullopt;
  const std::string_view ahead = ReadAhead::of(*buffer_).substr(0, longest_line_);
  const std::size_t start = after_return_ && ahead.starts_with('\n') ? 1 : 0;
  if (start + shortest >= ahead.size()) return std::nullopt;
  const auto* const end = std::find_if(ahead.begin() + start + shortest, ahead.end(),
                                       [](char unit) { return unit == '\n' || unit == '\r'; });
  const std::string_view line(ahead.begin() + start, end);
  if (end == ahead.end() || !accept(line)) return std::nullopt;
  after_return_ = *end == '\r';
  ++number_;
  ReadAhead::skip(*buffer_, start + line.size() + 1);
  return line;
}

bool LineSource::has_more() {
  if (ended_) return false;
  // The LF of a CRLF starts no line.
  if (encoding_ != Encoding::kBytes) return buffer_->in_avail() > (after_return_ ? 2 : 0);
  if (after_return_ && buffer_->in_avail() > 0 && buffer_->sgetc() == '\n') {
    buffer_->sbumpc();
    after_return_ = false;
  }
  return buffer_->in_avail() > 0;
}

std::string LineSource::rest() {
  std::string text;
  while (const std::optional<Line> line = next()) {
    text.append(line->text).append("\n");
    if (text.size() > longest_line_) {
      throw InputError(fmt::format("the file is too long; the limit is {} bytes", longest_line_));
    }
  }
  return text;
}

std::optional<Line> LineSource::next() {
  if (ended_) return std::nullopt;
  int unit = read_unit();
  if (after_return_ && unit == '\n') unit = read_unit();
  ended_ = unit == kEnd;
  if (ended_) return std::nullopt;

  Line line{++number_, {}};
  if (!other_kind_.empty()) {
    ended_ = true;
    throw InputError(fmt::format("the file is {}", other_kind_));
  }
  for (; unit != kEnd && unit != '\n' && unit != '\r'; unit = read_unit()) {
    if (encoding_ == Encoding::kBytes) {
      line.text += static_cast<char>(unit);
    } else {
      append_utf8(line.text, unit);
    }
    if (line.text.size() > longest_line_) {
      ended_ = true;
      throw InputError(fmt::format("the line is longer than the limit of {} bytes", longest_line_));
    }
  }
  after_return_ = unit == '\r';
  ended_ = unit == kEnd;
  // Files that were joined have a mark at the start of each part.
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (line.text.starts_with(kByteOrderMark)) line.text.erase(0, kByteOrderMark.size());
  return line;
}

}  // namespace kempe
