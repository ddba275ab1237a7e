#include <uikit/imgui/table.hpp>

#include <uikit/core/message.hpp>
#include <uikit/imgui/detail/compat.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

// An ImGui table scrolls by a float too, so it is only the header here. The rows are a list that
// borrows its column edges.

namespace uikit::imgui {
namespace {

constexpr std::size_t max_table_columns = 64;

struct TableHeader {
    struct Edges {
        float left = 0;
        float right = 0;
    };
    std::array<Edges, max_table_columns> columns{};  // empty when out of view
    std::optional<SortOrder> new_order;
};

/// The column's id is its index, which a translated title does not change.
void set_up_column(const Column& column, std::size_t index) {
    ImGuiTableColumnFlags flags =
        column.width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch;
    if (!column.sortable) flags |= ImGuiTableColumnFlags_NoSort;
    if (column.sortable && column.sorted_at_first) flags |= ImGuiTableColumnFlags_DefaultSort;
    ImGui::TableSetupColumn(Label(column.title, std::to_string(index)).c_str(), flags,
                            column.width > 0 ? column.width : 1);
}

TableHeader draw_table_header(std::span<const Column> columns, float width, bool sortable,
                              bool unsorted) {
    TableHeader header;
    ImGuiTableFlags flags = ImGuiTableFlags_Resizable | ImGuiTableFlags_Reorderable |
                            ImGuiTableFlags_PadOuterX | ImGuiTableFlags_BordersInnerV;
    if (sortable) flags |= ImGuiTableFlags_Sortable | ImGuiTableFlags_SortTristate;
    const auto count = static_cast<int>(columns.size());
    if (!ImGui::BeginTable("header", count, flags, {width, 0})) return header;

    for (std::size_t i = 0; i < columns.size(); ++i) set_up_column(columns[i], i);
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (int column = 0; column < count; ++column) {
        ImGui::TableSetColumnIndex(column);
        const float left = ImGui::GetCursorScreenPos().x;
        header.columns[static_cast<std::size_t>(column)] = {
            left, left + ImGui::GetContentRegionAvail().x};
        ImGui::PushID(column);
        ImGui::TableHeader(ImGui::TableGetColumnName(column));
        ImGui::PopID();
    }
    if (ImGuiTableSortSpecs* specs = ImGui::TableGetSortSpecs();
        specs && (specs->SpecsDirty || unsorted)) {
        specs->SpecsDirty = false;
        header.new_order = SortOrder{};
        if (specs->SpecsCount > 0) {
            header.new_order = {specs->Specs->ColumnIndex,
                                specs->Specs->SortDirection == ImGuiSortDirection_Descending};
        }
    }
    ImGui::EndTable();
    return header;
}

void draw_table_row(const TableHeader& header, std::size_t columns, bool measured,
                    CallbackRef<void(int)> draw_cell) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float top = ImGui::GetCursorScreenPos().y;
    const float height = ImGui::GetContentRegionAvail().y;
    const float text_inset = std::max(std::floor((height - ImGui::GetFontSize()) / 2), 0.0F);
    const float baseline = measured ? 0 : std::min(style.FramePadding.y, text_inset);
    const float inset = measured ? style.CellPadding.y : text_inset - baseline;

    for (std::size_t column = 0; column < columns; ++column) {
        const auto [left, right] = header.columns[column];
        if (right <= left) continue;
        ImGui::PushID(static_cast<int>(column));
        ImGui::PushClipRect({left - style.CellPadding.x, measured ? -FLT_MAX : top},
                            {right + style.CellPadding.x, measured ? FLT_MAX : top + height}, true);
        compat::set_layout_area({left, top + inset}, {right, top + height - inset}, baseline);
        draw_cell(static_cast<int>(column));
        ImGui::PopClipRect();
        ImGui::PopID();
    }
    if (measured) {
        const ImVec2 extent = compat::take_extent({});
        compat::take_extent({extent.x, extent.y + inset});
    }
}

ListEvents draw_table(std::string_view id, VirtualList& rows, std::span<const Column> columns,
                      CallbackRef<void(Index, int)> draw_cell,
                      const CallbackRef<void(SortOrder)>* sort, const ListStyle& style) {
    const ListOptions& options = rows.options();
    if (!UIKIT_EXPECT(!columns.empty() && columns.size() <= max_table_columns,
                      uikit::detail::concat("imgui::table: ", uikit::detail::in_quotes(id), " has ",
                                            columns.size(), " columns; give it from 1 to 64"))) {
        columns = columns.first(std::min(columns.size(), max_table_columns));
    }
    if (columns.empty() ||
        !UIKIT_EXPECT(
            options.axis == Axis::vertical && options.columns == 0 && options.cell_size == 0,
            uikit::detail::concat("imgui::table: the rows of ", uikit::detail::in_quotes(id),
                                  " must be a vertical list, not a grid"))) {
        return {};
    }
    ImGui::PushID(Label("", id).c_str());
    ImGui::BeginGroup();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = std::max(
        style.size.x > 0 ? style.size.x : ImGui::GetContentRegionAvail().x + style.size.x, 4.0F);
    const float lane = style.scrollbar ? std::floor(ImGui::GetStyle().ScrollbarSize) : 0;

    // ImGui keeps the header's order when a screen is closed, so the next one's new rows need it.
    const ImGuiID drawn = ImGui::GetID("drawn");
    const bool new_rows = rows.viewport_length() == 0 && ImGui::GetStateStorage()->GetBool(drawn);
    const TableHeader header =
        draw_table_header(columns, std::max(width - lane, 1.0F), sort != nullptr, new_rows);
    const float bottom = ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y;
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x + width - lane, corner.y},
                                              {corner.x + width, bottom},
                                              ImGui::GetColorU32(ImGuiCol_TableHeaderBg));
    if (header.new_order && sort != nullptr) (*sort)(*header.new_order);

    ListStyle body = style;
    body.size.x = width;
    if (style.size.y > 0) body.size.y = std::max(style.size.y - (bottom - corner.y), 4.0F);
    ImGui::SetCursorScreenPos({corner.x, bottom});
    const ListEvents events = list(
        "rows", rows,
        [&](Index row) {
            draw_table_row(header, columns.size(), options.measured, [&](int column) {
                if (row < rows.count()) draw_cell(row, column);  // an earlier cell may remove it
            });
        },
        body);
    ImGui::GetStateStorage()->SetBool(drawn, rows.viewport_length() > 0);
    ImGui::EndGroup();
    ImGui::PopID();
    return events;
}

}  // namespace

ListEvents table(std::string_view id, VirtualList& rows, std::span<const Column> columns,
                 CallbackRef<void(Index, int)> draw_cell, CallbackRef<void(SortOrder)> sort,
                 const ListStyle& style) {
    return draw_table(id, rows, columns, draw_cell, &sort, style);
}

ListEvents table(std::string_view id, VirtualList& rows, std::span<const Column> columns,
                 CallbackRef<void(Index, int)> draw_cell, const ListStyle& style) {
    return draw_table(id, rows, columns, draw_cell, nullptr, style);
}

}  // namespace uikit::imgui
