#pragma once

// A harness gives any bytes to one parser, and checks what comes of them. libFuzzer drives it in scripts/fuzz, and
// seeded damage to its samples drives it in the ordinary tests.

#include <stdexcept>
#include <string>
#include <vector>

#include "kempe/core/types.hpp"

namespace kempe::fuzz {

struct Harness {
  // Returns whether the parser accepted all of the text. Any exception is a fault.
  bool (*read)(const std::string& text);
  std::vector<std::string> samples;  // each is accepted
};

Harness definitions();
Harness diagrams();
Harness puzzles();
Harness rules();
Harness steps();
Harness tables();

inline void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

// Whether the work ends without an InputError, which must name a cause.
template <class Work>
bool accepts(const Work& work) {
  try {
    work();
    return true;
  } catch (const InputError& error) {
    require(*error.what() != '\0', "a refusal names its cause");
    return false;
  }
}

}  // namespace kempe::fuzz
