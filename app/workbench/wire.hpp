#pragma once

// What passes between the server and a worker. A call is the line `ROUTE BYTES` and then the body. The worker replies
// in lines `CODE TEXT`. Any code but the two below is an HTTP status, and its text is the answer, in JSON.

#include <cstddef>
#include <string>
#include <string_view>

namespace kempe::workbench {

inline constexpr int kBegun = 100;     // the text is the time limit, in seconds
inline constexpr int kProgress = 102;  // the text is JSON for the client

inline constexpr std::size_t kLargestBody = 1 << 20;

struct Reply {
  int code = 0;
  std::string text;  // ends with a line break

  bool is_answer() const { return code != kBegun && code != kProgress; }
};

Reply error_reply(int status, std::string_view cause);
Reply timeout_reply();

}  // namespace kempe::workbench
