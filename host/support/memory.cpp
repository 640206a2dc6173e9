#include "host/support/memory.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>
#include <new>

#include "fermigraph/errors.hpp"
#include "host/support/buffer.hpp"

namespace fermigraph {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

/// Containers and batch schedulers set a limit on the process's control group or on one above it.
std::uint64_t control_group_limit() {
  std::uint64_t limit = UINT64_MAX;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    for (std::filesystem::path group = line.substr(4);; group = group.parent_path()) {
      std::uint64_t bytes = 0;
      if (std::ifstream("/sys/fs/cgroup" / group / "memory.max") >> bytes) {
        limit = std::min(limit, bytes);
      }
      if (group.empty()) break;
    }
  }
  return limit;
}

}  // namespace

void FreePages::operator()(void* memory) const { std::free(memory); }

void prefer_huge_pages(void* memory, std::size_t bytes) {
  if (std::align(huge_page, huge_page, memory, bytes) != nullptr)
    madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE);
}

void* allocate_pages(std::size_t bytes) {
  const std::size_t alignment = bytes < huge_page ? 64 : huge_page;
  const std::size_t rounded = (bytes + alignment - 1) / alignment * alignment;
  void* memory = std::aligned_alloc(alignment, rounded);
  if (memory == nullptr) throw std::bad_alloc();
  prefer_huge_pages(memory, rounded);
  return memory;
}

std::uint64_t memory_limit() {
  static const std::uint64_t limit = [] {
    rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &address_space);
    const auto physical = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * getpagesize());
    return std::min<std::uint64_t>({physical, address_space.rlim_cur, control_group_limit()});
  }();
  return limit;
}

void require_memory(double bytes, std::string_view what, std::string_view way_out,
                    std::uint64_t limit) {
  if (bytes <= static_cast<double>(limit)) return;
  throw InputError(fmt::format("{} would take about {} of memory, and there is {}; {}", what,
                               format_bytes(bytes), format_bytes(static_cast<double>(limit)),
                               way_out));
}

std::string format_bytes(double bytes) {
  constexpr std::array units{"bytes", "kB", "MB", "GB", "TB", "PB"};
  std::size_t unit = 0;
  for (; bytes >= 1000 && unit + 1 < units.size(); ++unit) bytes /= 1000;
  return fmt::format("{:.1f} {}", bytes, units.at(unit));
}

}  // namespace fermigraph
