#include "harness/backends.hpp"

#include <fmt/format.h>

#include "cli/program.hpp"
#include "harness/memory.hpp"

namespace pilab {
namespace {

const std::string kLeftOut = "left_out_";

}  // namespace

void add_backends(const Arguments& arguments, const Names& known, Experiment& experiment,
                  const std::function<void(const std::string&)>& add) {
  const Names chosen = arguments.has("backend") ? arguments.choices("backend", known) : known;
  Names reasons;
  bool too_large = false;
  const auto leave_out = [&](const std::string& name, const std::string& reason) {
    experiment.file.machine.set(kLeftOut + name, reason);
    reasons.push_back(reason);
  };
  for (const std::string& name : known) {
    try {
      if (contains(chosen, name)) add(name);
    } catch (const DeviceError& error) {
      leave_out(name, error.what());
    } catch (const DoesNotFit& error) {
      leave_out(name, error.what());
      too_large = true;
    }
  }
  if (experiment.cases.empty()) {
    if (too_large) throw UsageError(join(reasons, "\n"));
    throw DeviceError(join(reasons, "\n"));
  }
  if (experiment.format != "csv") return;  // The one format with no place for a note.
  for (const std::string& note : left_out_notes(experiment.file)) warn(note);
}

void throw_not_built(const std::string& backend) {
  throw DeviceError(fmt::format(
      "this build has no {} back end; install what cmake reports missing, and build again",
      backend));
}

Names left_out_notes(const Results& file) {
  Names notes;
  for (const auto& [name, reason] : file.machine.fields()) {
    if (!name.starts_with(kLeftOut)) continue;
    notes.push_back(fmt::format("Left out {}: {}.", name.substr(kLeftOut.size()), to_text(reason)));
  }
  return notes;
}

Record add_device(Results& file, const std::string& backend, Record device) {
  file.devices.push_back(std::move(device.set("backend", backend)));
  return file.devices.back().only({"backend", "device"});
}

void add_kernel(Results& file, const std::string& name, const std::string& lesson,
                const EmbeddedFiles& sources, const std::string& source_file) {
  Record kernel{{"program", file.program}, {"name", name}, {"lesson", lesson}};
  if (!source_file.empty()) {
    kernel.set("file", source_file).set("source", std::string(sources.at(source_file)));
  }
  if (!contains(file.kernels, kernel)) file.kernels.push_back(kernel);
}

}  // namespace pilab
