// File handling that never harms an earlier file. Every error names the path and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace pilab {

// Reads a UTF-8 file. Refuses one above the limit before reading it, and UTF-16 with the remedy.
std::string read_text_file(const std::filesystem::path& path, std::uintmax_t max_megabytes = 100);

// Writes beside `path` and renames, so that a crash or a full disk leaves the old file whole.
void replace_file(const std::filesystem::path& path, std::string_view content);

// Creates `path` unless something of that name exists, and says whether it did.
bool create_file(const std::filesystem::path& path, std::string_view content);

// Creates `path`, or else `path-2`, `path-3` and so on. Two processes never get the same folder.
std::filesystem::path create_fresh_folder(const std::filesystem::path& path);

// Writes to standard output and flushes, so that a closed pipe or a full disk is an error.
void print_output(std::string_view text);

}  // namespace pilab
