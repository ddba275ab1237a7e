#include <uikit/tables/detail/table_builder.hpp>

#include <algorithm>
#include <map>

namespace uikit::tables::detail {
namespace {

class ColumnMatcher {
public:
    ColumnMatcher(MatchedGrid& matched, TableData& table, Problems& problems)
        : matched_(matched),
          in_file_(matched.header.columns),
          table_(table),
          schema_(table.schema),
          problems_(problems),
          used_(in_file_.size()) {
        for (std::size_t i = 0; i < in_file_.size(); ++i) {
            by_folded_name_.emplace(fold_name(in_file_[i].declared.name), i);
            if (!in_file_[i].unnamed) headings_.push_back(in_file_[i].declared.name);
        }
    }

    Result<> run() {
        const bool described = !schema_.columns.empty();
        if (!described && schema_.key.empty() && matched_.header.found.luban && !in_file_.empty() &&
            fold_name(in_file_[0].declared.name) == "id" && !in_file_[0].declared.list) {
            schema_.key = in_file_[0].declared.name;
        }
        for (const Column& column : schema_.columns) matched_.sources.push_back(find(column));
        if (described && !rowless_json() &&
            std::find(used_.begin(), used_.end(), true) == used_.end()) {
            return Error(header_place(), nothing_matches());
        }
        take_other_columns(described ? schema_.other_columns : OtherColumns::keep);
        for (std::size_t i = 0; i < schema_.columns.size(); ++i) settle(i);
        if (!schema_.key.empty()) need(schema_.key);
        for (const std::vector<std::string>& group : schema_.unique_together) {
            for (const std::string& name : group) need(name);
        }
        return {};
    }

private:
    [[nodiscard]] bool is_json() const { return table_.origin.kind == FileKind::json; }
    [[nodiscard]] bool rowless_json() const { return is_json() && matched_.grid.rows.empty(); }

    [[nodiscard]] Place header_place() const {
        if (is_json()) return table_.origin.whole();
        return table_.origin.at(matched_.grid.rows[matched_.header.found.row]);
    }

    [[nodiscard]] Place place_of(const FileColumn& column) const {
        const Grid& grid = matched_.grid;
        if (!is_json()) {
            const RawRow& row = grid.rows[matched_.header.found.row];
            return table_.origin.at(row, row.line, column.first + 1);
        }
        const auto first =
            std::find_if(grid.cells.begin(), grid.cells.end(),
                         [&](const RawCell& cell) { return cell.field == column.first; });
        return table_.origin.at({}, first->line, first->column);
    }

    [[nodiscard]] std::string what_it_has() const {
        return headings_.empty() ? "" : concat("; the table has ", list_names(headings_, "and"));
    }

    [[nodiscard]] std::string nothing_matches() const {
        std::vector<std::string_view> wanted;
        wanted.reserve(schema_.columns.size());
        for (const Column& column : schema_.columns) {
            wanted.push_back(column.heading.empty() ? column.name : column.heading);
        }
        return concat("found no column named ", list_names(wanted), what_it_has());
    }

    std::optional<std::size_t> find(const Column& column) {
        for (const std::string_view heading : headings_of(column, table_.origin.kind)) {
            std::optional<std::size_t> found;
            const auto [first, last] = by_folded_name_.equal_range(fold_name(heading));
            for (auto it = first; it != last; ++it) {
                const std::string& name = in_file_[it->second].declared.name;
                // `a_b` and `ab` fold alike, yet a schema may have both.
                if (name != heading && name != column.name && column_named(schema_, name) &&
                    fold_name(name) == fold_name(column.name)) {
                    continue;
                }
                if (found) report_repeat(it->second, *found);
                used_[it->second] = true;
                if (!found) found = it->second;
            }
            if (found) return found;
        }
        return std::nullopt;
    }

