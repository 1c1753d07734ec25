// The module kempe-mpi.so. An error of MPI ends the whole job, which is its default, and the log resumes from there.

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>

#include <mpi.h>

#include "kempe/experiments/run/cluster.hpp"

namespace kempe::experiment {
namespace {

class MpiCluster : public Cluster {
 public:
  // Other threads may run, but only this one calls MPI.
  MpiCluster() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  ~MpiCluster() override { MPI_Finalize(); }
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;

  int rank() const override { return rank_; }
  int size() const override { return size_; }

  std::string library() const override {
    std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
    int length = 0;
    MPI_Get_library_version(text.data(), &length);
    const std::string all = text.data();
    return all.substr(0, all.find_first_of(",\n"));
  }

  void send(int receiver, const std::string& bytes) override {
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, receiver, 0, MPI_COMM_WORLD, &request);
    wait_until([&](int* done) { MPI_Test(&request, done, MPI_STATUS_IGNORE); });
  }

  Message receive() override {
    MPI_Status status{};
    wait_until([&](int* done) { MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, done, &status); });
    int count = 0;
    MPI_Get_count(&status, MPI_BYTE, &count);
    Message message{status.MPI_SOURCE, std::string(count, '\0')};
    MPI_Recv(message.bytes.data(), count, MPI_BYTE, message.sender, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return message;
  }

 private:
  // MPI's own waits spin, which would take a whole core from a worker that shares it.
  template <class Poll>
  static void wait_until(const Poll& poll) {
    constexpr long kEagerPolls = 100;
    constexpr long kLongestNap = 500;
    int done = 0;
    for (long polls = 1; poll(&done), done == 0; ++polls) {
      if (polls > kEagerPolls)
        std::this_thread::sleep_for(std::chrono::microseconds(std::min(kLongestNap, 10 * (polls - kEagerPolls))));
    }
  }

  int rank_ = 0;
  int size_ = 1;
};

}  // namespace
}  // namespace kempe::experiment

kempe::experiment::Cluster* kempe_join_mpi() { return new kempe::experiment::MpiCluster(); }
