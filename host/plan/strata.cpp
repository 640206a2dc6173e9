#include "host/plan/strata.hpp"

#include <numeric>

#include "host/support/sort.hpp"

namespace fermigraph {

Buffer<std::uint64_t> Strata::order(std::size_t nodes) const {
  Buffer<std::uint64_t> keys(nodes);
  std::iota(keys.begin(), keys.end(), 0);
  if (!levels.empty()) {
    for (std::uint64_t& key : keys)
      key |= static_cast<std::uint64_t>(std::int64_t{INT32_MAX} - levels[key]) << 32;
    sort_keys(std::span(keys).first(first_layer));
    sort_keys(std::span(keys).subspan(first_layer));
  }
  std::uint64_t stratum = 0;
  std::uint64_t previous = 0;
  for (std::size_t i = 0; i < nodes; ++i) {
    stratum += i == first_layer || keys[i] >> 32 != previous ? 1 : 0;
    previous = keys[i] >> 32;
    keys[i] = stratum << 32 | static_cast<Node>(keys[i]);
  }
  return keys;
}

}  // namespace fermigraph
