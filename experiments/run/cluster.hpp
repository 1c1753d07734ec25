#pragma once

// The processes of one mpirun. This header is all that the program and its MPI module share.

#include <memory>
#include <string>

namespace kempe::experiment {

class Cluster {
 public:
  struct Message {
    int sender = 0;
    std::string bytes;
  };

  virtual ~Cluster() = default;
  virtual int rank() const = 0;
  virtual int size() const = 0;
  virtual std::string library() const = 0;
  virtual void send(int receiver, const std::string& bytes) = 0;
  // From any process.
  virtual Message receive() = 0;
};

// Null unless the program is one of several processes that MPI joins. Throws InputError if it lacks the module for
// that, and in all but the first of several copies that MPI does not join.
std::unique_ptr<Cluster> join_cluster();

}  // namespace kempe::experiment

// The module's one entry. The caller owns the result.
extern "C" kempe::experiment::Cluster* kempe_join_mpi();
