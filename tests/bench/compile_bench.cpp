#include <tests/bench/bench.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

namespace {

/// The best of three compilations of an empty file that includes `header`.
bench::Figure compile_time(const char* header) {
    const std::string command =
        fmt::format("'{}' -std=c++20 -O2 -I'{}' -include {} -x c++ -c /dev/null -o /dev/null",
                    UIKIT_COMPILER, UIKIT_INCLUDE_ROOT, header);
    double best = 1e9;
    for (int attempt = 0; attempt < 3; ++attempt) {
        const auto start = std::chrono::steady_clock::now();
        if (std::system(command.c_str()) != 0) std::exit(1);
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
        best = std::min(best, took.count());
    }
    return {fmt::format("compiling <{}> alone", header), best, "s"};
}

const bench::Enter compile_times("compile", [] {
    return std::vector{compile_time("uikit/events/event_bus.hpp"),
                       compile_time("uikit/red_dot/red_dots.hpp"), compile_time("functional")};
});

}  // namespace
