#include <sim_bridge/inspector/detail/panels.hpp>

#include <algorithm>

namespace sim_bridge::detail {

EntityPanel::EntityPanel(PanelContext& context)
    : Panel(context), tables_(find_tables(context.timeline.state().root())) {
    const auto bytes = [&](std::size_t index) {
        return context.timeline.state().find(tables_[index].path).bytes().size();
    };
    for (std::size_t i = 1; i < tables_.size(); ++i) {
        if (bytes(i) > bytes(table_)) table_ = i;
    }
}

void EntityPanel::draw() {
    if (tables_.empty()) return draw_hint(tr_("The state has no map, and no list of records."));
    draw_table_choice();
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-ems(8));
    if (imgui::search_box("rows", query_, tr_("Search, or field < 10"))) rows_.search(query_);

    const TableLayout& layout = tables_[table_];
    update_rows(layout);
    const std::size_t total = context_.timeline.state().find(layout.path).size();
    next_text(tr_("{0} of {1}", rows_.shown().size(), total), quiet_color());
    ImGui::PushID(static_cast<int>(table_));
    draw_table(layout);
    ImGui::PopID();
}

void EntityPanel::update_rows(const TableLayout& layout) {
    const Value table = context_.timeline.state().find(layout.path);
    const bool changed =
        table.bytes().data() != listed_.data() || context_.timeline.hash() != listed_hash_;
    listed_ = table.bytes();
    listed_hash_ = context_.timeline.hash();
    rows_.update(layout, table, changed);
    if (rows_.searching()) context_.busy_frame = ImGui::GetFrameCount();
}

void EntityPanel::draw_table_choice() {
    ImGui::SetNextItemWidth(ems(8));
    if (!ImGui::BeginCombo("##table", tables_[table_].path.c_str(), ImGuiComboFlags_HeightLarge)) {
        return;
    }
    for (std::size_t i = 0; i < tables_.size(); ++i) {
        if (!imgui::selectable(tables_[i].path, i == table_)) continue;
        table_ = i;
        sort_is_known_ = false;
        rows_.search(query_);
    }
    ImGui::EndCombo();
}

void EntityPanel::draw_table(const TableLayout& layout) {
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollX |
                                      ImGuiTableFlags_ScrollY | ImGuiTableFlags_Sortable |
                                      ImGuiTableFlags_Resizable | ImGuiTableFlags_Hideable |
                                      ImGuiTableFlags_NoSavedSettings;
    if (!ImGui::BeginTable("entities", static_cast<int>(layout.columns.size()) + 1, flags)) return;
    ImGui::TableSetupScrollFreeze(1, 1);
    ImGui::TableSetupColumn(imgui::Label(tr_("Key")).c_str(),
                            ImGuiTableColumnFlags_NoHide | ImGuiTableColumnFlags_WidthFixed,
                            ems(6));
    for (const std::string& column : layout.columns) {
        // A fixed width, since one that followed the values would jitter as the sim plays.
        const float width = std::max(text_width(column) + ems(1), ems(4));
        ImGui::TableSetupColumn(
            column.empty() ? imgui::Label(tr_("Value")).c_str() : column.c_str(),
            ImGuiTableColumnFlags_WidthFixed, layout.columns.size() == 1 ? ems(40) : width);
    }
    ImGui::TableHeadersRow();

    ImGuiTableSortSpecs* order = ImGui::TableGetSortSpecs();
    if (order != nullptr && order->SpecsCount > 0 && (order->SpecsDirty || !sort_is_known_)) {
        const auto column = static_cast<std::size_t>(order->Specs->ColumnIndex);
        rows_.sort(column == 0 ? std::nullopt : std::optional(layout.columns[column - 1]),
                   order->Specs->SortDirection == ImGuiSortDirection_Descending);
        order->SpecsDirty = false;
        sort_is_known_ = true;
        update_rows(layout);
    }

    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(rows_.shown().size())); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            draw_row(layout, *rows_.shown()[static_cast<std::size_t>(i)].row);
        }
    }
    ImGui::EndTable();
}

void EntityPanel::draw_row(const TableLayout& layout, const Part& row) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    text_ = layout.path;
    row.append_to(text_);
    const auto key = std::string_view(text_).substr(layout.path.size() + 1,
                                                    text_.size() - layout.path.size() - 2);
    if (imgui::selectable(key, text_ == context_.selection, ImGuiSelectableFlags_SpanAllColumns)) {
        context_.selection = text_;
    }
    for (const std::string& column : layout.columns) {
        if (!ImGui::TableNextColumn()) continue;
        text_.clear();
        row.value.find(column).append_string(text_, layout.columns.size() == 1 ? 200 : 40);
        imgui::text(text_);
    }
}

}  // namespace sim_bridge::detail
