#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace kempe {

// A file that takes the place of the old one only once it is whole. Until then it is a hidden draft beside it, which
// goes if the writing is given up. A device or a pipe is written directly. Failures throw InputError.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view text);
  void commit();

  // Removes all drafts, for a signal handler that ends the process.
  static void discard_drafts() noexcept;

 private:
  [[noreturn]] void fail(int cause);
  void discard();

  std::filesystem::path name_;
  std::filesystem::path target_;  // where any links lead
  std::string draft_;             // empty if there is none
  std::ofstream stream_;
};

void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace kempe
