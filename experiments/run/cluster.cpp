#include "kempe/experiments/run/cluster.hpp"

#include <cstdlib>
#include <filesystem>
#include <initializer_list>
#include <string_view>

#include <dlfcn.h>
#include <fmt/format.h>

#include "kempe/core/types.hpp"

namespace kempe::experiment {
namespace {

struct Variable {
  std::string_view name;
  std::string_view value;  // empty if it is not set
};

// A launcher inherits the variables of the one that started it, so the innermost are listed first.
Variable first_set(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const char* value = std::getenv(name); value != nullptr && *value != '\0') return {name, value};
  }
  return {};
}

// Open MPI's launcher and those that speak PMI name the number of processes. PMIx does not, but Slurm does beside it.
// Slurm's numbers alone tell nothing: a batch script has them too, and runs once.
bool may_have_peers() {
  if (const Variable size = first_set({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}); !size.value.empty())
    return size.value != "1";
  return !first_set({"PMIX_RANK"}).value.empty() && first_set({"SLURM_STEP_NUM_TASKS", "SLURM_NTASKS"}).value != "1";
}

// Copies that MPI does not join would each run the whole experiment, and the folder's lock may not reach across nodes.
void refuse_later_copy() {
  const auto [name, rank] = first_set({"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"});
  if (rank.empty() || rank == "0") return;
  throw InputError(
      fmt::format("this is copy {} of several that MPI does not join, so only copy 0 runs; start them with mpirun or "
                  "srun --mpi=pmix, or unset {} if each has an --out of its own",
                  rank, name));
}

std::unique_ptr<Cluster> load_mpi() {
  // It is beside the program in a build folder, and among the libraries once installed.
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  std::filesystem::path module = folder / "kempe-mpi.so";
  if (!std::filesystem::exists(module)) module = folder / "../lib/kempe/kempe-mpi.so";
  // Open MPI's own plugins look for its symbols, so these must be global.
  void* const handle = dlopen(module.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* const entry = handle == nullptr ? nullptr : dlsym(handle, "kempe_join_mpi");
  if (entry == nullptr) {
    throw InputError(std::string("this kempe cannot use MPI; install libopenmpi-dev, run cmake and build again, or "
                                 "leave mpirun out (") +
                     dlerror() + ')');
  }
  return std::unique_ptr<Cluster>(reinterpret_cast<decltype(&kempe_join_mpi)>(entry)());
}

}  // namespace

std::unique_ptr<Cluster> join_cluster() {
  if (may_have_peers()) {
    if (std::unique_ptr<Cluster> cluster = load_mpi(); cluster->size() > 1) return cluster;
  }
  refuse_later_copy();
  return nullptr;
}

}  // namespace kempe::experiment
