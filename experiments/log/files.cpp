#include "kempe/experiments/log/files.hpp"

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <sstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nettle/sha2.h>
#include <nettle/version.h>
#include <sys/file.h>
#include <unistd.h>

#include "kempe/core/types.hpp"
#include "kempe/formats/text/output_file.hpp"

namespace kempe::experiment {
namespace {

namespace fs = std::filesystem;

std::string sha256_of(std::istream& stream) {
  sha256_ctx state{};
  sha256_init(&state);
  std::string block(1 << 16, '\0');
  while (stream.read(block.data(), std::ssize(block)).gcount() > 0) {
    sha256_update(&state, stream.gcount(), reinterpret_cast<const std::uint8_t*>(block.data()));
  }
  std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
#if NETTLE_VERSION_MAJOR >= 4
  sha256_digest(&state, digest.data());
#else
  sha256_digest(&state, digest.size(), digest.data());
#endif
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) throw InputError(fmt::format("the folder {} cannot be made: {}", folder.string(), error.message()));
}

}  // namespace

std::string sha256_of_text(std::string_view text) {
  std::istringstream stream{std::string(text)};
  return sha256_of(stream);
}

std::string sha256_of_file(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string hash = sha256_of(stream);
  if (!stream.eof()) throw InputError(fmt::format("{} cannot be read", file.string()));
  return hash;
}

void replace_file(const fs::path& file, std::string_view text) {
  make_folder(file.parent_path());
  write_file(file, text);
}

// The lock has a file of its own, because a network file system locks only what is open for writing.
FolderLock::FolderLock(const fs::path& folder) {
  make_folder(folder);
  descriptor_ = open((folder / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  const int cause = errno;
  if (descriptor_ >= 0) close(descriptor_);
  if (cause == EWOULDBLOCK) {
    throw InputError(
        fmt::format("another run is still going in {}; wait for it, stop it, or give another --out", folder.string()));
  }
  throw InputError(
      fmt::format("the folder {} cannot be locked for writing: {}", folder.string(), std::strerror(cause)));
}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace kempe::experiment
