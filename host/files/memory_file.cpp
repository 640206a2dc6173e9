#include "fermigraph/memory_file.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "host/files/input.hpp"
#include "host/files/output_file.hpp"

namespace fermigraph {

MemoryFile::MemoryFile(std::string_view text)
    : descriptor_(memfd_create("fermigraph", MFD_CLOEXEC)) {
  if (descriptor_ < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a file in memory");
  }
  try {
    OutputFile(path()).write(text);
  } catch (...) {
    close(descriptor_);
    throw;
  }
}

MemoryFile::~MemoryFile() { close(descriptor_); }

std::filesystem::path MemoryFile::path() const { return "/dev/fd/" + std::to_string(descriptor_); }

std::string MemoryFile::text() const { return std::string(InputText(path()).view()); }

}  // namespace fermigraph
