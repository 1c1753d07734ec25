#pragma once

#include <filesystem>
#include <string>

#include "kempe/app/input.hpp"
#include "kempe/core/types.hpp"

namespace kempe {

// A file or standard input, for an argument that is never its own text. Throws InputError.
inline Input file_input(const std::string& argument) {
  std::error_code error;
  if (argument != "-" && !std::filesystem::exists(argument, error)) throw InputError(argument + ": no such file");
  return Input(argument);
}

}  // namespace kempe
