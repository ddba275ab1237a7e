#include <tests/ui/client.hpp>

#include <demo_app/ui/theme.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/ui/counting_clock.hpp>
#include <uikit/imgui/navigation.hpp>

#include <SDL.h>
#include <imgui_internal.h>

#include <array>
#include <cmath>

namespace test {
namespace {

/// SDL2's interface on top of SDL3, which crashes on a pushed event that carries text.
bool is_sdl2_compat() {
    SDL_version version{};
    SDL_GetVersion(&version);
    return version.minor >= 30 && version.patch >= 50;
}

void push_key(Uint32 window, SDL_Scancode code, bool down) {
    SDL_Event event{};
    event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
    event.key.windowID = window;
    event.key.keysym = {code, SDL_GetKeyFromScancode(code), static_cast<Uint16>(SDL_GetModState()),
                        0};
    SDL_PushEvent(&event);
}

SDL_Scancode scancode_of(Key key) {
    switch (key) {
        case Key::tab: return SDL_SCANCODE_TAB;
        case Key::left: return SDL_SCANCODE_LEFT;
        case Key::right: return SDL_SCANCODE_RIGHT;
        case Key::up: return SDL_SCANCODE_UP;
        case Key::down: return SDL_SCANCODE_DOWN;
        case Key::page_up: return SDL_SCANCODE_PAGEUP;
        case Key::page_down: return SDL_SCANCODE_PAGEDOWN;
        case Key::home: return SDL_SCANCODE_HOME;
        case Key::end: return SDL_SCANCODE_END;
        case Key::backspace: return SDL_SCANCODE_BACKSPACE;
        case Key::space: return SDL_SCANCODE_SPACE;
        case Key::enter: return SDL_SCANCODE_RETURN;
        case Key::escape: return SDL_SCANCODE_ESCAPE;
        case Key::a: return SDL_SCANCODE_A;
        case Key::ctrl: return SDL_SCANCODE_LCTRL;
        case Key::shift: return SDL_SCANCODE_LSHIFT;
        default: FAIL("this key has no SDL event"); return SDL_SCANCODE_UNKNOWN;
    }
}

}  // namespace

Client::Client(demo::AppOptions options, std::size_t workers) {
    if (options.files.folder.empty()) options.files.folder = source_file("demo_app/data");
    options.window.headless = true;
    options.game.workers = workers;
    if (workers == 0) options.game.clock = counting_clock;
    demo::language = demo::Language::english;
    app_ = ok(demo::App::open(std::move(options)));
    frame(3);
}

void Client::wait_for(std::string_view text, int most) {
    for (int frames = 0; frames < most && screen().find(text) == std::string::npos; frames += 5)
        frame(5);
    find(text);
}

std::string Client::badge_of(std::string_view text) {
    ShownText entry = find(text);
    for (const ShownText& shown : texts()) {
        if (shown.text == entry.text && shown.min.x < entry.min.x) entry = shown;
    }
    for (const ShownText& shown : texts()) {
        const float distance = shown.min.x - entry.min.x;
        if (distance > 0 && distance < demo::ui::em(7.5F) &&
            std::abs(shown.middle.y - entry.middle.y) < demo::ui::em(1.2F)) {
            return shown.text;
        }
    }
    return {};
}

void Client::drop_file(const std::string& path) {
    if (is_sdl2_compat()) {
        demo::Input input;
        input.dropped_files.push_back(path);
        app_->frame(frame_seconds_, input);
    } else {
        SDL_Event event{};
        event.type = SDL_DROPFILE;
        event.drop.file = SDL_strdup(path.c_str());
        SDL_PushEvent(&event);
    }
    frame(2);
}

void Client::press_f1() {
    while (uikit::imgui::focus_is_moving()) frame();  // the window would hold the key back
    push_key(app_->window().id(), SDL_SCANCODE_F1, true);
    push_key(app_->window().id(), SDL_SCANCODE_F1, false);
    frame(3);
}

std::string Client::focused() {
    const ImGuiContext& g = *ImGui::GetCurrentContext();
    if (!uikit::imgui::focus_visible() || g.NavWindow == nullptr || !g.NavIdIsAlive) return {};
    ImRect ring = ImGui::WindowRectRelToAbs(g.NavWindow, g.NavWindow->NavRectRel[0]);
    if (ring.GetWidth() <= 1) ring.Max.x = g.NavWindow->InnerRect.Max.x;  // a list's line
    std::string inside;
    for (const ShownText& shown : texts()) {
        if (ring.Contains(shown.middle)) inside += (inside.empty() ? "" : " ") + shown.text;
    }
    return inside.empty() ? "(no text)" : inside;
}

void Client::run_frame() {
    push_mouse_events();
    push_key_events();
    press_pad_buttons();
    before_ = hands();
    app_->frame(frame_seconds_, app_->window().poll());
}

void Client::press_pad_buttons() {
    // In the order of `Key`.
    constexpr std::array buttons{SDL_CONTROLLER_BUTTON_DPAD_LEFT,
                                 SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                                 SDL_CONTROLLER_BUTTON_DPAD_UP,
                                 SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                                 SDL_CONTROLLER_BUTTON_A,
                                 SDL_CONTROLLER_BUTTON_B,
                                 SDL_CONTROLLER_BUTTON_Y,
                                 SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
                                 SDL_CONTROLLER_BUTTON_RIGHTSHOULDER};
    for (std::size_t i = 0; i < buttons.size(); ++i) {
        const std::size_t key = static_cast<std::size_t>(Key::pad_left) + i;
        if (hands().keys[key] == before_.keys[key]) continue;
        if (pad_ < 0) {
            // An offscreen window never has the desktop's focus.
            SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
            pad_ = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                             SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
            REQUIRE_MESSAGE(SDL_GameControllerOpen(pad_) != nullptr, SDL_GetError());
        }
        SDL_JoystickSetVirtualButton(
            SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(pad_)), buttons[i],
            hands().keys[key] ? SDL_PRESSED : SDL_RELEASED);
    }
}

