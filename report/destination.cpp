#include "report/destination.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <set>

#include "base/files.hpp"

namespace pilab::report {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void refuse_to_replace(const fs::path& path) {
  throw std::runtime_error(fmt::format(
      "{} exists, and may hold your edits; choose another -o, or replace it with --force",
      path.string()));
}

// Says whether it had to.
bool make_folder(const fs::path& folder) {
  std::error_code error;
  const bool created = fs::create_directories(folder, error);
  if (error) throw std::system_error(error, "cannot create the folder " + folder.string());
  return created;
}

}  // namespace

Destination::Destination(const fs::path& folder, bool force)
    : folder_(folder.empty() ? create_fresh_folder("pilab-report") : folder), force_(force) {
  if (!folder.empty()) created_ = make_folder(folder);
  if (access(folder_.c_str(), W_OK | X_OK) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write in " + folder_.string());
  }
  for (const std::string& format : kFormats) {
    const fs::path earlier = folder_ / ("report." + format);
    if (!force && fs::exists(earlier)) refuse_to_replace(earlier);
  }
}

Destination::~Destination() {
  if (created_) rmdir(folder_.c_str());
}

void Destination::publish(const fs::path& products) const {
  constexpr std::uintmax_t kLargestMegabytes = 2000;
  const std::set<fs::path> sources(fs::recursive_directory_iterator(products), {});
  std::vector<fs::path> added;
  try {
    for (const fs::path& source : sources) {
      if (fs::is_directory(source)) continue;
      const fs::path target = folder_ / source.lexically_relative(products);
      if (make_folder(target.parent_path())) added.push_back(target.parent_path());
      const std::string content = read_text_file(source, kLargestMegabytes);
      if (create_file(target, content)) {
        added.push_back(target);
      } else if (force_) {
        replace_file(target, content);
      } else {
        refuse_to_replace(target);
      }
    }
  } catch (const std::exception&) {
    for (; !added.empty(); added.pop_back()) std::remove(added.back().c_str());
    throw;
  }
}

}  // namespace pilab::report
