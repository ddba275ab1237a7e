#include <sim_bridge/state/detail/entity_index.hpp>
#include <sim_bridge/state/detail/name_book.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/namer.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <cmath>
#include <set>

// The part of `Namer` that knows who is in a state, and who was.
namespace sim_bridge {
namespace {

using detail::id_number;
using detail::pool_number;

constexpr std::size_t max_lane_entries = 1000;

bool every_table(std::string_view /*path*/, const EntityFields& /*fields*/) {
    return true;
}

void add_lane(std::vector<LaneEntry>& entries, std::string_view lane, std::string text,
              EntityRef cause) {
    if (entries.size() == max_lane_entries || text == "none" || text == "false") return;
    entries.push_back({std::string(lane), std::move(text), cause});
}

/// What a field holds. Absent for an empty optional.
Value filled(const Value& field) {
    if (!field || field.type().kind != Kind::optional) return field;
    return field.kind() == Kind::optional ? Value() : field.held();
}

/// The field that a declaration names. Absent where it names none, or the row lacks it.
Value declared_field(const Value& row, std::string_view path) {
    return path.empty() ? Value() : filled(row.find(path));
}

/// The field of a record that has only one, as a component that holds a name or a team does.
Value unwrapped(const Value& value) {
    Part only;
    const bool wraps = value.kind() == Kind::record && value.size() == 1;
    return wraps && detail::Parts(value).next(only) ? only.value.held() : value;
}

/// Absent for a row whose id is its position.
Value id_of(const Part& row, const EntityFields& fields) {
    return fields.id.empty() ? row.key : declared_field(row.value, fields.id);
}

std::uint64_t low_bits(std::uint64_t number, unsigned bits) {
    return number & ((std::uint64_t{1} << bits) - 1);
}

/// The 20 of "Shaman 20". That of a handle with several fields is its first.
std::string shown_number(const Value& id, const EntityFields& fields) {
    if (Part first; id.kind() == Kind::record && detail::Parts(id).next(first)) {
        return first.value.to_string(Names::max_name_length);
    }
    if (id.kind() == Kind::text) return detail::fit_to_show(detail::characters(id));
    if (fields.number_bits != 0) return concat(low_bits(id_number(id), fields.number_bits));
    if (id.kind() == Kind::id) return concat(low_bits(id_number(id), 32));
    return id.to_string(Names::max_name_length);
}

/// What an entity without a name is called.
std::string_view noun_of(std::string_view table, const EntityFields& fields) {
    if (!fields.noun.empty()) return fields.noun;
    return table.empty() ? "entity" : table.substr(table.rfind('.') + 1);
}

/// The same for an entity that was never seen, which may be of any table of its pool.
std::string_view noun_of_unknown(const detail::NamedEntities& table) {
    return table.fields.pool.empty() ? noun_of(table.path, table.fields) : table.fields.pool;
}

/// A value within a name or a lane. Text needs no quotes there, and a record is its type's name.
std::string plain_text(const Namer& namer, const Value& value) {
    if (value.kind() == Kind::text && !namer.is_named(value))
        return detail::fit_to_show(detail::characters(value));
    if (Part held; value.kind() == Kind::variant && detail::Parts(value).next(held)) {
        return plain_text(namer, held.value);
    }
    if (value.kind() == Kind::record && !namer.is_named(value))
        return detail::fit_to_show(value.held().type().name);
    return namer.text(value, Names::max_name_length);
}

/// The ticks that a search back from `last` looks at: first ever sparser ones, since most entities
/// live long or died lately. Then come all of the latest ticks, and an even spread of the others,
/// each in ascending order, which is the cheap one.
std::vector<Tick> search_order(const Namer::Past& past) {
    std::vector<Tick> ticks;
    const Tick first = std::max<Tick>(past.first, 0);
    const Tick last = std::min(past.last, max_tick);
    if (last < first) return ticks;
    for (Tick back = 0; back < last - first; back += 1 + back / 4) ticks.push_back(last - back);
    ticks.push_back(first);
    const std::set<Tick> sparse(ticks.begin(), ticks.end());
    const std::size_t spare = past.most_states - std::min(past.most_states, ticks.size());
    const auto share = static_cast<Tick>(std::clamp<std::size_t>(spare / 2, 1, 1U << 20U));
    const auto spread = [&](Tick from, Tick end) {
        for (Tick tick = from; tick < end; tick += (end - from - 1) / share + 1) {
            if (!sparse.contains(tick)) ticks.push_back(tick);
        }
    };
    const Tick latest = std::max(first, last - share);
    spread(latest, last);
    spread(first, latest);
    ticks.resize(std::min(ticks.size(), past.most_states));
    return ticks;
}

}  // namespace

std::optional<EntityRow::Position> EntityRow::position() const {
    if (indexed == nullptr) return std::nullopt;
    Value x = indexed->x.in(part.value);
    Value y = indexed->y.in(part.value);
    if (x.size() >= 2) {
        detail::Parts parts(x);
        for (Value* axis : {&x, &y}) {
            if (Part next; parts.next(next)) *axis = next.value;
        }
    }
    const std::optional<double> across = x.number();
    const std::optional<double> down = y || indexed->has_y_path ? y.number() : 0;
    if (!across || !down || !std::isfinite(*across) || !std::isfinite(*down)) return std::nullopt;
    return Position{*across, *down};
}

Value EntityRow::team() const {
    return indexed != nullptr ? unwrapped(filled(indexed->team.in(part.value))) : Value();
}

std::string EntityRow::path() const {
    std::string path(table);
    part.append_to(path);
    return path;
}

void Namer::look_at(const Value& state) noexcept {
    state_ = state;
    ++look_;
}

Namer::Cache::Cache() noexcept = default;
Namer::Cache::Cache(const Cache& /*other*/) noexcept {}
Namer::Cache::Cache(Cache&& other) noexcept = default;
Namer::Cache::~Cache() = default;

Namer::Cache& Namer::Cache::operator=(Cache other) noexcept {
    index = std::move(other.index);
    look = other.look;
    return *this;
}

detail::EntityIndex& Namer::index() const {
    if (!cache_.index) {
        cache_.index = std::make_unique<detail::EntityIndex>();
        cache_.look = 0;
    }
    if (cache_.look != look_) cache_.index->look_at(names_.book(), state_);
    cache_.look = look_;
    return *cache_.index;
}

std::span<const EntityRow> Namer::entities() const {
    return state_ ? index().all() : std::span<const EntityRow>();
}

void Namer::each_entity(
    uikit::CallbackRef<bool(std::string_view table, const EntityFields& fields)> wanted,
    uikit::CallbackRef<void(const EntityRow&)> visit) const {
    if (!state_) return;
    for (const detail::IndexedTable& table : index().tables()) {
        if (table.rows.size() == 0 || !wanted(table.declared->path, table.declared->fields))
            continue;
        for (std::size_t at = 0; at < table.rows.size(); ++at) {
            if (const std::optional<EntityRow> row = table.entity_at(at)) visit(*row);
        }
    }
}

const EntityRow* Namer::find(EntityRef entity) const {
    return state_ && entity ? index().find(entity) : nullptr;
}

const EntityRow* Namer::holder(const Value& value) const {
    return state_ && value ? index().holder(value) : nullptr;
}

const EntityRow* Namer::row_of(const Part& part) const {
    const EntityRow* row = part.name.empty() ? holder(part.value) : nullptr;
    const bool is_whole = row != nullptr && &row->part.value.type() == &part.value.type() &&
                          row->part.value.bytes().size() == part.value.bytes().size();
    return is_whole ? row : nullptr;
}

EntityRef Namer::entity(std::string_view table, std::uint64_t id) const {
    const detail::NameBook& book = names_.book();
    const detail::NamedEntities* found =
        table.empty() && !book.entities.empty() ? book.entities.data() : book.find_entities(table);
    return found != nullptr ? EntityRef{pool_number(*found), id} : EntityRef{};
}

EntityRef Namer::reference(const Value& value) const {
    const Value held = value.held();
    const Meaning* meaning = names_.book().of_value(held);
    if (meaning == nullptr || detail::is_none(held, *meaning)) return {};
    const std::string_view table = detail::NameBook::table_of(held, *meaning);
    return table.empty() ? EntityRef{} : entity(table, id_number(held));
}

void Namer::each_reference(const Value& value, uikit::CallbackRef<void(EntityRef)> visit) const {
    // Only these kinds can be an id, or hold one.
    const Kind kind = value.kind();
    if (names_.book().entities.empty() || kind == Kind::boolean || kind == Kind::floating) return;
    if (const EntityRef found = reference(value)) return visit(found);
    value.each([&](const Part& part) {
        if (part.key) each_reference(part.key, visit);
        each_reference(part.value, visit);
    });
}

std::string Namer::title(const EntityRow& row) const {
    // This namer sees no entities, so a name that holds a reference cannot lead back to itself.
    const Namer rows_only(names_);
    std::string title;
    const auto add_field = [&](std::string_view path) {
        const Value field = unwrapped(declared_field(row.part.value, path));
        const std::string text = field ? plain_text(rows_only, field) : "none";
        if (text != "none") title += text;
    };
    const std::string& pattern = row.fields->name;
    if (pattern.find('{') == std::string::npos) {
        add_field(pattern);
    } else {
        detail::split_pattern(pattern, [&](std::string_view text) { title += text; }, add_field);
    }
    const std::string_view trimmed = uikit::detail::trim(title);
    if (!trimmed.empty()) return uikit::detail::shortened(trimmed, Names::max_name_length);
    return std::string(noun_of(row.table, *row.fields));
}

std::string Namer::full_name(const EntityRow& row) const {
    const Value id = id_of(row.part, *row.fields);
    std::string number = id ? shown_number(id, *row.fields) : concat(row.part.index);
    if (id.kind() == Kind::text && row.fields->name.empty()) return number;
    return title(row).append(1, ' ').append(number);
}

void Namer::note_unknown(EntityRef entity) const {
    constexpr std::size_t most_noted = 10'000;
    if (unknown_.size() < most_noted) unknown_.push_back(entity);
}

std::string_view Namer::known_name(EntityRef entity) const {
    const auto known = known_.find(entity);
    if (known != known_.end() && known->second.look == look_) return known->second.name;
    const EntityRow* row = find(entity);
    if (row == nullptr) return known != known_.end() ? known->second.name : std::string_view();
    if (known_.size() >= 2 * max_entities) known_.clear();
    return known_.insert_or_assign(entity, Known{full_name(*row), look_}).first->second.name;
}

std::string Namer::name(EntityRef entity) const {
    if (!entity) return "none";
    if (const std::string_view known = known_name(entity); !known.empty())
        return std::string(known);
    note_unknown(entity);
    for (const detail::NamedEntities& table : names_.book().entities) {
        if (pool_number(table) != entity.pool) continue;
        const unsigned bits = table.fields.number_bits != 0 ? table.fields.number_bits : 32;
        return concat(noun_of_unknown(table), ' ', low_bits(entity.id, bits));
    }
    return concat("entity ", entity.id);
}

bool Namer::append_row(std::string& out, std::string_view table, const Value& id) const {
    const detail::NameBook& book = names_.book();
    if (const detail::NamedEntities* entities = book.find_entities(table)) {
        const EntityRef entity{pool_number(*entities), id_number(id)};
        const std::string_view known = known_name(entity);
        out += known;
        if (known.empty()) {
            note_unknown(entity);
            out += concat(noun_of_unknown(*entities), ' ', shown_number(id, entities->fields));
        }
        return true;
    }
    const auto rows = book.tables.find(table);
    if (rows == book.tables.end()) return false;
    const auto row = rows->second.find(static_cast<std::int64_t>(id_number(id)));
    if (row == rows->second.end() || row->second.empty()) return false;
    out += row->second;
    return true;
}

bool Namer::refers_to_host(const Value& field, EntityRef host) const {
    if (!field || id_number(field) != host.id) return false;
    return (is_named(field) ? reference(field) : entity("", host.id)) == host;
}

void Namer::add_attached(std::vector<LaneEntry>& entries, EntityRef host) const {
    for (const detail::IndexedTable& table : index().tables()) {
        const EntityFields& fields = table.declared->fields;
        for (std::size_t at = 0; at < table.rows.size() && !fields.host.empty(); ++at) {
            if (entries.size() == max_lane_entries) return;
            if (!refers_to_host(filled(table.host.in(table.rows[at].value)), host)) continue;
            const std::optional<EntityRow> row = table.entity_at(at);
            if (!row) continue;
            add_lane(entries, fields.host_lane.empty() ? row->table : fields.host_lane, title(*row),
                     row->entity);
        }
    }
}

std::vector<LaneEntry> Namer::lanes(EntityRef entity) const {
    std::vector<LaneEntry> entries;
    const EntityRow* own = find(entity);
    if (own == nullptr) return entries;
    for (const std::string& lane : own->fields->lanes) {
        const Value field = declared_field(own->part.value, lane);
        if ((field.kind() != Kind::list && field.kind() != Kind::map) || is_named(field)) {
            if (field) add_lane(entries, lane, plain_text(*this, field), {});
            continue;
        }
        // A list has a bar for each element, a map for each key, and flags for each that is set.
        detail::Parts parts(field);
        for (Part part; entries.size() < max_lane_entries && parts.next(part);) {
            const bool is_flag = part.value.kind() == Kind::boolean;
            if (is_flag && part.value.number() == 0) continue;
            add_lane(entries, lane,
                     part.key || is_flag ? label(part) : plain_text(*this, part.value), {});
        }
    }
    add_attached(entries, entity);
    return entries;
}

void Namer::add_references(std::vector<EntityRef>& list, const Value& value) const {
    each_reference(value, [&](EntityRef entity) {
        if (list.size() < max_entities) list.push_back(entity);
    });
}

void Namer::remember(const Value& other_state) {
    const Namer other(names_, other_state);
    other.each_entity(every_table, [&](const EntityRow& row) {
        if (known_.size() + 1 >= 2 * max_entities) return;
        Known& known = known_[row.entity];
        if (known.name.empty()) known.name = full_name(row);
    });
}

bool Namer::remember(EntityRef entity, const Namer& source) {
    if (knows(entity)) return true;
    if (!source.knows(entity)) return false;
    known_[entity] = {source.name(entity)};
    return true;
}

void Namer::recall(std::span<const EntityRef> entities, const Past& past) {
    std::set<EntityRef> sought;
    for (const EntityRef entity : entities) {
        if (entity && !known_.contains(entity) && find(entity) == nullptr) sought.insert(entity);
    }
    if (sought.empty()) return;
    if (known_.size() + sought.size() > 2 * max_entities) known_.clear();
    Namer earlier(names_);
    for (const Tick tick : search_order(past)) {
        earlier.look_at(past.state_at(tick));
        const auto learn = [&](const EntityRow& row) {
            if (sought.erase(row.entity) != 0) known_[row.entity] = {full_name(row)};
        };
        constexpr std::size_t most_looked_up = 256;
        if (sought.size() > most_looked_up) {
            earlier.each_entity(every_table, learn);
        } else {
            for (auto next = sought.begin(); next != sought.end();) {
                if (const EntityRow* row = earlier.find(*next++)) learn(*row);
            }
        }
        if (sought.empty()) return;
    }
    for (const EntityRef entity : sought) known_[entity] = {};
}

}  // namespace sim_bridge
