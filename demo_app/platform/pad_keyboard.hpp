#pragma once

#include <vector>

union SDL_Event;

namespace demo {

/// An on-screen keyboard, which opens when a gamepad begins to edit any text field. It turns the
/// pad's presses into a keyboard's events, and ImGui ignores the pad meanwhile.
class PadKeyboard {
public:
    /// Reads one of SDL's events, and appends what that types in `window` to `typed`.
    void read(const SDL_Event& event, unsigned window, std::vector<SDL_Event>& typed);
    /// Opens or closes it, and repeats a held direction. Call it before `ImGui::NewFrame`.
    void update(float seconds, bool pad_is_held);
    /// Draws it in front of everything, if it is open.
    void draw() const;

private:
    void move(int direction);
    void press_key(unsigned window, std::vector<SDL_Event>& typed);
    [[nodiscard]] char character_at(int row, int column) const;

    bool pad_is_in_use_ = false;  // it was pressed after the real keyboard and the mouse
    bool is_open_ = false;
    bool capitals_ = false;
    int row_ = 0;
    int column_ = 0;
    int held_direction_ = -1;  // an SDL_GameControllerButton
    float until_repeat_ = 0;
};

}  // namespace demo
