// Hands each run of an exercise to its section, and says what the run had to leave out.
#include <fmt/format.h>

#include "report/sections/sections.hpp"

namespace pilab::report {

void for_each_run(Writer& writer, const std::string& program,
                  void (*write)(Writer&, const Results& file)) {
  for (const Run& run : writer.study.runs()) {
    if (run.file.program != program || run.rows.empty()) continue;
    Results file = run.file;
    file.results = run.rows;
    try {
      write(writer, file);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("{}: {}", run.path.string(), error.what()));
    }
    for (const auto& [field, name] :
         {std::pair("left_out_cuda", "CUDA"), std::pair("left_out_opencl", "OpenCL")}) {
      if (file.machine.has(field)) writer.paragraph("exercise.left_out", {{"backend", name}});
    }
  }
}

}  // namespace pilab::report
