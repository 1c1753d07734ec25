#include "kempe/solver/in_order.hpp"

#include <algorithm>

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>

#include "kempe/solver/cpu_quota.hpp"

namespace kempe {

int thread_count(int wanted) {
  const int cores = tbb::info::default_concurrency();
  return std::min(wanted > 0 ? wanted : cpu_quota().value_or(cores), cores);
}

void for_each_in_order(int threads, std::size_t count, const std::function<void(std::size_t)>& work,
                       const std::function<void(std::size_t)>& finish) {
  const tbb::global_control control(tbb::global_control::max_allowed_parallelism, thread_count(threads));
  // The items are plain indices, which oneTBB does not allocate, so a stage that throws leaks none.
  std::size_t next = 0;
  const auto number = [&](tbb::flow_control& flow) {
    if (next == count) flow.stop();
    return next++;
  };
  const auto run = [&](std::size_t index) {
    work(index);
    return index;
  };
  const auto end = [&](std::size_t index) {
    if (finish) finish(index);
  };
  tbb::parallel_pipeline(count + 1, tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, number) &
                                        tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, run) &
                                        tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, end));
}

}  // namespace kempe
