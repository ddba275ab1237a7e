#pragma once

#include <sim_bridge/inspector/detail/entity_rows.hpp>
#include <sim_bridge/inspector/detail/widgets.hpp>

#include <string>
#include <vector>

namespace sim_bridge::detail {

class EntityPanel {
public:
    explicit EntityPanel(PanelContext& context);
    void draw();

private:
    void draw_table_choice();
    void draw_table(const TableLayout& layout);
    void draw_row(const TableLayout& layout, const Part& row);
    void update_rows(const TableLayout& layout);

    PanelContext& context_;
    const uikit::Translator& tr_ = context_.tr;
    std::vector<TableLayout> tables_;
    std::size_t table_ = 0;
    bool sort_is_known_ = false;
    std::string query_;
    EntityRows rows_;
    /// The bytes that `rows_` points into, and the hash of the state that they were part of.
    std::string_view listed_;
    std::uint64_t listed_hash_ = 0;
    std::string text_;
};

}  // namespace sim_bridge::detail
