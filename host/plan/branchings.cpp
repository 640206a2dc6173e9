// Most branchings of a tree join a few leaves, too few to fill the lanes. So those of one height
// and size become copies in one tile.
#include "host/plan/branchings.hpp"

#include <tsl/robin_map.h>

#include <bit>
#include <tuple>
#include <utility>

namespace fermigraph {
namespace {

/// So many leaves that all meet at one height fill a tile of their own.
constexpr std::uint32_t large_clique = 64;

class Branchings {
 public:
  Branchings(double scale, Plan& plan) : scale_(scale), plan_(plan) {}

  /// Adds the pairs between subtrees. `bounds` are their first leaves, and the end of the last.
  void join(std::span<const std::uint32_t> bounds, double height) {
    if (bounds.size() < 3) return;
    const Span all{bounds.front(), bounds.back()};
    if (all.size() >= large_clique && all.size() + 1 == bounds.size()) {
      const double p = probability(height);
      plan_.add(Block{all, all, !plan_.directed}, p, p);
      return;
    }
    const std::size_t half = bounds.size() / 2;
    const Span left{all.begin, bounds[half]};
    const Span right{bounds[half], all.end};
    note(left, right, height);
    if (plan_.directed) note(right, left, height);
    join(bounds.first(half + 1), height);
    join(bounds.subspan(half), height);
  }

  void add_tiles() {
    std::vector<std::size_t> next(kinds_.size());
    std::size_t end = plan_.corners.size();
    for (std::size_t i = 0; i < kinds_.size(); ++i) next[i] = std::exchange(end, end + counts_[i]);
    plan_.corners.resize(end);
    for (const Copy& copy : copies_) plan_.corners[next[copy.kind]++] = {copy.row, copy.column};
    for (std::size_t i = 0; i < kinds_.size(); ++i) {
      const auto [height, rows, width] = kinds_[i];
      const double p = probability(height);
      plan_.add(plan_.copies({.rows = rows, .width = width}, next[i] - counts_[i], next[i]), p, p);
    }
  }

 private:
  using Kind = std::tuple<double, std::uint32_t, std::uint32_t>;

  struct HashKind {
    std::size_t operator()(const Kind& kind) const {
      const auto [height, rows, width] = kind;
      constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
      const std::uint64_t of_height =
          std::byteswap(std::bit_cast<std::uint64_t>(height + 0.0) * odd);
      return std::byteswap((of_height + join_words(rows, width)) * odd);
    }
  };

  struct Copy {
    std::uint32_t kind;
    std::uint32_t row;
    std::uint32_t column;
  };

  [[nodiscard]] double probability(double height) const {
    return plan_.law.probability(scale_ * height);
  }

  void note(Span rows, Span columns, double height) {
    const Kind kind{height, rows.size(), columns.size()};
    const auto [found, added] = numbers_.try_emplace(kind, kinds_.size());
    if (added) {
      kinds_.push_back(kind);
      counts_.push_back(0);
    }
    ++counts_[found->second];
    copies_.push_back({found->second, rows.begin, columns.begin});
  }

  double scale_;
  Plan& plan_;
  tsl::robin_map<Kind, std::uint32_t, HashKind> numbers_;
  std::vector<Kind> kinds_;
  std::vector<std::uint32_t> counts_;
  std::vector<Copy> copies_;
};

}  // namespace

void cover_by_branchings(std::span<const double> gaps, double scale, Plan& plan) {
  struct Open {
    double height;
    std::size_t first_bound;
  };
  Branchings branchings(scale, plan);
  std::vector<Open> open;
  std::vector<std::uint32_t> bounds;
  for (std::uint32_t leaf = 0; leaf <= gaps.size(); ++leaf) {
    const double gap = leaf < gaps.size() ? gaps[leaf] : INFINITY;
    bounds.push_back(leaf);
    for (; !open.empty() && open.back().height < gap; open.pop_back()) {
      bounds.push_back(leaf + 1);
      branchings.join(std::span(bounds).subspan(open.back().first_bound), open.back().height);
      bounds.resize(open.back().first_bound + 1);
    }
    if (open.empty() || open.back().height > gap) open.push_back({gap, bounds.size() - 1});
  }
  branchings.add_tiles();
}

}  // namespace fermigraph
