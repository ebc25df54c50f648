// The folder that the report goes to. Students edit the DOCX, so nothing there is replaced unasked.
#pragma once

#include <filesystem>

#include "base/text.hpp"

namespace pilab::report {

inline const Names kFormats{"pdf", "docx", "html", "md"};

class Destination {
 public:
  // Creates the folder, or with an empty path a new one, so that a bad one is known at once.
  Destination(const std::filesystem::path& folder, bool force);
  Destination(const Destination&) = delete;
  Destination& operator=(const Destination&) = delete;
  // A folder that was made for nothing goes again.
  ~Destination();

  const std::filesystem::path& folder() const { return folder_; }
  // Copies everything below `products`. If that fails, it takes back the files that it added.
  void publish(const std::filesystem::path& products) const;

 private:
  std::filesystem::path folder_;
  bool force_;
  bool created_ = true;
};

}  // namespace pilab::report
