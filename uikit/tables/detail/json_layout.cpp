#include <uikit/tables/detail/json_layout.hpp>

#include <uikit/tables/detail/header.hpp>

#include <algorithm>
#include <map>

namespace uikit::tables::detail {
namespace {

// RPG Maker numbers its rows by position, and writes `null` at 0 and where a row was deleted.
Json first_row(Json rows) {
    for (const Json row : rows) {
        if (!row.is_null()) return row;
    }
    return {};
}

// The members of `object` that hold rows, as opposed to being one. An object holds rows when it has
// only objects or arrays of them, under names that are columns of neither the schema nor a sibling.
std::vector<Json> members_holding_rows(Json object, const FoldedNames& wanted) {
    std::map<std::string_view, std::size_t> uses;
    for (const Json member : object) {
        if (!member.is_object()) continue;
        for (const Json inner : member) ++uses[inner.key()];
    }
    const auto holds_rows = [&](Json member) {
        // Beside objects, which may be the rows, an array must show that it holds rows too.
        if (member.is_array()) return uses.empty() || first_row(member).is_object();
        for (const Json inner : member) {
            if (!inner.is_object() && !first_row(inner).is_object()) return false;
            if (uses[inner.key()] > 1 || wanted.contains(fold_name(inner.key()))) return false;
        }
        return member.size() > 0;
    };
    std::vector<Json> holders;
    std::size_t rows = 0;
    for (const Json member : object) {
        if (holds_rows(member)) {
            holders.push_back(member);
        } else if (member.is_object()) {
            ++rows;
        }
    }
    if (rows > holders.size()) holders.clear();
    return holders;
}

// `sheet` is a path of names below `node`, and `above` is the path that led to it.
Result<Json> rows_below(Json node, std::string_view sheet, const std::string& above,
                        const Schema& schema) {
    if (node.is_array()) return node;
    if (!node.is_object()) {
        return Error(node.place(), "expected an array of rows or an object keyed by id, found " +
                                       node.describe());
    }
    const auto descend = [&](Json member, std::string_view rest) {
        return rows_below(member, rest, concat(above, member.key(), '.'), schema);
    };
    for (const std::string_view name : {sheet, sheet.substr(0, sheet.find('.'))}) {
        if (const Json named = node.find(name);
            !name.empty() && (named.is_array() || named.is_object())) {
            return descend(named, sheet.substr(std::min(name.size() + 1, sheet.size())));
        }
    }

    const std::vector<Json> holders = members_holding_rows(node, json_headings(schema.columns));
    if (holders.empty()) return node;
    std::vector<std::string> paths;
    for (const Json holder : holders) {
        const bool lone_array = holders.size() == 1 && holder.is_array();
        if (sheet.empty() && (lone_array || same_name(holder.key(), schema.name))) {
            return descend(holder, {});
        }
        paths.push_back(concat(above, holder.key()));
    }
    return Error(
        node.place(),
        concat("expected an array of rows or an object keyed by id, found rows under ",
               list_names(std::vector<std::string_view>(paths.begin(), paths.end()), "and"),
               "; name one as the sheet"));
}

}  // namespace

FoldedNames json_headings(std::span<const Column> columns) {
    FoldedNames names;
    for (const Column& column : columns) {
        for (const std::string_view heading : headings_of(column, FileKind::json)) {
            names.insert(fold_name(heading));
        }
    }
    return names;
}

Result<Json> find_json_rows(Json root, const Schema& schema) {
    return rows_below(root, schema.format.sheet, "", schema);
}

}  // namespace uikit::tables::detail
