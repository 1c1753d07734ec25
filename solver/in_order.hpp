#pragma once

#include <cstddef>
#include <functional>

namespace kempe {

// The threads to use when so many are wanted, and never more than there are cores. For 0, as many as a container's
// quota allows.
int thread_count(int wanted);

// Calls `work` for each index below `count`, on so many threads, or all cores for 0. Calls `finish`, if there is one,
// for each in turn as soon as its work is done, one at a time.
void for_each_in_order(int threads, std::size_t count, const std::function<void(std::size_t)>& work,
                       const std::function<void(std::size_t)>& finish = {});

}  // namespace kempe
