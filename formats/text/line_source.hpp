#pragma once

#include <cstddef>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

namespace kempe {

struct Line {
  long number = 0;  // from 1
  std::string text;
};

// Reads a stream as lines of UTF-8, whatever its line ends (LF, CRLF, CR) and encoding (UTF-8 or UTF-16, with or
// without a byte order mark).
class LineSource {
 public:
  LineSource(std::istream& stream, std::size_t longest_line);

  // Throws InputError for a line that is too long, or a file that is known to be no text. The stream ends there.
  std::optional<Line> next();
  // The next line, if it has already arrived whole and is accepted; else it stays unread. Never waits for input.
  // The first `shortest` characters are not searched for a line end, so `accept` must refuse one there, and a byte
  // order mark. The view lasts until the next read.
  std::optional<std::string_view> next_if(std::size_t shortest, bool (*accept)(std::string_view));
  // All that is left, with LF after each line. Throws InputError if that is more than one line may be.
  std::string rest();
  // Whether another line has begun to arrive. Never waits for input.
  bool has_more();
  // The number of the line read last.
  long line_number() const { return number_; }

 private:
  enum class Encoding { kBytes, kLittleEndian, kBigEndian };

  int read_unit();

  std::streambuf* buffer_;
  std::size_t longest_line_;
  Encoding encoding_ = Encoding::kBytes;
  std::string_view other_kind_;  // of a file that is no text
  long number_ = 0;
  bool after_return_ = false;
  bool ended_ = false;
};

}  // namespace kempe
