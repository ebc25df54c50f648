// When each chunk was in each stage.
#pragma once

#include <array>
#include <vector>

#include "results/record.hpp"

namespace pilab::double_buffer {

// In seconds from the start of the integration.
struct Span {
  double start = 0;
  double end = 0;
};

enum Stage { kFill, kTransfer, kCompute };  // As in kStageNames.

// For each stage, a span for each chunk.
using Timeline = std::array<std::vector<Span>, 3>;

double busy_seconds(const std::vector<Span>& spans);

// How much of the time in `spans` lies within any of `others`.
double overlap_seconds(const std::vector<Span>& spans, std::vector<Span> others);

// Adds a sample to each stage's series of times, and to that of the overlap.
void append_stage_times(Record& result, const Timeline& timeline);

void set_timeline(Record& result, const Timeline& timeline);

}  // namespace pilab::double_buffer
