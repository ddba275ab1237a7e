#include <sim_bridge/state/detail/name_book.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/names.hpp>
#include <uikit/io/problems.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>

namespace sim_bridge {
namespace detail {
namespace {

using uikit::detail::suggestion;

const Member* member_named(const Type& type, std::string_view name) {
    const auto found = std::ranges::find(type.members, name, &Member::name);
    return found == type.members.end() ? nullptr : &*found;
}

const Type& without_optional(const Schema& schema, const Type& type) {
    return type.kind == Kind::optional ? schema.of(type.members[0]) : type;
}

uikit::Error no_field(const Type& type, std::string_view name) {
    return make_error(ErrorCode::not_found, type.name.empty() ? "it" : type.name, " has no field ",
                      in_quotes(name), suggestion(name, names_of(type.members)));
}

}  // namespace

uikit::Result<const Type*> type_at(const Schema& schema, const Type& from, std::string_view path) {
    const Type* type = &without_optional(schema, from);
    while (!path.empty()) {
        const Member* member = nullptr;
        if (path.starts_with('[') && (type->kind == Kind::list || type->kind == Kind::map)) {
            member = &type->members.back();
            path.remove_prefix(std::min(path.find(']'), path.size() - 1) + 1);
        } else {
            if (path.starts_with('.')) path.remove_prefix(1);
            const std::string_view name = path.substr(0, path.find_first_of(".["));
            const bool has_fields = type->kind == Kind::record || type->kind == Kind::variant;
            member = has_fields ? member_named(*type, name) : nullptr;
            if (member == nullptr) return no_field(*type, name);
            path.remove_prefix(name.size());
        }
        type = &without_optional(schema, schema.of(*member));
    }
    return type;
}

namespace {

class NamesCheck {
public:
    NamesCheck(const NameBook& book, std::vector<const Schema*> schemas)
        : book_(book), schemas_(std::move(schemas)) {}

    void check_entities(const Value& state, const NamedEntities& table) {
        subject_ = "the entities " + in_quotes(table.path);
        if (book_.tables.contains(table.pool()) || book_.tables.contains(table.path)) {
            add("a table of names is called the same; rename that one");
        }
        const Schema& schema = state.schema();
        const auto found = type_at(schema, state.type(), table.path);
        if (!found) return add(found.error().message());
        if ((*found)->kind != Kind::map && (*found)->kind != Kind::list) {
            return add("that is no map or list");
        }
        const Type& row = schema.of((*found)->members.back());
        const auto need = [&](std::string_view path) {
            if (const auto type = type_at(schema, row, path); !type) add(type.error().message());
        };
        const EntityFields& fields = table.fields;
        const auto [x, y] = split_position(fields.position);
        const std::initializer_list<std::string_view> paths{x, y, fields.team, fields.id,
                                                            fields.host};
        std::ranges::for_each(paths, need);
        std::ranges::for_each(fields.lanes, need);
        if (fields.name.find('{') == std::string::npos) need(fields.name);
        split_pattern(fields.name, [](std::string_view) {}, need);
    }

    void check_field(const std::string& type, const std::string& field,
                     const FieldMeanings& meanings) {
        subject_ = "the field " + in_quotes(field.empty() ? type : concat(type, '.', field));
        if (meanings.otherwise) check_tables(*meanings.otherwise);
        for (const auto& [value, meaning] : meanings.cases) check_tables(meaning);
        if (field.empty()) return;

        // A type that is in none of the schemas may be an event that has yet to be recorded.
        const Type* lacking = nullptr;
        std::vector<std::string_view> with_field;
        for (const Schema* schema : schemas_) {
            for (const Type& record : schema->types) {
                if (record.kind != Kind::record) continue;
                const bool has_field = member_named(record, field) != nullptr;
                if (record.name == type && has_field) return check_when(*schema, record, meanings);
                if (record.name == type) lacking = &record;
                if (has_field && !is_declared(record.name, field)) {
                    with_field.emplace_back(record.name);
                }
            }
        }
        if (lacking != nullptr) return add(no_field(*lacking, field).message());
        if (const std::string likely = suggestion(type, with_field); !likely.empty()) {
            add(concat("there is no type ", in_quotes(type), likely));
        }
    }

    uikit::detail::Problems problems;

private:
    void add(const std::string& cause) { problems.add({.within = subject_}, cause); }

    [[nodiscard]] bool is_declared(const std::string& type, const std::string& field) const {
        const auto fields = book_.types.find(type);
        return fields != book_.types.end() && fields->second.contains(field);
    }

    void check_tables(const Meaning& meaning) {
        for (const std::string& name : {meaning.row_of, meaning.indexed_by}) {
            if (name.empty() || book_.tables.contains(name) || book_.find_entities(name) != nullptr)
                continue;
            std::vector<std::string_view> known;
            for (const auto& [table, rows] : book_.tables) known.emplace_back(table);
            for (const NamedEntities& table : book_.entities) known.emplace_back(table.pool());
            add(concat("there is no table ", in_quotes(name), suggestion(name, known)));
        }
    }

    void check_when(const Schema& schema, const Type& record, const FieldMeanings& meanings) {
        if (meanings.cases.empty()) return;
        const std::string& when = meanings.cases.begin()->second.when;
        if (member_named(record, when) == nullptr) return add(no_field(record, when).message());
        for (const Member& member : record.members) {
            if (!is_quick_to_skip(schema, schema.of(member))) {
                return add(concat("list the field ", in_quotes(when), " before ",
                                  in_quotes(member.name), ", whose size varies"));
            }
            if (member.name == when) return;
        }
    }

    const NameBook& book_;
    std::vector<const Schema*> schemas_;
    std::string subject_;
};

}  // namespace
}  // namespace detail

uikit::Result<> Names::validate(const Value& state, std::initializer_list<Value> others) const {
    std::vector<const detail::Schema*> schemas;
    if (state) schemas.push_back(&state.schema());
    for (const Value& other : others) {
        if (other) schemas.push_back(&other.schema());
    }
    detail::NamesCheck check(book(), std::move(schemas));
    for (const detail::NamedEntities& table : book().entities) {
        if (state) check.check_entities(state, table);
    }
    for (const auto& [type, members] : book().types) {
        for (const auto& [member, meanings] : members) check.check_field(type, member, meanings);
    }
    if (!check.problems.empty()) return check.problems.error();
    return {};
}

}  // namespace sim_bridge
