// test and merge.
#include "fermigraph/null_test.hpp"

#include <fmt/core.h>

#include "fermigraph/errors.hpp"
#include "host/python/bindings.hpp"

namespace fermigraph::python {
namespace {

TestOptions test_options(Job& job, const Keywords& k) {
  TestOptions options{.nulls = {}, .fit = k.fit(), .statistics = job.statistics(k)};
  for (const nb::handle entry : k["nulls"]) {
    Null& null = options.nulls.emplace_back();
    convert("null", entry[0], null.name);
    if (!entry[1].is_none()) null.model = nb::cast<Model>(entry[1]);
  }
  options.announce = job.announcer();
  k.read("rounds", options.rounds);
  k.read("false_discovery_rate", options.false_discovery_rate);
  return options;
}

/// `networks` holds pairs of a name and a network.
nb::tuple run_test(Job& job, const nb::list& networks, const nb::dict& given) {
  const Keywords k(given);
  std::vector<std::pair<std::filesystem::path, SharedNetwork>> named;
  for (const nb::handle entry : networks) {
    named.emplace_back("", nb::cast<SharedNetwork>(entry[1]));
    convert("a network's name", entry[0], named.back().first);
  }
  TestOptions options = test_options(job, k);
  const auto per_node = std::exchange(options.statistics.per_node, {});
  options.per_node = !per_node.empty();
  const Samples samples = k.samples();
  return tuple_of(job.run("testing", k, [=](Run& run) {
    std::vector<TestResult> results;
    for (const auto& [name, shared] : named) {
      try {
        for (TestResult& result : test_network(*shared.network, samples, options, run.execution)) {
          result.input = name;
          results.push_back(std::move(result));
        }
      } catch (const InputError& error) {
        if (named.size() == 1) throw;
        throw InputError(name.string() + ": " + error.what());
      }
    }
    if (options.per_node) write_node_results(results, per_node);
    return test_report(results, run.record());
  }));
}

nb::tuple run_merge(Job& job, const nb::dict& given) {
  const Keywords k(given);
  std::vector<SavedResult> results;
  for (std::string& json : k.get<std::vector<std::string>>("results")) {
    results.push_back({fmt::format("results[{}]", results.size()), std::move(json)});
  }
  return tuple_of(
      job.run("merging", k, [results](Run& /*run*/) { return merge_reports(results); }));
}

nb::bytes load_result(Job& job, const nb::dict& given) {
  const Keywords k(given);
  const auto path = k.get<std::filesystem::path>("result");
  return bytes_of(job.run("reading", k, [path](Run& /*run*/) { return read_result(path).json; }));
}

}  // namespace

void bind_tests(nb::module_& module) {
  module.def("test", run_test);
  module.def("merge", run_merge);
  module.def("read_result", load_result);
}

}  // namespace fermigraph::python
