#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "fermigraph/errors.hpp"
#include "host/files/log_weights.hpp"
#include "host/files/text.hpp"
#include "host/support/sort.hpp"
#include "host/urn/model.hpp"

namespace fermigraph {
namespace {

using Data = WeightLaw::Data;

void require(bool condition, const Data& law, std::string_view advice) {
  if (!condition)
    throw InputError(fmt::format("the weight law is {}; {}", excerpt(law.text), advice));
}

std::vector<double> parameters(const Data& law, std::string_view list, std::string_view form) {
  std::vector<double> values;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    values.push_back(parse_number(trim(list.substr(start, end - start))).value_or(NAN));
    start = end + 1;
  }
  require(std::ssize(values) == std::ranges::count(form, ',') + 1 &&
              std::ranges::none_of(values, [](double x) { return std::isnan(x); }),
          law, fmt::format("use {}, with a number for each", form));
  return values;
}

/// Inverts the sampler's own quantile, so that every machine finds the same bits.
double normal_probability(double z) {
  std::uint64_t low = ordinal_of(0.0);
  std::uint64_t high = ordinal_of(1.0);
  while (high - low > 1) {
    const std::uint64_t middle = std::midpoint(low, high);
    (normal_quantile(from_ordinal(middle)) < z ? low : high) = middle;
  }
  return from_ordinal(high);
}

void make_uniform(Data& law, double low, double high) {
  require(low >= 0 && low <= high && high <= most_urn_weight, law,
          "weights must lie between 0 and 1e18, with LOW no more than HIGH");
  law.sampler = {WeightFamily::affine, low, high - low};
  law.mean = (low + high) / 2;
}

void make_gaussian(Data& law, double mean, double sd, double low, double high) {
  require(std::isfinite(mean) && sd > 0 && sd <= most_urn_weight / 100 &&
              mean <= most_urn_weight / 2 && low >= 0 && low < high,
          law, "it needs SD > 0 and 0 <= LOW < HIGH, and weights below 1e18");
  // Probabilities are precise in the lower tail, so a range above the mean is mirrored.
  const double scale = low > mean ? -sd : sd;
  const double a = std::min((low - mean) / scale, (high - mean) / scale);
  const double b = std::max((low - mean) / scale, (high - mean) / scale);
  require(b > -20, law, "its range is over 20 SD from MEAN; move one of them");
  require(b - a > 1e-4, law, "its range is so narrow that it is uniform; use uniform:LOW,HIGH");
  const double p0 = normal_probability(a);
  law.sampler = {WeightFamily::normal, mean, scale, p0, normal_probability(b) - p0, low, high};
  const auto density = [](double z) { return portable::exp_negative(-z * z / 2); };
  const double peak = std::numbers::inv_sqrtpi / std::numbers::sqrt2;
  law.mean =
      std::clamp(mean + scale * peak * (density(a) - density(b)) / law.sampler.dp, low, high);
}

void make_lognormal(Data& law, double mu, double sigma) {
  // The largest quantile of a 32-bit word is 6.34, and e^41 is below the largest weight.
  require(sigma >= 0 && std::isfinite(mu) && mu + 6.4 * sigma <= 41, law,
          "it needs SIGMA >= 0, and MU + 6.4 SIGMA <= 41 to keep weights below 1e18");
  law.sampler = {WeightFamily::lognormal, mu, sigma, 0, 1, -700, 41};
  law.mean = exponential(mu + sigma * sigma / 2);
}

void make_table(Data& law, std::vector<double> values) {
  require(!values.empty() && values.size() < (1U << 31) &&
              std::ranges::all_of(values, [](double w) { return w > 0 && w <= most_urn_weight; }),
          law, "it needs some weights, each above 0 and at most 1e18");
  law.sampler = {.family = WeightFamily::table, .size = static_cast<std::uint32_t>(values.size())};
  law.mean = std::accumulate(values.begin(), values.end(), 0.0) / law.sampler.size;
  law.table = std::move(values);
}

std::shared_ptr<const Data> checked(Data law) {
  require(law.mean >= least_urn_weight && law.mean <= most_urn_weight, law,
          "its mean must lie between 1e-12 and 1e18; change the unit");
  return std::make_shared<const Data>(std::move(law));
}

}  // namespace

WeightLaw::WeightLaw(std::string_view text, const std::filesystem::path& folder) {
  Data law{std::string(text)};
  const std::size_t colon = std::min(text.find(':'), text.size());
  const std::string_view name = text.substr(0, colon);
  const std::string_view rest = text.substr(std::min(colon + 1, text.size()));
  if (name == "constant") {
    const double weight = parameters(law, rest, "constant:W")[0];
    make_uniform(law, weight, weight);
  } else if (name == "uniform") {
    const auto p = parameters(law, rest, "uniform:LOW,HIGH");
    make_uniform(law, p[0], p[1]);
  } else if (name == "gaussian") {
    const auto p = parameters(law, rest, "gaussian:MEAN,SD,LOW,HIGH");
    make_gaussian(law, p[0], p[1], p[2], p[3]);
  } else if (name == "lognormal") {
    const auto p = parameters(law, rest, "lognormal:MU,SIGMA");
    make_lognormal(law, p[0], p[1]);
  } else {
    require(name == "empirical" && !rest.empty(), law,
            "use constant:W, uniform:LOW,HIGH, gaussian:MEAN,SD,LOW,HIGH, lognormal:MU,SIGMA or "
            "empirical:FILE");
    law.file = folder / rest;
    make_table(law, read_weights(law.file));
  }
  data_ = checked(std::move(law));
}

WeightLaw::WeightLaw(std::vector<double> values) {
  Data law{"empirical"};
  make_table(law, std::move(values));
  data_ = checked(std::move(law));
}

const std::string& WeightLaw::text() const { return data_->text; }
double WeightLaw::mean() const { return data_->mean; }
const std::filesystem::path& WeightLaw::file() const { return data_->file; }

}  // namespace fermigraph
