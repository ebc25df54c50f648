// What the study ends with: the lab's own table, and the GPU beside the CPU.
#pragma once

#include "study/study.hpp"
#include "tables/table.hpp"

namespace pilab::study {

Tables summary_tables(const Outcome& outcome);

}  // namespace pilab::study
