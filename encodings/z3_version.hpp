#pragma once

#include <string>

namespace kempe {

std::string z3_version();

}  // namespace kempe
