// The results file: what one run of one program measured. See docs/results-format.md.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "results/record.hpp"

namespace pilab {

struct Results {
  std::string program;
  std::string experiment;
  std::string command;  // As typed, less the options that name a path.
  std::string date;
  bool complete = false;
  Record machine;
  Record build;
  Records devices;
  Records kernels;
  Records results;     // A record a case, each with at least one sample in "seconds".
  std::string output;  // The tables as the run printed them.

  bool operator==(const Results&) const = default;
};

std::string to_json(const Results& results);

// These throw with the cause when the text is not a results file that this release reads.
Results parse_results(std::string_view json);
Results read_results(const std::filesystem::path& path);

}  // namespace pilab
