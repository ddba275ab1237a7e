#include <sim_bridge/content/detail/changes.hpp>

#include <sim_bridge/battle/find_rule.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/fixed_text.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <optional>

namespace sim_bridge::battle::detail {
namespace {

using uikit::detail::Json;
using uikit::detail::json_string;
using uikit::detail::JsonDocument;
using uikit::detail::trim;
using JsonText = uikit::Result<std::string>;

constexpr std::array<std::string_view, 7> table_sections{
    "units", "weapons", "projectiles", "awakenings", "impacts", "buffs", "skills"};
constexpr std::size_t max_path_bytes = 500;

/// A change's path with `squads[2].count` written as `squads.2.count`.
std::string dotted_path(const SetupChange& change) {
    std::string path(trim(change.path).substr(0, max_path_bytes));
    std::ranges::replace(path, '[', '.');
    std::erase(path, ']');
    return path;
}

std::string_view first_word(std::string_view path) {
    return path.substr(0, path.find('.'));
}

std::string_view after(std::string_view word, std::string_view path) {
    return path.substr(std::min(word.size() + 1, path.size()));
}

/// The member that `path` starts with. A key may itself have dots.
Json member_at(Json object, std::string_view path) {
    if (const Json plain = object.find(first_word(path))) return plain;
    for (const Json member : object) {
        if (path == member.key() || path.starts_with(concat(member.key(), '.'))) return member;
    }
    return {};
}

/// What is typed is JSON if it reads as that, and otherwise text. A formula such as `0` stays text.
std::string typed_value(Json old, std::string_view text) {
    const bool was_text =
        old.is_string() || (old.size() != 0 && old.is_array() && (*old.begin()).is_string());
    const uikit::Result<JsonDocument> parsed = JsonDocument::parse(text, "");
    if (!parsed || (was_text && parsed->root().is_number())) return json_string(text);
    return parsed->root().dump();
}

JsonText json_with(Json node, std::string_view path, std::string_view text);

JsonText array_with(Json array, std::string_view path, std::string_view text) {
    const std::string_view word = first_word(path);
    const std::optional<std::size_t> wanted = sim_bridge::detail::parse_digits<std::size_t>(word);
    if (!wanted || *wanted >= array.size()) {
        return make_error(ErrorCode::not_found, "expected a position in a list of ", array.size(),
                          ", counted from 0, found ", in_quotes(word));
    }
    std::string elements;
    std::size_t at = 0;
    for (const Json element : array) {
        const JsonText part =
            at == *wanted ? json_with(element, after(word, path), text) : element.dump();
        if (!part) return part.error();
        elements += concat(at++ == 0 ? "" : ",", *part);
    }
    return concat('[', elements, ']');
}

/// `object` may be absent. A member that it lacks is added, for the loader to take or refuse.
JsonText object_with(Json object, std::string_view path, std::string_view text) {
    const Json old = member_at(object, path);
    const std::string_view key = old ? old.key() : first_word(path);
    const JsonText value = json_with(old, after(key, path), text);
    if (!value) return value.error();
    std::string members = old ? "" : concat(',', json_string(key), ':', *value);
    for (const Json member : object) {
        members += concat(',', json_string(member.key()), ':',
                          member.key() == key ? *value : member.dump());
    }
    return concat('{', std::string_view(members).substr(1), '}');
}

JsonText json_with(Json node, std::string_view path, std::string_view text) {
    if (path.empty()) return typed_value(node, text);
    if (node.is_array()) return array_with(node, path, text);
    if (node.is_object() || !node) return object_with(node, path, text);
    return make_error(ErrorCode::not_found, node.describe(), " has no part ",
                      in_quotes(first_word(path)));
}

/// Any name is valid in `teams` or `formulas`, so the loader would take a misspelt one for new.
uikit::Result<> check_named(Json section, std::string_view name, std::string_view path) {
    if (path.empty() || (section && !section.is_object()) || member_at(section, path)) return {};
    std::vector<std::string_view> names;
    for (const Json member : section) names.push_back(member.key());
    return make_error(ErrorCode::not_found, name, " has no ", in_quotes(first_word(path)),
                      uikit::detail::suggestion(first_word(path), names));
}

std::string id_of(const uikit::tables::Table& table, const uikit::tables::Row& row) {
    if (table.column("id")) return std::string(row["id"].text());
    return concat(row["weapon"].text(), '_', row["level"].integer());
}

/// `path` is `row.column`, and `rows` are the table's as JSON.
uikit::Result<> change_cell(const uikit::tables::Table& table, std::string_view path,
                            std::string_view text, std::vector<std::string>& rows) {
    const uikit::tables::Schema& schema = table.schema();
    const std::size_t dot = path.rfind('.');
    if (dot == std::string_view::npos)
        return bad_data("expected ", schema.name, ".ID.COLUMN, such as units.brute.armor");

    std::vector<std::string> ids;
    for (const uikit::tables::Row row : table) ids.push_back(id_of(table, row));
    const uikit::Result<RuleIndex> row =
        find_id(std::vector<std::string_view>(ids.begin(), ids.end()), path.substr(0, dot), "row");
    if (!row) return row.error();

    std::string_view column = path.substr(dot + 1);
    for (const uikit::tables::Column& each : schema.columns) {
        if (uikit::detail::same_name(each.name, column)) column = each.name;
    }
    if (const auto known = find_id(names_of(schema.columns), column, "column"); !known)
        return known.error();

    const uikit::Result<JsonDocument> cells = JsonDocument::parse(rows[*row], "");
    const JsonText changed =
        cells ? object_with(cells->root(), column, text.empty() ? "null" : json_string(text))
              : cells.error();
    if (!changed) return changed.error();
    rows[*row] = *changed;
    return {};
}

}  // namespace

Json with_changes(Loader& loader, Json root, std::span<const std::string_view> sections) {
    const std::vector<SetupChange>& changes = loader.rules.sources.changes;
    std::optional<JsonDocument> changed;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const std::string path = dotted_path(changes[i]);
        const std::string_view name = first_word(path);
        const Json section = root.find(name);
        const bool is_own = name == "trees"
                                ? static_cast<bool>(member_at(section, after(name, path)))
                                : std::ranges::count(sections, name) != 0;
        if (!is_own) continue;
        loader.changes_taken[i] = true;

        const uikit::Result<> named = check_named(section, name, after(name, path));
        const JsonText text = named ? json_with(root, path, trim(changes[i].text)) : named.error();
        uikit::Result<JsonDocument> parsed = text ? JsonDocument::parse(*text, "") : text.error();
        if (!parsed) {
            loader.read.add(parsed.error());
            return {};
        }
        changed = *std::move(parsed);
        root = changed->root();
    }
    return changed ? loader.read.parse(root.dump(), "") : root;
}

