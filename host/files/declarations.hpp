// What an edge list says about itself in its opening comments, in the manner of SNAP or KONECT.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/files/input.hpp"

namespace fermigraph {

struct Declarations {
  std::optional<bool> directed;
  std::optional<std::uint64_t> nodes;
  std::optional<std::uint64_t> edges;
  std::array<std::vector<std::string>, 2>
      isolated;  ///< Labels: of the first or only layer, and of the second.
  bool konect = false;
  bool bipartite = false;
  std::optional<std::uint64_t> second_layer;  ///< Its size. If so, `nodes` is that of the first.
  const char* nodes_place = nullptr;          ///< Where `nodes` is given.
};

Declarations read_declarations(const InputText& input, std::span<const std::string_view> comments);

/// The comments that `read_declarations` reads back. `nodes` and `edges` must be set.
std::string format_declarations(const Declarations& declarations);

/// Whether `text` opens as `format_declarations` does. SNAP's own first line goes on.
bool opens_with_own_declarations(std::string_view text);

/// A label as a JSON string, which keeps any label on one line of a comment.
std::string quote_label(const std::string& label);
/// The reverse, for a part of `input`.
std::string read_quoted_label(const InputText& input, std::string_view text);

}  // namespace fermigraph
