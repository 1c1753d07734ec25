// What libFuzzer calls, for the harness that KEMPE_HARNESS names. The ordinary tests leave this file out.

#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "fuzz/harness.hpp"

namespace {

const kempe::fuzz::Harness& harness() {
  static const kempe::fuzz::Harness kHarness = kempe::fuzz::KEMPE_HARNESS();
  return kHarness;
}

}  // namespace

// Writes the samples into the folder that KEMPE_SAMPLES names, as the start of the corpus.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const char* const folder = std::getenv("KEMPE_SAMPLES");
  for (std::size_t i = 0; folder != nullptr && i < harness().samples.size(); ++i) {
    std::ofstream(std::string(folder) + "/sample-" + std::to_string(i), std::ios::binary) << harness().samples[i];
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  harness().read({bytes, bytes + size});
  return 0;
}
