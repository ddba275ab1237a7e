#include <uikit/tables/detail/table_builder.hpp>

#include <algorithm>
#include <map>
#include <set>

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
            by_folded_name_.emplace(fold_name(in_file_[i].heading), i);
            if (!in_file_[i].unnamed) headings_.push_back(in_file_[i].heading);
        }
    }

    Result<> run() {
        const bool described = !schema_.columns.empty();
        if (!described && schema_.key.empty() && matched_.header.found.luban &&
            fold_name(in_file_[0].heading) == "id" && !matched_.header.luban_fields[0].type.list) {
            schema_.key = in_file_[0].heading;
        }
        for (const Column& column : schema_.columns) matched_.sources.push_back(find(column));
        if (described && !rowless_json() &&
            std::find(used_.begin(), used_.end(), true) == used_.end()) {
            return Error(header_place(), nothing_matches());
        }
        const OtherColumns others = described ? schema_.other_columns : OtherColumns::keep;
        if (others == OtherColumns::keep) keep_other_columns();
        if (others == OtherColumns::refuse) refuse_other_columns();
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
                const std::string& name = in_file_[it->second].heading;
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
        // Unreal heads the names of a data table's rows with three dashes.
        const bool is_key = column.name == schema_.key && column.heading.empty();
        if (!is_key || in_file_.empty() || in_file_[0].heading != "---") return std::nullopt;
        used_[0] = true;
        return 0;
    }

    void report_repeat(std::size_t again, std::size_t first) {
        const FileColumn& earlier = in_file_[first];
        problems_.add(place_of(in_file_[again]),
                      concat("the heading ", in_quotes(in_file_[again].heading), " repeats ",
                             in_quotes(earlier.heading),
                             is_json() ? "" : " in column " + column_letters(earlier.first)));
    }

    void refuse_other_columns() {
        std::vector<std::string_view> known;
        known.reserve(schema_.columns.size());
        for (const Column& column : schema_.columns) known.push_back(column.name);
        for (std::size_t i = 0; i < in_file_.size(); ++i) {
            const std::string& name = in_file_[i].heading;
            if (used_[i] || name.starts_with('#') || in_file_[i].unnamed) continue;
            const std::string hint = problems_.full() ? "" : suggestion(name, known);
            problems_.add(place_of(in_file_[i]),
                          concat("unknown column ", in_quotes(name),
                                 hint.empty() ? "; expected " + list_names(known) : hint));
        }
    }

    // Of a heading that repeats, no column has the plain name: it would give half of the values.
    void keep_other_columns() {
        std::map<std::string_view, std::vector<std::size_t>> by_heading;
        for (std::size_t i = 0; i < in_file_.size(); ++i)
            by_heading[in_file_[i].heading].push_back(i);
        std::set<std::string> taken;
        for (const Column& column : schema_.columns) taken.insert(column.name);
        for (std::size_t i = 0; i < in_file_.size(); ++i) {
            if (used_[i] || in_file_[i].only_marks) continue;
            std::string name = in_file_[i].heading;
            const std::vector<std::size_t>& same = by_heading[name];
            if (same.size() > 1 && name != schema_.key)
                name += '_' + column_letters(in_file_[i].first);
            if (same.size() > 1 &&
                (name == schema_.key ? i != same[0] : by_heading.contains(name))) {
                report_repeat(i, same[i == same[0] ? 1 : 0]);
            } else if (taken.insert(name).second) {
                schema_.columns.push_back({.name = name});
                matched_.sources.emplace_back(i);
            }
        }
    }

    // What the schema leaves open, a Luban header decides.
    void adopt(Column& column, std::size_t source) {
        LubanField& field = matched_.header.luban_fields[source];
        const LubanType& type = field.type;
        field.schema_typed = column.type != Type::any || column.list;
        field.schema_default = static_cast<bool>(column.default_value);
        if (column.comment.empty()) column.comment = field.comment;
        if (column.separators.empty()) column.separators = field.separators + type.separators;
        if (column.type != Type::any) return;
        if (!type.unsupported.empty()) {
            problems_.add(place_of(in_file_[source]),
                          concat("the column ", in_quotes(in_file_[source].heading),
                                 " needs Luban itself, for ", type.unsupported,
                                 "; give the column a type in a schema, or leave it out"),
                          ErrorCode::unsupported);
            return;
        }
        column.type = type.type;
        column.list =
            column.list || type.list || (type.type == Type::any && !field.separators.empty());
        if (type.nullable || column.list || column.required || column.default_value) return;
        if (!field.default_text.empty()) {
            column.default_value = field.default_text;
        } else if (type.type == Type::date) {
            column.required = true;
        } else {
            column.default_value = type.type == Type::text      ? ""
                                   : type.type == Type::boolean ? "false"
                                                                : "0";
        }
    }

    void settle(std::size_t index) {
        Column& column = schema_.columns[index];
        const std::optional<std::size_t> source = matched_.sources[index];
        const bool is_key = !schema_.key.empty() && column.name == schema_.key;
        column.required = column.required || is_key;
        if (source && matched_.header.found.luban) adopt(column, *source);
        if (source && column.type == Type::any && in_file_[*source].last > in_file_[*source].first)
            column.list = true;
        column.list = column.list && !is_key;
        if (!column.list) column.separators.clear();
        table_.columns.push_back({.heading = source ? in_file_[*source].heading : column.name,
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

// Luban takes the columns and their types from the first sheet, and each sheet's own order and
// tags.
Result<> match_later_sheet(const MatchedGrid& first, MatchedGrid& sheet) {
    const Place place = sheet.grid.origin.at(sheet.grid.rows[sheet.header.found.row]);
    const auto differs = [&](std::string_view what, std::string_view heading) {
        return Error(place,
                     concat("Luban reads this sheet and ", in_quotes(first.grid.origin.sheets[0]),
                            " as one table, but ", what, in_quotes(heading),
                            "; if they are two tables, name the sheet"));
    };
    if (!sheet.header.found.luban || !first.header.found.luban)
        return Error(place, "the workbook has several tables; name the sheet");
    std::map<std::string_view, std::size_t> unmatched;
    for (const FileColumn& column : sheet.header.columns)
        unmatched.emplace(column.heading, unmatched.size());
    std::vector<std::size_t> own_position;
    for (std::size_t i = 0; i < first.header.columns.size(); ++i) {
        const std::string& heading = first.header.columns[i].heading;
        const auto own = unmatched.extract(heading);
        if (!own) return differs("only one has the column ", heading);
        own_position.push_back(own.mapped());
        const LubanField& declared = first.header.luban_fields[i];
        LubanField& field = sheet.header.luban_fields[own.mapped()];
        if (!field.type.spelling.empty() && field.type.spelling != declared.type.spelling)
            return differs("they differ in the type of ", heading);
        field.type = declared.type;
        field.schema_typed = declared.schema_typed;
        field.schema_default = declared.schema_default;
    }
    if (!unmatched.empty()) return differs("only one has the column ", unmatched.begin()->first);
    for (const std::optional<std::size_t> source : first.sources)
        sheet.sources.push_back(source ? std::optional(own_position[*source]) : std::nullopt);
    return {};
}

}  // namespace

Result<std::vector<MatchedGrid>> match_columns(std::vector<Grid> grids, TableData& table,
                                               Problems& problems) {
    table.origin = grids[0].origin;
    std::vector<MatchedGrid> sheets;
    for (Grid& grid : grids) {
        Result<Header> header = read_header(grid, table.schema, problems);
        if (!header) return header.error();
        MatchedGrid& sheet = sheets.emplace_back(MatchedGrid{std::move(grid), std::move(*header)});
        const Result<> matched = sheets.size() == 1 ? ColumnMatcher(sheet, table, problems).run()
                                                    : match_later_sheet(sheets[0], sheet);
        if (!matched) return matched.error();
        if (sheets.size() > 1) table.origin.sheets.push_back(sheet.grid.origin.sheets[0]);
    }
    return sheets;
}

}  // namespace uikit::tables::detail
