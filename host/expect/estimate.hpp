#pragma once

#include <cmath>

namespace fermigraph {

struct Estimate {
  double value = 0;
  double error = 0;
};

/// Welford's running mean.
class Replicated {
 public:
  void add(double value) {
    if (++count_ == 1 || !std::isfinite(value)) {
      mean_ = value;
    } else if (std::isfinite(mean_)) {
      const double step = value - mean_;
      mean_ += step / count_;
      squares_ += step * (value - mean_);
    }
  }

  [[nodiscard]] double count() const { return count_; }
  [[nodiscard]] double mean() const { return mean_; }
  /// The sum of the squared distances from the mean.
  [[nodiscard]] double squares() const { return squares_; }

  [[nodiscard]] Estimate estimate() const {
    return {mean_, count_ < 2 ? 0 : std::sqrt(squares_ / (count_ * (count_ - 1)))};
  }

 private:
  double count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

}  // namespace fermigraph
