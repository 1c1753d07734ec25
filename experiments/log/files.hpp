#pragma once

// Files that must survive a kill, a full disk and a second run. Everything here throws std::runtime_error.

#include <filesystem>
#include <string>
#include <string_view>

namespace kempe::experiment {

// As `sha256sum` prints it.
std::string sha256_of_text(std::string_view text);
std::string sha256_of_file(const std::filesystem::path& file);

// Makes the folders above it. A reader finds the old file or the new one, never a part.
void replace_file(const std::filesystem::path& file, std::string_view text);

// Makes the folder, and keeps other runs out of it. The system lifts the lock when the process ends, however it ends.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  int descriptor_ = -1;
};

}  // namespace kempe::experiment
