#include <demo_app/startup/out_of_memory.hpp>
#include <demo_app/startup/utf8_console.hpp>
#include <sim_bridge/cli/commands.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/fixed_text.hpp>
#include <uikit/text/spelling.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <limits>

namespace sim_bridge::cli {
namespace {

constexpr int failed = 1;
constexpr int bad_usage = 2;

// CLI11 would read 010 as eight and let -1 wrap around.
template <class Number>
Number whole_number(const std::string& option, std::string_view text,
                    Number lowest = std::numeric_limits<Number>::min(),
                    Number highest = std::numeric_limits<Number>::max()) {
    text = uikit::detail::trim(text);
    const std::optional<Number> number = detail::parse_digits<Number>(text);
    if (!number || *number < lowest || *number > highest) {
        throw CLI::ValidationError(option, concat("expected a whole number from ", lowest, " to ",
                                                  highest, ", found ", in_quotes(text)));
    }
    return *number;
}

template <class Target, class Number>
CLI::Option* add_number(CLI::App& command, const std::string& option, Target& target, Number lowest,
                        Number highest, const std::string& help) {
    const auto set = [&target, option, lowest, highest](const std::string& text) {
        target = whole_number(option, text, lowest, highest);
    };
    return command.add_option_function<std::string>(option, set, help)->type_name("N");
}

void add_tile(CLI::App& command, const std::string& option, std::array<std::int32_t, 2>& tile) {
    const auto set = [&tile, option](const std::string& text) {
        const std::size_t comma = text.find(',');
        if (comma == std::string::npos) throw CLI::ValidationError(option, "expected X,Y");
        tile = {whole_number<std::int32_t>(option, text.substr(0, comma)),
                whole_number<std::int32_t>(option, text.substr(comma + 1))};
    };
    command.add_option_function<std::string>(option, set, "Column and row, from 0")
        ->type_name("X,Y")
        ->required();
}

void set_seeds(RunRequest& request, const std::string& text) {
    const std::size_t dots = text.find("..");
    request.first_seed = whole_number<std::uint64_t>("--seed", text.substr(0, dots));
    request.last_seed = dots == std::string::npos
                            ? request.first_seed
                            : whole_number("--seed", text.substr(dots + 2), request.first_seed);
    if (request.last_seed - request.first_seed >= 1'000'000) {
        throw CLI::ValidationError("--seed",
                                   "a range holds up to 1,000,000 seeds, found " + in_quotes(text));
    }
}

void add_changes(RunRequest& request, const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos || equals == 0) {
            throw CLI::ValidationError(
                "--set",
                "expected RULE=VALUE, such as units.brute.armor=22.5, found " + in_quotes(text));
        }
        request.changes.push_back({text.substr(0, equals), text.substr(equals + 1)});
    }
}

constexpr Tick most_ticks = 10'000'000;

CLI::App* add_run(CLI::App& app, RunRequest& request) {
    CLI::App& run =
        *app.add_subcommand("run", "Play a battle without commands, and print its result");
    run.add_option("--scenario", request.scenario, "A scenario file, or the name of a shipped one")
        ->type_name("FILE")
        ->capture_default_str();
    run.add_option_function<std::string>(
           "--seed", [&request](const std::string& text) { set_seeds(request, text); },
           "The seed (default 1), or a range such as 1..100 for a line each")
        ->type_name("N[..M]");
    run.add_option_function<std::vector<std::string>>(
           "--set",
           [&request](const std::vector<std::string>& texts) { add_changes(request, texts); },
           "Change a rule for this run, such as units.brute.armor=22.5. May be repeated")
        ->type_name("RULE=VALUE")
        ->allow_extra_args(false);
    run.add_flag("--summary", request.summary,
                 "Print only the wins, draws and lengths of all seeds");
    add_number(run, "--ticks", request.ticks, Tick{0}, most_ticks,
               "Stop here if the battle has not ended (default 18000: ten minutes)");
    add_number(run, "--threads", request.threads, std::size_t{1}, std::size_t{256},
               "How many threads work on a tick (default 1). It never changes a result");
    auto* record = run.add_option("--record", request.record, "Write a replay")->type_name("FILE");
    add_number(run, "--keyframe-interval", request.keyframe_interval, Tick{1}, most_ticks,
               "Ticks between the replay's keyframes (default 64)")
        ->needs(record);
    run.add_flag("--checkpoints", request.checkpoints,
                 "Also hash after each system, so that a divergence names one");
    run.add_flag("--sync-test", request.sync_test,
                 "Run each tick again from a snapshot, and compare");
    run.add_flag("--json", request.json,
                 "Print one line of JSON for each battle, or for the summary");
    run.callback([&request, record] {
        if (record->count() > 0 && request.record.empty()) {
            throw CLI::ValidationError("--record", "the file's name is empty");
        }
        if (!request.record.empty() && request.first_seed != request.last_seed) {
            throw CLI::ValidationError("--record", "a replay holds one battle, so give one seed");
        }
    });
    return &run;
}

