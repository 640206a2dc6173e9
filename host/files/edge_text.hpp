// Edges as lines of text.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fermigraph/edge.hpp"
#include "host/support/buffer.hpp"

namespace fermigraph {

struct EdgeStyle {
  std::string between;  ///< At most 16 bytes, like `after`.
  std::string after = "\n";
  std::function<std::string(const std::string&)> escape;  ///< For labels.
  Node first_number = 0;
  Node first_target = 0;  ///< As a target, this node has the first number.
  bool target_first = false;
};

class EdgeText {
 public:
  /// Without labels, nodes are written as their numbers.
  EdgeText(std::span<const std::string> labels, const EdgeStyle& style);
  /// The rows of a table.
  EdgeText(std::span<const std::string> labels, char delimiter);

  /// Appends a line for each edge, each starting with `prefix`, which has at most 32 bytes.
  void append(Buffer<char>& text, std::string_view prefix, std::span<const Edge> edges) const;

 private:
  /// Copied whole, which is faster than copying its size.
  struct Filler {
    explicit Filler(std::string_view text);
    char* put(char* out) const;

    std::array<char, 16> bytes{};
    std::size_t size;
  };

  template <class Put>
  char* put_lines(char* out, std::string_view prefix, std::span<const Edge> edges,
                  const Put& put) const;

  Filler between_;
  Filler after_;
  Node first_number_;
  Node first_target_;
  bool target_first_;
  std::size_t longest_ = 10;
  std::string fields_;  ///< The escaped labels, end to end.
  std::vector<std::size_t> starts_;
};

}  // namespace fermigraph
