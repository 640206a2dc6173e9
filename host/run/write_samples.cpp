// Streams an ensemble into one file, or into a file for each sample.
#include <fmt/core.h>

#include <mutex>
#include <system_error>

#include "fermigraph/errors.hpp"
#include "fermigraph/files.hpp"
#include "host/files/graph_file.hpp"
#include "host/files/output_file.hpp"
#include "host/model/model_data.hpp"
#include "host/run/batches.hpp"
#include "host/run/sampling.hpp"
#include "host/support/memory.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace fs = std::filesystem;
namespace {

struct Unwritten {
  std::mutex mutex;
  Samples samples{0};
};

Unwritten& unwritten() {
  static Unwritten state;
  return state;
}

void set_unwritten(const Samples& samples) {
  const std::scoped_lock lock(unwritten().mutex);
  unwritten().samples = samples;
}

fs::path path_of(const fs::path& pattern, std::uint64_t sample) {
  std::string name = pattern.string();
  for (std::size_t at = name.find("{}"); at != std::string::npos; at = name.find("{}")) {
    name.replace(at, 2, std::to_string(sample));
  }
  return name;
}

/// Whether some sample's file is `other`. If so, its number stands somewhere in that path.
bool takes_name(const fs::path& pattern, const Samples& samples, const fs::path& other) {
  std::error_code ignored;
  const std::string name =
      other.string() + '/' +
      fs::weakly_canonical(other == "-" ? "/dev/stdin" : other, ignored).string();
  for (std::size_t begin = 0; begin < name.size(); ++begin) {
    std::uint64_t sample = 0;
    for (std::size_t end = begin; end < name.size() && name[end] >= '0' && name[end] <= '9';
         ++end) {
      sample = 10 * sample + (name[end] - '0');
      if (sample - samples.first < samples.count && same_file(path_of(pattern, sample), other)) {
        return true;
      }
    }
  }
  return same_file(path_of(pattern, samples.first), other);
}

void add_to_outline(GraphOutline& outline, const Model& model, std::span<const Edge> edges) {
  outline.edges += edges.size();
  if (model.labels().empty() && !model.layer_sizes()) return;
  outline.linked.resize(model.nodes());
  for (const Edge edge : edges) outline.linked[edge.source] = outline.linked[edge.target] = 1;
}

void write_file_for_each(const Model& model, const Samples& samples, const fs::path& pattern,
                         const GraphFormat& format, const Execution& execution) {
  // A graph that comes in pieces is drawn once more, for what its file must state first.
  const auto open = [&](const GraphPiece& piece) {
    GraphOutline outline;
    if (format.needs_outline && piece.last) {
      add_to_outline(outline, model, piece.edges);
    } else if (format.needs_outline) {
      stream(
          model, {1, samples.seed, piece.sample},
          [&](std::span<const GraphPiece> some) { add_to_outline(outline, model, some[0].edges); },
          {execution.device, execution.threads, execution.batch_bytes, nullptr});
    }
    return format.open(path_of(pattern, piece.sample), &outline);
  };
  std::unique_ptr<GraphFile> unfinished;
  const auto write = [&](const GraphPiece& piece, std::unique_ptr<GraphFile>& file) {
    if (piece.first) file = open(piece);
    file->write({&piece, 1});
    if (piece.last) file->commit();
  };
  Samples rest = samples;
  const auto take = [&](std::span<const GraphPiece> pieces) {
    // A few files at a time, so that it is always known where to go on.
    while (!pieces.empty()) {
      const auto some = pieces.first(std::min(pieces.size(), 32 * thread_count()));
      pieces = pieces.subspan(some.size());
      parallel_for(some.size(), [&](std::size_t i) {
        std::unique_ptr<GraphFile> whole;
        write(some[i], some[i].first && some[i].last ? whole : unfinished);
      });
      rest.first = some.back().sample + (some.back().last ? 1 : 0);
      rest.count = samples.first + samples.count - rest.first;
      set_unwritten(rest);
    }
  };
  try {
    stream_as("writing", model, samples, take, execution);
  } catch (const std::system_error& error) {
    if (rest.first == samples.first) throw;
    throw std::runtime_error(fmt::format("{}; earlier samples are whole, so go on with {}",
                                         error.what(), options_for(rest)));
  }
}

void write_files(const Model& model, const Samples& samples, const fs::path& path,
                 const GraphFormat& format, const Execution& execution) {
  if (path_of(path, 0) != path || !format.holds_ensemble) {
    write_file_for_each(model, samples, path, format, execution);
    return;
  }
  const std::unique_ptr<GraphFile> file = format.open(path, nullptr);
  stream_as(
      "writing", model, samples, [&](std::span<const GraphPiece> pieces) { file->write(pieces); },
      execution);
  with_threads(execution.threads, [&] { file->commit(); });
  set_unwritten({0});
}

void check_files(const Model& model, const Samples& samples, const fs::path& path,
                 const GraphFormat& format) {
  check_samples(samples);
  const fs::path first = path_of(path, samples.first);
  if (first == path && samples.count > 1 && !format.holds_ensemble) {
    throw InputError(fmt::format(
        "--output is {}, and such a file holds one graph; put {{}} in the name for a file for "
        "each sample",
        path.string()));
  }
  check_outputs({&first, 1});
  const double edges = model.data().plan.least_edges * static_cast<double>(samples.count);
  std::error_code unknown;
  const auto room =
      static_cast<double>(fs::space(fs::absolute(first).parent_path(), unknown).available);
  // Files that are replaced one by one give their room back.
  const bool replacing = first != path && fs::exists(first, unknown);
  const double bytes =
      edges * format.least_bytes_per_edge / (replacing ? static_cast<double>(samples.count) : 1);
  if (bytes > room && !fs::is_other(first, unknown)) {
    throw InputError(fmt::format(
        "writing about {:.2g} edges would take over {}, and the disk has {} free; ask for fewer "
        "samples or a sparser model, or leave out --output",
        edges, format_bytes(bytes), format_bytes(room)));
  }
  set_unwritten(samples);
}

}  // namespace

SampleWriter check_sample_files(const Model& model, const Samples& samples, const fs::path& path,
                                std::span<const fs::path> others) {
  for (const fs::path& other : others) {
    if (!takes_name(path, samples, other)) continue;
    throw InputError(
        fmt::format("--output would overwrite {}; choose another name", other.string()));
  }
  // The format refers to its model, which must therefore stay where it is.
  const auto kept = std::make_shared<const Model>(model);
  const GraphFormat format = graph_format(*kept, path);
  check_files(model, samples, path, format);
  return [=](const Execution& execution) { write_files(*kept, samples, path, format, execution); };
}

void write_samples(const Model& model, const Samples& samples, const fs::path& path,
                   const Execution& execution) {
  check_sample_files(model, samples, path)(execution);
}

std::optional<Samples> unwritten_samples() {
  const std::scoped_lock lock(unwritten().mutex);
  return unwritten().samples.count == 0 ? std::nullopt : std::optional(unwritten().samples);
}

std::string options_for(const Samples& samples) {
  return fmt::format("--seed {} --first-sample {} --samples {}", samples.seed, samples.first,
                     samples.count);
}

}  // namespace fermigraph
