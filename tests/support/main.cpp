// Runs doctest. A suite that this machine cannot run says so, and exits with CTest's code for that.
#define DOCTEST_CONFIG_IMPLEMENT
#include <algorithm>
#include <iostream>

#include "tests/support/support.hpp"

int main(int argc, char** argv) {
  constexpr int skipped = 77;
  const std::vector<std::string_view> arguments(argv, argv + argc);
  doctest::Context context(argc, argv);
  const auto skip = [&](const std::string& suite, const std::string& reason) {
    std::cout << "skipped the suite " << suite << ": " << reason << '\n';
    context.addFilter("test-suite-exclude", suite.c_str());
    return std::ranges::contains(arguments, "--test-suite=" + suite);
  };
  const fermigraph::Devices devices = fermigraph::find_devices();
  if (devices.gpus.empty() && skip("device", devices.no_gpu_reason)) return skipped;
  if (fermigraph::test::data_file("").empty() &&
      skip("real_data", "FERMIGRAPH_TEST_DATA is not set")) {
    return skipped;
  }
  return context.run();
}
