// The unit of work is one round for one index. A thread takes the open index that has the fewest rounds under way, so
// all threads help with a single rare puzzle. The lowest round that succeeds wins, as it would on one thread.

#include "kempe/generator/generator_run.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <unordered_set>
#include <utility>
#include <vector>

#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/solver/in_order.hpp"

namespace kempe {
namespace {

// Killers and maps differ in their geometries.
std::string key_of(const Position& puzzle) {
  return cells_line(puzzle.givens()) + (puzzle.geometry().is_plain() ? "" : puzzle.geometry().name());
}

// The work on one index.
struct Slot {
  std::uint64_t next_round = 0;
  std::set<std::uint64_t> running;
  std::optional<Generated> found;
  std::uint64_t found_in = 0;

  bool wants(std::uint64_t round) const { return !found || round < found_in; }
  bool is_done() const { return found && (running.empty() || !wants(*running.begin())); }
};

class Run {
  using Lock = std::unique_lock<std::mutex>;
  using Take = std::function<void(const Generated&)>;

 public:
  Run(const RunOptions& options, int threads, const Take& take) : options_(options), threads_(threads), take_(take) {
    renew_deadline();
  }

  void work(const GeometryPtr& geometry, const Order& order, const Deadline& first_deadline) {
    try {
      Generator generator(geometry, order, first_deadline);
      Lock lock(mutex_);
      while (const std::optional<std::uint64_t> index = next_index(lock)) play_round(generator, *index, lock);
      summary_.misses.too_easy += generator.misses().too_easy;
      summary_.misses.too_hard += generator.misses().too_hard;
      summary_.misses.not_minimal += generator.misses().not_minimal;
    } catch (const TimedOut&) {
      stop(nullptr);
    } catch (...) {
      stop(std::current_exception());
    }
  }

  Deadline deadline() const { return deadline_; }

  RunSummary summary() const {
    if (error_) std::rethrow_exception(error_);
    return summary_;
  }

 private:
  void stop(const std::exception_ptr& error) {
    const Lock lock(mutex_);
    if (!error_) error_ = error;
    is_over_ = true;
    changed_.notify_all();
  }

  void renew_deadline() {
    deadline_ = options_.idle_seconds ? options_.deadline.at_most(*options_.idle_seconds) : options_.deadline;
  }

  std::optional<std::uint64_t> next_index(Lock& lock) {
    constexpr long kSlotsPerThread = 16;  // enough to keep the others busy behind one slow puzzle
    for (; !is_over_ && summary_.made < options_.count; changed_.wait(lock)) {
      slots_.resize(std::min(options_.count - summary_.made, kSlotsPerThread * threads_));
      const auto load = [](const Slot& slot) { return std::pair(slot.found.has_value(), slot.running.size()); };
      const auto slot = std::ranges::min_element(slots_, {}, load);
      if (!slot->found) return first_index_ + (slot - slots_.begin());
    }
    return std::nullopt;
  }

  bool is_wanted(std::uint64_t index, std::uint64_t round) const {
    return !is_over_ && index >= first_index_ && slots_[index - first_index_].wants(round);
  }

  void play_round(Generator& generator, std::uint64_t index, Lock& lock) {
    const std::uint64_t round = slots_[index - first_index_].next_round++;
    slots_[index - first_index_].running.insert(round);
    std::optional<Generated> found;
    // A round that was cut off starts again if a new puzzle has moved the deadline since.
    for (bool is_played = false; !is_played && is_wanted(index, round);) {
      const Deadline deadline = deadline_;
      lock.unlock();
      try {
        found = generator.attempt(options_.seed, index, round, deadline, [&] {
          const Lock own(mutex_);
          return is_wanted(index, round);
        });
        is_played = true;
      } catch (const TimedOut&) {
        is_played = false;
      }
      lock.lock();
      is_over_ |= !is_played && deadline_.passed();
    }
    if (is_wanted(index, round)) {
      Slot& slot = slots_[index - first_index_];
      slot.running.erase(round);
      if (found) {
        slot.found = std::move(found);
        slot.found_in = round;
      }
      hand_over();
    }
    changed_.notify_all();
  }

  void hand_over() {
    while (!slots_.empty() && slots_.front().is_done()) {
      const std::optional<Generated> found = std::move(slots_.front().found);
      slots_.pop_front();
      ++first_index_;
      if (found && seen_.insert(key_of(found->puzzle)).second) {
        take_(*found);
        ++summary_.made;
        renew_deadline();
      } else {
        ++summary_.repeats;
      }
    }
  }

  const RunOptions& options_;
  long threads_;
  const Take& take_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Slot> slots_;
  std::uint64_t first_index_ = 0;
  std::unordered_set<std::string> seen_;
  Deadline deadline_;
  bool is_over_ = false;
  std::exception_ptr error_;
  RunSummary summary_;
};

}  // namespace

RunSummary generate_puzzles(const GeometryPtr& geometry, const Order& order, const RunOptions& options,
                            const std::function<void(const Generated&)>& take) {
  const int threads = thread_count(options.threads);
  Run run(options, threads, take);
  const auto work = [&, deadline = run.deadline()] { run.work(geometry, order, deadline); };
  std::vector<std::jthread> helpers;
  for (int helper = 1; helper < threads; ++helper) helpers.emplace_back(work);
  work();
  helpers.clear();
  return run.summary();
}

}  // namespace kempe
