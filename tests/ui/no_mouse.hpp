#pragma once

#include <demo_app/game/requests.hpp>
#include <tests/support/checks.hpp>
#include <tests/ui/client.hpp>

#include <initializer_list>
#include <string>
#include <utility>

namespace test {

/// Plays by keyboard alone and then, in a second run of the test, by gamepad alone.
struct NoMouse {
    static constexpr Key left = Key::left;
    static constexpr Key right = Key::right;
    static constexpr Key up = Key::up;
    static constexpr Key down = Key::down;
    static constexpr Key enter = Key::enter;
    static constexpr Key escape = Key::escape;

    explicit NoMouse(demo::AppOptions options = {.game = {.bag_slots = 2'000}})
        : client(std::move(options)) {
        client.frame(5);
    }

    void choose_device() {
        SUBCASE("keyboard") {}
        SUBCASE("gamepad") {
            pad = true;
        }
    }

    /// Presses these keys, or the buttons that stand for them, and gives the focused text.
    std::string press(std::initializer_list<Key> keys) {
        for (const Key key : keys) {
            client.press(pad ? on_pad(key) : key);
            client.frame(2);
        }
        return client.focused();
    }

    static Key on_pad(Key key) {
        switch (key) {
            case Key::left: return Key::pad_left;
            case Key::right: return Key::pad_right;
            case Key::up: return Key::pad_up;
            case Key::down: return Key::pad_down;
            case Key::enter: return Key::pad_accept;
            case Key::space: return Key::pad_extra;
            default: return Key::pad_cancel;
        }
    }

    /// Opens a screen with the focus showing, as its entry in the menu would.
    void open(const std::string& screen, const std::string& section = {}) {
        if (client.focused().empty()) press({Key::enter});
        client.app().context().send(demo::OpenScreen{screen, section});
        client.frame(10);
    }

    Client client;
    bool pad = false;
};

}  // namespace test
