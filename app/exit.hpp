#pragma once

namespace kempe {

// A batch ends with the highest.
enum class Exit { kYes = 0, kNo = 1, kBadInput = 2, kUndecided = 3 };

}  // namespace kempe
