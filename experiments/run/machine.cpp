#include "kempe/experiments/run/machine.hpp"

#include <array>
#include <ctime>
#include <fstream>
#include <thread>

#include <sys/resource.h>
#include <sys/utsname.h>

#include "kempe/core/text.hpp"
#include "kempe/encodings/z3_version.hpp"
#include "kempe/experiments/log/database.hpp"

namespace kempe::experiment {
namespace {

#ifdef __clang__
constexpr const char* kCompiler = "Clang " __clang_version__;
#else
constexpr const char* kCompiler = "GCC " __VERSION__;
#endif

std::string now() {
  const std::time_t time = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&time, &parts))};
}

Value processor() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    if (line.starts_with("model name")) return trim(split(line, ":").back());
  }
  return {};
}

Value or_nothing(const std::string& text) { return text.empty() ? Value() : text; }

}  // namespace

Values machine_facts(const std::string& mpi) {
  utsname system{};
  uname(&system);
  return {now(),
          or_nothing(built_commit()),
          KEMPE_VERSION,
          z3_version(),
          Database::library_version(),
          kCompiler,
          or_nothing(mpi),
          std::string(system.sysname) + ' ' + system.machine,
          processor(),
          std::thread::hardware_concurrency()};
}

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

}  // namespace kempe::experiment
