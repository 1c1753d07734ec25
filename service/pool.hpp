#pragma once

#include <cassert>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace kempe::service {

// Lends workers, such as solvers, that are dear to start and serve one thread at a time. For service/ alone.
template <class Worker>
class Pool {
 public:
  explicit Pool(std::function<std::unique_ptr<Worker>()> make) : make_(std::move(make)) {}

  // Calls `work` with an idle worker, or a new one. Any thread may call it. A worker whose work throws is dropped.
  template <class Work>
  auto with(const Work& work) {
    std::unique_ptr<Worker> worker = take();
    assert(worker);
    auto result = work(*worker);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(worker));
    return result;
  }

 private:
  std::unique_ptr<Worker> take() {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
      lock.unlock();
      return make_();
    }
    std::unique_ptr<Worker> worker = std::move(idle_.back());
    idle_.pop_back();
    return worker;
  }

  std::function<std::unique_ptr<Worker>()> make_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> idle_;
};

}  // namespace kempe::service
