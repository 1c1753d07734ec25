#include "kempe/formats/text/decoder.hpp"

#include <algorithm>
#include <cassert>
#include <cstdint>

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include "kempe/core/types.hpp"

namespace kempe {
namespace {

const char* marked_encoding(std::string_view start) {
  UErrorCode status = U_ZERO_ERROR;
  const char* name =
      ucnv_detectUnicodeSignature(start.data(), static_cast<std::int32_t>(start.size()), nullptr, &status);
  return name == nullptr ? "UTF-8" : name;
}

UConverter* open_converter(const char* name) {
  UErrorCode status = U_ZERO_ERROR;
  UConverter* converter = ucnv_open(name, &status);
  if (converter == nullptr) throw InputError(fmt::format("the file is {}; save it as UTF-8", name));
  return converter;
}

// In blocks of a fixed size, which the compiler makes vectors of.
bool is_all_ascii(std::string_view bytes) {
  std::array<unsigned char, 64> seen{};
  for (; bytes.size() >= seen.size(); bytes.remove_prefix(seen.size())) {
    for (std::size_t at = 0; at < seen.size(); ++at) seen[at] |= bytes[at];
  }
  const auto is_ascii = [](unsigned char byte) { return U8_IS_SINGLE(byte); };
  return std::ranges::all_of(seen, is_ascii) && std::ranges::all_of(bytes, is_ascii);
}

}  // namespace

Decoder::Decoder(std::string_view start)
    : from_(open_converter(marked_encoding(start)), ucnv_close), to_(open_converter("UTF-8"), ucnv_close) {}

void Decoder::append(std::string_view piece, bool is_last, std::string& text) {
  constexpr std::size_t kSpareBytes = 16;  // for a character that an earlier piece began
  UErrorCode status = U_ZERO_ERROR;
  // ICU would copy this a byte at a time, which adds a tenth to the time of counting a list of puzzles.
  if (ucnv_getType(from_.get()) == UCNV_UTF8 && ucnv_toUCountPending(from_.get(), &status) == 0 &&
      is_all_ascii(piece)) {
    text += piece;
    return;
  }
  const char* source = piece.data();
  const char* const end = source + piece.size();
  do {
    const std::size_t filled = text.size();
    text.resize(filled + (end - source) + kSpareBytes);
    char* target = text.data() + filled;
    status = U_ZERO_ERROR;
    ucnv_convertEx(to_.get(), from_.get(), &target, text.data() + text.size(), &source, end, pivot_.data(),
                   &pivot_read_, &pivot_written_, pivot_.data() + pivot_.size(), /*reset=*/0,
                   static_cast<UBool>(is_last), &status);
    text.resize(target - text.data());
  } while (status == U_BUFFER_OVERFLOW_ERROR);
  assert(status <= U_ZERO_ERROR);  // ICU replaces what it cannot convert
}

}  // namespace kempe
