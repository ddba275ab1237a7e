#include <demo_app/inspect/viewer.hpp>
#include <demo_app/platform/files.hpp>
#include <demo_app/platform/fonts.hpp>
#include <demo_app/platform/frame_loop.hpp>
#include <demo_app/platform/window.hpp>
#include <demo_app/ui/theme.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

namespace demo {
namespace {

struct Arguments {
    ViewerOptions viewer;
    std::string file;
    std::string other;
    std::string screenshot;
    bool headless = false;
};

void declare(CLI::App& cli, Arguments& to) {
    cli.set_version_flag("--version", "uikit-inspect " UIKIT_VERSION);
    cli.add_option("FILE", to.file, "Any game's recording, which may still be growing")
        ->type_name("")
        ->required();
    cli.add_option("OTHER", to.other, "Another, to show beside it at their first difference")
        ->type_name("");
    cli.add_option("--tick", to.viewer.tick, "Start at this tick")
        ->type_name("N")
        ->check(CLI::Range(sim_bridge::Tick{0}, sim_bridge::max_tick).description(""));
    cli.add_option("--select", to.viewer.select,
                   "Start on this entity or path, such as \"Shaman 20\"")
        ->type_name("NAME");
    cli.add_option("--run", to.viewer.run, "Of a file with several runs, this one and not the last")
        ->type_name("N")
        ->check(CLI::Range(1, 1'000'000'000).description(""));
    cli.add_flag("--headless", to.headless, "Open no window: print a summary and exit");
    cli.add_option("--screenshot", to.screenshot,
                   "Also write what the window would show to this PNG file")
        ->type_name("FILE");
    cli.footer("In the window, Space plays and pauses, and the arrow keys step.");
}

/// A viewer that fills a window.
class ViewerWindow {
public:
    ViewerWindow(Viewer& viewer, Window& window) : viewer_(viewer), window_(window) {
        // The keys work the timeline.
        ImGui::GetIO().ConfigFlags &= ~ImGuiConfigFlags_NavEnableKeyboard;
        if (!fonts_.has_cjk())
            std::fputs("No Chinese font was found: install fonts-wqy-microhei\n", stderr);
    }

    bool frame(double seconds, const Input& input) {
        viewer_.update(seconds);
        fit_to_window();
        window_.begin_frame(static_cast<float>(seconds));
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("viewer", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_NoScrollWithMouse |
                         ImGuiWindowFlags_NoBringToFrontOnFocus);
        viewer_.draw();
        ImGui::End();
        window_.end_frame();
        missed_glyphs_ = fonts_.missed_glyphs();
        return !input.quit;
    }
    [[nodiscard]] bool animating() const { return missed_glyphs_ || viewer_.animating(); }
    [[nodiscard]] Window& window() const { return window_; }

private:
    void fit_to_window() {
        const float scale = std::max(1.0F, std::floor(window_.size().y / 1100 * 4) / 4);
        fonts_.update(scale);
        if (std::exchange(scale_, scale) == scale) return;
        ui::apply_theme(scale);
        ImGuiStyle& style = ImGui::GetStyle();
        style.WindowRounding = style.WindowBorderSize = 0;
        style.WindowPadding = ui::em(0.55F, 0.45F);
        style.FramePadding = ui::em(0.45F, 0.25F);
        style.ItemSpacing = ui::em(0.4F, 0.3F);
        style.CellPadding = ui::em(0.3F, 0.12F);
    }

    static constexpr std::array text_sizes{15.0F};

    Viewer& viewer_;
    Window& window_;
    Fonts fonts_{text_sizes};
    float scale_ = 0;
    bool missed_glyphs_ = false;
};

/// Draws with time standing still, until the panels have read the history.
void settle(ViewerWindow& shown) {
    constexpr int layout_frames = 4;
    constexpr int most_frames = 2000;
    for (int frame = 0, calm = 0; calm < layout_frames && frame < most_frames; ++frame) {
        shown.frame(0, shown.window().poll());
        calm = shown.animating() ? 0 : calm + 1;
    }
}

uikit::Result<> run(Arguments arguments) {
    arguments.viewer.paths = {arguments.file};
    if (!arguments.other.empty()) arguments.viewer.paths.push_back(arguments.other);
    auto viewer = Viewer::open(arguments.viewer);
    if (!viewer) return viewer.error();

    const bool takes_screenshot = !arguments.screenshot.empty();
    bool headless = arguments.headless || takes_screenshot;
    if (!headless && !has_display()) {
        headless = true;
        std::fputs("There is no display, so this runs headless.\n", stderr);
    }
    if (headless) std::fputs(viewer->report().c_str(), stdout);
    if (headless && !takes_screenshot) return {};

    const auto window = Window::open({.title = arguments.file + " - uikit-inspect",
                                      .width = 1280,
                                      .height = 800,
                                      .headless = headless,
                                      .takes_screenshots = takes_screenshot});
    if (!window) return window.error();
    ViewerWindow shown(*viewer, **window);
    if (!headless) {
        run_in_real_time(shown);
        return {};
    }
    settle(shown);
    if (auto written = (*window)->screenshot(arguments.screenshot); !written) return written;
    std::printf("screenshot: %s\n", arguments.screenshot.c_str());
    return {};
}

}  // namespace
}  // namespace demo

int main(int argc, char** argv) {
    demo::exit_when_out_of_memory();
    const demo::Utf8Console console(argc, argv);
    CLI::App cli("Shows any game's recording, or two side by side.", "uikit-inspect");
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
