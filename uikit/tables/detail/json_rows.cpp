#include <uikit/io/json.hpp>
#include <uikit/tables/detail/json_layout.hpp>
#include <uikit/text/decimal.hpp>

#include <algorithm>
#include <map>

namespace uikit::tables::detail {
namespace {

Json member_named(Json row, std::string_view name) {
    for (const Json member : row) {
        if (same_name(member.key(), name)) return member;
    }
    return {};
}

bool repeats_its_key(Json row) {
    for (const Json member : row) {
        if (member.is_string() && member.text() == row.key()) return true;
    }
    return false;
}

class JsonRowReader {
public:
    JsonRowReader(Json rows, const ReadRequest& request, Problems& problems)
        : problems_(problems),
          wanted_(json_headings(request.schema.columns)),
          keyed_(rows.is_object()) {
        const Schema& schema = request.schema;
        grid.origin = {.kind = FileKind::json, .file = std::string(request.file)};
        Column key{.name = schema.key.empty() ? "id" : schema.key};
        for (const Column& column : schema.columns) {
            if (column.name == schema.key) key = column;
        }
        id_ = key.heading.empty() ? key.name : key.heading;

        // What the reader itself makes of a key is never an unknown column.
        const auto allows = [&](std::string_view heading) {
            return schema.other_columns != OtherColumns::refuse ||
                   wanted_.contains(fold_name(heading));
        };
        if (keyed_) {
            survey_keys(rows);
            keeps_keys_ = keeps_keys_ && allows(key_column);
        } else if (!schema.key.empty()) {
            unreal_ = is_unreal_export(rows, key);
            drops_row_name_ = unreal_ && !allows(unreal_row_name);
        }
    }

    void read(Json row) {
        if (row.is_null()) return;
        if (!row.is_object()) {
            problems_.add(row.place(),
                          "expected a row, which is an object, found " + row.describe());
            return;
        }
        grid.rows.push_back({.first_cell = static_cast<std::uint32_t>(grid.cells.size()),
                             .number = row.line(),
                             .line = row.line(),
                             .width = row.column()});
        if (keyed_) read_key(row);
        if (unreal_) add(*row.begin(), id_);
        for (const Json member : row) {
            if (!drops_row_name_ || member.key() != unreal_row_name) add(member, member.key());
        }
    }

    Grid grid;

private:
    static constexpr std::string_view key_column = "row_key";
    static constexpr std::string_view unreal_row_name = "Name";

    // Unreal starts each row of a data table with its key, and a row needs no id beside that.
    static bool is_unreal_export(Json rows, const Column& key) {
        const FoldedNames key_headings = json_headings({&key, 1});
        for (const Json row : rows) {
            if (row.size() == 0 || (*row.begin()).key() != unreal_row_name) return false;
            for (const Json member : row) {
                if (key_headings.contains(fold_name(member.key()))) return false;
            }
        }
        return true;
    }

    // The keys of one object are either all ids, or all names of rows that have their own ids.
    void survey_keys(Json rows) {
        for (const Json row : rows) {
            if (!row.is_object()) continue;
            const Json own = member_named(row, id_);
            if (!own || own.text() == row.key()) {
                if (!filed_under_id_) filed_under_id_ = row;
            } else if (!repeats_its_key(row)) {
                keeps_keys_ = true;
            }
        }
    }

    void read_key(Json row) {
        const Json own = member_named(row, id_);
        const bool numbered = row.size() > 0 && Decimal::parse((*row.begin()).key());
        if (numbered && (same_name(row.key(), id_) || wanted_.contains(fold_name(row.key())))) {
            problems_.add(row.place(),
                          "this object holds a column, not a row; export the table as an array "
                          "of records");
        } else if (!own) {
            grid.add(cell_at(row, id_, RawKind::text), row.key());
        } else if (own.text() != row.key() && !repeats_its_key(row) &&
                   (filed_under_id_ || Decimal::parse(row.key()))) {
            problems_.add(own.place(),
                          concat("the row is filed under ", in_quotes(row.key()),
                                 ", but says that it is ", own.describe(),
                                 filed_under_id_
                                     ? concat(", while the key ", in_quotes(filed_under_id_.key()),
                                              " is its row's id")
                                     : ""));
        } else if (keeps_keys_) {
            grid.add(cell_at(row, key_column, RawKind::text), row.key());
        }
    }

    void add(Json value, std::string_view heading) {
        const RawKind kind = raw_kind_of(value);
        grid.add(cell_at(value, heading, kind),
                 kind == RawKind::nested ? value.dump() : value.text());
    }

    RawCell cell_at(Json value, std::string_view key, RawKind kind) {
        const auto [entry, added] =
            fields_.try_emplace(key, static_cast<std::uint16_t>(fields_.size()));
        if (added) grid.keys.emplace_back(key);
        return {
            .line = value.line(), .column = value.column(), .field = entry->second, .kind = kind};
    }

    Problems& problems_;
    FoldedNames wanted_;
    std::string id_;  // the heading of the key column
    bool keyed_;
    Json filed_under_id_;      // the first row that shows the keys to be ids
    bool keeps_keys_ = false;  // they are names, which the rows do not repeat
    bool unreal_ = false;
    bool drops_row_name_ = false;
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

    const Result<Json> rows = find_json_rows(document->root(), request.schema);
    if (!rows) return rows.error();
    JsonRowReader reader(*rows, request, problems);
    std::size_t done = 0;
    for (const Json row : *rows) {
        const bool too_wide = row.is_object() && row.size() > limits.max_columns;
        if (!too_wide) reader.read(row);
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
