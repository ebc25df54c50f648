// Plans the cases of multithread's three experiments: the sweep, weak scaling, hyper-threading.
#pragma once

#include "cli/arguments.hpp"
#include "machine/topology.hpp"

namespace pilab::multithread {

Options sweep_options();

// The parameters of every case, with its "cpus". The serial baselines come first.
Records plan_sweep(const Arguments& arguments, const Topology& topology);

}  // namespace pilab::multithread
