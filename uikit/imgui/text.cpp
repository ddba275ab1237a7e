#include <uikit/imgui/text.hpp>

#include <cstddef>

namespace uikit::imgui {
namespace {

int grow_query(ImGuiInputTextCallbackData* edit) {
    auto& query = *static_cast<std::string*>(edit->UserData);
    query.resize(static_cast<std::size_t>(edit->BufTextLen));
    edit->Buf = query.data();
    return 0;
}

}  // namespace

Label::Label(std::string_view text, std::string_view id) {
    append_escaped(text);
    // An empty label would share the id of its window.
    if (text.empty() || !id.empty()) {
        label_.append("###");
        append_escaped(id.empty() ? "empty" : id);
    }
}

void Label::append_escaped(std::string_view text) {
    // ImGui gives a carriage return no width and no glyph, so one after a '#' breaks up "##"
    // unseen.
    for (const char& byte : text) {
        label_.append(byte == '#' ? "#\r" : byte == '\0' ? "?" : std::string_view(&byte, 1));
    }
}

void text(std::string_view text) {
    if (text.empty()) text = "";  // ImGui takes a null end to mean "find the terminator"
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
}

void text(std::string_view text, ImVec4 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    imgui::text(text);
    ImGui::PopStyleColor();
}

void text_disabled(std::string_view text) {
    imgui::text(text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
}

void text_wrapped(std::string_view text) {
    ImGui::PushTextWrapPos(0);
    imgui::text(text);
    ImGui::PopTextWrapPos();
}

void text_wrapped(std::string_view text, ImVec4 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    text_wrapped(text);
    ImGui::PopStyleColor();
}

bool begin_tooltip() {
#if IMGUI_VERSION_NUM >= 18940
    return ImGui::BeginTooltip();
#else
    ImGui::BeginTooltip();
    return true;
#endif
}

void tooltip(std::string_view text) {
    if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
    if (!begin_tooltip()) return;
    ImGui::PushTextWrapPos(ImGui::GetFontSize() * 32);
    imgui::text(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool search_box(std::string_view id, std::string& query, std::string_view hint) {
    return ImGui::InputTextWithHint(Label("", id).c_str(), hint.empty() ? "" : Label(hint).c_str(),
                                    query.data(), query.capacity() + 1,
                                    ImGuiInputTextFlags_CallbackResize, grow_query, &query);
}

}  // namespace uikit::imgui
