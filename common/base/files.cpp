#include "base/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>

namespace pilab {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void throw_file_error(std::string_view action, const fs::path& path, int code) {
  throw std::system_error(code, std::generic_category(),
                          fmt::format("cannot {} {}", action, path.string()));
}

// Returns 0 or the errno. A file that could not be written whole is removed again.
int write_new_file(const fs::path& path, std::string_view content) {
  std::FILE* file = std::fopen(path.c_str(), "wx");
  if (file == nullptr) return errno;
  const bool written = std::fwrite(content.data(), 1, content.size(), file) == content.size();
  if (std::fclose(file) == 0 && written) return 0;
  const int code = errno;
  std::remove(path.c_str());
  return code;
}

}  // namespace

std::string read_text_file(const fs::path& path, std::uintmax_t max_megabytes) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) throw_file_error("read", path, error.value());
  if (size > max_megabytes * 1'000'000) {
    throw std::runtime_error(
        fmt::format("{} is larger than the limit of {} MB", path.string(), max_megabytes));
  }
  std::string text(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text))) {
    throw_file_error("read", path, errno);
  }
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw std::runtime_error(fmt::format(
        "{} is UTF-16, as a PowerShell redirect writes it; save it as UTF-8 (in Notepad: "
        "Save as, Encoding)",
        path.string()));
  }
  return text;
}

void replace_file(const fs::path& path, std::string_view content) {
  const fs::path draft = path.parent_path() / fmt::format(".pilab-{}.tmp", getpid());
  std::remove(draft.c_str());
  if (const int code = write_new_file(draft, content)) throw_file_error("write", path, code);
  if (std::rename(draft.c_str(), path.c_str()) != 0) {
    const int code = errno;
    std::remove(draft.c_str());
    throw_file_error("write", path, code);
  }
}

bool create_file(const fs::path& path, std::string_view content) {
  const int code = write_new_file(path, content);
  if (code != 0 && code != EEXIST) throw_file_error("write", path, code);
  return code == 0;
}

fs::path create_fresh_folder(const fs::path& path) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  for (int attempt = 1; !error || error == std::errc::file_exists; ++attempt) {
    fs::path folder = path;
    if (attempt > 1) folder += fmt::format("-{}", attempt);
    if (fs::create_directory(folder, error)) return folder;
  }
  throw_file_error("create", path, error.value());
}

void print_output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw_file_error("write to", "standard output", errno);
  }
}

}  // namespace pilab
