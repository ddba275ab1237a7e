#include <tests/bench/bench.hpp>

#include <CLI/CLI.hpp>
#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <map>

namespace bench {
namespace {

std::vector<Row>& entered_rows() {
    static std::vector<Row> rows;
    return rows;
}

std::map<std::string, Survey>& entered_surveys() {
    static std::map<std::string, Survey> surveys;
    return surveys;
}

/// Keeps each run's nanoseconds for a batch, and prints nothing.
struct Collector : benchmark::BenchmarkReporter {
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            times[run.run_name.function_name].push_back(wall_clock ? run.GetAdjustedRealTime()
                                                                   : run.GetAdjustedCPUTime());
        }
    }

    bool wall_clock = false;
    std::map<std::string, std::vector<double>> times;
};

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

bool sides_agree(const Row& row, Contest& contest) {
    for (int batch = 0; batch < 3; ++batch) {
        contest.prepare_ours();
        contest.prepare_baseline();
        const std::uint64_t ours = contest.ours();
        const std::uint64_t theirs = contest.baseline();
        if (row.same_work ? ours != theirs : ours == 0 || theirs == 0) {
            fmt::print(stderr, "{}: batch {} gave {} for us and {} for {}\n", row.name, batch, ours,
                       theirs, row.baseline);
            return false;
        }
    }
    return true;
}

struct Times {
    double ours;
    double baseline;
    double ratio;
};

/// A shared machine changes speed many times a second. So the sides take many short turns, and each
/// round gives a ratio of its own, from two times that were taken moments apart.
Times time_sides(const Row& row, Contest& contest, int least_rounds) {
    constexpr double turn_seconds = 0.01;
    constexpr std::chrono::seconds least_time{2};

    benchmark::ClearRegisteredBenchmarks();
    for (const bool is_ours : {true, false}) {
        const auto run = is_ours ? &Contest::ours : &Contest::baseline;
        const auto prepare = is_ours ? &Contest::prepare_ours : &Contest::prepare_baseline;
        auto* entry = benchmark::RegisterBenchmark(
            is_ours ? "ours" : "baseline",
            [&contest, run, prepare, prepares = row.prepares](benchmark::State& state) {
                for ([[maybe_unused]] const auto batch : state) {
                    if (prepares) {
                        state.PauseTiming();
                        (contest.*prepare)();
                        state.ResumeTiming();
                    }
                    benchmark::DoNotOptimize((contest.*run)());
                }
            });
        entry->MinTime(turn_seconds);
        if (row.threaded) entry->UseRealTime();
    }
    Collector collector;
    collector.wall_clock = row.threaded;
    const std::vector<double>& ours = collector.times["ours"];
    const std::vector<double>& baseline = collector.times["baseline"];
    std::vector<double> ratios;
    const auto end = std::chrono::steady_clock::now() + least_time;
    while (std::ssize(ratios) < least_rounds || std::chrono::steady_clock::now() < end) {
        benchmark::RunSpecifiedBenchmarks(&collector);
        ratios.push_back(baseline.back() / ours.back());
    }
    return {median(ours) / row.operations, median(baseline) / row.operations, median(ratios)};
}

/// To three digits.
std::string duration(double time) {
    for (const char* unit : {"ns", "us", "ms"}) {
        if (time < 999.5) return fmt::format("{:.3g} {}", time, unit);
        time /= 1000;
    }
    return fmt::format("{:.2f} s", time);
}

struct Arguments {
    std::string filter;
    std::string json;
    int rounds = 5;
    bool check = false;
};

int run(const Arguments& arguments) {
    const auto wanted = [&](const std::string& name) { return name.starts_with(arguments.filter); };
    std::stable_sort(entered_rows().begin(), entered_rows().end(),
                     [](const Row& a, const Row& b) { return a.name < b.name; });
    constexpr const char* line = "{:<16}{:>10}{:>10}{:>10}{:>8}  {:<8}{}\n";
    if (!arguments.check)
        fmt::print(line, "name", "ours", "baseline", "ratio", "target", "", "against");

    std::string json;
    const auto report = [&](const Row& row, const std::string& ours, const std::string& baseline,
                            double ratio) {
        fmt::print(line, row.name, ours, baseline, fmt::format("{:.2f}", ratio), row.target,
                   ratio < row.target ? "missed" : "", row.baseline);
        json +=
            fmt::format(R"({}  {{"name": "{}", "baseline": "{}", "ratio": {:.3f}, "target": {}}})",
                        json.empty() ? "" : ",\n", row.name, row.baseline, ratio, row.target);
    };
    bool all_agree = true;
    for (const Row& row : entered_rows()) {
        if (!wanted(row.name)) continue;
        if (row.weigh) {
            if (arguments.check) continue;
            const Sizes sizes = row.weigh();
            const double ours = static_cast<double>(sizes.ours) / 1e6;
            const double baseline = static_cast<double>(sizes.baseline) / 1e6;
            report(row, fmt::format("{:.3g} MB", ours), fmt::format("{:.3g} MB", baseline),
                   baseline / ours);
            continue;
        }
        // Otherwise what the last row freed would scatter this one's objects over the heap, which
        // is unfair to a baseline of many small objects.
        malloc_trim(0);
        const std::unique_ptr<Contest> contest = row.set_up();
        if (!sides_agree(row, *contest)) {
            all_agree = false;
        } else if (arguments.check) {
            fmt::print("{}: {}\n", row.name, row.same_work ? "same answers" : "both sides ran");
        } else {
            const Times times = time_sides(row, *contest, arguments.rounds);
            report(row, duration(times.ours), duration(times.baseline), times.ratio);
        }
        std::fflush(stdout);
    }

    for (const auto& [topic, survey] : entered_surveys()) {
        if (arguments.check || !wanted(topic)) continue;
        for (const Figure& figure : survey()) {
            fmt::print("{:<62}{:>10.4g} {}\n", figure.name, figure.value, figure.unit);
        }
    }

    if (!arguments.json.empty() && !(std::ofstream(arguments.json) << "[\n"
                                                                   << json << "\n]\n"
                                                                   << std::flush)) {
        fmt::print(stderr, "{}: cannot write the file\n", arguments.json);
        return 1;
    }
    return all_agree ? 0 : 1;
}

}  // namespace

Enter::Enter(Row row) {
    entered_rows().push_back(std::move(row));
}

Enter::Enter(std::string topic, Survey survey) {
    entered_surveys().emplace(std::move(topic), std::move(survey));
}

std::size_t heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

}  // namespace bench

int main(int argc, char** argv) {
    CLI::App cli(
        "Times uikit and a baseline on the same work. A ratio above 1 means we are faster.");
    bench::Arguments arguments;
    cli.set_version_flag("--version", "uikit-bench " UIKIT_VERSION);
    cli.add_option("--json", arguments.json, "Also write the ratios to this file")
        ->type_name("FILE");
    cli.add_option("--filter", arguments.filter, "Run only what starts with this")
        ->type_name("NAME");
    cli.add_option("--rounds", arguments.rounds,
                   "Time each row for two seconds, and at least this many rounds")
        ->check(CLI::Range(1, 9999));
    cli.add_flag("--check", arguments.check, "Only check that both sides give the same answers");
    try {
        cli.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return cli.exit(error) == 0 ? 0 : 2;
    }
    return bench::run(arguments);
}
