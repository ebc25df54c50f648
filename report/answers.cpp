#include "report/answers.hpp"

#include <fmt/core.h>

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
  Names lines = split(printable(read_text_file(settings.answers, 1)), '\n');
  for (std::string& line : lines) {
    if (const auto found = translations.find(line); found != translations.end())
      line = found->second;
  }
  return join(lines, "\n");
}

}  // namespace pilab::report
