// One seed, one result.
#include <algorithm>

#include "tests/support/known_answers.hpp"

namespace fermigraph::test {
namespace {

TEST_SUITE_BEGIN("reproducibility");

TEST_CASE("the known answers hold on any number of threads") {
  for (const unsigned threads : {1, 2, 3, 7}) {
    CAPTURE(threads);
    check_known_answers({.device = "cpu", .threads = threads});
  }
}

TEST_CASE("the known answers hold at every vector width") {
  for_each_vector_width([] {
    check_known_answers({.device = "cpu"});
    const KnownAnswer& known = known_answers()[3];
    const Model planned_here =
        make_model("fitness", {.nodes = 20'000, .temperature = 1.5, .mean_degree = 20, .seed = 5});
    CHECK(fingerprint(sample(planned_here, known.samples)) == known.edges);
  });
}

TEST_CASE("the known answers hold in batches of any size") {
  for (const std::uint64_t bytes : {1, 100'000, 3'000'000}) {
    CAPTURE(bytes);
    check_known_answers({.device = "cpu", .batch_bytes = bytes});
  }
}

TEST_CASE("a sample does not depend on which others are drawn") {
  for (const KnownAnswer& known : known_answers()) {
    CAPTURE(known.name);
    const Ensemble all = sample(known.model, known.samples);
    const Ensemble part = sample(known.model, {2, known.samples.seed, known.samples.first + 1});
    CHECK(std::ranges::equal(part[0], all[1]));
    CHECK(std::ranges::equal(part[1], all[2]));
  }
}

TEST_CASE("a stream gives the edges of the ensemble, and counting alone their number") {
  const KnownAnswer& known = known_answers()[3];
  const Ensemble all = sample(known.model, known.samples);
  const Execution small_batches{.batch_bytes = 200'000};
  std::vector<Edge> streamed;
  std::vector<std::uint64_t> offsets{0};
  std::size_t largest = 0;
  const auto take = [&](std::span<const GraphPiece> pieces) {
    for (const GraphPiece& piece : pieces) {
      streamed.insert(streamed.end(), piece.edges.begin(), piece.edges.end());
      if (piece.last) offsets.push_back(streamed.size());
      largest = std::max(largest, piece.edges.size_bytes());
    }
  };
  stream(known.model, known.samples, take, small_batches);
  CHECK(std::ranges::equal(streamed, all.edges()));
  CHECK(offsets == all.offsets);
  CHECK(largest < 1.1 * 200'000);
  const Summary counted =
      statistics(known.model, known.samples, {.names = {"edges"}}, small_batches);
  CHECK(counted["edges"].mean * 3 == doctest::Approx(streamed.size()).epsilon(1e-12));
}

TEST_CASE("files are identical for any thread count and batch size") {
  const Folder folder;
  const Model model = uniform(1001, 0.01);
  for (const std::string name : {"all.csv", "all.npz", "g{}.tsv"}) {
    std::vector<std::string> texts;
    for (const unsigned threads : {1, 2, 3, 7}) {
      const Execution execution{.threads = threads, .batch_bytes = threads == 3 ? 10'000U : 0U};
      const Samples samples{80, 1};
      write_samples(model, samples, folder / name, execution);
      const Summary summary =
          statistics(model, samples, {.per_sample = folder / "s.csv", .per_node = folder / "n.csv"},
                     execution);
      texts.push_back(read_file(folder / (name == "g{}.tsv" ? "g79.tsv" : name)) +
                      read_file(folder / "s.csv") + read_file(folder / "n.csv") +
                      describe(model, samples, summary));
    }
    CAPTURE(name);
    CHECK(std::ranges::count(texts, texts.front()) == 4);
  }
}

TEST_CASE("a graph on which the threads work together has the statistics that one finds") {
  for (const bool directed : {false, true}) {
    const Model model = make_model(
        "fitness",
        {.nodes = 150'000, .mean_degree = directed ? 14 : 28, .directed = directed, .seed = 1});
    const Samples samples{1, 1};
    CHECK(describe(model, samples, statistics(model, samples, {}, {.threads = 1})) ==
          describe(model, samples, statistics(model, samples, {}, {.threads = 3})));
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
