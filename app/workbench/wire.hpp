#pragma once

// What passes between the server and a worker. A call is the line `ROUTE BYTES` and then the body. The worker replies
// in lines `CODE TEXT`. Any code but the two below is an HTTP status, and its text is the answer, in JSON.

#include <cstddef>
#include <string>

#include "kempe/service/notices.hpp"

namespace kempe::workbench {

inline constexpr int kBegun = 100;     // the text is the time limit, in seconds
inline constexpr int kProgress = 102;  // the text is JSON for the client

inline constexpr std::size_t kLargestBody = 1 << 20;

struct Reply {
  int code = 0;
  std::string text;  // ends with a line break

  bool is_answer() const { return code != kBegun && code != kProgress; }
};

inline Reply error_reply(int status, const std::string& cause) { return {status, to_json(service::Fault{cause})}; }
inline Reply timeout_reply() { return {200, service::timeout_json()}; }

}  // namespace kempe::workbench
