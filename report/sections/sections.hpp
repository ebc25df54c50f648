// The parts of the report that come from the data. Each writes nothing when it has no data.
#pragma once

#include "report/writer.hpp"

namespace pilab::report {

// setup.cpp
void write_kernel_list(Writer& writer);
void write_machines(Writer& writer);
void write_runs(Writer& writer);

// correctness.cpp
void write_correctness(Writer& writer);

// kernels.cpp
void write_serial_kernels(Writer& writer);
void write_thread_kernels(Writer& writer);
// For each problem in the rows of one run, a row a case, under the phrases of `key`.
void write_cases(Writer& writer, const std::string& key, const Records& rows);
// A bar for each row, named by its "label".
BarChart rate_bars(const Words& words, const Records& rows);

// scaling.cpp
void write_scaling(Writer& writer);
void write_mpi(Writer& writer);
void write_measurements(Writer& writer);

// threads.cpp
void write_schedules(Writer& writer);
void write_smt(Writer& writer);

// devices.cpp
void write_cuda(Writer& writer);
void write_opencl(Writer& writer);
void write_back_ends(Writer& writer);
// Milliseconds against the field `across`.
Series time_series(std::string label, const Records& rows, const std::string& across = "intervals");

// exercise_runs.cpp
// An exercise's fields are first read in `write`, so here a damaged file is named. `file` has the
// run's rows as its results.
void for_each_run(Writer& writer, const std::string& program,
                  void (*write)(Writer&, const Results& file));

// device_info.cpp
void write_device_info(Writer& writer);

// offload.cpp
void write_vector_reduce(Writer& writer);
void write_fft_compare(Writer& writer);

// double_buffer.cpp
void write_double_buffer(Writer& writer);

// findings.cpp
void write_verdicts(Writer& writer);
std::string key_of(Verdict verdict);
// The finding's figures, in the phrase "GROUP.REASON", and the sentences that qualify them.
std::string evidence_for(const Writer& writer, const Finding& finding, const std::string& group);
// What limits the test on that machine; mostly empty.
std::string caveat_for(const Writer& writer, const Finding& finding);

// conclusions.cpp
void write_summary(Writer& writer);
void write_conclusions(Writer& writer);

// appendices.cpp
void write_sources(Writer& writer);
void write_outputs(Writer& writer);
// Each kernel that was measured, once for each version of its source.
Records measured_kernels(const Study& study);

}  // namespace pilab::report
