#pragma once

#include <map>
#include <string>
#include <string_view>

namespace pilab {

// The text of source files, by file name, which pilab_embed() in cmake/ builds into a program.
using EmbeddedFiles = std::map<std::string, std::string_view>;

}  // namespace pilab
