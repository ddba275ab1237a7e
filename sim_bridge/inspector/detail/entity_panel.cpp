#include <sim_bridge/inspector/detail/panels.hpp>

#include <algorithm>

namespace sim_bridge::detail {

void EntityPanel::draw() {
    if (keep_if_new(revision_, context_.revision())) read_tables();
    if (tables_.empty()) return draw_hint(tr_("The state has no map, and no list of records."));
    follow_selection();
    draw_table_choice();
    ImGui::SameLine();
    ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - ems(7.5F), ems(4)));
    if (imgui::search_box("rows", query_, tr_("Search, or field < 10"))) search();

    update_rows();
    next_text(tr_("{0} of {1}", rows_.size(), row_count_), quiet_color());
    draw_problem(problem_);
    ImGui::PushID(tables_[table_].path.c_str());
    draw_table(tables_[table_]);
    ImGui::PopID();
}

void EntityPanel::read_tables() {
    const std::optional<std::string> shown =
        tables_.empty() ? std::nullopt : std::optional(tables_[table_].path);
    tables_ = find_tables(context_.namer.state());
    if (tables_.empty()) return;
    const auto same = std::ranges::find(tables_, shown, &TableLayout::path);
    show_table(same != tables_.end() ? static_cast<std::size_t>(same - tables_.begin())
                                     : main_table(context_.namer, tables_));
}

void EntityPanel::show_table(std::size_t table) {
    table_ = table;
    look_ = 0;
    sort_is_known_ = false;
    widths_.clear();
    search();
}

void EntityPanel::search() {
    rows_.search(query_);
    problem_.clear();
    if (!rows_.condition()) return;
    const auto suits = rows_.condition()->under(tables_[table_].path).resolve(context_.namer);
    if (!suits) problem_ = suits.error().message();
}

void EntityPanel::follow_selection() {
    const FieldRef& selection = context_.selection;
    const bool is_new =
        selection.entity ? selection.entity != followed_.entity : selection.path != followed_.path;
    if (!is_new) return;
    followed_ = selection;
    reveals_selection_ = true;
    for (std::size_t i = 0; i < tables_.size(); ++i) {
        if (i != table_ && selection.path.starts_with(tables_[i].path + '[')) show_table(i);
    }
}

void EntityPanel::update_rows() {
    const bool changed = keep_if_new(look_, context_.look());
    const Value table = changed ? context_.namer.state().find(tables_[table_].path) : Value();
    if (changed) row_count_ = table.size();
    context_.spend(rows_.update(context_.namer, table, changed));
    if (context_.recall_unknown({context_.timeline, context_.namer, context_.shown_tick()}))
        rows_.reread();
    if (rows_.searching()) context_.busy_frame = ImGui::GetFrameCount();
}

void EntityPanel::draw_table_choice() {
    ImGui::SetNextItemWidth(ems(8));
    if (!ImGui::BeginCombo("##table", imgui::Label(tables_[table_].path).c_str(),
                           ImGuiComboFlags_HeightLarge)) {
        return;
    }
    for (std::size_t i = 0; i < tables_.size(); ++i) {
        if (imgui::selectable(tables_[i].path, i == table_)) show_table(i);
    }
    ImGui::EndCombo();
}

// Widths are measured once, since ones that followed the values would jitter as the sim plays.
void EntityPanel::measure_columns(const TableLayout& layout) {
    widths_.assign(layout.columns.size() + 1, 0);
    constexpr std::size_t samples = 30;
    for (std::size_t i = 0; i < rows_.size(); i += 1 + rows_.size() / samples) {
        const Part row = rows_[i];
        widths_[0] = std::max(widths_[0], text_width(context_.namer.label(row)));
        for (std::size_t column = 0; column < layout.columns.size(); ++column) {
            const Value cell = row.value.find(layout.columns[column]);
            const bool has_fraction =
                cell.kind() == Kind::floating ||
                (cell.kind() == Kind::integer && cell.held().type().scale > 1);
            const float least = context_.namer.is_named(cell) ? ems(5.5F)
                                : has_fraction                ? ems(4.5F)
                                                              : 0;
            widths_[column + 1] =
                std::max({widths_[column + 1], least, text_width(context_.namer.text(cell, 40))});
        }
    }
    const float widest = layout.columns.size() == 1 ? ems(40) : ems(14);
    for (float& width : widths_)
        width = rows_.size() == 0 ? ems(7) : std::min(width + ems(0.5F), widest);
}

