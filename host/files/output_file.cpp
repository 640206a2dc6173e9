#include "host/files/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <system_error>
#include <utility>

#include "fermigraph/errors.hpp"
#include "fermigraph/files.hpp"

namespace fermigraph {
namespace fs = std::filesystem;
namespace {

struct Unfinished {
  std::shared_mutex
      gate;  ///< Shared while a file is opened or renamed; taken for good on a signal.
  std::mutex mutex;
  std::set<fs::path> paths;
};

Unfinished& unfinished() {
  static Unfinished files;
  return files;
}

void track(const fs::path& path, bool is_unfinished) {
  const std::scoped_lock lock(unfinished().mutex);
  if (is_unfinished) {
    unfinished().paths.insert(path);
  } else {
    unfinished().paths.erase(path);
  }
}

bool is_device_or_pipe(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || path == "/dev/stdout" || path == "/dev/stderr" ||
         path.parent_path() == "/dev/fd";
}

[[noreturn]] void refuse(const fs::path& path, const std::error_code& error) {
  throw InputError(fmt::format("cannot write {}: {}", path.string(), error.message()));
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : path_(path) {
  if (is_device_or_pipe(path)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor_ < 0) refuse(path, {errno, std::generic_category()});
    return;
  }
  std::error_code error;
  struct stat older{};
  const bool replaces = stat(path.c_str(), &older) == 0;
  if (!path.has_filename() || (replaces && S_ISDIR(older.st_mode))) {
    refuse(path, std::make_error_code(std::errc::is_a_directory));
  }
  if (replaces) {
    if (access(path.c_str(), W_OK) != 0) refuse(path, {errno, std::generic_category()});
    path_ = fs::canonical(path, error);  // Writes through a link.
  } else if (path.has_parent_path()) {
    fs::create_directories(path.parent_path(), error);
  }
  if (error) refuse(path, error);

  const std::shared_lock gate(unfinished().gate);
  static std::atomic<std::uint64_t> serial = 0;
  do {
    temporary_ = path_.parent_path() / fmt::format(".fermigraph-{}-{}.part", getpid(), serial++);
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  } while (descriptor_ < 0 && errno == EEXIST);
  if (descriptor_ < 0) refuse(path, {errno, std::generic_category()});
  if (replaces) fchmod(descriptor_, older.st_mode & 0777);
  track(temporary_, true);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (temporary_.empty()) return;
  unlink(temporary_.c_str());
  track(temporary_, false);
}

void OutputFile::fail() const {
  throw std::system_error(errno, std::generic_category(), "cannot write " + path_.string());
}

void OutputFile::write(std::string_view bytes) {
  size_ += bytes.size();
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(written);
  }
}

void OutputFile::overwrite(std::uint64_t offset, std::string_view bytes) {
  const ssize_t written =
      pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
  if (std::cmp_not_equal(written, bytes.size())) fail();
}

void OutputFile::commit() {
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (temporary_.empty()) return;
  const std::shared_lock gate(unfinished().gate);
  if (std::rename(temporary_.c_str(), path_.c_str()) != 0) fail();
  track(std::exchange(temporary_, {}), false);
}

bool same_file(const fs::path& a, const fs::path& b) {
  if (a.empty() || b.empty() || is_device_or_pipe(a)) return false;
  std::error_code ignored;
  // Standard input may be redirected from the very file.
  if (b == "-" && fs::equivalent(a, "/dev/stdin", ignored)) return true;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(a), ignored);
  return !resolved.empty() && resolved == fs::weakly_canonical(fs::absolute(b), ignored);
}

void check_outputs(std::span<const fs::path> outputs, std::span<const fs::path> inputs) {
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const fs::path& output = outputs[i];
    for (const std::span<const fs::path> others : {inputs, outputs.first(i)}) {
      for (const fs::path& other : others) {
        if (!same_file(output, other)) continue;
        throw InputError(
            fmt::format("{} is also an input or another output of this run; choose another name",
                        output.string()));
      }
    }
    if (!output.empty() && !is_device_or_pipe(output)) const OutputFile trial(output);
  }
}

void abandon_unfinished_files() {
  unfinished().gate.lock();
  const std::scoped_lock lock(unfinished().mutex);
  for (const fs::path& path : unfinished().paths) unlink(path.c_str());
}

}  // namespace fermigraph
