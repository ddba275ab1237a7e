#include <sim_bridge/inspector/detail/field_tree.hpp>

#include <sim_bridge/state/rows.hpp>

#include <algorithm>

namespace sim_bridge::detail {
namespace {

constexpr std::size_t rows_per_page = 100;

/// The same part of another tick. Rows keep their order, so the search goes on from the last one.
Value same_part(Parts& others, const Part& part) {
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

bool leads_to(std::string_view parent, std::string_view path) {
    return path.size() > parent.size() && path.starts_with(parent) &&
           (path[parent.size()] == '.' || path[parent.size()] == '[');
}

}  // namespace

std::optional<FieldTree::Click> FieldTree::draw(const Contents& contents, float height) {
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY |
                                      ImGuiTableFlags_Resizable | ImGuiTableFlags_SizingStretchSame;
    const OtherRun* other = contents.other_run;
    if (!ImGui::BeginTable(other != nullptr ? "runs" : "tree", other != nullptr ? 3 : 2, flags,
                           {0, std::max(height, ems(3))})) {
        return std::nullopt;
    }
    if (other != nullptr) {
        ImGui::TableSetupScrollFreeze(0, 1);
        stretch_column(context_.tr("Field"));
        ImGui::TableSetupColumn(imgui::Label(other->titles[0].in(context_.tr), "this").c_str());
        ImGui::TableSetupColumn(imgui::Label(other->titles[1].in(context_.tr), "other").c_str());
        ImGui::TableHeadersRow();
    }
    contents_ = &contents;
    path_ = contents.path;
    reveals_ = revealed_ != contents.chosen;
    ImGui::PushStyleVar(ImGuiStyleVar_IndentSpacing, ems(0.8F));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ems(0.1F), 0));
    if (contents.value.kind() >= Kind::list) {
        draw_parts(contents.value, contents.counterpart);
    } else {
        draw_part({.value = contents.value}, contents.counterpart);
    }
    ImGui::PopStyleVar(2);
    ImGui::EndTable();
    revealed_ = click_ ? std::string_view(click_->path) : contents.chosen;
    return std::exchange(click_, std::nullopt);
}

void FieldTree::draw_parts(const Value& value, const Value& counterpart) {
    if (value.size() > rows_per_page && value.kind() != Kind::record)
        return draw_pages(value, counterpart);
    Parts others(counterpart);
    value.each([&](const Part& part) { draw_part(part, same_part(others, part)); });
}

void FieldTree::draw_pages(const Value& table, const Value& counterpart) {
    Rows rows;
    Rows others;
    std::size_t next_other = 0;  // rows keep their order, so a search goes on from the last one
    const auto same_row = [&](const Part& row) {
        const auto found = row.key ? others.with_key(row.key.bytes(), next_other) : row.index;
        if (!found || *found >= others.size()) return Value();
        next_other = *found + 1;
        return others[*found].value;
    };
    for (std::size_t first = 0; first < table.size(); first += rows_per_page) {
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        const std::size_t end = std::min(first + rows_per_page, table.size());
        ImGui::PushID(static_cast<int>(first));
        const bool open = imgui::tree_node(context_.tr("{0} to {1}", first, end - 1),
                                           ImGuiTreeNodeFlags_NoTreePushOnOpen);
        ImGui::PopID();
        if (!open) continue;
        if (rows.size() == 0) {
            rows.assign(table);
            others.assign(counterpart);
        }
        ImGui::TreePush("page");
        for (std::size_t index = first; index < end; ++index)
            draw_part(rows[index], same_row(rows[index]));
        ImGui::TreePop();
    }
}

void FieldTree::draw_part(const Part& part, const Value& counterpart) {
    const Namer& namer = contents_->namer;
    const Value& value = part.value;
    const bool is_whole = contents_->value.kind() < Kind::list;
    const std::size_t parent = path_.size();
    if (!is_whole) part.append_to(path_);
    const bool is_chosen = path_ == contents_->chosen;
    const bool differs = value.bytes() != counterpart.bytes();

    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (is_chosen)
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, ImGui::GetColorU32(ImGuiCol_Header));
    if (reveals_ && leads_to(path_, contents_->chosen)) ImGui::SetNextItemOpen(true);
    const bool has_parts = value.size() > 0 && !namer.is_named(value);
    text_ = is_whole ? context_.tr("Value").view() : part.name;
    if (text_.empty() && !namer.append_label(text_, part)) text_.assign(path_, parent);
    const bool open = ImGui::TreeNodeEx(
        imgui::Label(text_, std::string_view(path_).substr(parent)).c_str(),
        ImGuiTreeNodeFlags_SpanFullWidth | (has_parts ? 0 : ImGuiTreeNodeFlags_Leaf));
    bool clicked = ImGui::IsItemDeactivated() && ImGui::IsItemHovered();
    if (reveals_ && is_chosen && !ImGui::IsItemVisible()) ImGui::SetScrollHereY();

    ImGui::PushID(static_cast<int>(part.index));
    ImGui::TableNextColumn();
    EntityRef link;
    if (const OtherRun* other = contents_->other_run) {
        const ImVec4 color = differs ? bad_color : plain_color();
        clicked |= draw_value(namer, value, color, link);
        ImGui::TableNextColumn();
        ImGui::PushID("other");
        clicked |= draw_value(other->namer, counterpart, color, link);
        ImGui::PopID();
    } else if (!is_chosen || !contents_->editor || !(*contents_->editor)(value)) {
        clicked |= draw_value(namer, value, differs ? notice_color : plain_color(), link);
        if (differs && value.kind() < Kind::list) {
            set_text(namer, counterpart);
            ImGui::SameLine();
            imgui::text_disabled(context_.tr("was {0}", text_));
        }
    }
    ImGui::PopID();

    if (clicked) click_ = {path_, link};
    if (open) {
        if (has_parts) draw_parts(value, counterpart);
        ImGui::TreePop();
    }
    path_.resize(parent);
}

bool FieldTree::draw_value(const Namer& namer, const Value& value, ImVec4 color, EntityRef& link) {
    const bool clicked = begin_clickable_line();
    const bool hovered = ImGui::IsItemHovered();
    const float room = ImGui::GetContentRegionAvail().x;
    set_text(namer, value);
    const EntityRef entity = contents_->editor ? EntityRef{} : namer.reference(value);
    if (!entity) {
        imgui::text(text_, color);
    } else if (draw_link(text_)) {
        link = entity;
    }
    if (hovered && ImGui::GetItemRectSize().x > room) show_tooltip(text_);
    return clicked;
}

void FieldTree::set_text(const Namer& namer, const Value& value) {
    text_.clear();
    const bool is_long =
        value.kind() == Kind::map || (value.kind() == Kind::list && value.size() > 4);
    if (is_long && !namer.is_named(value)) {
        text_ = value.size() == 1 ? context_.tr("1 row") : context_.tr("{0} rows", value.size());
        return;
    }
    if (&namer == &context_.namer) context_.recall(value);
    namer.append_text(text_, value, 60);
}

}  // namespace sim_bridge::detail
