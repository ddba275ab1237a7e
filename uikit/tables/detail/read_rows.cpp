#include <uikit/tables/detail/cell_reader.hpp>
#include <uikit/tables/detail/dates.hpp>
#include <uikit/tables/detail/table_builder.hpp>
#include <uikit/text/cell_text.hpp>

#include <algorithm>

namespace uikit::tables::detail {
namespace {

// Which of two ways of writing a table's cells have shown, by making sense only that way.
struct Evidence {
    bool first = false;
    bool second = false;

    void note(bool reads_first_way, bool reads_second_way) {
        first = first || (reads_first_way && !reads_second_way);
        second = second || (reads_second_way && !reads_first_way);
    }
};

// A table's key, its unique columns and its unique groups, across all of its sheets.
class UniqueChecker {
public:
    UniqueChecker(TableData& table, std::size_t rows) : table_(table) {
        const Schema& schema = table.schema;
        const auto add = [&](std::span<const std::string> names) {
            std::vector<std::size_t> columns;
            for (const std::string& name : names) {
                if (const auto column = column_named(schema, name)) columns.push_back(*column);
            }
            if (columns.size() == names.size()) indexes_.emplace_back(std::move(columns), rows);
        };
        if (!schema.key.empty()) add({&schema.key, 1});
        keyed_ = !indexes_.empty();
        for (const Column& column : schema.columns) {
            if (column.unique && column.name != schema.key) add({&column.name, 1});
        }
        for (const std::vector<std::string>& group : schema.unique_together) add(group);
    }

    void check(std::size_t row, Problems& problems) {
        for (RowIndex& index : indexes_) {
            if (const auto earlier = index.insert(table_, row))
                problems.add(table_.place(row, index.columns().front()),
                             describe_repeat(index, row, *earlier));
        }
    }

    RowIndex take_key_index() { return keyed_ ? std::move(indexes_.front()) : RowIndex(); }

private:
    [[nodiscard]] std::string describe_repeat(const RowIndex& index, std::size_t row,
                                              std::size_t earlier) const {
        std::string what;
        std::string scratch;
        for (const std::size_t column : index.columns()) {
            if (!what.empty()) what += concat(" with ", table_.columns[column].heading, ' ');
            what += in_quotes(table_.spelling(table_.at(row, column), column, scratch));
        }
        const std::vector<std::string>& sheets = table_.origin.sheets;
        return concat(
            what, " must be unique, and is already used ", sheets.empty() ? "on line " : "in row ",
            table_.at(earlier, index.columns().front()).line,
            sheets.size() > 1 ? " of " + in_quotes(sheets[table_.rows[earlier].width]) : "");
    }

    TableData& table_;
    std::vector<RowIndex> indexes_;
    bool keyed_ = false;
};

// Adds the rows of one sheet to a table, which has taken over the sheet's texts.
class RowReader {
public:
    RowReader(const MatchedGrid& source, TableData& table, std::uint64_t most_items,
              Problems& problems)
        : source_(source),
          grid_(source.grid),
          table_(table),
          problems_(problems),
          most_items_(most_items) {
        for (std::size_t i = 0; i < source.header.columns.size(); ++i) {
            const FileColumn& column = source.header.columns[i];
            column_of_field_.resize(std::max<std::size_t>(column_of_field_.size(), column.last + 1),
                                    none);
            for (std::uint32_t field = column.first; field <= column.last; ++field) {
                column_of_field_[field] = i;
            }
            if (!column.unnamed) named_fields_ = std::max(named_fields_, column.last + 1);
        }
        found_.resize(source.header.columns.size());
        const std::vector<std::uint32_t>& rows = source.header.data_rows;
        evenly_padded_ =
            rows.size() > 1 && std::all_of(rows.begin(), rows.end(), [&](std::size_t row) {
                return grid_.rows[row].width == grid_.rows[rows[0]].width;
            });
    }

