// The two files that a student fills in.
#pragma once

#include <filesystem>

#include "report/settings.hpp"
#include "report/templates.hpp"

namespace pilab::report {

inline const std::filesystem::path kSettingsName = "report.toml";
inline const std::filesystem::path kAnswersName = "answers.md";

// --init: writes the settings file and the questions beside it, each only if it is not there.
void write_starters(const std::filesystem::path& settings_path, const Settings& settings);

// The answers file, with the questions in the report's language, whichever they were written in.
std::string read_answers(const Settings& settings, const Templates& templates);

}  // namespace pilab::report
