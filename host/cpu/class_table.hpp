// Sums the nodes of one graph after another by degree and mutual neighbours.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "kernels/counts.hpp"

namespace fermigraph {

/// The classes of one degree form a list, which is no longer than that degree.
class alignas(64) ClassTable {
 public:
  [[gnu::always_inline]] void add(const DegreeClass& part) {
    if (part.degree >= heads_.size()) heads_.resize(std::size_t{part.degree} + 1, none);
    degrees_ = std::max(degrees_, part.degree + 1);
    std::uint32_t* link = &heads_[part.degree];
    while (*link != none && entries_[*link].sums.mutual < part.mutual) link = &entries_[*link].next;
    if (*link != none && entries_[*link].sums.mutual == part.mutual) {
      entries_[*link].sums = entries_[*link].sums + part;
    } else {
      const std::uint32_t next = std::exchange(*link, static_cast<std::uint32_t>(entries_.size()));
      entries_.push_back({part, next});
    }
  }

  /// The classes in order, until the next call. The table is then empty again.
  std::span<const DegreeClass> finish() {
    sorted_.clear();
    for (std::uint32_t& head : std::span(heads_).first(std::exchange(degrees_, 0))) {
      for (; head != none; head = entries_[head].next) sorted_.push_back(entries_[head].sums);
    }
    entries_.clear();
    return sorted_;
  }

 private:
  static constexpr std::uint32_t none = 0xffffffffU;

  struct Entry {
    DegreeClass sums;
    std::uint32_t next;
  };

  std::vector<std::uint32_t> heads_;
  std::uint32_t degrees_ = 0;  ///< The heads in use.
  std::vector<Entry> entries_;
  std::vector<DegreeClass> sorted_;
};

}  // namespace fermigraph
