#pragma once

#include <demo_app/frame_meter.hpp>
#include <demo_app/game/game.hpp>
#include <demo_app/game/save_slot.hpp>
#include <demo_app/platform/fonts.hpp>
#include <demo_app/platform/window.hpp>
#include <demo_app/screens/overlay.hpp>
#include <demo_app/screens/shell.hpp>

#include <future>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace demo {

struct AppOptions {
    ContentFiles files{};
    GameOptions game{};
    WindowOptions window{};
    std::string save{};  ///< Empty: nothing is saved.
    /// Whether `save` is the player's usual one, which a guest item table must not get into.
    bool usual_save = false;
    bool needs_good_save = false;  ///< Fail to open, for want of a player to ask.
    FrameMeter::AllocationCounter count_allocations = nullptr;
};

/// The whole client: a window, a game and its screens.
class App {
public:
    /// Bad tables are an error. A bad save is explained in the window. The save may still be
    /// loading when this returns.
    static uikit::Result<std::unique_ptr<App>> open(AppOptions options);

    /// Handles input, moves the game on by `seconds` and draws. Returns false when asked to quit.
    bool frame(double seconds, const Input& input);
    /// Whether the next frame would differ from this one without input.
    [[nodiscard]] bool animating() const;
    /// While this is true, frames show only the load's progress, and there is no `shell` and no
    /// game to send commands to.
    [[nodiscard]] bool loading_save() const { return shell_ == nullptr; }
    /// Saves what has changed.
    uikit::WriteResult close() { return slot_.flush(); }

    [[nodiscard]] Window& window() { return *window_; }
    [[nodiscard]] ScreenContext context();
    [[nodiscard]] const FrameMeter& meter() const { return meter_; }
    [[nodiscard]] const Shell& shell() const { return *shell_; }

private:
    explicit App(AppOptions options);

    /// Drops the game and its screens for a new game, and starts to load that.
    void start_loading_save(bool previous);
    /// Drops the game and its screens for one that has only the same settings.
    void start_new_game();
    /// Replaces the game with a fresh one that has no screens yet.
    void drop_game();
    /// Moves the load on, and begins to play once it has ended.
    void follow_save();
    void draw_loading_frame(double seconds);
    void play();
    /// Screens keep texts and rows of the tables, so new tables need new screens too.
    void make_screens(const std::string& screen);
    void open_file(const std::string& path);
    void start_loading(ContentFiles files);
    uikit::Task<> load(ContentFiles files);
    /// Whether these files have a guest item table, which must stay out of the usual save.
    [[nodiscard]] bool ends_saving(const ContentFiles& files) const;
    void adopt(const ContentFiles& files, Content loaded);
    void tell_of_guest_items();
    void fit_to_window();

    AppOptions options_;
    Fonts fonts_;
    std::unique_ptr<Window> window_;
    std::shared_ptr<Content> content_;
    std::unique_ptr<Game> game_;
    // The game before this one, until its worker has freed its bags.
    std::unique_ptr<Game> old_game_;
    std::future<void> old_game_freed_;
    SaveSlot slot_;
    ScreenMemory screen_memory_;
    std::unique_ptr<Shell> shell_;
    std::string first_screen_ = "home";
    double loading_seconds_ = 0;
    std::vector<std::string> dropped_files_;  // they wait while the save loads
    std::optional<Overlay> overlay_;
    bool overlay_open_ = false;
    FrameMeter meter_{options_.count_allocations};
    uikit::Subscriptions handlers_;
    std::optional<uikit::TaskScope> tasks_;
    uikit::TaskId loading_{};
    // Each replaces the screens, so it waits for the start of a frame.
    std::optional<std::pair<ContentFiles, std::shared_ptr<Content>>> loaded_;
    bool wants_previous_save_ = false;
    bool wants_new_game_ = false;
    bool has_untold_items_ = false;  // until the save, with its language, has loaded
    float scale_ = 0;
    bool missed_glyphs_ = false;
};

}  // namespace demo
