// Each triangle is found from its node of least degree, by intersecting upward lists (Chiba and
// Nishizeki, 1985). In a sparse graph most intersections are empty,
// and a signature of each list shows that without fetching it. The edges among the densest nodes
// are also held as a bit matrix, and triangles that lie wholly there are counted 512 at a time.
#include "host/cpu/triangles.hpp"

#include <bit>
#include <utility>

#include "kernels/portable.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/cpu/triangles.cpp"
#include <hwy/foreach_target.h>

#include "host/vector/bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {
namespace {

using List = std::span<const std::uint32_t>;
using Scratch = TriangleCounter::Scratch;
using Suspect = TriangleCounter::Suspect;

HWY_INLINE void prefetch(List list) {
  for (std::size_t i = 0; i < Adjacency::padding; i += 16) __builtin_prefetch(list.data() + i);
}

using Words = hn::CappedTag<std::uint32_t, 16>;

/// Leaves in the lowest bit of each lane the bit of a signature that one byte of its hash names.
template <int Shift>
HWY_INLINE hn::Vec<Words> probe(const Signature& signature, hn::Vec<Words> hashes) {
  const Words d;
  const auto word = hn::And(hn::ShiftRight<Shift + 5>(hashes), hn::Set(d, 7));
  const auto bit = hn::And(hn::ShiftRight<Shift>(hashes), hn::Set(d, 31));
#if HWY_TARGET <= HWY_AVX3 && HWY_ARCH_X86
  const auto table = hn::ZeroExtendVector(d, hn::Load(hn::Half<Words>(), signature.words.data()));
  return hn::Shr(hn::TableLookupLanes(table, hn::IndicesFromVec(d, word)), bit);
#elif HWY_TARGET == HWY_AVX2
  const auto table = hn::Load(d, signature.words.data());
  return hn::Shr(hn::TableLookupLanes(table, hn::IndicesFromVec(d, word)), bit);
#else
  const auto index = hn::BitCast(hn::RebindToSigned<Words>(), word);
  return hn::Shr(hn::GatherIndex(d, signature.words.data(), index), bit);
#endif
}

/// A bit for each entry of `list` that may be in the list of `v`, whose signature is given.
HWY_INLINE std::uint64_t possible_corners(List list, Node v, const Signature& signature) {
  const Words d;
  std::uint64_t corners = 0;
  for (std::size_t i = 0; i < list.size(); i += hn::Lanes(d)) {
    const auto nodes = hn::ShiftRight<1>(hn::LoadU(d, list.data() + i));
    const auto hashes = hn::Mul(nodes, hn::Set(d, Signature::scramble));
    const auto all = hn::And(hn::And(probe<8>(signature, hashes), probe<16>(signature, hashes)),
                             probe<24>(signature, hashes));
    const auto above = hn::Gt(nodes, hn::Set(d, v));
    corners |= bits_of(d, hn::And(above, hn::TestBit(all, hn::Set(d, 1)))) << i;
  }
  return corners & (~std::uint64_t{0} >> (64 - list.size()));
}

/// The number of arcs of the entry that `list` has for a node; 0 if it has none.
HWY_INLINE std::uint32_t arcs_with(List list, Node node) {
  const Words d;
  auto found = hn::Zero(d);
  for (std::size_t i = 0; i < list.size(); i += hn::Lanes(d)) {
    const auto gaps =
        hn::Sub(hn::LoadU(d, list.data() + i), hn::Set(d, upward_entry(node, false) - 1));
    const auto hit = hn::And(hn::Lt(gaps, hn::Set(d, 3)), hn::FirstN(d, list.size() - i));
    found = hn::Or(found, hn::IfThenElseZero(hit, gaps));
  }
  return hn::GetLane(hn::SumOfLanes(d, found));
}

/// Credits the triangles on the edge from a node to an entry of its list.
class Credit {
 public:
  Credit(const Scratch& scratch, Node node, std::uint32_t entry)
      : plain_(scratch.twice_plain), arcs_(scratch.twice_arcs), node_(node), entry_(entry) {}