void Client::push_mouse_events() {
    const Hands& now = hands();
    SDL_Event event{};
    if (now.mouse.x != before_.mouse.x || now.mouse.y != before_.mouse.y) {
        event.motion = {.type = SDL_MOUSEMOTION,
                        .timestamp = 0,
                        .windowID = app_->window().id(),
                        .which = 0,
                        .state = 0,
                        .x = static_cast<Sint32>(now.mouse.x),
                        .y = static_cast<Sint32>(now.mouse.y),
                        .xrel = 0,
                        .yrel = 0};
        SDL_PushEvent(&event);
    }
    constexpr std::array<Uint8, 3> buttons{SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
    for (std::size_t i = 0; i < buttons.size(); ++i) {
        if (now.buttons[i] == before_.buttons[i]) continue;
        event = {};
        event.type = now.buttons[i] ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
        event.button.windowID = app_->window().id();
        event.button.button = buttons[i];
        SDL_PushEvent(&event);
    }
    if (now.wheel.y != 0) {
        event = {};
        event.type = SDL_MOUSEWHEEL;
        event.wheel.windowID = app_->window().id();
        event.wheel.y = static_cast<Sint32>(now.wheel.y);
        event.wheel.preciseY = now.wheel.y;
        SDL_PushEvent(&event);
    }
}

void Client::push_key_events() {
    const Hands& now = hands();
    const auto held = [&](Key key) { return now.keys.at(static_cast<std::size_t>(key)); };
    SDL_SetModState(static_cast<SDL_Keymod>((held(Key::ctrl) ? KMOD_LCTRL : 0) |
                                            (held(Key::shift) ? KMOD_LSHIFT : 0)));
    for (std::size_t i = 0; i < static_cast<std::size_t>(Key::pad_left); ++i) {
        if (now.keys[i] != before_.keys[i])
            push_key(app_->window().id(), scancode_of(static_cast<Key>(i)), now.keys[i]);
    }
    if (is_sdl2_compat()) {
        ImGui::GetIO().AddInputCharactersUTF8(now.typed.c_str());
    } else if (!now.typed.empty()) {
        SDL_Event event{};
        event.type = SDL_TEXTINPUT;
        event.text.windowID = app_->window().id();
        REQUIRE(now.typed.size() < sizeof event.text.text);
        now.typed.copy(event.text.text, now.typed.size());
        SDL_PushEvent(&event);
    }
}

}  // namespace test
