#pragma once

// The packing of the JavaScript library lz-string, which links use for long texts.

#include <string>
#include <string_view>

namespace kempe {

// Takes its Base64 or its form for URIs, and gives UTF-8. Throws InputError.
std::string lz_string_decoded(std::string_view packed);

}  // namespace kempe
