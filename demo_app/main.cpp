#include <demo_app/app.hpp>
#include <demo_app/game/requests.hpp>
#include <demo_app/platform/allocation_count.hpp>
#include <demo_app/platform/files.hpp>
#include <demo_app/platform/frame_loop.hpp>
#include <demo_app/platform/imgui_allocations.hpp>
#include <demo_app/platform/quit_signals.hpp>
#include <demo_app/platform/user_folder.hpp>
#include <demo_app/tour.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <climits>
#include <cstdio>

namespace demo {
namespace {

struct Arguments {
    AppOptions app;
    std::string battle;
    std::string replay;
    std::string screen;
    std::string screenshot;
    std::string language;
    std::pair<int, int> size{1280, 720};
    int frames = 0;
};

void declare(CLI::App& cli, Arguments& to) {
    std::vector<std::string> screens;
    for (const ScreenInfo& screen : all_screens()) screens.emplace_back(screen.name);

    cli.set_version_flag("--version", "uikit-demo " UIKIT_VERSION);
    auto* items = cli.add_option("--items", to.app.files.items,
                                 "Fill the bag from this CSV, JSON or XLSX item table")
                      ->type_name("FILE");
    cli.add_option("--schema", to.app.files.schema, "Names that table's sheet and columns")
        ->type_name("FILE")
        ->needs(items);
    cli.add_option("--encoding", to.app.files.encoding, "That table's, such as gbk, if not UTF-8")
        ->type_name("NAME")
        ->needs(items);
    cli.add_option("--save", to.app.save, "Load from and save to this file")->type_name("FILE");
    cli.add_option("--seed", to.app.game.seed, "Decides the battles and the loot")
        ->type_name("N")
        ->check(CLI::NonNegativeNumber.description(""));
    auto* replay =
        cli.add_option("--replay", to.replay, "Play this recorded battle")->type_name("FILE");
    cli.add_option("--battle", to.battle, "Start this battle, such as skirmish")
        ->type_name("NAME")
        ->excludes(replay);
    cli.add_option("--screen", to.screen, "Start on this screen")->check(CLI::IsMember(screens));
    cli.add_option("--language", to.language, "Start in this language")
        ->check(CLI::IsMember({"en", "zh"}));
    cli.add_option("--size", to.size, "The window's size in pixels")
        ->delimiter('x')
        ->type_name("WxH")
        ->check(CLI::Range(500, 8192).description(""));
    cli.add_flag("--headless", to.app.window.headless,
                 "Open no window: play the tour, or draw --screen. Saves only to --save");
    cli.add_option("--frames", to.frames, "Stop after this many frames")
        ->type_name("N")
        ->check(CLI::PositiveNumber.description(""));
    cli.add_option("--screenshot", to.screenshot, "Write the last frame to this PNG file")
        ->type_name("FILE");
}

/// Fills in what follows from the machine.
void complete(Arguments& arguments) {
    AppOptions& options = arguments.app;
    options.files.folder = demo::data_folder();
    std::tie(options.window.width, options.window.height) = arguments.size;
    if (!options.window.headless && !has_display()) {
        options.window.headless = true;
        if (arguments.screenshot.empty()) arguments.screenshot = "uikit-demo.png";
        std::fputs("There is no display, so this runs headless.\n", stderr);
    }
    if (!options.window.headless && options.save.empty()) {
        if (const std::string folder = user_folder(); !folder.empty())
            options.save = folder + "/save.json";
        options.usual_save = true;
    }

    if (!arguments.language.empty())
        options.game.language = arguments.language == "zh" ? Language::chinese : Language::english;
    options.window.takes_screenshots = !arguments.screenshot.empty();
    options.needs_good_save = options.window.headless;
    count_imgui_allocations();
    options.count_allocations = allocations_so_far;
    if (const std::string folder = options.window.headless ? "" : user_folder(); !folder.empty()) {
        options.game.replay_folder = folder + "/replays";
    }
}

/// Opens the battle and the screen that were asked for.
uikit::Result<> go_to_start(App& app, Arguments& arguments) {
    if (!arguments.replay.empty() || !arguments.battle.empty()) {
        uikit::Commands& commands = app.context().commands;
        auto begun = arguments.battle.empty() ? commands.send(OpenReplay{arguments.replay, true})
                                              : commands.send(StartBattle{arguments.battle, true});
        if (!begun) return begun;
        if (arguments.screen.empty()) arguments.screen = "battle";
    }
    if (!arguments.screen.empty()) app.context().send(OpenScreen{arguments.screen});
    return {};
}

uikit::Result<> run(Arguments arguments) {
    complete(arguments);
    const auto opened = App::open(arguments.app);
    if (!opened) return opened.error();
    App& app = **opened;
    catch_quit_signals();  // until here there was nothing to save
    while (app.loading_save()) {
        if (!app.frame(1.0 / 60, app.window().poll(1.0 / 60))) return {};
    }
    if (auto shown = go_to_start(app, arguments); !shown) return shown;

    if (!arguments.app.window.headless) {
        run_in_real_time(app, arguments.frames);
    } else if (arguments.screen.empty()) {
        play_tour(app, arguments.frames > 0 ? arguments.frames : INT_MAX, stdout);
    } else {
        const int frames = arguments.frames > 0 ? arguments.frames : 30;
        for (int frame = 0; frame < frames; ++frame) {
            if (!app.frame(1.0 / 60, app.window().poll())) break;
        }
    }

    const uikit::WriteResult saved = app.close();
    if (!saved) return saved.error();
    for (const uikit::Problem& note : saved.notes) {
        std::fprintf(stderr, "%s\n", note.message().c_str());
    }
    if (arguments.screenshot.empty()) return {};
    if (auto written = app.window().screenshot(arguments.screenshot); !written) return written;
    std::printf("screenshot: %s\n", arguments.screenshot.c_str());
    return {};
}

}  // namespace
}  // namespace demo

int main(int argc, char** argv) {
    demo::exit_when_out_of_memory();
    const demo::Utf8Console console(argc, argv);
    CLI::App cli("A small squad battler built on uikit.", "uikit-demo");
    demo::Arguments arguments;
    demo::declare(cli, arguments);
    try {
        cli.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return cli.exit(error) == 0 ? 0 : 2;
    }
    const auto done = demo::run(std::move(arguments));
    if (!done) std::fprintf(stderr, "%s\n", done.error().message().c_str());
    return done ? 0 : 1;
}
