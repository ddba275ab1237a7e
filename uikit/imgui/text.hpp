#pragma once

#include <uikit/text/translator.hpp>

#include <imgui.h>

#include <string>
#include <string_view>

// Threads: call these only on the thread that runs ImGui.

/// Widgets for text that a player or a designer wrote. ImGui reads `%` as a format and hides what
/// follows `##`; these show every character. Text is UTF-8 and needs no terminator.
namespace uikit::imgui {

/// Any text as the label of any ImGui widget. Allocates only beyond 511 bytes.
///
///     ImGui::Checkbox(Label(quest.name).c_str(), &tracked);
///
/// A label is not a format string. To draw text alone, call `text`.
class Label {
public:
    /// The widget's id comes from `id`, so that it outlasts a change of text, or else from `text`.
    explicit Label(std::string_view text, std::string_view id = {});
    /// The widget's id comes from the source text, so it is the same in every language.
    explicit Label(const Translation& text) : Label(text, text.source()) {}

    [[nodiscard]] const char* c_str() const noexcept { return label_.c_str(); }

private:
    void append_escaped(std::string_view text);

    uikit::detail::InlineString label_;
};

void text(std::string_view text);
void text(std::string_view text, ImVec4 color);
void text_disabled(std::string_view text);
/// Wraps at the right edge of the window, list row or cell.
void text_wrapped(std::string_view text);
void text_wrapped(std::string_view text, ImVec4 color);

/// `ImGui::Button`, `Selectable` and `TreeNodeEx` for any text or `Translation`, with the id that
/// `Label` gives it. Two with the same text need different ids: see `ImGui::PushID`.
template <class Text = std::string_view>
bool button(const Text& text, ImVec2 size = {}) {
    return ImGui::Button(Label(text).c_str(), size);
}
template <class Text = std::string_view>
bool selectable(const Text& text, bool selected = false, ImGuiSelectableFlags flags = 0,
                ImVec2 size = {}) {
    return ImGui::Selectable(Label(text).c_str(), selected, flags, size);
}
template <class Text = std::string_view>
bool tree_node(const Text& text, ImGuiTreeNodeFlags flags = 0) {
    return ImGui::TreeNodeEx(Label(text).c_str(), flags);
}

/// Shows wrapped text while the last item is hovered, even a disabled one. Empty text shows no
/// tooltip.
void tooltip(std::string_view text);
/// `ImGui::BeginTooltip` on any version of ImGui. Call `ImGui::EndTooltip` only if it returns true.
[[nodiscard]] bool begin_tooltip();

/// A one-line field that edits `query`, of any length, and shows `hint` while it is empty. `id` is
/// not shown. Returns whether `query` changed. `ImGui::SetNextItemWidth` sets its width.
bool search_box(std::string_view id, std::string& query, std::string_view hint = "Search");

}  // namespace uikit::imgui