std::map<std::string, std::string> changed_tables(Loader& loader,
                                                  const uikit::tables::TableSet& tables) {
    const std::vector<SetupChange>& changes = loader.rules.sources.changes;
    std::map<std::string, std::vector<std::string>> changed_rows;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const std::string path = dotted_path(changes[i]);
        const std::string name(first_word(path));
        if (std::ranges::count(table_sections, name) == 0) continue;
        loader.changes_taken[i] = true;
        std::vector<std::string>& rows = changed_rows[name];
        if (rows.empty()) {
            for (const uikit::tables::Row row : tables[name]) rows.push_back(row.to_json());
        }
        const uikit::Result<> done =
            change_cell(tables[name], after(name, path), trim(changes[i].text), rows);
        if (!done) loader.read.add(done.error());
    }

    std::map<std::string, std::string> texts;
    for (const auto& [name, rows] : changed_rows) {
        // A byte order mark overrules the encoding that rules.json names.
        std::string& text = texts[name] = "\xEF\xBB\xBF[";
        for (const std::string& row : rows) text += concat(&row == rows.data() ? "" : ",\n", row);
        text += ']';
    }
    return texts;
}

void refuse_stray_changes(Loader& loader) {
    const auto stray = std::ranges::find(loader.changes_taken, false);
    if (stray == loader.changes_taken.end()) return;
    const std::string path =
        dotted_path(loader.rules.sources
                        .changes[static_cast<std::size_t>(stray - loader.changes_taken.begin())]);
    const std::string_view name = first_word(path);
    if (name == "trees") {
        find_tree(loader, first_word(after(name, path)), {});
        return;
    }
    std::vector<std::string_view> known(table_sections.begin(), table_sections.end());
    known.emplace_back("trees");
    known.insert(known.end(), rule_file_sections.begin(), rule_file_sections.end());
    known.insert(known.end(), scenario_sections.begin(), scenario_sections.end());
    const std::string guess = uikit::detail::suggestion(name, known);
    loader.read.add(
        make_error(ErrorCode::not_found, "the rules have no ", in_quotes(name),
                   guess.empty() ? "; start with " + uikit::detail::list_names(known) : guess));
}

}  // namespace sim_bridge::battle::detail
