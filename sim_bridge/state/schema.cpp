#include <sim_bridge/state/schema.hpp>

#include <sim_bridge/state/errors.hpp>

#include <algorithm>
#include <set>

namespace sim_bridge::detail {
namespace {

std::string unqualified(std::string_view name) {
    name = name.substr(0, name.find('<'));
    while (name.ends_with(' ')) name.remove_suffix(1);
    return std::string(name.substr(name.rfind(':') + 1));
}

/// Takes the next name off a macro's argument list. That of a base class or a component is a type,
/// as some compiler spells it.
std::string take_name(std::string_view& names) {
    std::size_t comma = 0;
    for (int depth = 0; comma < names.size() && (depth > 0 || names[comma] != ','); ++comma) {
        depth += names[comma] == '<' ? 1 : names[comma] == '>' ? -1 : 0;
    }
    std::string name = unqualified(names.substr(0, comma));
    names.remove_prefix(std::min(comma + 1, names.size()));
    name.erase(0, name.find_first_not_of(' '));
    for (const std::string_view keyword : {"struct ", "class ", "enum "}) {
        if (name.starts_with(keyword)) name.erase(0, keyword.size());
    }
    while (name.ends_with('_')) name.pop_back();
    return name;
}

std::string layout_name(const Type& type) {
    switch (type.kind) {
        case Kind::boolean: return "bool";
        case Kind::integer:
            return concat(type.is_signed ? "int" : "uint", type.size * 8,
                          type.scale == 1 ? "" : concat('/', type.scale));
        case Kind::floating: return concat("float", type.size * 8);
        case Kind::enumeration: return concat("enum", type.size * 8);
        case Kind::id: return "id";
        case Kind::text: return "text";
        case Kind::optional: return "optional";
        case Kind::list: return type.count == 0 ? "list" : concat("array of ", type.count);
        case Kind::map: return "map";
        case Kind::record: return "record";
        case Kind::variant: return "variant";
    }
    return "unknown";
}

/// Files and paths tell members apart by name, so a name that is taken gets the member's position.
void add_member(Type& type, Member member) {
    while (!member.name.empty() &&
           std::ranges::count(type.members, member.name, &Member::name) != 0) {
        member.name += concat('_', type.members.size());
    }
    type.members.push_back(std::move(member));
}

/// The size that a container or record must declare, given those of its members.
std::uint64_t implied_size(const Schema& schema, const Type& type) {
    if (type.kind == Kind::list) return std::uint64_t{type.count} * schema.of(type.members[0]).size;
    if (type.kind != Kind::record) return 0;
    std::uint64_t sum = type.members.empty() ? 1 : 0;
    for (const Member& member : type.members) {
        if (schema.of(member).size == 0) return 0;
        sum += schema.of(member).size;
    }
    return sum;
}

bool is_sound(const Schema& schema, const Type& type) {
    const std::size_t members = type.members.size();
    const bool is_word = std::has_single_bit(type.size) && type.size <= 8;
    for (const Member& member : type.members) {
        if (member.type >= schema.types.size()) return false;
        if (member.name != uikit::detail::printable(member.name)) return false;
        const bool is_named = type.kind == Kind::record || type.kind == Kind::variant ||
                              type.kind == Kind::enumeration;
        if (member.name.empty() == is_named) return false;
    }
    if (type.scale < 1 || type.scale > std::int64_t{1} << 32) return false;
    if (type.count != 0 && type.kind != Kind::list) return false;
    switch (type.kind) {
        case Kind::boolean: return type.size == 1 && members == 0;
        case Kind::integer: return is_word && members == 0;
        case Kind::floating: return (type.size == 4 || type.size == 8) && members == 0;
        case Kind::enumeration: return is_word && members > 0;
        case Kind::id: return type.size == 8 && members == 0;
        case Kind::text: return type.size == 0 && members == 0;
        case Kind::optional: return type.size == 0 && members == 1;
        case Kind::map: return type.size == 0 && members == 2;
        case Kind::variant: return type.size == 0 && members > 0 && members <= 256;
        case Kind::list: return members == 1 && type.size == implied_size(schema, type);
        case Kind::record: return type.size == implied_size(schema, type);
    }
    return false;
}

class LayoutComparison {
public:
    LayoutComparison(const Schema& stored, const Schema& wanted, bool may_grow)
        : stored_(stored), wanted_(wanted), may_grow_(may_grow) {}

    uikit::Result<> compare(TypeIndex stored, TypeIndex wanted, const std::string& path,
                            int depth) {
        if (depth > max_depth)
            return make_error(ErrorCode::too_large, "types are nested over ", max_depth, " deep");
        if (!seen_.emplace(stored, wanted).second) return {};
        const Type& a = stored_.types[stored];
        const Type& b = wanted_.types[wanted];
        if (layout_name(a) != layout_name(b)) return differs(path, layout_name(a), layout_name(b));
        const bool grows = may_grow_ && (a.kind == Kind::enumeration || a.kind == Kind::variant);
        for (std::size_t i = 0; i < a.members.size() || (!grows && i < b.members.size()); ++i) {
            if (member_name(a, i) != member_name(b, i)) {
                return differs(path, member_name(a, i), member_name(b, i));
            }
            if (a.kind == Kind::enumeration) continue;
            const std::string& name = a.members[i].name;
            const std::string step = name.empty() ? (a.kind == Kind::optional ? "" : "[]")
                                                  : concat(path.empty() ? "" : ".", name);
            auto same = compare(a.members[i].type, b.members[i].type, path + step, depth + 1);
            if (!same) return same;
        }
        return {};
    }

private:
    static std::string member_name(const Type& type, std::size_t index) {
        if (index >= type.members.size()) return "nothing more";
        const Member& member = type.members[index];
        return concat(in_quotes(member.name),
                      type.kind == Kind::enumeration ? concat(" = ", member.value) : "");
    }
    static uikit::Error differs(const std::string& path, const std::string& stored,
                                const std::string& wanted) {
        return make_error(ErrorCode::conflict, path.empty() ? "the top level" : path,
                          " was stored with ", stored, " where the code has ", wanted);
    }

