// Output files are written under a temporary name and renamed when whole.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "fermigraph/sampling.hpp"

namespace fermigraph {

/// Throws unless each output can be written, no two are the same, and none is among `inputs`.
/// Empty paths are passed over. Call it before work whose results they are to hold.
void check_outputs(std::span<const std::filesystem::path> outputs,
                   std::span<const std::filesystem::path> inputs = {});

/// Draws samples into files that have been checked.
using SampleWriter = std::function<void(const Execution&)>;

/// The same for the files of `write_samples`, which must also have a known format and fit the disk.
/// The result does the rest of that function's work.
SampleWriter check_sample_files(const Model& model, const Samples& samples,
                                const std::filesystem::path& path,
                                std::span<const std::filesystem::path> others = {});

/// Removes the unfinished files of all threads, and makes any that try to open or finish one wait
/// for ever. For a process that is about to exit on a signal.
void abandon_unfinished_files();

/// The samples that the latest `check_sample_files` or `write_samples` has yet to put in finished
/// files, if there are any. Any thread may ask, to say how an interrupted job goes on.
std::optional<Samples> unwritten_samples();

/// The options that draw `samples`, as in "--seed 7 --first-sample 40 --samples 60".
std::string options_for(const Samples& samples);

}  // namespace fermigraph
