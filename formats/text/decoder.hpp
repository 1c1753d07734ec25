#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace kempe {

// What stands for bytes that are no character in the encoding of their file.
inline constexpr std::string_view kReplacement = "\uFFFD";

// Turns a file into UTF-8 a piece at a time, with ICU. Its byte-order mark names the encoding, and without one it is
// UTF-8. The mark comes out as U+FEFF.
class Decoder {
 public:
  // `start` is the first bytes of the file. Throws InputError if ICU lacks the encoding.
  explicit Decoder(std::string_view start);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  // A character that the piece cuts short comes with the next.
  void append(std::string_view piece, bool is_last, std::string& text);

 private:
  using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;

  Converter from_;
  Converter to_;
  // ICU converts by way of UTF-16, and keeps its places in this buffer from call to call.
  std::array<char16_t, 256> pivot_{};
  char16_t* pivot_read_ = pivot_.data();
  char16_t* pivot_written_ = pivot_.data();
};

}  // namespace kempe
