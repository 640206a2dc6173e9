#include "host/cpu/draw.hpp"

#include "kernels/draw.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/cpu/draw.cpp"
#include <hwy/foreach_target.h>

#include "host/cpu/deferred_judge-inl.hpp"
#include "host/cpu/screen-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {
namespace {

/// Appends to a buffer. Its size is the room there is, until `finish`.
class GrowingSink {
 public:
  static constexpr bool wants_edges = true;

  explicit GrowingSink(Buffer<Edge>& edges)
      : edges_(edges), writer_{edges.end()}, end_(edges.end()) {}

  void keep(LaneMask kept, const VectorLanes::Each<Node>& sources,
            const VectorLanes::Each<Node>& targets) {
    if (end_ - writer_.next < lane_count) [[unlikely]] {
      const std::size_t used = size();
      grow(edges_);
      writer_.next = edges_.data() + used;
      end_ = edges_.end();
    }
    writer_.keep(kept, sources, targets);
  }

  [[nodiscard]] std::size_t size() const { return writer_.next - edges_.data(); }
  void finish() { edges_.resize(size()); }

 private:
  HWY_NOINLINE static void grow(Buffer<Edge>& edges) {
    edges.resize(edges.size() + draw_slack / 2);
  }

  Buffer<Edge>& edges_;
  WritingSink<VectorLanes> writer_;
  Edge* end_;
};

/// What takes the place of a `Screen` outside space.
template <class Judge>
class Unscreened {
 public:
  Unscreened(const RoughSpace* /*space*/, Judge& judge) : judge_(judge) {}

  void draw(const PlanView& plan, const Tile& tile, const RandomStream& stream) {
    ChunkSampler<VectorLanes, Judge>(plan, tile, stream, judge_).draw();
  }

 private:
  Judge& judge_;
};

/// Everything is inlined here, and so compiled for this instruction set.
template <class PairEnergy, class Sink>
HWY_FLATTEN HWY_NOINLINE void draw_range(const PlanView& plan, const PairEnergy& energy,
                                         const Slice& slice, IndexRange items, Sink sink,
                                         std::span<std::uint64_t> sizes, const RoughSpace* rough) {
  using Instant = InstantJudge<VectorLanes, PairEnergy, Sink>;
  std::conditional_t<Instant::evaluates, DeferredJudge<Instant>, Instant> judge{
      Instant{plan, energy, sink}};
  using Judge = decltype(judge);
  std::conditional_t<std::is_same_v<PairEnergy, SpatialEnergy>, Screen<Judge>, Unscreened<Judge>>
      drawer(rough, judge);
  for (std::size_t item = items.begin, sample = 0; item < items.end; ++sample) {
    const std::size_t before = sink.size();
    RandomStream stream = stream_of(slice, item);
    const Tile* tile = &plan.tile_of(stream.chunk);
    for (; item < items.end && stream.chunk < slice.first_chunk + slice.chunks;
         ++item, ++stream.chunk) {
      tile = plan.tile_from(tile, stream.chunk);
      drawer.draw(plan, *tile, stream);
    }
    if constexpr (Instant::evaluates) judge.flush(stream);
    if (!sizes.empty()) sizes[sample] = sink.size() - before;
  }
  if constexpr (Sink::wants_edges) sink.finish();
}

void draw_items(const PlanView& plan, const Energy& energy, const Slice& slice, IndexRange items,
                Buffer<Edge>* edges, std::span<std::uint64_t> sizes, const RoughSpace* rough) {
  std::visit(
      [&](const auto& pair_energy) {
        if (edges == nullptr) {
          draw_range(plan, pair_energy, slice, items, CountingSink(), sizes, rough);
        } else {
          draw_range(plan, pair_energy, slice, items, GrowingSink(*edges), sizes, rough);
        }
      },
      energy);
}

std::int64_t target() { return HWY_TARGET; }

}  // namespace
}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fermigraph {

HWY_EXPORT(draw_items);
HWY_EXPORT(target);

void draw_items(const PlanView& plan, const Energy& energy, const Slice& slice, IndexRange items,
                Buffer<Edge>* edges, std::span<std::uint64_t> sizes, const RoughSpace* rough) {
  HWY_DYNAMIC_DISPATCH(draw_items)(plan, energy, slice, items, edges, sizes, rough);
}

std::string vector_instructions() {
  const std::string name = hwy::TargetName(HWY_DYNAMIC_DISPATCH(target)());
  return name.starts_with("AVX3") ? "AVX-512" : name;
}

}  // namespace fermigraph
#endif
