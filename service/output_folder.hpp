#pragma once

#include <filesystem>
#include <string>

namespace kempe::service {

// A folder that a command writes files into. Both functions throw InputError.
class OutputFolder {
 public:
  // Makes it if it is missing.
  explicit OutputFolder(const std::string& path);

  // Returns the path of the file.
  std::string write(const std::string& name, const std::string& text) const;

 private:
  std::filesystem::path path_;
};

}  // namespace kempe::service
