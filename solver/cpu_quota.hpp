#pragma once

#include <filesystem>
#include <optional>

namespace kempe {

// The cores that this process's control groups allow, rounded up, or nothing if they set no limit. A container's quota
// leaves all the machine's cores visible. /proc and /sys are looked for under `root`.
std::optional<int> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace kempe