    const Schema& stored_;
    const Schema& wanted_;
    bool may_grow_;
    std::set<std::pair<TypeIndex, TypeIndex>> seen_;
};

}  // namespace

uikit::Result<> Schema::after_restore() const {
    if (root >= types.size()) return bad_data("the list of fields has no root");
    for (const Type& type : types) {
        if (!is_sound(*this, type)) return bad_data("the list of fields contradicts itself");
    }
    return {};
}

uikit::Result<> check_same_layout(const Schema& stored, const Schema& wanted) {
    if (&stored == &wanted) return {};
    return LayoutComparison(stored, wanted, false).compare(stored.root, wanted.root, "", 0);
}

uikit::Result<> check_grown_layout(const Schema& stored, const Schema& wanted) {
    return LayoutComparison(stored, wanted, true).compare(stored.root, wanted.root, "", 0);
}

std::vector<std::string> unordered_paths(const Value& root) {
    std::vector<std::string> paths;
    std::set<const Type*> found;
    const auto search = [&](const auto& self, const Value& value, const std::string& path) -> void {
        const Type& type = value.held().type();
        if (type.unordered && value.size() > 1 && found.insert(&type).second) paths.push_back(path);
        value.each([&](const Part& part) {
            if (part.value.size() == 0 || part.value.type().size != 0) return;
            std::string longer = path;
            part.append_to(longer);
            self(self, part.value, longer);
        });
    };
    if (root && std::ranges::any_of(root.schema().types, &Type::unordered))
        search(search, root, "");
    return paths;
}

std::string numbered_names(std::size_t count) {
    std::string names;
    for (std::size_t i = 0; i < count; ++i) names += concat(i == 0 ? "" : ", ", i);
    return names;
}

std::shared_ptr<const Schema> SchemaBuilder::build(Describe root) {
    SchemaBuilder builder;
    builder.schema_.root = root(builder);
    return std::make_shared<const Schema>(std::move(builder.schema_));
}

TypeIndex SchemaBuilder::add(Type type) {
    schema_.types.push_back(std::move(type));
    return static_cast<TypeIndex>(schema_.types.size() - 1);
}

TypeIndex SchemaBuilder::scalar(Kind kind, std::size_t size, bool is_signed) {
    return add({.kind = kind, .size = static_cast<std::uint32_t>(size), .is_signed = is_signed});
}

TypeIndex SchemaBuilder::scaled(Describe integer, std::int64_t scale) {
    const TypeIndex index = integer(*this);
    schema_.types[index].scale = scale;
    return index;
}

TypeIndex SchemaBuilder::named(TypeIndex number, std::string_view name) {
    if (schema_.types[number].kind == Kind::integer) schema_.types[number].name = name;
    return number;
}

TypeIndex SchemaBuilder::unordered(TypeIndex container) {
    schema_.types[container].unordered = true;
    return container;
}

TypeIndex SchemaBuilder::enumeration(Describe integer, std::string_view name,
                                     std::string_view names,
                                     std::initializer_list<std::int64_t> values) {
    const TypeIndex index = integer(*this);
    Type& type = schema_.types[index];
    type.kind = Kind::enumeration;
    type.name = unqualified(name);
    for (const std::int64_t value : values) {
        type.members.push_back({.name = take_name(names), .value = value});
    }
    return index;
}

TypeIndex SchemaBuilder::container(Kind kind, std::initializer_list<Describe> members,
                                   std::size_t count) {
    Type type{.kind = kind, .count = static_cast<Count>(count)};
    for (const Describe describe : members) {
        Member member{.type = describe(*this)};
        if (kind == Kind::variant) {
            const Type& held = schema_.of(member);
            member.name =
                held.kind == Kind::record || held.kind == Kind::enumeration ? held.name : "";
            if (member.name.empty()) member.name = layout_name(held);
            std::ranges::replace_if(member.name, [](char c) { return c == ' ' || c == '/'; }, '_');
        }
        add_member(type, std::move(member));
    }
    type.size = static_cast<std::uint32_t>(implied_size(schema_, type));
    return add(std::move(type));
}

TypeIndex SchemaBuilder::record(Describe self, std::size_t size, std::string_view name,
                                std::string_view names, std::initializer_list<Describe> fields) {
    for (const auto& [describe, index] : records_) {
        if (describe == self) return index;
    }
    const TypeIndex index = add({.name = unqualified(name), .size = static_cast<Count>(size)});
    records_.emplace_back(self, index);
    for (const Describe describe : fields) {
        Member member{.name = take_name(names), .type = describe(*this)};
        if (!UIKIT_EXPECT(
                !member.name.empty(),
                concat("declare_fields: ", name, " has more fields than names; name each one"))) {
            member.name = "unnamed";
        }
        add_member(schema_.types[index], std::move(member));
    }
    return index;
}

}  // namespace sim_bridge::detail
