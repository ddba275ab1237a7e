#pragma once

#include <uikit/tables/detail/luban.hpp>
#include <uikit/tables/detail/table_data.hpp>

#include <optional>
#include <span>
#include <string>

namespace uikit::tables::detail {

/// A cell, or a piece of one, as the file has it.
struct Raw {
    std::string_view text;
    RawKind kind = RawKind::text;
    bool punctuated = false;     ///< As in `RawCell`.
    std::uint32_t position = 0;  ///< Among the fields of a heading that covers several.
};

/// How one file spells its values: from its `Format`, or from the cells that can mean one thing.
struct Conventions {
    FileKind file = FileKind::json;
    NumberStyle numbers{};
    DateOrder date_order = DateOrder::detect;
};

/// Turns the cells of one column into checked values.
class CellReader {
public:
    /// `luban` is for a column of a Luban sheet, and must outlive the reader.
    CellReader(TableData& table, std::size_t column, const Conventions& conventions,
               const LubanField* luban = nullptr);

    /// Reads what a row has under the column's heading: nothing, a cell, or several if the heading
    /// is merged. The value is `Kind::invalid` exactly when `faults` is not empty.
    /// Unless `worded`, faults are fit only to be counted: wording one can cost far more.
    Value read(std::span<const Raw> cells, bool worded);
    /// What was wrong in the last call, or after construction with the column's default and bounds.
    [[nodiscard]] const std::vector<std::string>& faults() const noexcept { return faults_; }

private:
    static constexpr std::size_t most_faults = 1000;  // a list may have millions of wrong items

    Value read_literal(const Literal& literal, std::string_view role, bool whole_cell);
    [[nodiscard]] bool is_empty(const Raw& raw) const;
    Value read_empty(std::span<const Raw> cells);
    Value read_filled(std::span<const Raw> cells);
    Value read_list(std::span<const Raw> cells);
    void add_items(const Raw& raw);
    bool refuse_if_reformatted(const Raw& raw, std::string_view separators);
    bool add_json_items(const Raw& raw);
    static void each_piece(const Raw& raw, std::string_view separators,
                           CallbackRef<void(const Raw&)> visit);
    Value read_item(const Raw& raw) {
        return luban_ != nullptr ? read_luban_item(raw) : read_one(raw);
    }

    Value read_luban(std::span<const Raw> cells);
    Value read_luban_blank();
    Value read_luban_list(std::span<const Raw> cells);
    Value read_luban_item(Raw raw);
    Value check_luban_rules(const Value& value);

    Value read_one(const Raw& raw);
    Value read_any(const Raw& raw);
    Value read_text(const Raw& raw);
    Value read_numeric(const Raw& raw);
    Value read_boolean(const Raw& raw);
    Value read_choice(const Raw& raw);
    Value read_day(const Raw& raw);
    [[nodiscard]] bool in_range(const Value& value) const;
    [[nodiscard]] bool too_long_for_sheet(const Raw& raw) const;
    [[nodiscard]] bool words_faults() const noexcept {
        return worded_ && faults_.size() < most_faults;
    }
    [[nodiscard]] std::string expectation() const;
    Value refuse(const Raw& raw, std::string_view advice = {});
    Value fail(std::string cause);

    TableData& table_;
    std::size_t index_;
    const Column& column_;
    const ColumnData& data_;
    Conventions conventions_;
    const LubanField* luban_ = nullptr;
    std::vector<Raw> with_defaults_;
    bool is_key_;
    Value default_;
    Value min_;
    Value max_;
    std::vector<std::string> faults_;
    bool worded_ = true;
};

}  // namespace uikit::tables::detail
