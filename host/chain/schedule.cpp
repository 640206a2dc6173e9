// A trade moves no more edges than its shorter list has. With one uniform partner for each node, as
// in Global Curveball, an edge between two hubs would stay put for about as many rounds as they
// have neighbours. So in two rounds of three, each list from the longest down takes random partners
// until they have about as many stubs as it has. The third pairs lists uniformly: any two may meet,
// so every graph can be reached.
#include "host/chain/chains.hpp"
#include "host/support/parallel.hpp"
#include "host/support/sort.hpp"

namespace fermigraph {
namespace {

/// Every list trades in one of these steps. A neighbour is out of reach in one round of so many.
constexpr std::uint32_t steps_of_one_side = 16;

/// The lists of one side in a random order.
std::vector<std::uint32_t> shuffled(IndexRange side, const RandomStream& stream) {
  std::vector<std::uint64_t> keys;
  keys.reserve(side.size());
  RandomBlock bits{};
  for (auto list = static_cast<std::uint32_t>(side.begin); list < side.end; ++list) {
    if (list % 4 == 0 || list == side.begin) bits = stream.block(list / 4);
    keys.push_back(join_words(std::array{bits.x, bits.y, bits.z, bits.w}.at(list % 4), list));
  }
  sort_keys(keys);
  return {keys.begin(), keys.end()};
}

/// Dealers with their partners, longest first, before they are put in steps.
struct Groups {
  std::vector<Dealer> dealers;
  std::vector<std::uint32_t> partners;

  void open(std::uint32_t dealer) {
    dealers.push_back({dealer, static_cast<std::uint32_t>(partners.size())});
  }

  [[nodiscard]] std::span<const std::uint32_t> partners_of(std::size_t g) const {
    return {partners.data() + dealers[g].first_partner,
            partners.data() + dealers[g + 1].first_partner};
  }
};

Groups group_by_stubs(const ListsView& lists, IndexRange side,
                      std::span<const std::uint32_t> order) {
  Groups groups;
  std::vector<bool> taken(side.end);
  auto next = order.begin();
  for (auto dealer = static_cast<std::uint32_t>(side.begin);
       dealer < side.end && next != order.end(); ++dealer) {
    if (taken[dealer]) continue;
    groups.open(dealer);
    for (std::uint32_t stubs = 0;
         4 * std::uint64_t{stubs} < 3 * std::uint64_t{lists.size(dealer)} && next != order.end();
         ++next) {
      if (*next <= dealer) continue;
      taken[*next] = true;
      groups.partners.push_back(*next);
      stubs += lists.size(*next);
    }
  }
  return groups;
}

Groups group_in_pairs(IndexRange side, std::span<const std::uint32_t> order) {
  Groups groups;
  std::vector<std::uint32_t> partner_of(side.end, no_list);
  for (std::size_t i = 0; i + 1 < order.size(); i += 2) {
    partner_of[std::min(order[i], order[i + 1])] = std::max(order[i], order[i + 1]);
  }
  for (auto dealer = static_cast<std::uint32_t>(side.begin); dealer < side.end; ++dealer) {
    if (partner_of[dealer] == no_list) continue;
    groups.open(dealer);
    groups.partners.push_back(partner_of[dealer]);
  }
  return groups;
}

Groups make_groups(const ListsView& lists, IndexRange side, const RandomStream& stream) {
  const std::vector<std::uint32_t> order = shuffled(side, stream);
  Groups groups =
      stream.chunk % 3 == 2 ? group_in_pairs(side, order) : group_by_stubs(lists, side, order);
  groups.open(no_list);
  return groups;
}

/// Lays out a round, step after step.
class RoundWriter {
 public:
  explicit RoundWriter(const ListsView& lists) : lists_(lists) {}

  /// Shares out the groups among so many steps, one to each in turn.
  void add_steps(const Groups& groups, std::uint32_t steps) {
    for (std::uint32_t step = 0; step < steps; ++step) {
      for (std::size_t g = step; g + 1 < groups.dealers.size(); g += steps) {
        add_dealer(groups.dealers[g].list);
        for (const std::uint32_t partner : groups.partners_of(g)) add_partner(partner);
      }
      round_.step_starts.push_back(static_cast<std::uint32_t>(round_.dealers.size()));
    }
  }

  Round finish() {
    round_.dealers.push_back(dealer_here(no_list));
    round_.partners.push_back({no_list, words_});
    round_.dealers.shrink_to_fit();
    round_.partners.shrink_to_fit();
    return std::move(round_);
  }

 private:
  [[nodiscard]] Dealer dealer_here(std::uint32_t list) const {
    return {list, static_cast<std::uint32_t>(round_.partners.size()), stubs_};
  }

  void add_dealer(std::uint32_t list) {
    round_.dealers.push_back(dealer_here(list));
    stubs_ += lists_.size(list);
  }

  void add_partner(std::uint32_t list) {
    round_.partners.push_back({list, words_});
    words_ += lists_.size(list);
    stubs_ += lists_.size(list);
  }

  ListsView lists_;
  Round round_;
  std::uint32_t stubs_ = 0;
  std::uint32_t words_ = 0;
};

}  // namespace

Round plan_round(const Chains& chains, std::uint64_t seed, std::uint32_t index) {
  const ListsView lists = chains.view();
  const RandomStream stream{seed, Purpose::pairing, 0, index};
  RoundWriter round(lists);
  if (chains.one_side()) {
    round.add_steps(make_groups(lists, {0, chains.lists()}, stream), steps_of_one_side);
  } else {
    // No list has a neighbour on its own side, so all of a side can trade at once.
    round.add_steps(make_groups(lists, {0, chains.first_side}, stream), 1);
    round.add_steps(make_groups(lists, {chains.first_side, chains.lists()}, stream), 1);
  }
  return round.finish();
}

}  // namespace fermigraph
