#pragma once

#include <string>

namespace kempe {

// A puzzle that JSON or XML holds, as text in one of the plain formats.
struct EmbeddedPuzzle {
  long line = 0;
  std::string text;
  std::string error;     // if there is no text
  std::string geometry;  // a spec, if the document names one
  std::string regions;
};

}  // namespace kempe
