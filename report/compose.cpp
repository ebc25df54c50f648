#include "report/compose.hpp"

#include "report/numbering.hpp"
#include "report/sections/sections.hpp"

namespace pilab::report {
namespace {

// By their names in the outline. A section with no data writes nothing.
constexpr std::pair<const char*, void (*)(Writer&)> kSections[] = {
    {"summary", write_summary},
    {"kernels", write_kernel_list},
    {"machines", write_machines},
    {"runs", write_runs},
    {"correctness", write_correctness},
    {"serial", write_serial_kernels},
    {"sharing", write_thread_kernels},
    {"scaling", write_scaling},
    {"schedules", write_schedules},
    {"smt", write_smt},
    {"cuda", write_cuda},
    {"opencl", write_opencl},
    {"mpi", write_mpi},
    {"back_ends", write_back_ends},
    {"device_info", write_device_info},
    {"vector_reduce", write_vector_reduce},
    {"double_buffer", write_double_buffer},
    {"fft_compare", write_fft_compare},
    {"verdicts", write_verdicts},
    {"conclusions", write_conclusions},
    {"measurements", write_measurements},
    {"sources", write_sources},
    {"outputs", write_outputs}};

Record title_values(const Study& study, const Words& words, const Settings& settings) {
  std::string last_date;
  for (const Run& run : study.runs()) last_date = std::max(last_date, run.file.date);
  const Record defaults{{"work", words.label("title.work")},
                        {"topic", words.label("title.topic")},
                        {"year", last_date.substr(0, last_date.find('-'))}};
  Record values;
  for (const std::string& field : kTitleFields) {
    values.set(field, settings.title.text_or(field, defaults.text_or(field, "")));
  }
  // Two spaces at the end of a line keep it a line.
  Names authors = split(values.text("authors"), '\n');
  std::erase(authors, "");
  for (std::string& author : authors) author = as_markdown(author);
  return values.set("author_lines", join(authors, "  \n"))
      .set("several_authors", authors.size() > 1)
      .set("signed", !authors.empty() || settings.title.has("group"));
}

}  // namespace

Draft compose(const Study& study, const Words& words, const Settings& settings,
              const std::string& answers) {
  Record values = title_values(study, words, settings).set("answers", answers);
  Writer writer(study, words);
  for (const auto& [name, write] : kSections) {
    write(writer);
    std::string text = writer.take_section();
    values.set(name, text.erase(text.find_last_not_of('\n') + 1));
  }
  values.set("exercises", !study.rows_on(Topic::kExercise).empty())
      .set("pi", study.rows_on(Topic::kExercise).size() < study.runs().size());
  const Numbering numbering{settings.style == "dstu", split(words.label("appendix.letters"), ' ')};
  return {printable(values.text("topic")),
          number_document(words.say("report.md", values), numbering), writer.tables(),
          writer.charts()};
}

}  // namespace pilab::report
