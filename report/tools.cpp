#include "report/tools.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cstdlib>
#include <thread>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/interrupt.hpp"

namespace pilab::report {
namespace fs = std::filesystem;
namespace {

// Close to what GitHub shows, and with no way to write an attribute or raw TeX.
const std::string kMarkdown =
    "markdown_strict+pipe_tables+backtick_code_blocks+fenced_code_blocks+tex_math_dollars"
    "+all_symbols_escapable+intraword_underscores+space_in_atx_header+strikeout+startnum"
    "+lists_without_preceding_blankline";

// In an ASCII locale, a Cyrillic path is garbled by pandoc and makes LibreOffice hang.
const std::string kUtf8Locale = "LC_ALL=C.UTF-8";

std::string file_url(const fs::path& path) {
  std::string url = "file://";
  for (const unsigned char byte : path.string()) {
    url += std::isalnum(byte) != 0 || byte == '/' ? std::string(1, static_cast<char>(byte))
                                                  : fmt::format("%{:02X}", byte);
  }
  return url;
}

void write_below(const fs::path& path, std::string_view content) {
  fs::create_directories(path.parent_path());
  replace_file(path, content);
}

}  // namespace

Job::Job(const Command& command, std::string package) : program_(command.words.front()) {
  try {
    process_ = std::make_unique<Process>(command);
  } catch (const std::system_error& error) {
    failure_ =
        error.code() == std::errc::no_such_file_or_directory
            ? std::make_exception_ptr(MissingTool(fmt::format(
                  "{} is not installed (sudo apt install {})", program_, std::move(package))))
            : std::make_exception_ptr(ToolError(error.what()));
  }
}

std::string Job::finish() {
  if (!process_) std::rethrow_exception(failure_);
  const Finished finished = process_->wait();
  if (interrupted()) throw Interrupted("interrupted");
  if (finished.status == 0) return finished.output;
  Names lines = split(printable(finished.errors), '\n');
  std::erase(lines, "");
  throw ToolError(
      fmt::format("{} failed with status {}: {}", program_, finished.status, join(lines, " ")));
}

Workshop::Workshop(const Templates& templates, const Settings& settings)
    : templates_(templates), settings_(settings) {
  std::string pattern = (fs::absolute(fs::temp_directory_path()) / "pilab-report-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot create " + pattern);
  }
  root_ = pattern;
  fs::create_directory(products());
}

Workshop::~Workshop() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void Workshop::put(const std::string& name, std::string_view content) const {
  write_below(products() / name, content);
}

Job Workshop::start_pandoc(const std::string& filter, const Names& arguments) const {
  Names words{"pandoc", "--from=" + kMarkdown, "--lua-filter=" + templates_.find(filter).string(),
              "--metadata=lang=" + settings_.language, "--metadata=style=" + settings_.style,
              // A picture that a template names may lie beside it.
              "--resource-path=.:" + templates_.folders().front().string(), "--wrap=none"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return {{words, {kUtf8Locale}, products()}, "pandoc"};
}

std::string Workshop::clean_answers(const std::string& markdown) const {
  write_below(root_ / "answers.md", markdown);
  fs::create_directory(products() / "pictures");
  const std::string folder = fs::absolute(settings_.answers).parent_path().string();
  try {
    std::string clean =
        start_pandoc("answers.lua", {"../answers.md", "--to=" + kMarkdown + "-raw_html",
                                     "--metadata=folder=" + folder})
            .finish();
    return clean.erase(clean.find_last_not_of('\n') + 1);
  } catch (const MissingTool&) {
    throw;
  } catch (const ToolError& error) {
    throw std::runtime_error(
        fmt::format("cannot use {}: {}", settings_.answers.string(), error.what()));
  }
}

std::vector<Job> Workshop::start_charts(const Files& charts,
                                        const std::string& decimal_sign) const {
  constexpr std::size_t kMostJobs = 4;
  const std::size_t cpus = std::max(1U, std::thread::hardware_concurrency());
  Names scripts(std::min({charts.size(), cpus, kMostJobs}),
                decimal_sign == "," ? "decimal = ','\n" : "decimal = '.'\n");
  std::size_t next = 0;
  for (const auto& chart : charts) scripts[next++ % scripts.size()] += chart.second;
  write_below(root_ / "chart.gp", read_text_file(templates_.find("chart.gp")));
  fs::create_directory(products() / "charts");
  std::vector<Job> jobs;
  for (const std::string& script : scripts) {
    const std::string name = fmt::format("../charts-{}.gp", jobs.size());
    replace_file(products() / name, "set loadpath '..'\n" + script);
    jobs.emplace_back(Command{{"gnuplot", "--default-settings", name}, {}, products()},
                      "gnuplot-nox");
  }
  return jobs;
}

Job Workshop::start_html(const std::string& title) const {
  return start_pandoc(
      "layout.lua",
      {"report.md", "--output=report.html", "--self-contained", "--mathml", "--no-highlight",
       "--template=" + templates_.find("page.html").string(), "--metadata=pagetitle=" + title});
}

Job Workshop::start_docx() const {
  return start_pandoc("layout.lua",
                      {"report.md", "--output=report.docx", "--no-highlight",
                       "--reference-doc=" + templates_.find(settings_.style + ".docx").string()});
}

void Workshop::make_pdf() const {
  // A profile of our own: it sets the size of formulas, and an open LibreOffice is not disturbed.
  const Words words(templates_, settings_.language, settings_.style);
  write_below(root_ / "profile/user/registrymodifications.xcu", words.label("libreoffice.xcu"));
  // Without its Math part, LibreOffice drops every formula and reports success. So it is given a
  // formula as a file too, and must name Math's filter as the one that converted it.
  write_below(root_ / "formula.mml",
              "<?xml version=\"1.0\"?>\n<math "
              "xmlns=\"http://www.w3.org/1998/Math/MathML\"><mi>x</mi></math>\n");
  const std::string printed =
      Job({{"soffice", "-env:UserInstallation=" + file_url(root_ / "profile"), "--headless",
            "--norestore", "--convert-to", "pdf", "report/report.docx", "formula.mml"},
           {kUtf8Locale},
           root_},
          "libreoffice-writer libreoffice-math")
          .finish();
  if (!fs::exists(root_ / "report.pdf")) {
    throw ToolError(
        "LibreOffice wrote no PDF; it needs its Writer (sudo apt install libreoffice-writer) and "
        "free disk space");
  }
  if (printed.find("math_pdf_Export") == std::string::npos) {
    throw ToolError(
        "LibreOffice cannot set formulas without its Math (sudo apt install libreoffice-math)");
  }
  fs::rename(root_ / "report.pdf", products() / "report.pdf");
}

}  // namespace pilab::report
