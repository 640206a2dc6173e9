// Networks, models and ensembles.
#include <fmt/core.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <cmath>
#include <cstring>

#include "fermigraph/device_ensemble.hpp"
#include "fermigraph/errors.hpp"
#include "host/model/model_data.hpp"
#include "host/python/arrays.hpp"
#include "host/python/bindings.hpp"
#include "host/run/batches.hpp"

namespace fermigraph::python {
namespace {

/// Less work than this, in edges, takes a few milliseconds.
constexpr double brief_work = 1e5;

using EdgeRows = nb::ndarray<const std::int32_t, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;

std::vector<Edge> edges_of(const EdgeRows& rows) {
  std::vector<Edge> edges(rows.shape(0));
  if (!edges.empty()) std::memcpy(edges.data(), rows.data(), rows.nbytes());
  return edges;
}

SharedNetwork share(Network network) { return {std::make_shared<Network>(std::move(network))}; }

SharedNetwork listed_network(Job& job, const EdgeRows& edges, const nb::dict& facts,
                             const nb::dict& given) {
  const Keywords known(facts);
  const auto listed = std::make_shared<ListedEdges>();
  listed->edges = edges_of(edges);
  known.read("nodes", listed->nodes);
  known.read("weights", listed->weights);
  known.read("labels", listed->labels);
  known.read("directed", listed->directed);
  known.read("matrix", listed->matrix);
  listed->first_layer = known.get<std::optional<std::uint64_t>>("first_layer");
  const Keywords keywords(given);
  const ReadOptions options = keywords.reading();
  const bool from_edges = known.get<bool>("nodes_from_edges");
  const auto notes = known.get<std::vector<std::string>>("notes");
  return job.run("reading", keywords, [=](Run& /*run*/) {
    Network network = make_network(std::move(*listed), options);
    network.nodes_from_edges = from_edges;
    network.notes.insert(network.notes.end(), notes.begin(), notes.end());
    return share(std::move(network));
  });
}

/// The members that are pickled as they are. This stops compiling if a network gains one.
auto plain_members(auto& network) {
  auto& [nodes, directed, edges, weights, labels, loops, repeats, both_ways, unclear, from_edges,
         notes, layers, coordinates] = network;
  auto& [dimensions, geographic, places] = coordinates;
  return std::tie(nodes, directed, labels, loops, repeats, both_ways, unclear, from_edges, notes,
                  layers, dimensions, geographic, places);
}

nb::object edges_in(const SharedNetwork& shared) {
  return edge_array<const std::int32_t>(shared.network->edges, shared.network);
}

nb::object weights_in(const SharedNetwork& shared) {
  const std::vector<double>& weights = shared.network->weights;
  return nb::cast(nb::ndarray<nb::numpy, const double>(weights.data(), {weights.size()},
                                                       keeper_of(shared.network)));
}

void restore_network(SharedNetwork& shared, const nb::tuple& state) {
  Network network;
  network.edges = edges_of(nb::cast<EdgeRows>(state[0]));
  convert("weights", state[1], network.weights);
  std::size_t next = 0;
  std::apply(
      [&](auto&... members) {
        ((members = nb::cast<std::remove_reference_t<decltype(members)>>(state[2][next++])), ...);
      },
      plain_members(network));
  new (&shared) SharedNetwork(share(std::move(network)));
}

void bind_networks(nb::module_& module) {
  using Shared = const SharedNetwork&;
  nb::class_<SharedNetwork>(module, "Network")
      .def_prop_ro("nodes", [](Shared s) { return s.network->nodes; })
      .def_prop_ro("directed", [](Shared s) { return s.network->directed; })
      .def_prop_ro("layer_sizes", [](Shared s) { return s.network->layer_sizes; })
      .def_prop_ro("labels", [](Shared s) { return s.network->labels; })
      .def_prop_ro("notes", [](Shared s) { return s.network->notes; })
      .def_prop_ro("edges", edges_in)
      .def_prop_ro("weights", weights_in)
      .def("__getstate__",
           [](Shared s) {
             return nb::make_tuple(edges_in(s), weights_in(s), plain_members(*s.network));
           })
      .def("__setstate__", restore_network);
  module.def("listed_network", listed_network);
  module.def("read_network", [](Job& job, const nb::dict& given) {
    const Keywords k(given);
    return job.run("reading", k,
                   [path = k.get<std::filesystem::path>("network"), options = k.reading()](
                       Run& /*run*/) { return share(read_network(path, options)); });
  });
}

std::vector<std::uint32_t> degrees_in(const Keywords& k, const char* name) {
  std::vector<std::uint32_t> degrees;
  for (const double degree : k.get<std::vector<double>>(name)) {
    if (degree != std::floor(degree) || degree < 0 || degree > max_nodes) {
      throw InputError(fmt::format("{} holds {}; use whole numbers from 0", name, degree));
    }
    degrees.push_back(static_cast<std::uint32_t>(degree));
  }
  return degrees;
}

Model fit_degrees(Job& job, const nb::dict& given) {
  const Keywords k(given);
  const bool directed = given.contains("in_degrees");
  const bool bipartite = given.contains("second_layer");
  return job.run("fitting", k,
                 [=, first = degrees_in(k, "degrees"),
                  second = degrees_in(k, directed ? "in_degrees" : "second_layer"),
                  labels = k.get<std::vector<std::string>>("labels")](Run& /*run*/) {
                   if (directed) return fit_directed_fitness(first, second, labels).model;
                   return (bipartite ? fit_bipartite_fitness(first, second, labels)
                                     : fit_fitness(first, labels))
                       .model;
                 });
}

void bind_models(nb::module_& module) {
  nb::class_<Model>(module, "Model")
      .def_prop_ro("name", [](const Model& model) { return std::string(model.name()); })
      .def_prop_ro("nodes", &Model::nodes)
      .def_prop_ro("directed", &Model::directed)
      .def_prop_ro("layer_sizes", &Model::layer_sizes)
      .def_prop_ro("labels", &Model::labels)
      .def_prop_ro("temperature", &Model::temperature)
      .def_prop_ro("mu", &Model::mu)
      .def_prop_ro("seed", [](const Model& model) { return model.data().seed; })
      .def_prop_ro("work", [](const Model& model) { return draw_work(model.data().plan, {}); })
      .def("probability", &Model::probability);
  module.def("make_model", [](Job& job, const std::string& name, const nb::dict& given) {
    const Keywords k(given);
    ModelOptions options = k.model();
    options.network = network_in(k);
    return job.run("planning", k, [name, options = std::move(options)](Run& /*run*/) {
      return make_model(name, options);
    });
  });
  module.def("fit_degrees", fit_degrees);
  module.def("with_law", [](Job& job, const Model& model, const nb::dict& given) {
    const Keywords k(given);
    return job.run("planning", k,
                   [model, law = k.law()](Run& /*run*/) { return with_law(model, law); });
  });
  module.def("load_model", [](Job& job, const nb::dict& given) {
    const Keywords k(given);
    return job.run("planning", k, [path = k.get<std::filesystem::path>("model")](Run& /*run*/) {
      return load_model(path);
    });
  });
  module.def("save_model", [](Job& job, const Model& model, const nb::dict& given) {
    const Keywords k(given);
    job.run("writing", k, [model, path = k.get<std::filesystem::path>("path")](Run& /*run*/) {
      save_model(model, path);
      return true;
    });
  });
}

/// The edges and the offsets.
nb::tuple sample_graphs(Job& job, const Model& model, const nb::dict& given) {
  const Keywords k(given);
  const Samples samples = k.samples();
  const bool brief = draw_work(model.data().plan, samples) < brief_work &&
                     !k.get<std::string>("device").starts_with("cuda");
  Ensemble ensemble = job.run(
      "drawing", k, [model, samples](Run& run) { return sample(model, samples, run.execution); },
      brief);
  const nb::object edges = edge_array(ensemble.edges(), ensemble.storage);
  return nb::make_tuple(edges, array_of<std::int64_t>(std::move(ensemble.offsets)));
}

/// The same, with the edges as an object for DLPack.
nb::tuple keep_graphs(Job& job, const Model& model, const nb::dict& given) {
  const Keywords k(given);
  auto [graphs, gpu] = job.run("drawing", k, [model, samples = k.samples()](Run& run) {
    return sample_on_device(model, samples, run.execution);
  });
  const nb::object edges = edge_array<std::int32_t, nb::array_api>(
      graphs.edges(), graphs.storage, gpu ? nb::device::cuda::value : nb::device::cpu::value,
      gpu.value_or(0));
  return nb::make_tuple(edges, array_of<std::int64_t>(std::move(graphs.offsets)));
}

}  // namespace

void bind_graphs(nb::module_& module) {
  bind_networks(module);
  bind_models(module);
  module.def("sample", sample_graphs);
  module.def("sample_on_device", keep_graphs);
}

}  // namespace fermigraph::python
