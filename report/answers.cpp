#include "report/answers.hpp"

#include <fmt/format.h>

#include <map>

#include "base/files.hpp"
#include "report/words.hpp"

namespace pilab::report {
namespace fs = std::filesystem;

void write_starters(const fs::path& settings_path, const Settings& settings) {
  const Templates templates(settings.templates);
  const Words words(templates, settings.language, settings.style);
  const fs::path answers =
      settings.answers.empty() ? settings_path.parent_path() / kAnswersName : settings.answers;
  if (settings_path.has_parent_path()) fs::create_directories(settings_path.parent_path());
  for (const auto& [path, name] :
       {std::pair(settings_path, kSettingsName), std::pair(answers, kAnswersName)}) {
    const bool created = create_file(path, words.label(name.string()));
    print_output(fmt::format("{} {}\n", created ? "Wrote" : "Kept the existing", path.string()));
  }
}

std::string read_answers(const Settings& settings, const Templates& templates) {
  const Record own = templates.phrases(settings.language);
  std::map<std::string, std::string> translations;
  for (const std::string& language : templates.languages()) {
    const Record phrases = templates.phrases(language);
    for (const auto& [key, question] : phrases.fields()) {
      if (key.starts_with("question.") && own.has(key)) {
        translations["## " + to_text(question)] = "## " + own.text(key);
      }
    }
  }
  const std::string text = replace_all(read_text_file(settings.answers, 1), "\r\n", "\n");
  Names lines = split(printable(replace_all(text, "\r", "\n")), '\n');
  for (std::string& line : lines) {
    for (const auto& [asked, translated] : translations) {
      if (!line.starts_with(asked)) continue;
      // An answer typed on the question's own line would be dropped with the empty heading.
      const std::size_t answer = std::min(line.find_first_not_of(" \t", asked.size()), line.size());
      line = fmt::format("{}\n{}", translated, line.substr(answer));
      break;
    }
  }
  return join(lines, "\n");
}

}  // namespace pilab::report
