// The programs that do the drawing and the typesetting. They work in a folder of their own, so
// nothing half-made reaches the user's.
#pragma once

#include <exception>
#include <filesystem>
#include <memory>

#include "base/process.hpp"
#include "report/settings.hpp"
#include "report/templates.hpp"
#include "report/writer.hpp"

namespace pilab::report {

// A tool that is missing or has failed. The formats that do without it can still be written.
struct ToolError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct MissingTool : ToolError {
  using ToolError::ToolError;
};

// One running tool.
class Job {
 public:
  Job(const Command& command, std::string package);
  // Returns what it printed. Throws ToolError, also when it could not start.
  std::string finish();

 private:
  std::string program_;
  std::exception_ptr failure_;
  std::unique_ptr<Process> process_;
};

class Workshop {
 public:
  Workshop(const Templates& templates, const Settings& settings);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop();

  // What is put here becomes the report's folder.
  std::filesystem::path products() const { return root_ / "report"; }
  void put(const std::string& name, std::string_view content) const;

  // The answers as Markdown that is safe to include; empty if no question is answered. A fault
  // in them is no ToolError, because the student must mend it before anything is written.
  std::string clean_answers(const std::string& markdown) const;
  std::vector<Job> start_charts(const Files& charts, const std::string& decimal_sign) const;
  // These two convert report.md, and the PDF is made from the DOCX.
  Job start_html(const std::string& title) const;
  Job start_docx() const;
  void make_pdf() const;

 private:
  Job start_pandoc(const std::string& filter, const Names& arguments) const;

  const Templates& templates_;
  const Settings& settings_;
  std::filesystem::path root_;
};

}  // namespace pilab::report
