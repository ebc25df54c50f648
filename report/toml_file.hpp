// Settings and languages are TOML files in which every value is text.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pilab::report {

struct TomlEntry {
  std::string key;    // With its table: "title.group".
  std::string text;   // A whole number as its digits, a list as a line for each item.
  std::string place;  // "report.toml, line 7", for messages.
};

// Throws with the file, the line and the cause.
std::vector<TomlEntry> read_toml(const std::filesystem::path& path);

}  // namespace pilab::report
