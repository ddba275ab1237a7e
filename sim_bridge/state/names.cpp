#include <sim_bridge/state/names.hpp>

#include <sim_bridge/state/detail/name_book.hpp>
#include <sim_bridge/state/detail/state_type.hpp>
#include <sim_bridge/state/errors.hpp>
#include <uikit/core/assert.hpp>

#include <algorithm>
#include <set>

namespace sim_bridge {
namespace {

constexpr std::uint32_t names_format = 1;
/// Room for `max_name_length` characters of any script, and the number of one that repeats.
constexpr std::size_t max_name_bytes = 4 * Names::max_name_length + 32;

bool is_fit_to_show(std::string_view text) {
    return text.size() <= max_name_bytes && text == uikit::detail::printable(text);
}

bool is_sound(const Meaning& meaning) {
    return meaning.x_bits < 64 && is_fit_to_show(meaning.row_of) &&
           is_fit_to_show(meaning.indexed_by) && is_fit_to_show(meaning.when);
}

bool is_sound(const detail::NamedEntities& table) {
    const EntityFields& fields = table.fields;
    const std::initializer_list<std::string_view> texts{
        table.path, fields.name, fields.noun, fields.position, fields.team,
        fields.id,  fields.pool, fields.host, fields.host_lane};
    return fields.number_bits < 64 && fields.lanes.size() <= Names::max_lanes &&
           std::ranges::all_of(texts, is_fit_to_show) &&
           std::ranges::all_of(fields.lanes, is_fit_to_show);
}

bool is_sound(const detail::NameBook& book) {
    bool sound = book.entities.size() <= Names::max_entity_tables;
    for (const auto& table : book.entities) sound = sound && is_sound(table);
    for (const auto& [name, rows] : book.tables) {
        for (const auto& [number, row] : rows) sound = sound && is_fit_to_show(row);
    }
    for (const auto& [type, fields] : book.types) {
        for (const auto& [field, meanings] : fields) {
            sound = sound && (!meanings.otherwise || is_sound(*meanings.otherwise));
            for (const auto& [value, meaning] : meanings.cases) sound = sound && is_sound(meaning);
        }
    }
    return sound;
}

}  // namespace

const detail::NameBook& Names::book() const noexcept {
    static const detail::NameBook blank;
    return book_ ? *book_ : blank;
}

detail::NameBook& Names::edit() {
    if (book_.use_count() != 1) book_ = std::make_shared<detail::NameBook>(book());
    return *book_;
}

void Names::set_table(std::string_view name, std::map<std::int64_t, std::string> rows) {
    std::erase_if(rows, [](const auto& row) { return row.second.empty(); });
    std::set<std::string_view> taken;
    for (auto& [number, row] : rows) {
        row = detail::fit_to_show(row);
        if (taken.contains(row)) row += concat(" #", number);
        taken.insert(row);
    }
    edit().tables.insert_or_assign(std::string(name), std::move(rows));
}

void Names::entities(std::string_view path, EntityFields fields) {
    detail::NamedEntities table{std::string(path), std::move(fields)};
    std::vector<detail::NamedEntities>& tables = edit().entities;
    const auto old = std::ranges::find(tables, path, &detail::NamedEntities::path);
    if (!UIKIT_EXPECT(is_sound(table) && (old != tables.end() || tables.size() < max_entity_tables),
                      concat("Names::entities: ", in_quotes(path), " is left out; declare at most ",
                             max_entity_tables, " tables of ", max_lanes,
                             " lanes, with short paths and number_bits below 64"))) {
        return;
    }
    (old != tables.end() ? *old : tables.emplace_back()) = std::move(table);
}

void Names::field(std::string_view field, const Meaning& meaning) {
    const std::size_t dot = std::min(field.find('.'), field.size());
    std::string_view type = field.substr(0, dot);
    type.remove_prefix(type.rfind(':') + 1);  // as the macros drop a namespace, and a trailing _
    std::string_view member = field.substr(std::min(dot + 1, field.size()));
    while (member.ends_with('_')) member.remove_suffix(1);
    if (!UIKIT_EXPECT(!type.empty() && is_sound(meaning),
                      concat("Names::field: ", in_quotes(field), " is left out; write Type.field, ",
                             "with short names and x_bits below 64"))) {
        return;
    }
    detail::FieldMeanings& meanings = edit().types[std::string(type)][std::string(member)];
    if (meaning.when.empty()) {
        meanings.otherwise = meaning;
    } else if (UIKIT_EXPECT(
                   meanings.cases.empty() || meanings.cases.begin()->second.when == meaning.when,
                   concat("Names::field: ", in_quotes(field),
                          " depends on two fields; give all its meanings the same `when`"))) {
        meanings.cases.insert_or_assign(meaning.is, meaning);
    }
}

void Names::fields(std::initializer_list<std::string_view> fields, const Meaning& meaning) {
    for (const std::string_view each : fields) field(each, meaning);
}

std::string Names::to_bytes() const {
    return empty() ? std::string() : detail::encode(names_format) + detail::encode(*book_);
}

uikit::Result<Names> Names::parse(std::string_view bytes) {
    Names names;
    if (bytes.empty()) return names;
    if (bytes.size() > max_bytes) {
        return make_error(ErrorCode::too_large, "the names are larger than the limit of 16 MiB");
    }
    if (bytes.size() < sizeof names_format) return bad_data("the names end too soon");
    if (const auto format = detail::load<std::uint32_t>(bytes); format != names_format) {
        return make_error(format > names_format ? ErrorCode::newer_version : ErrorCode::bad_data,
                          "the names have format ", format, ", and this build reads format ",
                          names_format);
    }
    if (auto read = detail::decode(bytes.substr(sizeof names_format), names.edit()); !read) {
        return bad_data("the names are damaged: ", read.error().message());
    }
    if (!is_sound(names.book())) {
        return bad_data("the names are beyond their limits, or hold text that cannot be shown");
    }
    return names;
}

}  // namespace sim_bridge
