#include "kempe/service/output_folder.hpp"

#include <fmt/format.h>

#include "kempe/core/types.hpp"
#include "kempe/formats/text/output_file.hpp"

namespace kempe::service {

OutputFolder::OutputFolder(const std::string& path) : path_(path) {
  std::error_code error;
  std::filesystem::create_directories(path_, error);
  if (error) throw InputError(fmt::format("the folder {} cannot be made: {}", path, error.message()));
}

std::string OutputFolder::write(const std::string& name, const std::string& text) const {
  std::string path = (path_ / name).string();
  write_file(path, text);
  return path;
}

}  // namespace kempe::service
