// Compiles the vector code for each instruction set, and finds those that the processor has.

#include "kempe/search/lanes.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

// SSE4 adds nothing that this code uses, and vectors of unknown size cannot be kept in arrays.
#define HWY_DISABLED_TARGETS (HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kempe/search/lanes.cpp"
#include <hwy/foreach_target.h>
// Highway needs this order.
#include <hwy/highway.h>

#include "kempe/search/lane_choice-inl.hpp"
#include "kempe/search/lane_sweep-inl.hpp"

#if HWY_ONCE
namespace kempe {

// Highway's own dispatch is in its shared library, which calibrates a timer as it loads. That takes as long as counting
// ten thousand puzzles, so only its headers are used.
const std::vector<LaneKernel>& lane_kernels() {
  static const std::vector<LaneKernel> kKernels = [] {
    std::vector<LaneKernel> kernels;
#if HWY_ARCH_X86
    const auto offer = [&](LaneKernel kernel, bool can_run) {
      if (can_run && kernel.sweep != nullptr) kernels.push_back(kernel);
    };
#define KEMPE_HAS(feature) static_cast<bool>(__builtin_cpu_supports(feature))
    const bool has_avx2 = KEMPE_HAS("avx2") && KEMPE_HAS("bmi") && KEMPE_HAS("bmi2") && KEMPE_HAS("fma");
    const bool has_avx512 =
        has_avx2 && KEMPE_HAS("avx512f") && KEMPE_HAS("avx512vl") && KEMPE_HAS("avx512dq") && KEMPE_HAS("avx512bw");
    offer({"avx512", HWY_CHOOSE_AVX3(sweep), HWY_CHOOSE_AVX3(choose)}, has_avx512);
    offer({"avx2", HWY_CHOOSE_AVX2(sweep), HWY_CHOOSE_AVX2(choose)}, has_avx2);
    offer({"ssse3", HWY_CHOOSE_SSSE3(sweep), HWY_CHOOSE_SSSE3(choose)}, KEMPE_HAS("ssse3"));
#undef KEMPE_HAS
#endif
    kernels.push_back({"portable", &HWY_STATIC_DISPATCH(sweep), &HWY_STATIC_DISPATCH(choose)});
    return kernels;
  }();
  return kKernels;
}

const LaneKernel& default_lane_kernel() {
  static const LaneKernel kChosen = [] {
    const char* const setting = std::getenv("KEMPE_SIMD");
    const std::string wanted = setting == nullptr ? "" : setting;
    std::string names;
    for (const LaneKernel& kernel : lane_kernels()) {
      if (wanted.empty() || wanted == kernel.name) return kernel;
      names.append(names.empty() ? "" : ", ").append(kernel.name);
    }
    throw std::invalid_argument("KEMPE_SIMD is '" + wanted + "', expected one that this processor runs: " + names);
  }();
  return kChosen;
}

}  // namespace kempe
#endif
