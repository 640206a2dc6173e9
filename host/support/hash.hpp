#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

namespace fermigraph {

/// Tells inputs apart that differ by accident (xxHash's XXH3, 128 bits). It is not cryptographic.
class Hash {
 public:
  Hash();
  Hash(const Hash&) = delete;
  Hash& operator=(const Hash&) = delete;
  ~Hash();

  /// The elements of a contiguous range, which have no padding, and their number.
  template <class Range>
  Hash& add(const Range& values) {
    return add_bytes(std::as_bytes(std::span(values)));
  }

  [[nodiscard]] std::string hex() const;

 private:
  Hash& add_bytes(std::span<const std::byte> bytes);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fermigraph
