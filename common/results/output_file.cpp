#include "results/output_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "base/errors.hpp"
#include "base/files.hpp"

namespace pilab {
namespace fs = std::filesystem;

namespace {

// The final rename would put a new file in place of a device, or of one that we are printing to.
fs::path replaceable(const fs::path& path) {
  std::error_code absent;
  if (fs::equivalent(path, "/dev/stdout", absent) || fs::equivalent(path, "/dev/stderr", absent)) {
    throw UsageError(
        "--output names the file that is being printed to; use --format json for that");
  }
  if (!path.has_filename() || (fs::exists(path) && !fs::is_regular_file(path))) {
    throw UsageError(
        fmt::format("--output needs the name of a file, and '{}' is not one", path.string()));
  }
  if (path.has_parent_path() && !fs::is_directory(path.parent_path())) {
    throw std::runtime_error(
        fmt::format("there is no folder {}; create it first", path.parent_path().string()));
  }
  return fs::is_symlink(path) ? fs::weakly_canonical(path) : path;
}

}  // namespace

OutputFile::OutputFile(const fs::path& path, const Results& results) : path_(replaceable(path)) {
  if (fs::exists(path_) && access(path_.c_str(), W_OK) != 0) {
    throw std::runtime_error(
        fmt::format("{} is write-protected; choose another --output", path.string()));
  }
  // A partial file that is already there holds another run's samples.
  const std::string json = to_json(results);
  for (int attempt = 1; partial_path_.empty() || !create_file(partial_path_, json); ++attempt) {
    partial_path_ = path_;
    if (path_.extension() == ".json") partial_path_.replace_extension();
    partial_path_ += attempt == 1 ? ".partial.json" : fmt::format(".{}.partial.json", attempt);
  }
}

OutputFile::~OutputFile() {
  if (!partial_needed_) std::remove(partial_path_.c_str());
}

void OutputFile::save(const Results& results) {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  replace_file(results.complete ? path_ : partial_path_, to_json(results));
  partial_needed_ = !results.complete && !results.results.empty();
  // However many cases there are, saving takes no more than a tenth of the run.
  const auto end = std::chrono::steady_clock::now();
  next_save_ = end + std::max<std::chrono::nanoseconds>(100ms, 10 * (end - start));
}

}  // namespace pilab
