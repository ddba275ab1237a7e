#include <sim_bridge/inspector/detail/field_tree.hpp>

#include <algorithm>

namespace sim_bridge::detail {
namespace {

constexpr std::size_t rows_per_page = 100;

/// The same part of another tick. Rows keep their order, so the search goes on from the last one.
Value counterpart(Parts& others, const Part& part) {
    Parts ahead = others;
    for (Part other; ahead.next(other);) {
        const bool same = part.key            ? other.key.bytes() == part.key.bytes()
                          : part.name.empty() ? other.index == part.index
                                              : other.name == part.name;
        if (!same) continue;
        others = ahead;
        return other.value;
    }
    return {};
}

}  // namespace

bool FieldTree::draw(const Value& value, const Value& before, std::string_view path,
                     std::string& chosen, float height) {
    path_ = path;
    chosen_ = &chosen;
    clicked_ = false;
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY |
                                      ImGuiTableFlags_Resizable | ImGuiTableFlags_SizingStretchSame;
    if (!ImGui::BeginTable("tree", 2, flags, {0, std::max(height, ems(3))})) return false;
    ImGui::PushStyleVar(ImGuiStyleVar_IndentSpacing, ems(0.8F));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ems(0.1F), 0));
    if (value.kind() >= Kind::list) {
        draw_parts(value, before);
    } else {
        draw_part({.name = tr_("Value"), .value = value}, before);
        if (clicked_) chosen = path;
    }
    ImGui::PopStyleVar(2);
    ImGui::EndTable();
    return clicked_;
}

void FieldTree::draw_parts(const Value& value, const Value& before) {
    Parts others(before);
    const bool paged = value.size() > rows_per_page;
    bool open = !paged;
    value.each([&](const Part& part) {
        if (paged && part.index % rows_per_page == 0) {
            if (open) ImGui::TreePop();
            ImGui::TableNextRow();
            ImGui::TableNextColumn();
            const std::size_t last = std::min(part.index + rows_per_page, value.size()) - 1;
            ImGui::PushID(static_cast<int>(part.index));
            open = imgui::tree_node(tr_("{0} to {1}", part.index, last),
                                    ImGuiTreeNodeFlags_NoTreePushOnOpen);
            ImGui::PopID();
            if (open) ImGui::TreePush("page");
        }
        if (open) draw_part(part, counterpart(others, part));
    });
    if (paged && open) ImGui::TreePop();
}

void FieldTree::draw_part(const Part& part, const Value& before) {
    const std::size_t parent = path_.size();
    part.append_to(path_);
    const Value& value = part.value;
    const Kind kind = value.kind();

    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_SpanFullWidth;
    if (value.size() == 0) flags |= ImGuiTreeNodeFlags_Leaf;
    if (path_ == *chosen_) flags |= ImGuiTreeNodeFlags_Selected;
    const bool open = imgui::tree_node(
        part.name.empty() ? std::string_view(path_).substr(parent) : part.name, flags);
    bool clicked = ImGui::IsItemActivated();

    ImGui::TableNextColumn();
    text_.clear();
    if (kind == Kind::map || (kind == Kind::list && value.size() > 4)) {
        text_ = value.size() == 1 ? tr_("1 row") : tr_("{0} rows", value.size());
    } else {
        value.append_string(text_, 60);
    }
    const float room = ImGui::GetContentRegionAvail().x;
    imgui::text(text_, value.bytes() == before.bytes() ? plain_color() : notice_color);
    clicked = clicked || ImGui::IsItemClicked();
    if (ImGui::GetItemRectSize().x > room) imgui::tooltip(text_);
    if (value.bytes() != before.bytes() && kind < Kind::list) {
        text_.clear();
        before.append_string(text_, 60);
        ImGui::SameLine();
        imgui::text_disabled(tr_("was {0}", text_));
    }

    if (clicked) {
        *chosen_ = path_;
        clicked_ = true;
    }
    if (open) {
        draw_parts(value, before);
        ImGui::TreePop();
    }
    path_.resize(parent);
}

}  // namespace sim_bridge::detail
