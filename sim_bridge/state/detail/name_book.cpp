#include <sim_bridge/state/detail/name_book.hpp>

#include <uikit/core/message.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>

namespace sim_bridge::detail {
namespace {

/// As many fields as a macro declares. It bounds the work that a file's schema can ask for.
constexpr std::size_t max_fields_before_when = 86;

const FieldMeanings* find_meanings(const NameBook& book, std::string_view type,
                                   std::string_view field) {
    const auto fields = book.types.find(type);
    if (fields == book.types.end()) return nullptr;
    const auto found = fields->second.find(field);
    return found == fields->second.end() ? nullptr : &found->second;
}

/// The number in another field of the record that a value lies in.
std::optional<std::int64_t> sibling_number(const Value& value, std::string_view name) {
    const Schema& schema = value.schema();
    const std::vector<Member>& members = value.place().record->members;
    const char* at = value.place().record_bytes;
    for (std::size_t i = 0; i < std::min(members.size(), max_fields_before_when); ++i) {
        const Type& type = schema.of(members[i]);
        if (!is_quick_to_skip(schema, type)) break;
        const char* const end = skip(schema, type, at);
        if (members[i].name == name) return whole_number(Value(schema, type, {at, end}));
        at = end;
    }
    return std::nullopt;
}

/// Whether a field's meaning can be about a value of this kind, and not about its parts.
bool can_be_named(const Value& value, const Meaning& meaning, const NameBook& book) {
    switch (value.kind()) {
        case Kind::integer:
        case Kind::enumeration:
        case Kind::id: return true;
        case Kind::floating: return meaning.none && NameBook::table_of(value, meaning).empty();
        case Kind::text:
        case Kind::record: return book.find_entities(NameBook::table_of(value, meaning)) != nullptr;
        default: return false;
    }
}

}  // namespace

const Meaning* NameBook::of_field(const Value& value) const {
    const FieldPlace& place = value.place();
    if (place.record == nullptr) return nullptr;
    const FieldMeanings* found =
        find_meanings(*this, place.record->name, place.record->members[place.field].name);
    if (found == nullptr) return nullptr;
    if (!found->cases.empty()) {
        const auto number = sibling_number(value, found->cases.begin()->second.when);
        const auto match = number ? found->cases.find(*number) : found->cases.end();
        if (match != found->cases.end()) return &match->second;
    }
    return found->otherwise ? &*found->otherwise : nullptr;
}

const Meaning* NameBook::of_value(const Value& value) const {
    if (!value || types.empty()) return nullptr;
    const bool is_key = value.place().element == FieldPlace::key;
    const Meaning* meaning = of_field(value);
    if (meaning != nullptr && is_key && meaning->indexed_by.empty()) meaning = nullptr;
    if (meaning != nullptr && !is_key) {
        const bool says_nothing = meaning->row_of.empty() && !meaning->none && meaning->x_bits == 0;
        if (says_nothing || (meaning->first_only && value.place().element != 0)) meaning = nullptr;
    }
    if (meaning == nullptr || !can_be_named(value, *meaning, *this)) {
        const FieldMeanings* own = find_meanings(*this, declared_name(value.type()), "");
        meaning = own != nullptr && own->otherwise ? &*own->otherwise : nullptr;
    }
    return meaning != nullptr && can_be_named(value, *meaning, *this) ? meaning : nullptr;
}

std::string_view NameBook::table_of(const Value& value, const Meaning& meaning) {
    const bool is_key = value.place().element == FieldPlace::key;
    return is_key && !meaning.indexed_by.empty() ? meaning.indexed_by : meaning.row_of;
}

const NamedEntities* NameBook::find_entities(std::string_view name) const {
    const auto found = std::ranges::find_if(entities, [&](const NamedEntities& table) {
        return table.path == name || table.pool() == name;
    });
    return name.empty() || found == entities.end() ? nullptr : &*found;
}

std::string fit_to_show(std::string_view text) {
    const std::string line = uikit::detail::printable(text.substr(0, 8 * Names::max_name_length));
    return uikit::detail::shortened(line, Names::max_name_length);
}

std::string_view declared_name(const Type& type) noexcept {
    return type.kind == Kind::id ? std::string_view("Id") : type.name;
}

bool is_quick_to_skip(const Schema& schema, const Type& type) noexcept {
    if (type.size != 0 || type.kind == Kind::text) return true;
    return (type.kind == Kind::optional || type.kind == Kind::list) &&
           schema.of(type.members[0]).size != 0;
}

std::optional<std::int64_t> whole_number(const Value& value) noexcept {
    const Value held = value.held();
    const Kind kind = held.kind();
    if (kind != Kind::integer && kind != Kind::enumeration && kind != Kind::boolean) return {};
    return load_integer(held.type(), &held.bytes().front());
}

std::uint64_t id_number(const Value& id) noexcept {
    if (id && id.type().kind == Kind::id) return load<std::uint64_t>(id.bytes());
    if (const auto whole = whole_number(id)) return static_cast<std::uint64_t>(*whole);
    const std::string_view bytes = id.held().bytes();
    return id.kind() == Kind::id ? load<std::uint64_t>(bytes) : hash_bytes(bytes);
}

bool has_fraction(const Value& value) noexcept {
    return value.kind() == Kind::floating || value.type().scale != 1;
}

bool is_none(const Value& value, const Meaning& meaning) noexcept {
    const std::string_view bytes = value.bytes();
    if (value.kind() == Kind::id) return load<std::uint64_t>(bytes) == 0;
    if (value.kind() == Kind::text) return bytes.size() == sizeof(Count);
    if (meaning.none && has_fraction(value))
        return value.number() == static_cast<double>(*meaning.none);
    // By bytes, so that -1 is also the highest value of a type without a sign.
    return meaning.none && value.type().size != 0 && bytes.size() <= sizeof(std::int64_t) &&
           std::memcmp(bytes.data(), &*meaning.none, bytes.size()) == 0;
}

void split_pattern(std::string_view pattern, uikit::CallbackRef<void(std::string_view)> text,
                   uikit::CallbackRef<void(std::string_view)> field) {
    for (std::size_t fields = 0; fields < max_name_fields; ++fields) {
        const std::size_t open = pattern.find('{');
        const std::size_t close = pattern.find('}', open);
        if (close == std::string_view::npos) break;
        text(pattern.substr(0, open));
        field(pattern.substr(open + 1, close - open - 1));
        pattern.remove_prefix(close + 1);
    }
    text(pattern);
}

std::pair<std::string_view, std::string_view> split_position(std::string_view position) noexcept {
    using uikit::detail::trim;
    const std::size_t comma = position.find(',');
    if (comma == std::string_view::npos) return {trim(position), {}};
    return {trim(position.substr(0, comma)), trim(position.substr(comma + 1))};
}

}  // namespace sim_bridge::detail
