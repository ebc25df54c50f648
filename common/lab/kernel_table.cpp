#include "lab/kernel_table.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "quadrature/recorded.hpp"

namespace pilab {

std::size_t KernelCatalog::index_of(std::string_view name) const {
  for (std::size_t i = 0; i < kernels_.size(); ++i) {
    if (kernels_[i].name == name) return i;
  }
  throw std::logic_error(fmt::format("{} has no kernel named '{}'", program_, name));
}

Record KernelCatalog::describe(std::string_view name) const {
  const KernelInfo& kernel = info(name);
  const std::string stem = join(split(name, '-'), "_") + ".";
  const auto own = sources_.lower_bound(stem);
  if (own == sources_.end() || !own->first.starts_with(stem)) {
    throw std::logic_error(fmt::format("the kernel '{}' needs a file kernels/{}*", name, stem));
  }
  std::string source(own->second);
  for (const std::string& file : kernel.helper_files) {
    source += fmt::format("\n// ----- {} -----\n{}", file, sources_.at(file));
  }
  Record record{{"program", program_}, {"name", kernel.name}, {"lesson", kernel.lesson}};
  record_bound(record, kernel.bound);
  return record.set("default_intervals", kernel.default_intervals)
      .set("file", own->first)
      .set("source", source);
}

Table KernelCatalog::listing() const {
  Table table{"The kernels of " + program_, {{"kernel", false}, {"lesson", false}}};
  for (const KernelInfo& kernel : kernels_) {
    table.rows.push_back({kernel.name, kernel.lesson});
    if (kernel.only_by_name) table.notes.push_back(kernel.name + " runs only when it is named.");
  }
  return table;
}

}  // namespace pilab
