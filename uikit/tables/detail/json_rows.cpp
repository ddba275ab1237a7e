#include <uikit/io/json.hpp>
#include <uikit/tables/detail/grid.hpp>

#include <algorithm>
#include <map>

namespace uikit::tables::detail {
namespace {

// An array of rows, an object of rows by id, or an object that holds either under a name.
Result<Json> find_json_rows(Json root, std::string_view sheet) {
    if (root.is_array()) return root;
    if (!root.is_object()) {
        return Error(
            root.place(),
            concat("expected an array of rows or an object keyed by id, found ", root.describe()));
    }
    if (const Json named = root.find(sheet);
        !sheet.empty() && (named.is_array() || named.is_object())) {
        return named;
    }
    std::vector<std::string_view> lists;
    std::size_t objects = 0;
    for (const Json member : root) objects += member.is_object() ? 1U : 0U;
    for (const Json member : root) {
        // Beside objects, which may be the rows, an array must show that it holds rows too.
        const bool holds_rows = member.size() > 0 && (*member.begin()).is_object();
        if (member.is_array() && (objects == 0 || holds_rows)) lists.push_back(member.key());
    }
    if (lists.empty() || objects > lists.size()) return root;
    if (lists.size() == 1 && sheet.empty()) return root.find(lists[0]);
    return Error(root.place(), concat("expected an array of rows or an object keyed by id, found "
                                      "arrays under ",
                                      list_names(lists, "and"), "; name one as the sheet"));
}

std::string key_heading(const Schema& schema) {
    for (const Column& column : schema.columns) {
        if (column.name == schema.key && !column.heading.empty()) return column.heading;
    }
    return schema.key.empty() ? "id" : schema.key;
}

class JsonRowReader {
public:
    JsonRowReader(const ReadRequest& request, Problems& problems)
        : problems_(problems), id_(key_heading(request.schema)), folded_id_(fold_name(id_)) {
        grid.origin = {.kind = FileKind::json, .file = std::string(request.file)};
    }

    void read(Json row, bool keyed) {
        if (!row.is_object()) {
            problems_.add(row.place(),
                          "expected a row, which is an object, found " + row.describe());
            return;
        }
        grid.rows.push_back({.first_cell = static_cast<std::uint32_t>(grid.cells.size()),
                             .number = row.line(),
                             .line = row.line(),
                             .width = row.column()});
        if (keyed) read_id(row);
        for (const Json member : row) {
            const RawKind kind = raw_kind_of(member);
            grid.add(cell_at(member, member.key(), kind),
                     kind == RawKind::nested ? member.dump() : member.text());
        }
    }

    Grid grid;

private:
    // A row may repeat its id, or be filed under another of its values, such as its name.
    void read_id(Json row) {
        Json own;
        bool repeats_key = false;
        for (const Json member : row) {
            const bool is_id = fold_name(member.key()) == folded_id_;
            if (is_id) own = member;
            if ((is_id || member.is_string()) && member.text() == row.key()) repeats_key = true;
        }
        if (!own) {
            grid.add(cell_at(row, id_, RawKind::text), row.key());
        } else if (!repeats_key) {
            problems_.add(own.place(), concat("the row is filed under ", in_quotes(row.key()),
                                              ", but says that it is ", own.describe()));
        }
    }

    RawCell cell_at(Json value, std::string_view key, RawKind kind) {
        const auto [entry, added] =
            fields_.try_emplace(key, static_cast<std::uint16_t>(fields_.size()));
        if (added) grid.keys.emplace_back(key);
        return {
            .line = value.line(), .column = value.column(), .field = entry->second, .kind = kind};
    }

    Problems& problems_;
    std::string id_;
    std::string folded_id_;
    std::map<std::string_view, std::uint16_t> fields_;
};

}  // namespace

RawKind raw_kind_of(Json value) {
    switch (value.kind()) {
        case JsonKind::string: return RawKind::text;
        case JsonKind::number: return RawKind::number;
        case JsonKind::boolean: return RawKind::boolean;
        case JsonKind::null: return RawKind::null;
        default: return RawKind::nested;
    }
}

Result<Grid> read_json_rows(std::string text, const ReadRequest& request, Problems& problems) {
    const Limits& limits = request.limits;
    const Progress parsing = request.progress.part(0, 0.7);
    bool stopped = false;
    const Result<JsonDocument> document =
        JsonDocument::parse(text, request.file,
                            {.max_bytes = UINT64_MAX,
                             .max_depth = limits.max_depth,
                             .max_values = limits.max_cells + limits.max_rows},
                            [&](std::size_t done) {
                                stopped = !parsing.report(done, text.size());
                                return !stopped;
                            });
    if (!document) return stopped ? cancelled(request.file) : document.error();
    std::string().swap(text);

    const Result<Json> rows = find_json_rows(document->root(), request.schema.format.sheet);
    if (!rows) return rows.error();
    JsonRowReader reader(request, problems);
    std::size_t done = 0;
    for (const Json row : *rows) {
        const bool too_wide = row.is_object() && row.size() > limits.max_columns;
        if (!too_wide) reader.read(row, rows->is_object());
        if (too_wide || reader.grid.keys.size() > limits.max_columns) {
            return beyond_limit(row.place(), limits.max_columns, "columns");
        }
        if (Result<> within = reader.grid.check(limits); !within) return within.error();
        ++done;
        if (done % 4096 == 0 && !request.progress.part(0.7, 1).report(done, rows->size())) {
            return cancelled(request.file);
        }
    }
    return std::move(reader.grid);
}

}  // namespace uikit::tables::detail
