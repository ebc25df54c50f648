// The code that was measured and what the runs printed, both as the results files hold them.
#include "report/sections/sections.hpp"

namespace pilab::report {

Records measured_kernels(const Study& study) {
  Records all;
  // A ladder has its kernels from the plainest up, so it goes first.
  for (const bool ladder : {true, false}) {
    for (const Run& run : study.runs()) {
      if ((run.file.experiment == "ladder") != ladder) continue;
      all.insert(all.end(), run.file.kernels.begin(), run.file.kernels.end());
    }
  }
  // In the order in which the report comes to them.
  const Names programs{"onethread",   "multithread",   "cuda_pi",       "opencl_pi",  "mpi_pi",
                       "device_info", "vector_reduce", "double_buffer", "fft_compare"};
  Records kernels;
  for (const Records& same : group_by(all, {"program", "name", "source"})) {
    Record& kernel = kernels.emplace_back(same.front());
    kernel.set("place", std::find(programs.begin(), programs.end(), kernel.text_or("program", "")) -
                            programs.begin());
  }
  return sorted_by(kernels, "place");
}

void write_sources(Writer& writer) {
  for (const Records& one_file : group_by(measured_kernels(writer.study), {"program", "source"})) {
    const Record& kernel = one_file.front();
    if (!kernel.has("source")) continue;
    Names names;
    for (const Record& each : one_file) names.push_back(each.text_or("name", ""));
    const Record values{{"program", kernel.text_or("program", "")},
                        {"kernels", join(names, ", ")},
                        {"file", kernel.text_or("file", "")}};
    writer.listing(writer.words.label("appendix.source", values), "cpp",
                   kernel.text_or("source", ""));
  }
}

void write_outputs(Writer& writer) {
  for (const Run& run : writer.study.runs()) {
    if (run.file.output.empty()) continue;
    const Record values{{"program", run.file.program},
                        {"machine", writer.machine_name(run.machine)},
                        {"partial", !run.file.complete}};
    writer.listing(writer.words.label("appendix.output", values), "text",
                   "$ " + run.file.command + "\n" + run.file.output);
  }
}

}  // namespace pilab::report
