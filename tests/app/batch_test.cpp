#include "kempe/app/batch.hpp"

#include <atomic>
#include <chrono>
#include <memory>
#include <stdexcept>
#include <thread>

#include <gtest/gtest.h>

namespace kempe::test {
namespace {

// The first job is slow, so that on several threads others wait behind it when it throws. Under the sanitizers this
// also finds a leak of those that had finished.
TEST(Batch, StopsAtAFailureAndFreesTheJobsUnderWay) {
  const auto held = std::make_shared<std::atomic<long>>(0);
  long line = 0;
  const auto endless = [&]() -> std::optional<Job> {
    return Job{++line, [held, is_first = line == 1] {
                 ++*held;
                 if (!is_first) return Report();
                 std::this_thread::sleep_for(std::chrono::milliseconds(50));
                 throw std::logic_error("no fault of the input");
               }};
  };
  Input input("1234");
  EXPECT_THROW(run_batch({}, input, Layout::kData, endless), std::logic_error);
  EXPECT_GE(*held, 1);
  EXPECT_EQ(held.use_count(), 1);
}

}  // namespace
}  // namespace kempe::test
