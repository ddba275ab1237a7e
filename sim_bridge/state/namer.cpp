#include <sim_bridge/state/namer.hpp>

#include <sim_bridge/state/detail/name_book.hpp>
#include <sim_bridge/state/detail/value_text.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/fixed_text.hpp>
#include <sim_bridge/state/rows.hpp>
#include <uikit/text/spelling.hpp>

#include <set>

// The part of `Namer` that turns values and paths into words, and back.
namespace sim_bridge {
namespace {

using uikit::detail::equal_ignoring_case;

/// The element that an array stands for, or else the value itself.
Value shown_part(const detail::NameBook& book, const Value& value) {
    if (value.kind() != Kind::list) return value.held();
    const Meaning* meaning = book.of_field(value);
    Part first;
    const bool has_first =
        meaning != nullptr && meaning->first_only && detail::Parts(value).next(first);
    return (has_first ? first.value : value).held();
}

std::string point_text(std::uint64_t packed, unsigned x_bits) {
    return concat('(', packed & ((std::uint64_t{1} << x_bits) - 1), ", ", packed >> x_bits, ')');
}

std::optional<std::uint64_t> parse_point(std::string_view text, unsigned x_bits) {
    if (!text.starts_with('(') || !text.ends_with(')')) return std::nullopt;
    const auto [x_text, y_text] = detail::split_position(text.substr(1, text.size() - 2));
    const auto x = detail::parse_digits<std::uint64_t>(x_text);
    const auto y = detail::parse_digits<std::uint64_t>(y_text);
    if (!x || !y || *x >> x_bits != 0 || *y >> (64 - x_bits) != 0) return std::nullopt;
    return *y << x_bits | *x;
}

/// A number as `Snapshot::with` takes it for a value of that type.
std::string raw_number(const Value& like, std::int64_t number) {
    if (like.type().size == 0 || like.type().size > sizeof number) return concat(number);
    const std::string_view bytes(reinterpret_cast<const char*>(&number), like.type().size);
    return Value(like.schema(), like.type(), bytes).to_string();
}

/// Visits each name that a value could have, with its raw text. `value` is no optional.
void each_choice(const Namer& namer, const Value& value, const Meaning& meaning,
                 uikit::CallbackRef<void(const std::string& name, const std::string& raw)> visit) {
    const detail::NameBook& book = namer.names().book();
    if (value.kind() == Kind::id) {
        visit("none", "none");
    } else if (meaning.none) {
        visit("none", detail::has_fraction(value) ? concat(*meaning.none)
                                                  : raw_number(value, *meaning.none));
    }
    const std::string_view table = detail::NameBook::table_of(value, meaning);
    if (const detail::NamedEntities* entities = book.find_entities(table)) {
        const std::uint32_t pool = namer.entity(table, 0).pool;
        for (const EntityRow& row : namer.entities()) {
            if (row.entity.pool != pool || (entities->pool() != table && row.table != table))
                continue;
            const Value id =
                row.fields->id.empty() ? row.part.key : row.part.value.find(row.fields->id);
            visit(namer.name(row.entity),
                  value.kind() == Kind::text || value.kind() == Kind::record
                      ? id.to_string(std::string::npos)
                      : raw_number(value, static_cast<std::int64_t>(row.entity.id)));
        }
    } else if (const auto rows = book.tables.find(table); rows != book.tables.end()) {
        for (const auto& [number, name] : rows->second) visit(name, raw_number(value, number));
    }
}

/// A value that stands in for what an empty optional could hold, to ask what that would mean.
Value inner_sample(const Value& value, std::string& bytes) {
    const Value held = value.held();
    if (!held || held.kind() != Kind::optional) return held;
    auto filled = detail::parse_value(held, "{}");
    if (!filled) return held;
    bytes = *std::move(filled);
    return Value(held.schema(), held.type(), bytes, held.place()).held();
}

enum class Spelling { raw, named };

/// The row that the front of `path` leads to as `Value::find` reads it, which spares printing every
/// key. `step` becomes that front.
std::optional<Part> row_with_raw_step(const Value& parent, std::string_view path,
                                      std::string& step) {
    const std::string_view front = path.substr(0, path.find(']') + 1);
    const std::string_view rest = path.substr(front.size());
    if (!front.starts_with('[') ||
        rest.find_first_of(".[") != (rest.empty() ? std::string_view::npos : 0))
        return std::nullopt;
    const Value value = parent.find(front);
    if (!value) return std::nullopt;
    detail::Rows rows;
    rows.assign(parent);
    const Part row = rows[rows.holding(value.bytes()).value_or(0)];
    row.append_to(step);
    return step == front ? std::optional(row) : std::nullopt;
}

/// Takes the step to one of `parent`'s parts off the front of `path`, in either spelling.
std::optional<Part> take_step(const Namer& namer, const Value& parent, std::string_view& path) {
    const std::size_t skipped = path.starts_with('.') ? 1 : 0;
    const std::string_view rest = path.substr(skipped);
    std::optional<Part> loose;
    std::size_t loose_size = 0;
    std::string step;
    if (const std::optional<Part> row = row_with_raw_step(parent, rest, step)) {
        path = rest.substr(step.size());
        return row;
    }
    detail::Parts parts(parent);
    for (Part part; parts.next(part);) {
        step.clear();
        part.append_to(step);
        const bool ends_there =
            rest.size() <= step.size() || rest[step.size()] == '.' || rest[step.size()] == '[';
        if (rest.starts_with(step) && ends_there) {
            path = rest.substr(step.size());
            return part;
        }
    }
    if (!rest.starts_with('[') || rest.starts_with("[*]")) return std::nullopt;
    parts = detail::Parts(parent);
    for (Part part; parts.next(part);) {
        step = "[";
        if (!namer.append_label(step, part)) continue;
        step += ']';
        const bool exact = rest.starts_with(step);
        if (exact || (!loose && equal_ignoring_case(rest.substr(0, step.size()), step))) {
            loose = part;
            loose_size = step.size();
        }
        if (exact) break;
    }
    if (loose) path = rest.substr(loose_size);
    return loose;
}

std::string respell(const Namer& namer, Value value, std::string_view path, Spelling spelling) {
    if (namer.names().empty()) return std::string(path);
    std::string out;
    while (!path.empty()) {
        const std::optional<Part> part = take_step(namer, value, path);
        if (!part) break;
        if (spelling == Spelling::named) {
            namer.append_step(out, *part);
        } else {
            part->append_to(out);
        }
        value = part->value;
    }
    return out += path;
}

}  // namespace

bool Namer::append_name(std::string& out, const Value& value) const {
    const detail::NameBook& book = names_.book();
    const Value shown = shown_part(book, value);
    const Meaning* meaning = book.of_value(shown);
    if (meaning == nullptr) return false;
    if (detail::is_none(shown, *meaning)) {
        out += "none";
    } else if (const auto packed = detail::whole_number(shown); packed && meaning->x_bits != 0) {
        out += point_text(static_cast<std::uint64_t>(*packed), meaning->x_bits);
    } else {
        return append_row(out, detail::NameBook::table_of(shown, *meaning), shown);
    }
    return true;
}

bool Namer::append_label(std::string& out, const Part& part) const {
    if (!part.name.empty() || !part.value || names_.empty()) return false;
    if (const EntityRow* row = row_of(part)) {
        out += known_name(row->entity);
        return true;
    }
    if (part.key) return append_name(out, part.key);
    const Meaning* meaning = names_.book().of_field(part.value);
    if (meaning == nullptr || meaning->indexed_by.empty()) return false;
    static const detail::Type position{.kind = Kind::integer, .size = sizeof(std::uint64_t)};
    const std::uint64_t index = part.index;
    const std::string_view bytes(reinterpret_cast<const char*>(&index), sizeof index);
    return append_row(out, meaning->indexed_by, Value(part.value.schema(), position, bytes));
}

void Namer::append_text(std::string& out, const Value& value, std::size_t limit) const {
    detail::append_text(out, value, limit, names_.empty() ? nullptr : this);
}

std::string Namer::text(const Value& value, std::size_t limit) const {
    std::string out;
    append_text(out, value, limit);
    return out;
}

std::string Namer::to_json(const Value& value) const {
    return detail::to_json(value, names_.empty() ? nullptr : this);
}

bool Namer::is_named(const Value& value) const {
    const Value shown = shown_part(names_.book(), value);
    const Meaning* meaning = names_.book().of_value(shown);
    return meaning != nullptr && (!detail::NameBook::table_of(shown, *meaning).empty() ||
                                  meaning->x_bits != 0 || detail::is_none(shown, *meaning));
}

std::string Namer::label(const Part& part) const {
    std::string label(part.name);
    if (!label.empty() || append_label(label, part)) return label;
    return part.key ? text(part.key) : concat(part.index);
}

void Namer::append_step(std::string& path, const Part& part) const {
    if (std::string label; append_label(label, part)) {
        path += concat('[', label, ']');
    } else {
        part.append_to(path);
    }
}

std::string Namer::named_path(const Value& root, std::string_view path) const {
    return respell(*this, root, path, Spelling::named);
}

std::string Namer::raw_path(const Value& root, std::string_view path) const {
    return respell(*this, root, path, Spelling::raw);
}

std::vector<std::string> Namer::choices(const Value& value) const {
    std::string storage;
    const Value sample = inner_sample(value, storage);
    std::vector<std::string> names;
    if (const Meaning* meaning = names_.book().of_value(sample)) {
        if (detail::NameBook::table_of(sample, *meaning).empty()) return names;
        if (value.type().kind == Kind::optional) names.emplace_back("none");
        each_choice(*this, sample, *meaning, [&](const std::string& name, const std::string&) {
            if (name != "none" || names.empty()) names.push_back(name);
        });
    }
    return names;
}

uikit::Result<std::string> Namer::raw_text(const Value& old, std::string_view typed) const {
    std::string storage;
    const Value sample = inner_sample(old, storage);
    const Meaning* meaning = names_.book().of_value(sample);
    if (meaning == nullptr) return std::string(typed);
    typed = uikit::detail::trim(typed);
    if (old.type().kind == Kind::optional && equal_ignoring_case(typed, "none")) {
        return std::string("none");
    }
    // An entity that has gone is no choice, yet its name may be typed back unchanged.
    if (typed == text(old)) return old.to_string(std::string::npos);
    if (meaning->x_bits != 0) {
        if (const auto packed = parse_point(typed, meaning->x_bits)) return concat(*packed);
    }

    std::vector<std::string> known;
    std::set<std::string> exact;
    std::set<std::string> loose;
    each_choice(*this, sample, *meaning, [&](const std::string& name, const std::string& raw) {
        known.push_back(name);
        if (uikit::detail::same_name(name, typed)) {
            (name == typed ? exact : loose).insert(raw);
        }
    });
    const std::set<std::string>& found = exact.empty() ? loose : exact;
    if (found.size() == 1) return *found.begin();
    if (found.size() > 1) {
        return make_error(ErrorCode::conflict, "more than one is called ", in_quotes(typed),
                          "; type its id, such as ", *found.begin(), " or ", *found.rbegin());
    }
    const auto parsed = detail::parse_value(sample, typed);
    if (parsed) return std::string(typed);
    const std::string_view table = detail::NameBook::table_of(sample, *meaning);
    if (table.empty()) return parsed.error();
    const std::vector<std::string_view> spellings(known.begin(), known.end());
    return make_error(ErrorCode::not_found, "there is no ", in_quotes(typed), " in ",
                      in_quotes(table), uikit::detail::suggestion(typed, spellings));
}

}  // namespace sim_bridge
