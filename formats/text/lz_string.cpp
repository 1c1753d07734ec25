// It is LZW over UTF-16. Code 0 brings a new unit of 8 bits, 1 one of 16, and 2 is the end. Codes are as wide as the
// dictionary needs, and come with their lowest bit first.

#include "kempe/formats/text/lz_string.hpp"

#include <bit>
#include <utility>
#include <vector>

#include <unicode/unistr.h>

#include "kempe/core/types.hpp"

namespace kempe {
namespace {

class PackedBits {
 public:
  explicit PackedBits(std::string_view symbols) : symbols_(symbols) {}

  std::size_t take(int count) {
    std::size_t value = 0;
    for (int bit = 0; bit < count; ++bit, ++at_) value |= (six_bits(at_ / 6) >> (5 - at_ % 6) & 1) << bit;
    return value;
  }

 private:
  // A + becomes a space where a link is read as a form.
  std::size_t six_bits(std::size_t place) const {
    constexpr std::string_view kSymbols = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if (place >= symbols_.size()) throw InputError("the link is cut short");
    const char symbol = symbols_[place];
    const std::size_t value = kSymbols.find(symbol == ' ' || symbol == '-' ? '+' : symbol == '$' ? '/' : symbol);
    if (value == std::string_view::npos) throw InputError("the link is damaged");
    return value;
  }

  std::string_view symbols_;
  std::size_t at_ = 0;
};

}  // namespace

std::string lz_string_decoded(std::string_view packed) {
  constexpr std::size_t kEnd = 2;
  constexpr std::size_t kLongestText = 1 << 24;
  PackedBits bits(packed);
  std::u16string text;
  // Each entry is a start and a length in the text. The last may end with the unit that comes next.
  std::vector<std::pair<std::size_t, std::size_t>> entries(kEnd + 1);
  std::pair<std::size_t, std::size_t> last;
  for (;;) {
    const std::size_t code = bits.take(static_cast<int>(std::bit_width(entries.size())));
    if (code == kEnd) break;
    const std::size_t start = text.size();
    if (code < kEnd) {
      text += static_cast<char16_t>(bits.take(code == 0 ? 8 : 16));
      entries.emplace_back(start, 1);
    }
    if (start > 0) entries.emplace_back(last.first, last.second + 1);
    if (code >= entries.size() || start > kLongestText) throw InputError("the link is damaged");
    for (std::size_t i = 0; i < entries[code].second; ++i) text += text[entries[code].first + i];
    last = {start, text.size() - start};
  }
  std::string decoded;
  return icu::UnicodeString(text.data(), static_cast<int>(text.size())).toUTF8String(decoded);
}

}  // namespace kempe
