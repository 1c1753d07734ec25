#pragma once

// JSON that is read to be written again. A number that no 64-bit integer holds, such as a long id, would come back as
// the nearest double. Here it keeps its figures, as a binary value, which JSON text cannot otherwise have.

#include <string>

#include "kempe/formats/text/json_reader.hpp"

namespace kempe {

// Throws InputError.
Json parse_verbatim(const JsonEntry& entry);
std::string verbatim_line(const Json& value);

}  // namespace kempe
