#pragma once

#include <imgui.h>

#include <array>
#include <string>
#include <string_view>

// Threads: the one that runs ImGui.

/// Widgets for text that a player or a designer wrote. ImGui reads `%` as a format and hides what
/// follows `##`; these show every character. Text is UTF-8 and needs no terminator.
namespace uikit::imgui {

/// Any text as the label of any ImGui widget. Allocates only beyond 255 bytes.
///
///     ImGui::Checkbox(Label(quest.name).c_str(), &tracked);
///
/// It is not a format string: pass it to `ImGui::Text` and the like through "%s".
class Label {
public:
    /// The widget's id comes from `id`, so that it outlasts a change of text, or else from `text`.
    explicit Label(std::string_view text, std::string_view id = {});

    [[nodiscard]] const char* c_str() const noexcept {
        return long_.empty() ? short_.data() : long_.c_str();
    }

private:
    std::array<char, 256> short_;
    std::string long_;
};

void text(std::string_view text);
void text(std::string_view text, ImVec4 color);
void text_disabled(std::string_view text);
/// Wraps at the right edge of the window, list row or cell.
void text_wrapped(std::string_view text);

/// As their ImGui namesakes. Two with the same text need different ids: see `ImGui::PushID`.
bool button(std::string_view text, ImVec2 size = {});
bool selectable(std::string_view text, bool selected = false, ImGuiSelectableFlags flags = 0,
                ImVec2 size = {});
bool tree_node(std::string_view text, ImGuiTreeNodeFlags flags = 0);

/// Shows wrapped text while the last item is hovered, even a disabled one. Nothing if it is empty.
void tooltip(std::string_view text);
/// `ImGui::BeginTooltip` on any version of ImGui. Call `ImGui::EndTooltip` only if it returns true.
[[nodiscard]] bool begin_tooltip();

/// A one-line field that edits `query`, of any length, and shows `hint` while it is empty. `id` is
/// not shown. Returns whether `query` changed. `ImGui::SetNextItemWidth` sets its width.
bool search_box(std::string_view id, std::string& query, std::string_view hint = "Search");

}  // namespace uikit::imgui
