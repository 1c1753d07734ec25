// The files are those of the kernel's admin-guide/cgroup-v2 and scheduler/sched-bwc.

#include "kempe/solver/cpu_quota.hpp"

#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

#include "kempe/core/text.hpp"

namespace kempe {
namespace {

// No limit is "max" in version 2, and -1 in version 1.
std::optional<int> quota_of_group(const std::filesystem::path& group, bool is_version_2) {
  long quota = 0;
  long period = 0;
  if (is_version_2) {
    std::ifstream(group / "cpu.max") >> quota >> period;
  } else {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>((quota + period - 1) / period);
}

}  // namespace

std::optional<int> cpu_quota(const std::filesystem::path& root) {
  std::optional<int> least;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string number, controllers, path;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    const bool is_version_2 = controllers.empty();
    if (!is_version_2 && std::ranges::count(split(controllers, ","), "cpu") == 0) continue;
    // The groups above limit this one too, and a container may see its own group as the top.
    std::filesystem::path group = root / (is_version_2 ? "sys/fs/cgroup" : "sys/fs/cgroup/cpu");
    for (const std::string_view name : split(path, "/")) {
      group /= name;
      if (const std::optional<int> own = quota_of_group(group, is_version_2))
        least = std::min(*own, least.value_or(*own));
    }
  }
  return least;
}

}  // namespace kempe
