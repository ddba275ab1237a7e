#include <uikit/core/message.hpp>
#include <uikit/tables/tool/cpp_text.hpp>
#include <uikit/tables/tool/writers.hpp>

#include <array>
#include <vector>

namespace uikit::tables::tool {
namespace {

using uikit::detail::concat;

struct TypeInCode {
    std::string_view enumerator;
    std::string_view member;
    std::string_view getter;
};

// In the order of `Type`.
constexpr std::array<TypeInCode, 8> types_in_code{{
    {"any", "::std::string", "to_string"},
    {"integer", "::std::int64_t", "integer"},
    {"number", "double", "number"},
    {"boolean", "bool", "boolean"},
    {"text", "::std::string", "to_string"},
    {"enumeration", "", "choice"},
    {"date", "::uikit::tables::Date", "date"},
    {"reference", "", ""},
}};

const TypeInCode& in_code(Type type) {
    return types_in_code[static_cast<std::size_t>(type)];
}

// A braced list of designated initialisers, which leaves out what is at its default.
class Initialiser {
public:
    Initialiser& code(std::string_view member, std::string_view expression) {
        text_ += concat(text_.empty() ? "." : ", .", member, " = ", expression);
        return *this;
    }
    Initialiser& text(std::string_view member, std::string_view value) {
        return value.empty() ? *this : code(member, string_literal(value));
    }
    Initialiser& flag(std::string_view member, bool value) {
        return value ? code(member, "true") : *this;
    }
    Initialiser& number(std::string_view member, std::uint32_t value) {
        return value == 0 ? *this : code(member, concat(value));
    }
    Initialiser& literal(std::string_view member, const Literal& value) {
        return value ? code(member, string_literal(*value.text)) : *this;
    }
    Initialiser& texts(std::string_view member, const std::vector<std::string>& values) {
        return values.empty() ? *this : code(member, braced(values));
    }
    [[nodiscard]] std::string finish() const { return concat('{', text_, '}'); }

