#include "kempe/experiments/run/cluster.hpp"

#include <cstdlib>
#include <filesystem>
#include <string_view>

#include <dlfcn.h>

#include "kempe/core/types.hpp"

namespace kempe::experiment {
namespace {

// Open MPI's launcher sets the first, and Slurm's srun and other launchers one of the others.
bool was_launched() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    if (const char* size = std::getenv(name)) return std::string_view(size) != "1";
  }
  return std::getenv("PMIX_RANK") != nullptr;
}

}  // namespace

std::unique_ptr<Cluster> join_cluster() {
  if (!was_launched()) return nullptr;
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
  std::unique_ptr<Cluster> cluster(reinterpret_cast<decltype(&kempe_join_mpi)>(entry)());
  if (cluster->size() == 1) cluster.reset();
  return cluster;
}

}  // namespace kempe::experiment
