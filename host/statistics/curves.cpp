#include "host/statistics/curves.hpp"

#include <algorithm>
#include <map>

namespace fermigraph {
namespace {

std::uint32_t first_degree_of(std::size_t bin) {
  return static_cast<std::uint32_t>(bin < 2 ? bin : (2 + bin % 2) << (bin / 2 - 1));
}

void set_values(Curve& curve, bool share_of_nodes) {
  ExactSum all = 0;
  for (const CurvePoint& point : curve.points) all += point.nodes;
  for (CurvePoint& point : curve.points) {
    point.value =
        fixed_point_mean(ExactSum(point.sum), share_of_nodes ? all : ExactSum(point.nodes));
  }
}

}  // namespace

void PooledCurves::add(std::span<const DegreeClass> classes) {
  if (curves_.empty()) return;
  for (const DegreeClass& c : classes) {
    DegreeSums& sums = by_degree_[c.degree];
    sums.nodes += c.nodes;
    for (std::size_t i = 0; i < curves_.size(); ++i) {
      sums.curves.at(i).add(fixed_point(curves_[i]->sum(c, convention_)));
    }
  }
}

std::vector<Curve> PooledCurves::curves() const {
  std::vector<Curve> all;
  for (const CurveStatistic* statistic : curves_) {
    Curve curve{std::string(statistic->name), {}};
    for (const auto& [degree, sums] : by_degree_) {
      if (convention_ == Convention::igraph && degree < statistic->least_degree) continue;
      curve.points.push_back({degree, sums.nodes, 0, sums.curves.at(all.size()).value().str()});
    }
    std::ranges::sort(curve.points, {}, &CurvePoint::degree);
    set_values(curve, statistic->share_of_nodes);
    all.push_back(std::move(curve));
  }
  return all;
}

void join(Curve& total, const Curve& part) {
  std::map<std::uint32_t, CurvePoint> points;
  for (const CurvePoint& point : total.points) points[point.degree] = point;
  for (const CurvePoint& point : part.points) {
    const auto [place, added] = points.try_emplace(point.degree, point);
    if (added) continue;
    place->second.nodes += point.nodes;
    place->second.sum = ExactSum(ExactSum(place->second.sum) + ExactSum(point.sum)).str();
  }
  total.points.clear();
  for (auto& [degree, point] : points) total.points.push_back(std::move(point));
  set_values(total, total.name == degree_distribution);
}

BinnedCurves::BinnedCurves(std::span<const CurveStatistic* const> curves, Convention convention,
                           Node nodes, std::span<const BinnedCurve> observed)
    : curves_(curves), convention_(convention), nodes_(nodes), bins_(curves.size()) {
  for (std::size_t i = 0; i < curves.size(); ++i) {
    for (std::size_t bin = 0; first_degree_of(bin) < nodes; ++bin) {
      bins_[i].emplace_back(
          false, observed.empty() ? std::nullopt : std::optional(observed[i].bins[bin].values.min));
    }
  }
}

void BinnedCurves::add(std::span<const DegreeClass> classes) {
  for (std::size_t i = 0; i < curves_.size(); ++i) {
    const CurveStatistic& curve = *curves_[i];
    auto next = classes.begin();
    for (std::size_t bin = 0; bin < bins_[i].size(); ++bin) {
      double sum = 0;
      std::uint64_t nodes = 0;
      for (; next != classes.end() && next->degree < first_degree_of(bin + 1); ++next) {
        sum += curve.sum(*next, convention_);
        nodes += next->nodes;
      }
      if (curve.share_of_nodes) nodes = nodes_;
      if (nodes != 0 && first_degree_of(bin) >= curve.least_degree) {
        bins_[i][bin].add(sum / static_cast<double>(nodes));
      }
    }
  }
}

std::vector<BinnedCurve> BinnedCurves::curves() const {
  std::vector<BinnedCurve> all;
  for (std::size_t i = 0; i < curves_.size(); ++i) {
    BinnedCurve& curve = all.emplace_back(BinnedCurve{std::string(curves_[i]->name), {}});
    for (std::size_t bin = 0; bin < bins_[i].size(); ++bin) {
      curve.bins.push_back({first_degree_of(bin), std::min(first_degree_of(bin + 1), nodes_) - 1,
                            bins_[i][bin].distribution()});
    }
  }
  return all;
}

}  // namespace fermigraph
