#pragma once

#include <cstddef>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "kempe/formats/text/decoder.hpp"

namespace kempe {

struct Line {
  long number = 0;  // from 1
  std::string text;
};

// Reads a stream as lines of UTF-8, whatever its line ends (LF, CRLF, CR). NUL is passed over, which leaves the ASCII
// of UTF-16 that lacks its mark. It takes from the stream whatever has arrived, but waits only for the line asked for.
class LineSource {
 public:
  LineSource(std::istream& stream, std::size_t longest_line) : stream_(stream.rdbuf()), longest_line_(longest_line) {}

  // Throws InputError for a line that is too long, or a file that is known to be no text. The stream ends there.
  std::optional<Line> next();
  // The next line, if it has already arrived whole and is accepted; else it stays unread. Never waits for input.
  // The first `shortest` characters are not searched for a line end, so `accept` must refuse one there, and a byte
  // order mark. The view lasts until the next read.
  std::optional<std::string_view> next_if(std::size_t shortest, bool (*accept)(std::string_view));
  // All that is left, with LF after each line. Throws InputError if that is more than one line may be.
  std::string rest();
  // Whether another line has begun to arrive after those that were read. Never waits for input.
  bool has_more();
  // The number of the line read last.
  long line_number() const { return number_; }

 private:
  void take_bytes();
  void open_decoder();
  void refill();
  std::string_view unread();

  std::streambuf* stream_;
  std::size_t longest_line_;
  std::unique_ptr<Decoder> decoder_;
  std::string bytes_;      // taken from the stream, and not yet decoded
  std::string text_;       // decoded last
  std::size_t at_ = 0;     // how much of that is read
  std::size_t zeros_ = 0;  // the NULs since the last text; they count towards the limit of a line
  long number_ = 0;
  bool after_return_ = false;
  bool is_drained_ = false;  // the stream has no more bytes
  bool has_failed_ = false;
};

}  // namespace kempe
