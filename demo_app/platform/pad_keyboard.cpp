#include <demo_app/platform/pad_keyboard.hpp>

#include <SDL.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <array>
#include <cstddef>
#include <initializer_list>
#include <string_view>

namespace demo {
namespace {

constexpr std::array<std::string_view, 4> character_rows{"1234567890-=", "qwertyuiop[]",
                                                         "asdfghjkl_<>", "zxcvbnm.,*!:"};
constexpr int key_columns = 12;

/// The keys below the characters, in their order.
enum class WideKey { capitals, space, erase, done };
constexpr int wide_row = character_rows.size();
constexpr int wide_key_columns = 3;

void type_character(char character, unsigned window, std::vector<SDL_Event>& typed) {
    SDL_Event& event = typed.emplace_back();
    event.text = {.type = SDL_TEXTINPUT, .timestamp = 0, .windowID = window, .text = {character}};
}

void tap_key(SDL_Scancode code, unsigned window, std::vector<SDL_Event>& typed) {
    for (const SDL_EventType type : {SDL_KEYDOWN, SDL_KEYUP}) {
        SDL_Event& event = typed.emplace_back();
        event.key = {};
        event.key.type = type;
        event.key.windowID = window;
        event.key.keysym.scancode = code;
        event.key.keysym.sym = SDL_GetKeyFromScancode(code);
    }
}

/// Signs need no translation, and no glyph that a font may lack.
void draw_sign(WideKey key, ImVec2 center, float size) {
    const auto stroke = [&](std::initializer_list<ImVec2> points) {
        ImDrawList& canvas = *ImGui::GetForegroundDrawList();
        for (const ImVec2 point : points)
            canvas.PathLineTo({center.x + point.x * size, center.y + point.y * size});
        canvas.PathStroke(ImGui::GetColorU32(ImGuiCol_Text), 0, size / 4);
    };
    switch (key) {
        case WideKey::capitals:
            stroke({{-1, 0}, {0, -1}, {1, 0}});
            return stroke({{0, -1}, {0, 1}});
        case WideKey::space: return stroke({{-2, 0}, {-2, 0.7F}, {2, 0.7F}, {2, 0}});
        case WideKey::erase:
            stroke({{0, -1}, {-1, 0}, {0, 1}});
            return stroke({{-1, 0}, {1.5F, 0}});
        case WideKey::done: return stroke({{-1, 0}, {-0.3F, 0.8F}, {1.2F, -0.9F}});
    }
}

bool edited_field_is_low() {
    ImGuiWindow* window = GImGui->NavWindow;
    if (window == nullptr) return false;
    const ImRect field = ImGui::WindowRectRelToAbs(window, window->NavRectRel[ImGuiNavLayer_Main]);
    return field.Max.y > ImGui::GetIO().DisplaySize.y / 2;
}

}  // namespace

void PadKeyboard::read(const SDL_Event& event, unsigned window, std::vector<SDL_Event>& typed) {
    if (event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN) pad_is_in_use_ = false;
    if (event.type != SDL_CONTROLLERBUTTONDOWN && event.type != SDL_CONTROLLERBUTTONUP) return;
    const int button = event.cbutton.button;
    if (event.type == SDL_CONTROLLERBUTTONUP) {
        if (button == held_direction_) held_direction_ = -1;
        return;
    }
    pad_is_in_use_ = true;
    if (!is_open_) return;
    switch (button) {
        case SDL_CONTROLLER_BUTTON_A: return press_key(window, typed);
        case SDL_CONTROLLER_BUTTON_B: return tap_key(SDL_SCANCODE_ESCAPE, window, typed);
        case SDL_CONTROLLER_BUTTON_X: return tap_key(SDL_SCANCODE_BACKSPACE, window, typed);
        case SDL_CONTROLLER_BUTTON_Y: return type_character(' ', window, typed);
        case SDL_CONTROLLER_BUTTON_START: return tap_key(SDL_SCANCODE_RETURN, window, typed);
        case SDL_CONTROLLER_BUTTON_DPAD_LEFT:
        case SDL_CONTROLLER_BUTTON_DPAD_RIGHT:
        case SDL_CONTROLLER_BUTTON_DPAD_UP:
        case SDL_CONTROLLER_BUTTON_DPAD_DOWN:
            held_direction_ = button;
            until_repeat_ = 0.35F;
            return move(button);
        default: return;
    }
}

void PadKeyboard::move(int direction) {
    const int step = row_ == wide_row ? wide_key_columns : 1;
    if (direction == SDL_CONTROLLER_BUTTON_DPAD_LEFT) column_ += key_columns - step;
    if (direction == SDL_CONTROLLER_BUTTON_DPAD_RIGHT) column_ += step;
    if (direction == SDL_CONTROLLER_BUTTON_DPAD_UP) row_ += wide_row;
    if (direction == SDL_CONTROLLER_BUTTON_DPAD_DOWN) ++row_;
    column_ %= key_columns;
    row_ %= wide_row + 1;
}

void PadKeyboard::press_key(unsigned window, std::vector<SDL_Event>& typed) {
    if (row_ < wide_row) return type_character(character_at(row_, column_), window, typed);
    switch (static_cast<WideKey>(column_ / wide_key_columns)) {
        case WideKey::capitals: capitals_ = !capitals_; return;
        case WideKey::space: return type_character(' ', window, typed);
        case WideKey::erase: return tap_key(SDL_SCANCODE_BACKSPACE, window, typed);
        case WideKey::done: return tap_key(SDL_SCANCODE_RETURN, window, typed);
    }
}

char PadKeyboard::character_at(int row, int column) const {
    const char small =
        character_rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
    return capitals_ ? static_cast<char>(SDL_toupper(small)) : small;
}

void PadKeyboard::update(float seconds, bool pad_is_held) {
    ImGuiIO& io = ImGui::GetIO();
    const bool opens = !is_open_ && io.WantTextInput && pad_is_in_use_;
    is_open_ = io.WantTextInput && pad_is_in_use_;
    if (opens) {
        row_ = 1;
        column_ = 0;
        capitals_ = false;
        io.ConfigFlags &= ~ImGuiConfigFlags_NavEnableGamepad;
    }
    // The press that closed it must not also press what has the focus.
    if (!is_open_ && !pad_is_held) io.ConfigFlags |= ImGuiConfigFlags_NavEnableGamepad;

    until_repeat_ -= seconds;
    if (is_open_ && held_direction_ >= 0 && until_repeat_ < 0) {
        until_repeat_ = 0.08F;
        move(held_direction_);
    }
}

void PadKeyboard::draw() const {
    if (!is_open_) return;
    const float pitch = 2.2F * ImGui::GetFontSize();
    const float gap = pitch / 16;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const ImVec2 size{pitch * key_columns, pitch * (wide_row + 1)};
    const ImVec2 corner{(screen.x - size.x) / 2,
                        edited_field_is_low() ? pitch : screen.y - size.y - pitch};

    ImDrawList& canvas = *ImGui::GetForegroundDrawList();
    const auto fill = [&](ImVec2 min, ImVec2 extent, float margin, ImU32 color) {
        canvas.AddRectFilled({min.x - margin, min.y - margin},
                             {min.x + extent.x + margin, min.y + extent.y + margin}, color,
                             2 * gap);
    };
    fill(corner, size, 4 * gap, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    fill(corner, size, 3.5F * gap, ImGui::GetColorU32(ImGuiCol_PopupBg) | IM_COL32_A_MASK);
    for (int row = 0; row <= wide_row; ++row) {
        const int span = row == wide_row ? wide_key_columns : 1;
        const ImVec2 extent{pitch * static_cast<float>(span), pitch};
        for (int column = 0; column < key_columns; column += span) {
            const ImVec2 min{corner.x + pitch * static_cast<float>(column),
                             corner.y + pitch * static_cast<float>(row)};
            if (row == row_ && column / span == column_ / span)
                fill(min, extent, 0, ImGui::GetColorU32(ImGuiCol_NavHighlight));
            fill(min, extent, -gap, ImGui::GetColorU32(ImGuiCol_Button) | IM_COL32_A_MASK);

            const ImVec2 center{min.x + extent.x / 2, min.y + extent.y / 2};
            if (row == wide_row) {
                draw_sign(static_cast<WideKey>(column / span), center, pitch / 6);
                continue;
            }
            const std::array text{character_at(row, column), '\0'};
            const ImVec2 room = ImGui::CalcTextSize(text.data());
            canvas.AddText({center.x - room.x / 2, center.y - room.y / 2},
                           ImGui::GetColorU32(ImGuiCol_Text), text.data());
        }
    }
}

}  // namespace demo