  /// `arcs` is the product of the numbers of arcs on the other two sides, and may be 0.
  void add(Node corner, std::uint32_t arcs) {
    const std::uint64_t twice = arcs == 0 ? 0 : 2;
    plain_[corner] += twice;
    plain_total_ += twice;
    if (arcs_ == nullptr) return;
    arcs_[corner] += std::uint64_t{2} * arcs * arcs_of(entry_);
    arcs_total_ += std::uint64_t{2} * arcs * arcs_of(entry_);
  }

  void finish() const {
    for (const Node end : {node_, neighbor_of(entry_)}) {
      plain_[end] += plain_total_;
      if (arcs_ != nullptr) arcs_[end] += arcs_total_;
    }
  }

 private:
  std::uint64_t* plain_;
  std::uint64_t* arcs_;
  Node node_;
  std::uint32_t entry_;
  std::uint64_t plain_total_ = 0;
  std::uint64_t arcs_total_ = 0;
};

/// Lists the suspects of a short list from `next` on, and returns their end.
HWY_INLINE Suspect* find_suspects(Node u, List own, const Signature* signatures, Suspect* next) {
  for (const std::uint32_t& entry : own) {
    // Signatures lie all over memory; the entries that follow tell which are next.
    __builtin_prefetch(signatures + neighbor_of((&entry)[48]));
    const std::uint64_t corners =
        possible_corners(own, neighbor_of(entry), signatures[neighbor_of(entry)]);
    next->node = u;
    next->entry = entry;
    next->corners = corners;
    next += corners == 0 ? 0 : 1;
  }
  return next;
}

HWY_INLINE void try_suspects(const Adjacency& upward, const DenseCore& core,
                             std::span<const Suspect> suspects, const Scratch& scratch) {
  const auto ahead = [&](std::size_t i) {
    return neighbor_of(suspects[portable::min(i, suspects.size() - 1)].entry);
  };
  for (std::size_t i = 0; i < suspects.size(); ++i) {
    __builtin_prefetch(upward.offsets() + ahead(i + 12));
    __builtin_prefetch(scratch.twice_plain + ahead(i + 12));
    prefetch(upward[ahead(i + 4)]);

    const Suspect edge = suspects[i];
    const List own = upward[edge.node];
    const Node v = neighbor_of(edge.entry);
    const List beyond = upward[v];
    Credit credit(scratch, edge.node, edge.entry);
    for (std::uint64_t corners = edge.corners; corners != 0; corners &= corners - 1) {
      const std::uint32_t corner = own[std::countr_zero(corners)];
      const std::uint32_t arcs = core.holds(v) ? core.arcs(v, neighbor_of(corner))
                                               : arcs_with(beyond, neighbor_of(corner));
      credit.add(neighbor_of(corner), arcs * arcs_of(corner));
    }
    credit.finish();
  }
}

/// Marks the nodes of a long list with their numbers of arcs, and looks for marks in their lists.
HWY_INLINE void count_by_marks(const Adjacency& upward, Node u, Scratch& scratch) {
  const List own = upward[u];
  std::uint8_t* marks = scratch.marks.data();
  scratch.shared.reset(own.size() + 1);
  std::uint32_t* shared = scratch.shared.data();
  for (const std::uint32_t entry : own) marks[neighbor_of(entry)] = arcs_of(entry);
  for (const std::uint32_t& entry : own) {
    prefetch(upward[neighbor_of((&entry)[2])]);
    std::size_t count = 0;
    for (const std::uint32_t other : upward[neighbor_of(entry)]) {
      shared[count] = other;
      count += marks[neighbor_of(other)] != 0 ? 1 : 0;
    }
    Credit credit(scratch, u, entry);
    for (const std::uint32_t other : List(shared, count)) {
      credit.add(neighbor_of(other), marks[neighbor_of(other)] * arcs_of(other));
    }
    credit.finish();
  }
  for (const std::uint32_t entry : own) marks[neighbor_of(entry)] = 0;
}

HWY_INLINE std::uint64_t common_bits(const DenseCore& core, const std::uint64_t* a,
                                     const std::uint64_t* b) {
  SharedVectors<DenseCore::words_in_line> shared;
  for (std::size_t i = 0; i < core.words(); i += DenseCore::words_in_line) shared.add(a + i, b + i);
  return shared.total();
}

/// Each triangle shows on both of a node's sides, and so counts twice.
HWY_INLINE void count_in_core(const Adjacency& upward, const DenseCore& core, Node u,
                              Scratch& scratch) {
  for (const std::uint32_t entry : upward[u]) {
    const Node v = neighbor_of(entry);
    const std::uint64_t plain = common_bits(core, core.linked(u), core.linked(v));
    scratch.twice_plain[u] += plain;
    scratch.twice_plain[v] += plain;
    if (scratch.twice_arcs == nullptr || plain == 0) continue;
    const std::uint64_t arcs =
        arcs_of(entry) * (plain + common_bits(core, core.linked(u), core.mutual(v)) +
                          common_bits(core, core.mutual(u), core.linked(v)) +
                          common_bits(core, core.mutual(u), core.mutual(v)));
    scratch.twice_arcs[u] += arcs;
    scratch.twice_arcs[v] += arcs;
  }
}

void sign_rows(const Adjacency& upward, IndexRange rows, Signature* signatures) {
  for (auto u = static_cast<Node>(rows.begin); u < rows.end; ++u) signatures[u].sign(upward[u]);
}

void count_rows(const Adjacency& upward, const DenseCore& core, const Signature* signatures,
                IndexRange rows, Scratch& scratch) {
  // Longer lists would fill their signatures, and overflow the bits of a suspect.
  constexpr std::size_t longest = 64;
  constexpr std::size_t suspects_at_once = 1024;
  scratch.suspects.reset(suspects_at_once + longest);
  Suspect* const first = scratch.suspects.data();
  Suspect* next = first;
  for (auto u = static_cast<Node>(rows.begin); u < rows.end; ++u) {
    const List own = upward[u];
    if (core.holds(u)) {
      count_in_core(upward, core, u, scratch);
    } else if (own.size() > longest) {
      count_by_marks(upward, u, scratch);
    } else if (own.size() > 1) {
      next = find_suspects(u, own, signatures, next);
    }
    if (next >= first + suspects_at_once || u + 1 == rows.end) {
      try_suspects(upward, core, {first, std::exchange(next, first)}, scratch);
    }
  }
}

}  // namespace
}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fermigraph {
namespace {

HWY_EXPORT(sign_rows);
HWY_EXPORT(count_rows);

}  // namespace

void TriangleCounter::count(const Adjacency& upward, bool directed, std::size_t threads) {
  const Node nodes = upward.nodes();
  core_.fill(upward, directed);
  signatures_.reset(nodes);
  parallel_for(threads, [&](std::size_t part) {
    HWY_DYNAMIC_DISPATCH(sign_rows)(upward, part_of(nodes, threads, part), signatures_.data());
  });
  twice_plain_.reset(nodes, threads);
  twice_arcs_.reset(directed ? nodes : 0, threads);
  scratch_.resize(threads);
  for (std::size_t thread = 0; thread < threads; ++thread) {
    Scratch& scratch = scratch_[thread];
    if (scratch.marks.size() != nodes) scratch.marks.assign(nodes, 0);
    scratch.twice_plain = twice_plain_.of_thread(thread);
    scratch.twice_arcs = directed ? twice_arcs_.of_thread(thread) : nullptr;
  }
  // The last rows are the slowest, so they go first.
  const std::size_t parts = threads == 1 ? 1 : 256 * threads;
  parallel_for(parts, threads, [&](std::size_t thread, std::size_t part) {
    HWY_DYNAMIC_DISPATCH(count_rows)
    (upward, core_, signatures_.data(), part_of(nodes, parts, parts - 1 - part), scratch_[thread]);
  });
  twice_plain_.join();
  twice_arcs_.join();
}

}  // namespace fermigraph
#endif