    static std::string braced(const std::vector<std::string>& values) {
        std::string list;
        for (const std::string& value : values)
            list += concat(list.empty() ? "" : ", ", string_literal(value));
        return concat('{', list, '}');
    }

private:
    std::string text_;
};

std::string column_initialiser(const Column& column) {
    return Initialiser()
        .text("name", column.name)
        .code("type", concat("::uikit::tables::Type::", in_code(column.type).enumerator))
        .flag("list", column.list)
        .flag("required", column.required)
        .flag("unique", column.unique)
        .literal("default_value", column.default_value)
        .literal("min", column.min)
        .literal("max", column.max)
        .texts("values", column.values)
        .text("target", column.target)
        .texts("aliases", column.aliases)
        .text("heading", column.heading)
        .text("separators", column.separators)
        .finish();
}

std::string format_initialiser(const Format& format) {
    Initialiser list;
    list.text("sheet", format.sheet)
        .text("encoding", format.encoding)
        .number("delimiter", static_cast<unsigned char>(format.delimiter))
        .number("decimal", static_cast<unsigned char>(format.decimal));
    if (format.date_order != DateOrder::detect) {
        const bool day_first = format.date_order == DateOrder::day_first;
        list.code("date_order",
                  concat("::uikit::tables::DateOrder::", day_first ? "day_first" : "month_first"));
    }
    list.number("header_row", format.header_row)
        .number("first_data_row", format.first_data_row)
        .number("last_data_row", format.last_data_row);
    if (format.comment_mark) list.code("comment_mark", string_literal(*format.comment_mark));
    return list.finish();
}

std::string schema_function(const Schema& schema) {
    std::string code =
        "    static ::uikit::tables::Schema schema() {\n        ::uikit::tables::Schema result";
    code += Initialiser()
                .text("name", schema.name)
                .text("file", schema.file)
                .text("key", schema.key)
                .finish();
    code += ";\n";
    for (const Column& column : schema.columns) {
        code += concat("        result.columns.push_back(", column_initialiser(column), ");\n");
    }
    for (const std::vector<std::string>& group : schema.unique_together) {
        code += concat(
            "        result.unique_together.emplace_back() = ", Initialiser::braced(group), ";\n");
    }
    if (schema.other_columns != OtherColumns::ignore) {
        code += concat("        result.other_columns = ::uikit::tables::OtherColumns::",
                       schema.other_columns == OtherColumns::keep ? "keep" : "refuse", ";\n");
    }
    if (const std::string format = format_initialiser(schema.format); format != "{}") {
        code += concat("        result.format = ", format, ";\n");
    }
    return code + "        return result;\n    }\n";
}

std::string enum_definition(const Column& column, const std::string& name) {
    Scope scope;
    std::string code = concat("    enum class ", name, " {\n");
    for (const std::string& value : column.values) {
        const std::string enumerator = scope.snake_case(value);
        if (enumerator != value) code += doc_comment(value, "        ");
        code += concat("        ", enumerator, ",\n");
    }
    return code + "    };\n\n";
}

std::string record_struct(const Schema& schema, const std::string& name,
                          std::span<const Schema> all) {
    Scope scope;
    for (const char* own : {"schema", "from"}) scope.snake_case(own);
    scope.pascal_case(name);
    std::string enums;
    std::string members;
    std::string reads;
    for (const Column& column : schema.columns) {
        const Type type = stored_type(column, all);
        const std::string member = scope.snake_case(column.name);
        const std::string cell = concat("row[", string_literal(column.name), ']');
        std::string cpp_type(in_code(type).member);
        std::string value = concat(column.list ? "item" : cell, '.', in_code(type).getter, "()");
        if (type == Type::enumeration) {
            cpp_type = scope.pascal_case(column.name);
            enums += enum_definition(column, cpp_type);
            value = concat("static_cast<", cpp_type, ">(", value, ')');
        }
        const bool always_set = column.required || column.name == schema.key ||
                                cpp_type == "::std::string" ||
                                (column.default_value && !column.default_value.text->empty());
        if (column.list) {
            cpp_type = concat("::std::vector<", cpp_type, '>');
            reads += concat("        for (const auto& item : ", cell, ") record.", member,
                            ".push_back(", value, ");\n");
        } else if (always_set) {
            reads += concat("        record.", member, " = ", value, ";\n");
        } else {
            cpp_type = concat("::std::optional<", cpp_type, '>');
            reads +=
                concat("        if (!", cell, ".empty()) record.", member, " = ", value, ";\n");
        }
        if (member != column.name)
            members += doc_comment(concat("The column \"", column.name, "\"."), "    ");
        members +=
            concat(doc_comment(describe(column), "    "), "    ", cpp_type, ' ', member, "{};\n");
    }
    return concat(doc_comment(schema.comment, ""), "struct ", name, " {\n", enums, members, '\n',
                  schema_function(schema), "\n    static ", name,
                  " from([[maybe_unused]] const ::uikit::tables::Row& row) {\n        ", name,
                  " record;\n", reads, "        return record;\n    }\n};\n\n");
}

std::string tables_struct(std::span<const Schema> schemas,
                          const std::vector<std::string>& records) {
    Scope scope;
    for (const char* own : {"schemas", "load", "from"}) scope.snake_case(own);
    std::vector<std::string> names;
    std::string members;
    std::string list;
    std::string made;
    for (std::size_t i = 0; i < schemas.size(); ++i) {
        const std::string type = concat("::uikit::tables::TypedTable<", records[i], '>');
        names.push_back(scope.snake_case(schemas[i].name));
        members += concat("    ", type, ' ', names[i], ";\n");
        list += concat("            ", records[i], "::schema(),\n");
        made += concat("            ", type, "(set[", string_literal(schemas[i].name), "]),\n");
    }

    std::string lookups;
    for (std::size_t from = 0; from < schemas.size(); ++from) {
        for (const Column& column : schemas[from].columns) {
            for (std::size_t to = 0; to < schemas.size(); ++to) {
                if (column.target != schemas[to].name) continue;
                lookups +=
                    concat("\n    /// The rows of `", names[from], "` that refer to a row of `",
                           names[to], "`.\n    [[nodiscard]] ::std::vector<const ", records[from],
                           "*> ", scope.snake_case(concat(schemas[from].name, " by ", column.name)),
                           "(const ", records[to], "& target) const {\n        return this->",
                           names[from], ".referring_to(this->", names[to], ".row_of(target), ",
                           string_literal(column.name), ");\n    }\n");
            }
        }
    }
    return concat(
        "/// Every table, with the references between them checked.\nstruct Tables {\n", members,
        lookups,
        "\n    static ::std::vector<::uikit::tables::Schema> schemas() {\n        return {\n", list,
        "        };\n    }\n\n"
        "    /// The records of a set that was loaded with `schemas()`.\n"
        "    static Tables from(const ::uikit::tables::TableSet& set) {\n        return {\n",
        made,
        "        };\n    }\n\n"
        "    /// Reads the tables, or their dumps, from `folder`. The error lists every problem.\n"
        "    static ::uikit::Result<Tables> load(::std::string_view folder,\n"
        "                                        const ::uikit::tables::LoadOptions& options = {}) "
        "{\n"
        "        const auto set = ::uikit::tables::load_tables(folder, schemas(), options);\n"
        "        if (!set) return set.error();\n"
        "        return from(*set);\n    }\n};\n");
}

}  // namespace

std::string generate_header(std::span<const Schema> schemas, std::string_view name_space) {
    std::string code = concat(
        "// Written by uikit-tables codegen. Change the schema, not this file.\n"
        "#pragma once\n\n#include <uikit/tables/typed_table.hpp>\n\n"
        "#include <cstdint>\n#include <optional>\n#include <string>\n#include "
        "<string_view>\n#include <vector>\n\n"
        "// NOLINTBEGIN\nnamespace ",
        name_space, " {\n\n");
    Scope scope;
    std::vector<std::string> records;
    for (const Schema& schema : schemas) {
        records.push_back(scope.pascal_case(schema.name + " row"));
        code += record_struct(schema, records.back(), schemas);
    }
    return concat(code, tables_struct(schemas, records), "\n}  // namespace ", name_space,
                  "\n// NOLINTEND\n");
}

}  // namespace uikit::tables::tool