void add_run_choice(CLI::App& command, std::optional<std::size_t>& run) {
    add_number(command, "--run", run, std::size_t{0}, std::numeric_limits<std::size_t>::max() - 1,
               "Of a game that restarted, which run to read, from 0 (default: the last)");
}

TickRange parse_ticks(std::string_view text) {
    const std::size_t dots = text.find("..");
    const Tick first = whole_number("--tick", text.substr(0, dots), Tick{0});
    if (dots == std::string_view::npos) return {.first = first};
    const std::string_view end = text.substr(dots + 2);
    return {first, end.empty() ? std::max(first, max_tick) : whole_number("--tick", end, first)};
}

CLI::App* add_inspect(CLI::App& app, InspectRequest& request) {
    CLI::App& inspect = *app.add_subcommand(
        "inspect", "Print a replay's states, setup, commands or events as JSON");
    inspect.add_option("REPLAY", request.path, "Any game's replay. With no option, describe it")
        ->required();
    auto* ticks =
        inspect
            .add_option_function<std::string>(
                "--tick",
                [&request](const std::string& text) { request.ticks = parse_ticks(text); },
                "A tick, or a range such as 10..20 or 10.. for a line each")
            ->type_name("N[..M]");
    auto* field =
        inspect
            .add_option("--field", request.field,
                        "Print only this, such as units[Shaman 3].health or units[*].health")
            ->type_name("PATH");
    auto* setup = inspect.add_flag("--setup", request.setup, "Print the setup")->excludes(ticks);
    inspect
        .add_flag("--commands", request.commands, "Print a line for each command, with its sender")
        ->excludes(setup, field);
    inspect.add_flag("--events", request.events, "Print a line for each event and note")
        ->excludes(setup, field);
    inspect.add_flag("--raw", request.raw, "Print numbers and ids in place of names");
    add_run_choice(inspect, request.run);
    inspect.callback([&request, field] {
        if (field->count() > 0 && !request.ticks && !request.setup) {
            throw CLI::ValidationError("--field", "it needs --tick or --setup");
        }
    });
    return &inspect;
}

int run_tool(int argc, char** argv) {
    CLI::App app("Plays the stock battle, and examines the replays of any sim.", "uikit-battle");
    app.set_version_flag("--version", "uikit-battle " UIKIT_VERSION);
    app.require_subcommand(1);
    app.allow_windows_style_options(false);  // so that a path may start with a slash

    RunRequest battles;
    const CLI::App* run = add_run(app, battles);

    std::string replay;
    std::optional<std::size_t> chosen_run;
    bool sync_test = false;
    CLI::App* verify = app.add_subcommand("verify", "Re-simulate a replay and compare every tick");
    verify->add_option("REPLAY", replay, "A replay of the stock battle")->required();
    verify->add_flag("--sync-test", sync_test, "Also run each tick again from a snapshot");
    add_run_choice(*verify, chosen_run);

    bool stats_as_json = false;
    CLI::App* stats =
        app.add_subcommand("stats", "Print damage, healing and kills by unit, weapon and skill");
    stats->add_option("REPLAY", replay, "A replay of the stock battle")->required();
    stats->add_flag("--json", stats_as_json, "Print them as JSON");
    add_run_choice(*stats, chosen_run);

    std::string other;
    CLI::App* diff = app.add_subcommand("diff", "Name the first input, tick and field that differ");
    diff->add_option("A", replay, "A replay or a desync dump")->required();
    diff->add_option("B", other, "Another")->required();
    add_run_choice(*diff, chosen_run);

    InspectRequest inspection;
    const CLI::App* inspect = add_inspect(app, inspection);

    PathRequest way;
    CLI::App* path = app.add_subcommand("path", "Find the shortest way across a map");
    path->add_option("MAP", way.map, "A Moving AI .map file")->required();
    add_tile(*path, "--from", way.from);
    add_tile(*path, "--to", way.to);
    path->add_flag("--json", way.json, "Print the length and the cells as JSON");

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : bad_usage;
    }

    Outcome outcome = run->parsed()       ? run_battles(battles)
                      : verify->parsed()  ? verify_replay(replay, chosen_run, sync_test)
                      : stats->parsed()   ? print_stats(replay, chosen_run, stats_as_json)
                      : diff->parsed()    ? diff_replays(replay, other, chosen_run)
                      : inspect->parsed() ? inspect_replay(inspection)
                                          : find_path(way);
    if (std::ferror(stdout) != 0)
        outcome = make_error(ErrorCode::file_access, "cannot write to the standard output");
    if (!outcome) std::fprintf(stderr, "%s\n", outcome.error().message().c_str());
    return outcome && *outcome ? 0 : failed;
}

}  // namespace
}  // namespace sim_bridge::cli

int main(int argc, char** argv) {
    startup::exit_when_out_of_memory();
    const startup::Utf8Console console(argc, argv);
    return sim_bridge::cli::run_tool(argc, argv);
}
