#include "host/statistics/accumulator.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace fermigraph {
namespace {

constexpr int max_bins = 64;

/// Keeps bin numbers exact in JSON.
constexpr __int128 max_bin_number = __int128{1} << 52;

}  // namespace

double fixed_point_mean(const ExactSum& sum, const ExactSum& count) {
  return ExactSum(sum * ExactSum(__int128{1} << 64) / count).convert_to<double>() * 0x1p-128;
}

ExactSum WideSum::value() const {
  return ExactSum(carries_) * (ExactSum(1) << 128) + ExactSum(low_);
}

double exact_sd(const ExactSum& sum, const ExactSum& squares, std::uint64_t count) {
  if (count < 2) return NAN;
  const ExactSum n = count;
  return std::sqrt(fixed_point_mean(n * squares - sum * sum, n * (n - 1)) * 0x1p64);
}

Accumulator::Accumulator(bool integer, std::optional<double> observed)
    : integer_(integer), shift_(integer ? 64 : 16) {
  if (!observed) return;
  tails_ = {*observed};
  // Sums that are equal may have been rounded in different orders.
  tie_width_ = integer ? 0 : 1e-12 * std::abs(*observed);
}

void Accumulator::widen(double least, double most, int least_shift) {
  min_ = std::min(min_, least);
  max_ = std::max(max_, most);
  const __int128 low = fixed_point(min_);
  const __int128 high = fixed_point(max_);
  int shift = std::max(shift_, least_shift);
  while ((high >> shift) - (low >> shift) >= max_bins ||
         (std::max(high, -low) >> shift) >= max_bin_number) {
    ++shift;
  }
  std::vector<std::uint64_t> bins(static_cast<std::size_t>((high >> shift) - (low >> shift) + 1));
  for (std::size_t i = 0; i < bins_.size(); ++i) {
    const __int128 bin = (first_bin_ + static_cast<int>(i)) >> (shift - shift_);
    bins[static_cast<std::size_t>(bin - (low >> shift))] += bins_[i];
  }
  bins_ = std::move(bins);
  first_bin_ = low >> shift;
  shift_ = shift;
}

void Accumulator::add(double value, bool comparable) {
  if (std::isnan(value)) return;
  const __int128 fixed = fixed_point(value);
  const auto size = static_cast<unsigned __int128>(fixed < 0 ? -fixed : fixed);
  const unsigned __int128 low = static_cast<std::uint64_t>(size);
  const unsigned __int128 high = size >> 64;
  ++count_;
  sum_.add(fixed);
  squares_[0].add(low * low);
  squares_[1].add(low * high);
  squares_[2].add(high * high);
  if (value < min_ || value > max_) widen(value, value, 0);
  ++bins_[static_cast<std::size_t>((fixed >> shift_) - first_bin_)];
  if (!tails_ || !comparable) return;
  ++tails_->compared;
  tails_->at_most += value <= tails_->observed + tie_width_ ? 1 : 0;
  tails_->at_least += value >= tails_->observed - tie_width_ ? 1 : 0;
}

void Accumulator::add(const Distribution& part) {
  if (part.defined == 0) return;
  count_ += part.defined;
  added_sum_ += ExactSum(part.sum);
  added_squares_ += ExactSum(part.sum_of_squares);
  const int shift = std::ilogb(part.histogram.bin_width) + 64;
  widen(part.min, part.max, shift);
  __int128 bin = part.histogram.first_bin;
  for (const std::uint64_t count : part.histogram.counts) {
    bins_.at(static_cast<std::size_t>((bin++ >> (shift_ - shift)) - first_bin_)) += count;
  }
  if (!tails_ || !part.tails) return;
  tails_->compared += part.tails->compared;
  tails_->at_most += part.tails->at_most;
  tails_->at_least += part.tails->at_least;
}

Distribution Accumulator::distribution() const {
  Distribution result;
  result.integer = integer_;
  result.defined = count_;
  const ExactSum sum = added_sum_ + sum_.value();
  const ExactSum squares = added_squares_ + squares_[0].value() + (squares_[1].value() << 65) +
                           (squares_[2].value() << 128);
  result.sum = sum.str();
  result.sum_of_squares = squares.str();
  result.tails = tails_;
  result.histogram = {std::ldexp(1.0, shift_ - 64), static_cast<std::int64_t>(first_bin_), bins_};
  result.mean = result.sd = result.min = result.max = NAN;
  if (count_ == 0) return result;
  result.min = min_;
  result.max = max_;
  result.mean = std::clamp(fixed_point_mean(sum, count_), min_, max_);
  result.sd = exact_sd(sum, squares, count_) * 0x1p-64;
  return result;
}

void check_distribution(const Distribution& d) {
  if (d.defined == 0) return;
  const Histogram& h = d.histogram;
  bool sound = -0x1p63 < d.min && d.min <= d.max && d.max < 0x1p63 && h.bin_width >= 0x1p-48 &&
               h.bin_width <= 0x1p60 && d.defined < std::uint64_t{1} << 53 &&
               std::accumulate(h.counts.begin(), h.counts.end(), std::uint64_t{0}) == d.defined;
  const int shift = sound ? std::ilogb(h.bin_width) + 64 : 0;
  sound = sound && fixed_point(d.min) >> shift == h.first_bin &&
          (fixed_point(d.max) >> shift) - h.first_bin + 1 == std::ssize(h.counts);
  if (!sound) throw std::out_of_range("a histogram does not match its count, min and max");
}

Distribution join(const Distribution& a, const Distribution& b) {
  Accumulator both(a.integer, a.tails ? std::optional(a.tails->observed) : std::nullopt);
  both.add(a);
  both.add(b);
  Distribution result = both.distribution();
  result.name = a.name;
  result.undefined_reason = a.undefined_reason.empty() ? b.undefined_reason : a.undefined_reason;
  return result;
}

std::array<double, 2> central_band(const Distribution& values) {
  if (values.defined == 0) return {NAN, NAN};
  const Histogram& histogram = values.histogram;
  const auto bins_outside = [&](auto count) {
    std::int64_t bins = 0;
    for (std::uint64_t below = *count; below <= values.defined / 40; below += *++count) ++bins;
    return bins;
  };
  const auto edge = [&](std::int64_t bin) {
    return std::clamp(static_cast<double>(histogram.first_bin + bin) * histogram.bin_width,
                      values.min, values.max);
  };
  return {edge(bins_outside(histogram.counts.begin())),
          edge(std::ssize(histogram.counts) - bins_outside(histogram.counts.rbegin()))};
}

}  // namespace fermigraph
