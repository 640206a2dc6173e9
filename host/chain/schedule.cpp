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
};

void group_by_stubs(const ListsView& lists, IndexRange side, std::span<const std::uint32_t> order,
                    Groups& groups) {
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
}

void group_in_pairs(IndexRange side, std::span<const std::uint32_t> order, Groups& groups) {
  std::vector<std::uint32_t> partner_of(side.end, no_list);
  for (std::size_t i = 0; i + 1 < order.size(); i += 2) {
    partner_of[std::min(order[i], order[i + 1])] = std::max(order[i], order[i + 1]);
  }
  for (auto dealer = static_cast<std::uint32_t>(side.begin); dealer < side.end; ++dealer) {
    if (partner_of[dealer] == no_list) continue;
    groups.open(dealer);
    groups.partners.push_back(partner_of[dealer]);
  }
}

Groups make_groups(const Chains& chains, const RandomStream& stream) {
  Groups groups;
  for (const IndexRange side :
       {IndexRange{0, chains.first_side}, {chains.first_side, chains.lists()}}) {
    const std::vector<std::uint32_t> order = shuffled(side, stream);
    if (stream.chunk % 3 == 2) {
      group_in_pairs(side, order, groups);
    } else {
      group_by_stubs(chains.view(), side, order, groups);
    }
  }
  groups.open(no_list);
  return groups;
}

}  // namespace

Round plan_round(const Chains& chains, std::uint64_t seed, std::uint32_t index) {
  const ListsView lists = chains.view();
  const Groups groups = make_groups(chains, {seed, Purpose::pairing, 0, index});
  const std::size_t count = groups.dealers.size() - 1;
  const bool one_side = chains.first_side == chains.lists();
  Round round;
  round.dealers.reserve(count + 1);
  round.partners.reserve(groups.partners.size());
  if (one_side) round.steps.assign(chains.lists(), steps_in_round);
  std::uint32_t stubs = 0;
  const auto enter = [&](std::uint32_t list, std::uint32_t step) {
    stubs += lists.size(list);
    if (one_side) round.steps[list] = static_cast<std::uint8_t>(step);
  };
  const auto open = [&](std::uint32_t list) {
    round.dealers.push_back({list, static_cast<std::uint32_t>(round.partners.size()), stubs});
  };
  for (std::uint32_t step = 0; step < steps_in_round; ++step) {
    for (std::size_t g = one_side ? step : 0; g < count && (one_side || step < 2);
         g += one_side ? steps_in_round : 1) {
      const Dealer* dealer = &groups.dealers[g];
      if (!one_side && (dealer->list < chains.first_side) != (step == 0)) continue;
      open(dealer->list);
      enter(dealer->list, step);
      for (std::uint32_t p = dealer->first_partner; p < dealer[1].first_partner; ++p) {
        round.partners.push_back({groups.partners[p], round.words});
        round.words += lists.size(groups.partners[p]);
        enter(groups.partners[p], step);
      }
    }
    round.step_starts.at(step + 1) = static_cast<std::uint32_t>(round.dealers.size());
  }
  open(no_list);
  return round;
}

}  // namespace fermigraph
