#include "host/files/edge_text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>

#include "host/files/text.hpp"

namespace fermigraph {
namespace {

/// Short fields are copied as one block of this size, whose tail the next field overwrites.
constexpr std::size_t block = 32;

/// The four digits of each number below 10,000, as bytes from 0 to 9, the first lowest.
constexpr auto four_digits = [] {
  std::array<std::uint32_t, 10'000> table{};
  for (std::uint32_t n = 0; n < table.size(); ++n) {
    table[n] = n / 1000 | n / 100 % 10 << 8 | n / 10 % 10 << 16 | n % 10 << 24;
  }
  return table;
}();

/// Without a branch on the length, which `to_chars` mispredicts on random nodes.
char* put_number(char* out, std::uint32_t n) {
  if (n >= 100'000'000) return std::to_chars(out, out + 10, n).ptr;
  const std::uint64_t digits = four_digits[n / 10'000] | std::uint64_t{four_digits[n % 10'000]}
                                                             << 32;
  const int zeros = std::countr_zero(digits | std::uint64_t{1} << 56) / 8;
  const std::uint64_t text = (digits | 0x3030303030303030) >> (8 * zeros);
  std::memcpy(out, &text, sizeof text);
  return out + 8 - zeros;
}

}  // namespace

EdgeText::Filler::Filler(std::string_view text) : size(text.copy(bytes.data(), bytes.size())) {}

inline char* EdgeText::Filler::put(char* out) const {
  std::memcpy(out, bytes.data(), bytes.size());
  return out + size;
}

EdgeText::EdgeText(std::span<const std::string> labels, const EdgeStyle& style)
    : between_(style.between),
      after_(style.after),
      first_number_(style.first_number),
      first_target_(style.first_target),
      target_first_(style.target_first) {
  if (labels.empty()) return;
  starts_.push_back(0);
  for (const std::string& label : labels) {
    fields_ += style.escape(label);
    longest_ = std::max(longest_, fields_.size() - starts_.back());
    starts_.push_back(fields_.size());
  }
  fields_.append(block, ' ');
}

EdgeText::EdgeText(std::span<const std::string> labels, char delimiter)
    : EdgeText(labels, {.between = {delimiter}, .escape = [delimiter](const std::string& label) {
                          return quote_field(label, delimiter);
                        }}) {}

template <class Put>
char* EdgeText::put_lines(char* out, std::string_view prefix, std::span<const Edge> edges,
                          const Put& put) const {
  // Copies, since the compiler must assume that writing to `out` changes any member.
  const Filler between = between_;
  const Filler after = after_;
  const bool target_first = target_first_;
  const Node first_target = first_target_;
  std::array<char, block> padded_prefix{};
  std::ranges::copy(prefix, padded_prefix.begin());
  for (Edge edge : edges) {
    edge.target -= first_target;
    std::memcpy(out, padded_prefix.data(), block);
    out = between.put(put(out + prefix.size(), target_first ? edge.target : edge.source));
    out = after.put(put(out, target_first ? edge.source : edge.target));
  }
  return out;
}

void EdgeText::append(Buffer<char>& text, std::string_view prefix,
                      std::span<const Edge> edges) const {
  const auto as_number = [first = first_number_](char* out, Node node) {
    return put_number(out, first + node);
  };
  const auto as_label = [fields = fields_.data(), starts = starts_.data()](char* out, Node node) {
    const char* field = fields + starts[node];
    const std::size_t size = starts[node + 1] - starts[node];
    std::memcpy(out, field, block);
    if (size > block) std::memcpy(out, field, size);
    return out + size;
  };
  const std::size_t longest_line = prefix.size() + 2 * longest_ + between_.size + after_.size;
  const std::size_t lines_at_once = 1 + (1 << 16) / longest_line;
  while (!edges.empty()) {
    const std::span<const Edge> some = edges.first(std::min(lines_at_once, edges.size()));
    edges = edges.subspan(some.size());
    const std::size_t used = text.size();
    text.resize(used + some.size() * longest_line + block);
    char* out = text.data() + used;
    out = starts_.empty() ? put_lines(out, prefix, some, as_number)
                          : put_lines(out, prefix, some, as_label);
    text.resize(out - text.data());
  }
}

}  // namespace fermigraph
