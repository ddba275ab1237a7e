#pragma once

#include <demo_app/game/game.hpp>

#include <imgui.h>

#include <any>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace demo {

/// What the player has chosen on the screens, such as a tab or a search. It outlasts them, since a
/// reload of the tables makes new ones.
class ScreenMemory {
public:
    /// The value of that name, which starts as `T()`.
    template <class T>
    T& of(std::string_view name) {
        return std::any_cast<T&>(values_.try_emplace(std::string(name), T()).first->second);
    }

private:
    std::map<std::string, std::any> values_;
};

/// All that a screen can reach. It reads `game`, listens on `bus`, runs its own tasks, and changes
/// the game only through `send`.
struct ScreenContext {
    const Game& game;
    uikit::EventBus& bus;
    uikit::Commands& commands;
    uikit::Scheduler& tasks;
    uikit::Executor& workers;
    ScreenMemory& memory;

    /// Whether it was done. If not, the player has been told why.
    template <class Command>
    bool send(const Command& command) const {
        return static_cast<bool>(commands.send(command));
    }
};

/// One page of the client. It is made when it is first opened, and lasts until the tables or the
/// game are replaced.
///
/// It draws into the current window, which is at least 44 by 28 em at any size and zoom.
class Screen {
public:
    explicit Screen(ScreenContext context) : context_(context) {}
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    virtual ~Screen() = default;

    virtual void draw() = 0;
    virtual void opened(std::string_view /*section*/) {}
    virtual void closed() {}
    /// Whether it changes without input. When nothing does, the client sleeps.
    [[nodiscard]] virtual bool animating() const { return false; }
    /// The file of the example that it shows now, if that is not `ScreenInfo::source`.
    [[nodiscard]] virtual const char* source() const { return nullptr; }

    /// Draws it in a child window. If it was `just_opened`, it takes the keyboard's focus.
    void show(const char* id, ImVec2 size, bool just_opened);

protected:
    /// Makes the last item the one that has the focus when the screen opens, in place of the first.
    void start_focus_here();

    [[nodiscard]] const ScreenContext& context() const { return context_; }
    [[nodiscard]] const Game& game() const { return context_.game; }
    [[nodiscard]] const Content& content() const { return *context_.game.content; }
    template <class Command>
    bool send(const Command& command) const {
        return context_.send(command);
    }

private:
    ScreenContext context_;
    bool wants_focus_ = false;
};

struct ScreenInfo {
    std::string name;  ///< For `--screen`, and the name of its dots.
    std::string_view icon;
    const char* title;
    const char* hint;    ///< What to do here, in one line.
    const char* source;  ///< The file to read and copy from.
    const char* manual;  ///< The page about what it shows.
    std::unique_ptr<Screen> (*make)(ScreenContext);
};

/// In the order of the menu.
std::span<const ScreenInfo> all_screens();
/// Null if there is none of that name.
const ScreenInfo* find_screen(std::string_view name);

std::unique_ptr<Screen> make_home_screen(ScreenContext context);
std::unique_ptr<Screen> make_battle_screen(ScreenContext context);

std::unique_ptr<Screen> make_bag_screen(ScreenContext context);
std::unique_ptr<Screen> make_shop_screen(ScreenContext context);
std::unique_ptr<Screen> make_quests_screen(ScreenContext context);
std::unique_ptr<Screen> make_mail_screen(ScreenContext context);
std::unique_ptr<Screen> make_inspector_screen(ScreenContext context);

std::unique_ptr<Screen> make_dots_screen(ScreenContext context);
std::unique_ptr<Screen> make_lists_screen(ScreenContext context);
std::unique_ptr<Screen> make_settings_screen(ScreenContext context);

}  // namespace demo
