// Numbers that a model draws for its nodes. Each has a block of its own in the stream `side`, so it
// does not depend on how many there are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "kernels/random.hpp"

namespace fermigraph {

/// Strictly between 0 and 1.
std::vector<double> random_uniforms(std::size_t count, std::uint64_t seed, Purpose purpose,
                                    std::uint32_t side);

/// Exponential with mean 1.
std::vector<double> random_exponentials(std::size_t count, std::uint64_t seed, Purpose purpose,
                                        std::uint32_t side);

}  // namespace fermigraph
