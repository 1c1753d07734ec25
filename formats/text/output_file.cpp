#include "kempe/formats/text/output_file.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "kempe/core/types.hpp"

namespace kempe {
namespace {

namespace fs = std::filesystem;

// A signal handler may take no lock, so the drafts are listed in slots of their own.
std::array<std::atomic<const char*>, 256> drafts;
std::atomic<long> drafts_made;

void relist(const char* from, const char* to) {
  for (std::atomic<const char*>& slot : drafts) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

}  // namespace

OutputFile::OutputFile(fs::path path) : name_(std::move(path)) {
  std::error_code error;
  const fs::file_status status = fs::status(name_, error);
  target_ = fs::weakly_canonical(name_, error);
  const std::string text = name_.string();
  const bool is_descriptor = text.starts_with("/dev/std") || text.starts_with("/dev/fd/") || text.starts_with("/proc/");
  if (!error && !is_descriptor && (fs::is_regular_file(status) || !fs::exists(status))) {
    if (fs::exists(status) && access(target_.c_str(), W_OK) != 0) fail(errno);
    draft_ = target_.parent_path() / fmt::format(".kempe-{}-{}.part", getpid(), ++drafts_made);
    relist(nullptr, draft_.c_str());
  }
  stream_.open(draft_.empty() ? name_ : fs::path(draft_), std::ios::binary);
  if (!stream_) fail(errno);
  if (!draft_.empty() && fs::exists(status)) fs::permissions(draft_, status.permissions(), error);
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::write(std::string_view text) {
  if (!(stream_ << text)) fail(errno);
}

void OutputFile::commit() {
  stream_.close();
  if (!stream_) fail(errno);
  std::error_code error;
  if (!draft_.empty()) fs::rename(draft_, target_, error);
  if (error) fail(error.value());
  discard();
}

void OutputFile::fail(int cause) {
  discard();
  throw InputError(fmt::format("{} cannot be written: {}", name_.string(), std::generic_category().message(cause)));
}

void OutputFile::discard() {
  if (draft_.empty()) return;
  unlink(draft_.c_str());
  relist(draft_.c_str(), nullptr);
  draft_.clear();
}

void OutputFile::discard_drafts() noexcept {
  for (const std::atomic<const char*>& slot : drafts) {
    if (const char* draft = slot.load()) unlink(draft);
  }
}

void write_file(const fs::path& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace kempe