    Result<> run(UniqueChecker& unique, const Limits& limits, Progress progress) {
        if (!make_readers(detect_conventions())) return {};
        for (const std::size_t row : source_.header.data_rows) {
            if (gather(row) && read_row(grid_.rows[row]))
                unique.check(table_.rows.size() - 1, problems_);
            if (table_.items.size() > most_items_) {
                return beyond_limit(grid_.origin.whole(), limits.max_cells, "cells");
            }
            if (table_.more_texts.size() > limits.max_file_bytes) {
                return beyond_limit(grid_.origin.whole(), limits.max_file_bytes, "bytes of text");
            }
            if (row % 4096 == 4095 && !progress.report(row, grid_.rows.size())) {
                return cancelled(grid_.origin.file);
            }
        }
        return {};
    }

private:
    static constexpr std::size_t none = SIZE_MAX;

    [[nodiscard]] const LubanField* luban_field(std::size_t column) const {
        const std::optional<std::size_t> source = source_.sources[column];
        return source && source_.header.found.luban ? &source_.header.luban_fields[*source]
                                                    : nullptr;
    }
    [[nodiscard]] std::size_t column_of(const RawCell& cell) const {
        return cell.field < column_of_field_.size() ? column_of_field_[cell.field] : none;
    }
    [[nodiscard]] std::string_view text(const RawCell& cell) const {
        return {table_.texts.data() + cell.start, cell.size};
    }

    [[nodiscard]] Conventions detect_conventions() {
        std::vector<Type> types(found_.size(), Type::any);
        for (std::size_t i = 0; i < table_.columns.size(); ++i) {
            if (source_.sources[i] && !table_.schema.columns[i].list) {
                types[*source_.sources[i]] = table_.columns[i].type;
            }
        }
        const Format& format = table_.schema.format;
        table_.numbers = {.stated = format.decimal, .semicolons = grid_.delimiter == ';'};
        Evidence day_or_month;
        for (const std::size_t row : source_.header.data_rows) {
            for (const RawCell& cell : grid_.cells_of(row)) {
                if (cell.kind != RawKind::text || column_of(cell) == none) continue;
                const Type type = types[column_of(cell)];
                const std::string_view content = text(cell);
                if (type == Type::date) {
                    day_or_month.note(read_date(content, DateOrder::day_first).has_value(),
                                      read_date(content, DateOrder::month_first).has_value());
                } else if (type == Type::number || type == Type::integer) {
                    table_.numbers.learn_from(content);
                }
            }
        }

        Conventions result{grid_.origin.kind, table_.numbers, format.date_order};
        if (result.date_order == DateOrder::detect && day_or_month.first != day_or_month.second) {
            result.date_order = day_or_month.first ? DateOrder::day_first : DateOrder::month_first;
        }
        return result;
    }

    // A default or a bound can turn out wrong only now, if its type came from a file.
    bool make_readers(const Conventions& conventions) {
        const std::size_t earlier = problems_.count();
        readers_.reserve(table_.columns.size());
        for (std::size_t i = 0; i < table_.columns.size(); ++i) {
            for (const std::string& fault :
                 readers_.emplace_back(table_, i, conventions, luban_field(i)).faults()) {
                problems_.add(table_.origin.at({}, 0, 0, table_.columns[i].heading), fault);
            }
        }
        return problems_.count() == earlier;
    }

    // Sorts a row's cells under their headings. False if it is not a row of data.
    bool gather(std::size_t row) {
        const std::span<const RawCell> cells = grid_.cells_of(row);
        const RawRow& raw = grid_.rows[row];
        if (const std::uint32_t width = grid_.rows[source_.header.found.row].width;
            grid_.origin.kind == FileKind::csv && !source_.header.found.luban &&
            raw.width > width && (cells.back().field >= named_fields_ || !evenly_padded_)) {
            problems_.add(grid_.origin.at(raw, cells.back().line, cells.back().column),
                          concat("the row has ", raw.width, " cells but the header on line ",
                                 grid_.rows[source_.header.found.row].line, " has ", width,
                                 "; put quotes around a value that holds ",
                                 in_quotes({&grid_.delimiter, 1}), ", or set \"header_row\""));
            return false;
        }
        for (const std::size_t column : touched_) found_[column] = {};
        touched_.clear();
        for (const RawCell& cell : cells) {
            const std::size_t column = column_of(cell);
            if (column == none) continue;
            if (found_[column].empty()) touched_.push_back(column);
            found_[column] = {found_[column].empty() ? &cell : found_[column].data(), &cell + 1};
        }
        return !touched_.empty() || grid_.origin.kind == FileKind::json;
    }

