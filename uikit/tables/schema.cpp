#include <uikit/tables/schema.hpp>

#include <uikit/io/file.hpp>
#include <uikit/io/json_reader.hpp>
#include <uikit/tables/detail/schema_check.hpp>
#include <uikit/tables/detail/table_data.hpp>
#include <uikit/text/decimal.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace uikit::tables {
namespace detail {
namespace {

constexpr std::int64_t schema_version = 1;
constexpr JsonLimits schema_limits{.max_bytes = 16U << 20U, .max_values = 200'000};
constexpr std::size_t max_schema_tables = 1000;

class SchemaFileReader : public JsonReader {
public:
    Schema table(Json json, Schema schema) {
        const std::size_t earlier = count();
        if (!object(json,
                    {"version", "name", "comment", "file", "key", "columns", "unique_together",
                     "other_columns", "sheet", "encoding", "delimiter", "decimal", "date_order",
                     "header_row", "first_data_row", "last_data_row", "comment_mark"})) {
            return schema;
        }
        set(schema.name, json.find("name"));
        set(schema.comment, json.find("comment"));
        set(schema.file, json.find("file"));
        set(schema.key, json.find("key"));
        set(schema.other_columns, json.find("other_columns"), {"ignore", "keep", "refuse"});
        if (const Json groups = json.find("unique_together"); array(groups)) {
            for (const Json group : groups) set(schema.unique_together.emplace_back(), group);
        }
        format(json, schema.format);

        const std::map<std::size_t, Json> sources = columns(json.find("columns"), schema);
        if (count() > earlier) return schema;
        for (SchemaFault& fault : check_schema(schema)) {
            const auto source = fault.column ? sources.find(*fault.column) : sources.end();
            refuse(source != sources.end() ? source->second : json, std::move(fault.cause));
        }
        return schema;
    }

private:
    void set(std::string& target, Json value) {
        if (const auto given = text(value)) target = *given;
    }
    void set(bool& target, Json value) { target = boolean(value).value_or(target); }
    void set(char& target, Json value) {
        if (!value) return;
        if (!value.is_string() || value.text().size() != 1)
            return expected(value, "one ASCII character");
        target = value.text()[0];
    }
    void set(Literal& target, Json value) {
        if (value.is_object()) return expected(value, "a value or an array");
        if (value.is_null()) target = {};
        if (!value || value.is_null()) return;
        const std::optional<Decimal> exact =
            value.is_number() ? Decimal::parse(value.text()) : std::nullopt;
        target = exact              ? exact->to_string()
                 : value.is_array() ? value.dump()
                                    : std::string(value.text());
    }
    void set(std::vector<std::string>& target, Json value) {
        if (!array(value)) return;
        target.clear();
        for (const Json item : value) set(target.emplace_back(), item);
    }
    template <class Enum>
    void set(Enum& target, Json value, std::initializer_list<std::string_view> names) {
        if (const auto position = choice(value, names)) target = static_cast<Enum>(*position);
    }

    void set_row(std::uint32_t& target, Json value) {
        target = static_cast<std::uint32_t>(integer(value, 1, INT32_MAX).value_or(target));
    }

    void format(Json json, Format& target) {
        set(target.sheet, json.find("sheet"));
        set(target.encoding, json.find("encoding"));
        set(target.delimiter, json.find("delimiter"));
        set(target.decimal, json.find("decimal"));
        set(target.date_order, json.find("date_order"), {"detect", "day_first", "month_first"});
        set_row(target.header_row, json.find("header_row"));
        set_row(target.first_data_row, json.find("first_data_row"));
        set_row(target.last_data_row, json.find("last_data_row"));
        if (const auto mark = text(json.find("comment_mark"))) target.comment_mark = *mark;
    }

    // A file may call a column of the base by any of its names.
    static std::optional<std::size_t> inherited(const Schema& schema, std::size_t count,
                                                std::string_view name) {
        const auto same = [&](const std::string& other) {
            return fold_name(other) == fold_name(name);
        };
        for (std::size_t i = 0; i < count; ++i) {
            if (same(schema.columns[i].name)) return i;
        }
        for (std::size_t i = 0; i < count; ++i) {
            const std::vector<std::string>& aliases = schema.columns[i].aliases;
            if (std::any_of(aliases.begin(), aliases.end(), same)) return i;
        }
        return std::nullopt;
    }

    std::map<std::size_t, Json> columns(Json json, Schema& schema) {
        std::map<std::size_t, Json> sources;
        if (!json.is_array() && !json.is_object())
            expected(json, "an object or an array of columns");
        const std::size_t base_count = schema.columns.size();
        for (const Json entry : json) {
            std::string name(entry.key());
            if (json.is_array() && !object(entry)) continue;
            set(name, json.is_array() ? require(entry, "name") : entry.find("name"));
            std::optional<std::size_t> index = inherited(schema, base_count, name);
            if (!index || sources.contains(*index)) {
                index = schema.columns.size();
                schema.columns.push_back({.name = name});
            }
            if (schema.key == name) schema.key = schema.columns[*index].name;
            sources.emplace(*index, entry);
            column(entry, schema.columns[*index]);
        }
        return sources;
    }

    void type(Json value, bool short_form, Column& target) {
        constexpr std::array<std::string_view, 8> names{"any",  "integer", "number", "bool",
                                                        "text", "enum",    "date",   "reference"};
        const bool known = std::find(names.begin(), names.end(), value.text()) != names.end();
        if (short_form && !known && suggestion(value.text(), names).empty()) {
            refuse(value,
                   concat("expected a type (", list_names(names), "), found ", value.describe(),
                          "; to read that heading, write {\"heading\": ", value.describe(), '}'));
        } else if (const auto position = choice(value, names)) {
            target.type = static_cast<Type>(*position);
        }
    }

    void column(Json json, Column& target) {
        const Type before = target.type;
        type(json.is_string() ? json : json.find("type"), json.is_string(), target);
        if (target.type != before) target.min = target.max = {};
        if (json.is_string() ||
            !object(json, {"name", "type", "list", "required", "unique", "default", "min", "max",
                           "values", "target", "aliases", "heading", "separators", "comment"})) {
            return;
        }
        if (json.find("required").boolean() == true) target.default_value = {};
        if (json.find("default")) target.required = false;
        set(target.list, json.find("list"));
        set(target.required, json.find("required"));
        set(target.unique, json.find("unique"));
        set(target.default_value, json.find("default"));
        set(target.min, json.find("min"));
        set(target.max, json.find("max"));
        set(target.values, json.find("values"));
        set(target.target, json.find("target"));
        set(target.aliases, json.find("aliases"));
        set(target.heading, json.find("heading"));
        set(target.separators, json.find("separators"));
        set(target.comment, json.find("comment"));
    }
};

Result<std::vector<Schema>> read_schemas(std::string bytes, std::string_view path, Schema base) {
    SchemaFileReader read;
    const Json root = read.parse(std::move(bytes), path, schema_limits);
    if (!root || !read.version(root.find("version"), schema_version)) return read.error();

    std::vector<Schema> schemas;
    const Json tables = root.find("tables");
    if (!tables) {
        // "items.schema.json" describes "items".
        const std::string file = to_utf8(to_path(path).filename());
        if (base.name.empty()) base.name = file.substr(0, file.find('.'));
        schemas.push_back(read.table(root, std::move(base)));
    } else if (read.object(root, {"version", "tables"}) && read.array(tables)) {
        if (tables.size() > max_schema_tables) {
            return Error(
                ErrorCode::too_large, tables.place(),
                concat("the schema has more than the limit of ", max_schema_tables, " tables"));
        }
        if (tables.size() == 0) read.refuse(tables, "there are no tables");
        for (const Json table : tables) {
            read.require(table, "name");
            schemas.push_back(read.table(table, base));
        }
    }
    return read.or_value(std::move(schemas));
}

}  // namespace
}  // namespace detail

Literal::Literal(double value) : text(detail::number_text(value)) {}

Result<Schema> load_schema(std::string_view path, const Schema& base) {
    const Result<std::string> bytes = detail::read_file(path, detail::schema_limits.max_bytes);
    return bytes ? parse_schema(*bytes, path, base) : bytes.error();
}

Result<Schema> parse_schema(std::string_view bytes, std::string_view name, const Schema& base) {
    Result<std::vector<Schema>> schemas = detail::read_schemas(std::string(bytes), name, base);
    if (!schemas) return schemas.error();
    if (schemas->size() == 1) return std::move(schemas->front());
    return Error({.file = std::string(name)},
                 detail::concat("expected the schema of one table, found ", schemas->size()));
}

Result<std::vector<Schema>> load_schemas(std::string_view path) {
    const Result<std::string> bytes = detail::read_file(path, detail::schema_limits.max_bytes);
    return bytes ? parse_schemas(*bytes, path) : bytes.error();
}

Result<std::vector<Schema>> parse_schemas(std::string_view bytes, std::string_view name) {
    return detail::read_schemas(std::string(bytes), name, {});
}

}  // namespace uikit::tables
