#include "lab/plan.hpp"

#include <fmt/format.h>

#include "cli/formats.hpp"
#include "lab/pi_tables.hpp"
#include "quadrature/recorded.hpp"

namespace pilab {
namespace {

Names chosen_kernels(const Arguments& arguments, const KernelCatalog& catalog,
                     const Names& defaults) {
  if (!arguments.has("kernel")) return defaults;
  Names allowed;
  Names ladder;
  for (const KernelInfo& kernel : catalog.all()) {
    allowed.push_back(kernel.name);
    if (!kernel.only_by_name) ladder.push_back(kernel.name);
  }
  allowed.emplace_back("all");
  Names chosen;
  for (const std::string& word : arguments.choices("kernel", allowed)) {
    const Names named = word == "all" ? ladder : Names{word};
    chosen.insert(chosen.end(), named.begin(), named.end());
  }
  return chosen;
}

void refuse_unused(const Arguments& arguments, const KernelCatalog& catalog, const Names& chosen,
                   const std::string& option) {
  Names users;
  for (const KernelInfo& kernel : catalog.all()) {
    if (!contains(kernel.options, option)) continue;
    if (contains(chosen, kernel.name)) return;
    users.push_back(kernel.name);
  }
  if (arguments.has(option)) {
    throw UsageError(fmt::format("--{} applies to none of the chosen kernels, only to: {}", option,
                                 join(users, ", ")));
  }
}

Records multiplied(const Records& cases, const Axis& axis, std::size_t planned) {
  if (planned + cases.size() * axis.values.size() > kMostCases) {
    throw UsageError(fmt::format(
        "the lists multiply out to more than the limit of {} cases; shorten them", kMostCases));
  }
  Records product;
  for (const Record& one : cases) {
    for (const Value& value : axis.values) product.push_back(Record(one).set(axis.name, value));
  }
  return product;
}

}  // namespace

bool asks_for_ladder(const Arguments& arguments) {
  return contains(parse_words(arguments.text("kernel", "tuned")), "all");
}

Options pi_options(const Options& own) {
  const Options shared{
      {"intervals,n", "LIST",
       "from 1 to 1e15 (default 1e8). A count: 1000, 2.5e9, 2^24, 100_000.\n"
       "A list: 1,2,4 or 1..8 or 1e3..1e9:x10, or a mix"},
      {"integrand", "LIST", "circle, sqrt(1 - x^2) (default); arctan, 1 / (1 + x^2)"},
      {"rule", "LIST", "trapezoid (default) or midpoint"},
      {"precision", "LIST", "double (default) or float, for evaluating the integrand"},
      {"kernel,k", "LIST", "tuned (default), textbook, another from --list, or all"},
      {"list", "", "explain the kernels"}};
  return shared + own + experiment_options();
}

Records plan_cases(const Arguments& arguments, const KernelCatalog& catalog,
                   const std::vector<Axis>& axes, const PlanDefaults& defaults) {
  const Names kernels = chosen_kernels(arguments, catalog, defaults.kernels);
  for (const Axis& axis : axes) refuse_unused(arguments, catalog, kernels, axis.name);
  const Integers intervals = arguments.counts("intervals", {1, kMostIntervals}, defaults.intervals);
  Records plan;
  for (const std::string& name : kernels) {
    const KernelInfo& kernel = catalog.info(name);
    std::vector<Axis> used{
        {"integrand", arguments.choices("integrand", kIntegrandNames)},
        {"rule", arguments.choices("rule", kRuleNames)},
        {"precision", arguments.choices("precision", kPrecisionNames)},
        {"intervals", intervals.empty() ? Integers{kernel.default_intervals} : intervals}};
    for (const Axis& axis : axes) {
      if (contains(kernel.options, axis.name) && !axis.values.empty()) used.push_back(axis);
    }
    Records cases{Record{{"kernel", name}}};
    for (const Axis& axis : used) cases = multiplied(cases, axis, plan.size());
    plan.insert(plan.end(), cases.begin(), cases.end());
  }
  return plan;
}

Experiment pi_experiment(const Arguments& arguments, const Topology& topology,
                         const KernelCatalog& catalog, const Records& plan) {
  Experiment experiment(arguments, topology);
  if (asks_for_ladder(arguments)) experiment.file.experiment = "ladder";
  for (const Records& cases : group_by(plan, {"kernel", "baseline"})) {
    if (cases.front().flag("baseline")) continue;  // Another program's kernel.
    experiment.file.kernels.push_back(catalog.describe(cases.front().text("kernel")));
  }
  experiment.derive = derive_pi_rows;
  experiment.tables = pi_tables;
  return experiment;
}

int run_pi_program(int argc, char** argv, const std::function<Usage()>& usage,
                   const KernelCatalog& catalog,
                   const std::function<void(const Arguments&)>& body) {
  return run_program(argc, argv, usage, [&](const Arguments& arguments) {
    if (!arguments.has("list")) return body(arguments);
    print_tables({catalog.listing()}, arguments.choice("format", {"table", "markdown", "latex"}));
  });
}

}  // namespace pilab
