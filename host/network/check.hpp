#pragma once

#include "fermigraph/network.hpp"

namespace fermigraph {

/// Throws unless both ends are among the nodes.
void check_ends(const Edge& edge, Node nodes);

/// Throws unless `network` is as `make_network` leaves it, since callers can fill one in by hand.
void check_network(const Network& network);

/// Throws if nothing said whether the network is directed, and its file suggests that it may be.
void require_clear_direction(const Network& network);

/// Throws unless there are no labels, or a different one for each node.
void check_labels(const std::vector<std::string>& labels, std::size_t nodes);

}  // namespace fermigraph
