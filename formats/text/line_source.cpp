#include "kempe/formats/text/line_source.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/types.hpp"

namespace kempe {
namespace {

// What a file is, and what to do with it, if its first bytes show that it is no text that can be read.
std::string_view other_kind(std::string_view start) {
  using namespace std::string_view_literals;
  constexpr auto kSheet = "a spreadsheet, a document or an archive; save what it holds as CSV or plain text"sv;
  constexpr auto kPacked = "compressed; unpack it first"sv;
  constexpr auto kPicture = "a picture or a PDF; only text can be read"sv;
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
       {"SQLite format 3\0"sv, "a database; export its table as CSV"}});
  for (const auto& [magic, kind] : kKinds) {
    if (start.starts_with(magic)) return kind;
  }
  return {};
}

// The place of the first line end from `start`, or the size of the text.
std::size_t line_end(std::string_view text, std::size_t start = 0) {
  const auto is_end = [](char symbol) { return symbol == '\n' || symbol == '\r'; };
  return std::find_if(text.begin() + start, text.end(), is_end) - text.begin();
}

}  // namespace

// Waits for one byte, and takes those that came with it.
void LineSource::take_bytes() {
  constexpr std::streamsize kLargestPiece = 1 << 17;
  is_drained_ = stream_->sgetc() == std::char_traits<char>::eof();
  if (is_drained_) return;
  const std::streamsize count = std::clamp<std::streamsize>(stream_->in_avail(), 1, kLargestPiece);
  const std::size_t held = bytes_.size();
  bytes_.resize(held + count);
  bytes_.resize(held + stream_->sgetn(bytes_.data() + held, count));
}

void LineSource::open_decoder() {
  constexpr std::size_t kLongestSignature = 16;
  while (!is_drained_ && bytes_.size() < kLongestSignature && line_end(bytes_) == bytes_.size()) take_bytes();
  if (const std::string_view kind = other_kind(bytes_); !kind.empty()) {
    throw InputError(fmt::format("the file is {}", kind));
  }
  decoder_ = std::make_unique<Decoder>(bytes_);
}

void LineSource::refill() {
  assert(at_ == text_.size() && !is_drained_);
  decoder_ ? take_bytes() : open_decoder();
  text_.clear();
  at_ = 0;
  decoder_->append(bytes_, is_drained_, text_);
  bytes_.clear();
  const std::size_t zeros = text_.find('\0') == std::string::npos ? 0 : std::erase(text_, '\0');
  zeros_ = text_.empty() ? zeros_ + zeros : 0;
}

// The LF of a CRLF starts no line.
std::string_view LineSource::unread() {
  if (at_ < text_.size() && std::exchange(after_return_, false) && text_[at_] == '\n') ++at_;
  return std::string_view(text_).substr(at_);
}

std::optional<Line> LineSource::next() {
  if (has_failed_) return std::nullopt;
  Line line{number_ + 1, {}};
  try {
    for (;; refill()) {
      const std::string_view ahead = unread();
      const std::size_t length = line_end(ahead);
      line.text += ahead.substr(0, length);
      at_ += length;
      if (line.text.size() + zeros_ > longest_line_) {
        throw InputError(fmt::format("the line is longer than the limit of {} bytes", longest_line_));
      }
      if (length < ahead.size() || is_drained_) break;
    }
  } catch (const InputError&) {
    has_failed_ = true;
    number_ = line.number;
    throw;
  }
  if (at_ == text_.size() && line.text.empty()) return std::nullopt;
  if (at_ < text_.size()) after_return_ = text_[at_++] == '\r';
  number_ = line.number;
  // Files that were joined have a mark at the start of each part.
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  if (line.text.starts_with(kByteOrderMark)) line.text.erase(0, kByteOrderMark.size());
  return line;
}

std::optional<std::string_view> LineSource::next_if(std::size_t shortest, bool (*accept)(std::string_view)) {
  const std::string_view ahead = unread().substr(0, longest_line_);
  if (has_failed_ || shortest >= ahead.size()) return std::nullopt;
  const std::string_view line = ahead.substr(0, line_end(ahead, shortest));
  if (line.size() == ahead.size() || !accept(line)) return std::nullopt;
  after_return_ = ahead[line.size()] == '\r';
  at_ += line.size() + 1;
  ++number_;
  return line;
}

bool LineSource::has_more() {
  if (has_failed_) return false;
  while (unread().empty()) {
    if (is_drained_ || stream_->in_avail() <= 0) return false;
    if (!decoder_ || zeros_ > longest_line_) break;  // these may end in an error, which is for next() to throw
    refill();
  }
  return true;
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

}  // namespace kempe
