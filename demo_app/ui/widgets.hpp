#pragma once

#include <demo_app/game/content.hpp>
#include <demo_app/ui/theme.hpp>

#include <imgui.h>

#include <array>
#include <cstdint>
#include <string_view>

namespace demo::ui {

/// A number with its thousands marked: "1,000,000". It allocates nothing.
class Grouped {
public:
    explicit Grouped(std::int64_t number);
    [[nodiscard]] const char* c_str() const { return text_.data() + start_; }

private:
    std::array<char, 28> text_{};
    std::size_t start_ = text_.size() - 1;
};

/// A rounded, padded child window that lasts until the end of the scope. `size` is as for
/// `ImGui::BeginChild`.
class [[nodiscard]] Panel {
public:
    explicit Panel(const char* id, ImVec2 size = {}, ImGuiWindowFlags flags = 0);
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel() { ImGui::EndChild(); }
};

/// `ImGui::BeginPopupModal`, in the middle of the window.
[[nodiscard]] bool begin_dialog(const char* id);
/// The dialog that `ImGui::OpenPopup(id)` opens. Returns true when the player presses `yes`.
[[nodiscard]] bool confirm(const char* id, std::string_view question, std::string_view consequence,
                           std::string_view yes);

void label(std::string_view text, ImU32 color = color::text, TextSize size = TextSize::body);
void heading(std::string_view text, ImU32 color = color::text);
/// Wraps at the window's edge.
void paragraph(std::string_view text, ImU32 color = color::muted);
/// Straight onto the current window, taking no room.
void draw_text(ImVec2 at, ImU32 color, std::string_view text);
float text_width(std::string_view text);

/// The gold button for the one thing that a screen wants the player to do.
bool primary_button(std::string_view text, ImVec2 size = {});
/// A button that shows whether it is the chosen one of its group.
bool choice_button(std::string_view text, bool chosen, ImVec2 size = {});
/// A thin bar, `part` of it filled.
void meter(float part, float width, ImU32 color);
/// Continues the line so that an item of `width` ends at the window's right edge.
void same_line_at_right(float width);
/// Moves `value` towards `target`, alike at any frame rate.
float ease(float value, float target);

/// An item's picture on a tile of its rarity's colour.
void draw_item(ImDrawList& canvas, const Content& content, uikit::ItemId item, ImVec2 corner,
               float size);
/// The tile, the name and the count, as one ImGui item.
void amount(const Content& content, const uikit::Amount& amount);

}  // namespace demo::ui
