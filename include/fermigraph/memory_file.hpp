#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace fermigraph {

/// A file that lives in memory alone. Its path serves wherever this library reads a file, saves a
/// model or writes a table, for as long as the object lives. What is written is appended.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view text = {});
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile();

  [[nodiscard]] std::filesystem::path path() const;
  [[nodiscard]] std::string text() const;

 private:
  int descriptor_;
};

}  // namespace fermigraph