    // False if the row's lists went beyond the limit.
    bool read_row(const RawRow& raw) {
        const std::size_t row = table_.rows.size();
        table_.rows.push_back(raw);
        for (std::size_t column = 0; column < readers_.size(); ++column) {
            table_.values.push_back(read_cell(raw, column));
            if (table_.items.size() > most_items_) return false;
            for (const std::string& fault : readers_[column].faults()) {
                problems_.add(problems_.full() ? Place{} : table_.place(row, column), fault);
            }
        }
        return true;
    }

    Value read_cell(const RawRow& row, std::size_t column) {
        std::uint32_t line = row.line;
        std::uint32_t position = 0;
        raws_.clear();
        if (const std::optional<std::size_t> source = source_.sources[column]) {
            const std::span<const RawCell> cells = found_[*source];
            const FileColumn& heading = source_.header.columns[*source];
            if (!cells.empty()) line = cells[0].line;
            position = !cells.empty()                        ? cells[0].column
                       : grid_.origin.kind == FileKind::json ? 0
                                                             : heading.first + 1;
            for (const RawCell& cell : cells) {
                // To Luban, a merged value is only in its first cell.
                if (source_.header.found.luban ? cell.merged_left || cell.merged_up
                                               : cell.merged_left && !raws_.empty())
                    continue;
                raws_.push_back(
                    {text(cell), cell.kind, cell.punctuated, cell.field - heading.first});
            }
        }
        Value value = readers_[column].read(raws_, !problems_.full());
        value.line = line;
        value.column = position & 0xFFFFFFFU;
        return value;
    }

    const MatchedGrid& source_;
    const Grid& grid_;
    TableData& table_;
    Problems& problems_;
    std::uint64_t most_items_;
    std::vector<std::size_t> column_of_field_;
    std::uint32_t named_fields_ = 0;
    // Empty cells past the header are padding only if every row has them. In one row, they show
    // that a stray delimiter has shifted its cells.
    bool evenly_padded_ = false;
    std::vector<std::span<const RawCell>>
        found_;  // in the current row, for each of the file's columns
    std::vector<std::size_t> touched_;
    std::vector<Raw> raws_;
    std::vector<CellReader> readers_;
};

}  // namespace

Result<> read_rows(std::vector<MatchedGrid> sheets, TableData& table, const Limits& limits,
                   Progress progress, Problems& problems) {
    std::size_t count = 0;
    std::uint64_t defaulted = 0;  // a Luban default is read in each cell that its heading covers
    for (const MatchedGrid& sheet : sheets) {
        count += sheet.header.data_rows.size();
        for (const LubanField& field : sheet.header.luban_fields)
            defaulted += field.default_text.empty()
                             ? 0
                             : std::uint64_t{field.width} * sheet.header.data_rows.size();
    }
    if (count > limits.max_rows) return beyond_limit(table.origin.whole(), limits.max_rows, "rows");
    const std::uint64_t cells = std::uint64_t{count} * table.columns.size();
    // Each unique group has an index, which costs about as much as its columns do.
    std::uint64_t indexed = 0;
    for (const auto& group : table.schema.unique_together) indexed += count * group.size();
    if (std::max({cells, indexed, defaulted}) > limits.max_cells)
        return beyond_limit(table.origin.whole(), limits.max_cells, "cells");

    table.texts = std::move(sheets[0].grid.texts);
    for (std::uint32_t i = 1; i < sheets.size(); ++i) {
        Grid& grid = sheets[i].grid;
        for (RawCell& cell : grid.cells)
            cell.start += static_cast<std::uint32_t>(table.texts.size());
        for (RawRow& row : grid.rows) row.width = i;
        table.texts += grid.texts;
    }
    table.rows.reserve(count);
    table.values.reserve(static_cast<std::size_t>(cells));
    UniqueChecker unique(table, count);
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        Result<> read = RowReader(sheets[i], table, limits.max_cells - cells, problems)
                            .run(unique, limits, progress.nth(i, sheets.size()));
        if (!read) return read;
    }
    table.by_key = unique.take_key_index();
    return {};
}

}  // namespace uikit::tables::detail
