#pragma once

// All reasoning runs in child processes. Killing one stops any work at once, even inside Z3, and a crash costs one
// call.

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include "kempe/app/workbench/routes.hpp"
#include "kempe/app/workbench/wire.hpp"
#include "kempe/core/deadline.hpp"

namespace kempe::workbench {

// This program again, as `serve --worker`. It is killed with this object.
class Worker {
 public:
  // Throws std::system_error.
  explicit Worker(double most_seconds);
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  void ask(std::string_view route, std::string_view body);
  // The next reply, if one comes within the wait. A worker that ends, or overruns its time limit, gets an answer made
  // for it.
  std::optional<Reply> listen(std::chrono::milliseconds wait);
  // Whether it has answered all that it was asked, and still runs.
  bool is_ready() const;

 private:
  void allow(double seconds);

  double most_seconds_;
  pid_t process_ = 0;
  int socket_ = -1;
  std::string received_;
  Deadline answer_due_;
  bool owes_answer_ = false;
};

// Lends workers, and keeps a few waiting. It must outlive its loans.
class Workers {
 public:
  // Quick calls have room beyond the long ones, so that the board always answers.
  static constexpr int kMostLong = 6;
  static constexpr int kMostQuick = 10;

  explicit Workers(double most_seconds);

  // Null if too many are at work. One that comes back in mid-call is killed.
  std::shared_ptr<Worker> lend(Pace pace);

 private:
  void take_back(std::unique_ptr<Worker> worker, int& lent);

  double most_seconds_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> waiting_;
  int lent_long_ = 0;
  int lent_quick_ = 0;
};

}  // namespace kempe::workbench
