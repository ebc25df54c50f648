// The options that all pi programs share, and the cases that their lists multiply out to.
#pragma once

#include "cli/experiment.hpp"
#include "cli/program.hpp"
#include "lab/kernel_table.hpp"

namespace pilab {

// The shared options around a program's own.
Options pi_options(const Options& own);

// Whether --kernel says "all".
bool asks_for_ladder(const Arguments& arguments);

// One of a program's own lists. A kernel whose row does not name it gets one case without it,
// and so does every kernel when it has no values: the program then chooses for each case.
struct Axis {
  template <class Values>
  Axis(std::string option, const Values& list)
      : name(std::move(option)), values(list.begin(), list.end()) {}

  std::string name;
  std::vector<Value> values;
};

struct PlanDefaults {
  Names kernels{"tuned"};
  Integers intervals{};  // When empty, each kernel's own.
};

// The parameters of every case, the last axis changing fastest.
Records plan_cases(const Arguments& arguments, const KernelCatalog& catalog,
                   const std::vector<Axis>& axes, const PlanDefaults& defaults = {});

// An experiment that prints the pi tables, with the planned kernels described in its file.
Experiment pi_experiment(const Arguments& arguments, const Topology& topology,
                         const KernelCatalog& catalog, const Records& plan);

// run_program(), answering --list as well.
int run_pi_program(int argc, char** argv, const std::function<Usage()>& usage,
                   const KernelCatalog& catalog, const std::function<void(const Arguments&)>& body);

}  // namespace pilab