    void report_repeat(std::size_t again, std::size_t first) {
        const FileColumn& earlier = in_file_[first];
        problems_.add(place_of(in_file_[again]),
                      concat("the heading ", in_quotes(in_file_[again].declared.name), " repeats ",
                             in_quotes(earlier.declared.name),
                             is_json() ? "" : " in column " + column_letters(earlier.first)));
    }

    void take_other_columns(OtherColumns policy) {
        std::vector<std::string_view> known;
        if (policy == OtherColumns::refuse) {
            for (const Column& column : schema_.columns) known.push_back(column.name);
        }
        std::map<std::string, std::optional<std::size_t>> taken;
        for (const Column& column : schema_.columns) taken.emplace(column.name, std::nullopt);
        for (std::size_t i = 0; i < in_file_.size() && policy != OtherColumns::ignore; ++i) {
            const std::string& name = in_file_[i].declared.name;
            if (used_[i]) continue;
            if (policy == OtherColumns::refuse) {
                if (name.starts_with('#') || in_file_[i].unnamed) continue;
                const std::string hint = problems_.full() ? "" : suggestion(name, known);
                problems_.add(place_of(in_file_[i]),
                              concat("unknown column ", in_quotes(name),
                                     hint.empty() ? "; expected " + list_names(known) : hint));
            } else if (const auto [entry, added] = taken.emplace(name, i); added) {
                schema_.columns.push_back({.name = name});
                matched_.sources.emplace_back(i);
            } else if (entry->second) {
                report_repeat(i, *entry->second);
            }
        }
    }

    // What the schema leaves open, the file's own header decides.
    static void adopt(Column& column, const FileColumn& source) {
        const Column& declared = source.declared;
        if (column.comment.empty()) column.comment = declared.comment;
        if (column.separators.empty()) column.separators = declared.separators;
        if (column.type != Type::any) return;
        column.type = declared.type;
        column.list = column.list || declared.list ||
                      (source.last > source.first && declared.type == Type::any);
        column.min = declared.min;
        column.max = declared.max;
        if (column.required || column.default_value) return;
        column.required = declared.required;
        column.default_value = declared.default_value;
    }

    void settle(std::size_t index) {
        Column& column = schema_.columns[index];
        const std::optional<std::size_t> source = matched_.sources[index];
        const bool is_key = !schema_.key.empty() && column.name == schema_.key;
        column.required = column.required || is_key;
        if (source) adopt(column, in_file_[*source]);
        column.list = column.list && !is_key;
        if (!column.list) column.separators.clear();
        table_.columns.push_back({.heading = source ? in_file_[*source].declared.name : column.name,
                                  .in_file = source.has_value(),
                                  .type = column.type});
        if (!source && (column.required || !column.heading.empty())) {
            report_missing(headings_of(column, FileKind::csv));
        }
    }

    void need(const std::string& name) {
        if (!column_named(schema_, name)) report_missing({name});
    }

    void report_missing(const std::vector<std::string_view>& names) {
        if (rowless_json()) return;
        problems_.add(header_place(),
                      concat("the column ", list_names(names), " is missing", what_it_has()));
    }

    MatchedGrid& matched_;
    const std::vector<FileColumn>& in_file_;
    TableData& table_;
    Schema& schema_;
    Problems& problems_;
    std::vector<bool> used_;
    std::multimap<std::string, std::size_t> by_folded_name_;
    std::vector<std::string_view> headings_;
};

}  // namespace

Result<MatchedGrid> match_columns(Grid grid, TableData& table, Problems& problems) {
    Result<Header> header = read_header(grid, table.schema);
    if (!header) return header.error();
    if (ends_with_totals(grid, *header)) {
        problems.add(
            grid.origin.at(grid.rows.back()),
            "this row adds up the others, so it is not data; remove it, or move it up if it is");
        grid.cells.resize(grid.rows.back().first_cell);
        grid.rows.pop_back();
    }
    table.origin = grid.origin;
    MatchedGrid matched{std::move(grid), std::move(*header)};
    if (Result<> done = ColumnMatcher(matched, table, problems).run(); !done) return done.error();
    return matched;
}

}  // namespace uikit::tables::detail