void EntityPanel::draw_table(const TableLayout& layout) {
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollX |
                                      ImGuiTableFlags_ScrollY | ImGuiTableFlags_Sortable |
                                      ImGuiTableFlags_SortTristate | ImGuiTableFlags_Resizable |
                                      ImGuiTableFlags_Hideable | ImGuiTableFlags_NoSavedSettings;
    if (widths_.empty()) measure_columns(layout);
    if (!ImGui::BeginTable("entities", static_cast<int>(layout.columns.size()) + 1, flags)) return;
    ImGui::TableSetupScrollFreeze(1, 1);
    ImGui::TableSetupColumn(imgui::Label(tr_("Name")).c_str(),
                            ImGuiTableColumnFlags_NoHide | ImGuiTableColumnFlags_WidthFixed,
                            std::max(widths_[0], ems(4)));
    for (std::size_t i = 0; i < layout.columns.size(); ++i) {
        const std::string& column = layout.columns[i];
        ImGui::TableSetupColumn(
            (column.empty() ? imgui::Label(tr_("Value")) : imgui::Label(column)).c_str(),
            ImGuiTableColumnFlags_WidthFixed,
            std::max(widths_[i + 1], text_width(column) + ems(1)));
    }
    ImGui::TableHeadersRow();
    take_order(layout);

    draw_rows_in_view(rows_.size(), [&](std::size_t i) { draw_row(layout, rows_[i]); });
    if (std::exchange(reveals_selection_, false)) scroll_to_selection();
    ImGui::EndTable();
}

void EntityPanel::take_order(const TableLayout& layout) {
    ImGuiTableSortSpecs* specs = ImGui::TableGetSortSpecs();
    if (specs == nullptr || (!specs->SpecsDirty && sort_is_known_)) return;
    using By = EntityRows::Order::By;
    EntityRows::Order order;
    if (specs->SpecsCount > 0) {
        const auto column = static_cast<std::size_t>(specs->Specs->ColumnIndex);
        order = {column == 0 ? By::name : By::column, column == 0 ? "" : layout.columns[column - 1],
                 specs->Specs->SortDirection == ImGuiSortDirection_Descending};
    }
    rows_.sort(std::move(order));
    specs->SpecsDirty = false;
    sort_is_known_ = true;
    update_rows();
}

void EntityPanel::scroll_to_selection() const {
    const std::optional<std::size_t> found =
        rows_.place_of(context_.selection.find(context_.namer));
    if (!found) return;
    const float row_height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
    const float top = static_cast<float>(*found) * row_height;
    const float room = ImGui::GetWindowHeight() - 2 * row_height - ImGui::GetStyle().ScrollbarSize;
    if (top < ImGui::GetScrollY() || top > ImGui::GetScrollY() + room) {
        ImGui::SetScrollY(std::max(top - room / 2, 0.0F));
    }
}

void EntityPanel::draw_row(const TableLayout& layout, const Part& row) {
    const Namer& namer = context_.namer;
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    path_ = layout.path;
    row.append_to(path_);
    const EntityRow* own = namer.holder(row.value);
    const bool selected = own != nullptr ? own->entity == context_.selection.entity
                                         : path_ == context_.selection.path;
    const bool differs = std::ranges::any_of(
        context_.differences(), [&](const Difference& one) { return one.path.starts_with(path_); });
    if (differs) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, faded(bad_color, 0.2F));
    const bool clicked =
        imgui::selectable(namer.label(row), selected, ImGuiSelectableFlags_SpanAllColumns);

    EntityRef link;
    for (const std::string& column : layout.columns) {
        if (!ImGui::TableNextColumn()) continue;
        const Value cell = row.value.find(column);
        const EntityRef entity = namer.reference(cell);
        context_.recall(cell);
        text_.clear();
        if (cell) namer.append_text(text_, cell, layout.columns.size() == 1 ? 200 : 40);
        if (!entity) {
            imgui::text(text_, text_ == "none" ? quiet_color() : plain_color());
        } else if (draw_link(text_)) {
            link = entity;
        }
    }
    if (!clicked) return;
    if (link) return context_.select(link);
    context_.select(FieldRef::of(namer, path_));
    followed_ = context_.selection;
}

}  // namespace sim_bridge::detail
