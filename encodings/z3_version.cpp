#include "kempe/encodings/z3_version.hpp"

#include <z3.h>

namespace kempe {

std::string z3_version() { return Z3_get_full_version(); }

}  // namespace kempe
