#include <sim_bridge/inspector/detail/condition.hpp>

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/fixed_text.hpp>
#include <sim_bridge/state/schema.hpp>
#include <uikit/text/decimal.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>
#include <vector>

namespace sim_bridge::detail {
namespace {

/// The first of `wanted` that is outside every key.
std::size_t find_outside_keys(std::string_view text, std::string_view wanted) {
    int depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (depth == 0 && !quoted && wanted.find(text[i]) != std::string_view::npos) return i;
        if (quoted && text[i] == '\\') {
            ++i;
        } else if (text[i] == '"') {
            quoted = !quoted;
        } else if (!quoted) {
            depth += text[i] == '[' ? 1 : text[i] == ']' ? -1 : 0;
        }
    }
    return text.size();
}

std::optional<double> decimal_number(std::string_view text) {
    const auto decimal = uikit::detail::Decimal::parse(text);
    return decimal ? decimal->to_double() : std::nullopt;
}

uikit::Result<> expect_text(bool fits, std::string_view what, std::string_view text) {
    if (fits) return {};
    return bad_data("expected ", what, ", found ", in_quotes(text));
}

/// A value that has no name is shown as its number.
uikit::Result<> check_enumerator(const Type& type, std::string_view text) {
    const auto number = parse_digits<std::int64_t>(text);
    for (const Member& member : type.members) {
        if (member.name == text) return {};
        if (member.value == number) return expect_text(false, member.name, text);
    }
    return expect_text(number.has_value(), uikit::detail::list_names(names_of(type.members)), text);
}

/// Refuses text that does not spell a value of this type. Of one with parts, only the start is
/// read.
uikit::Result<> check_spelling(const Schema& schema, const Type& type, std::string_view text) {
    switch (type.kind) {
        case Kind::enumeration: return check_enumerator(type, text);
        case Kind::text:
            return expect_text(text.size() >= 2 && text.starts_with('"') && text.ends_with('"'),
                               "text in double quotes", text);
        case Kind::optional:
            if (text == "none") return {};
            return check_spelling(schema, schema.of(type.members[0]), text);
        case Kind::list: return expect_text(text.starts_with('['), "a list in [ ]", text);
        case Kind::map:
        case Kind::record: return expect_text(text.starts_with('{'), "parts in { }", text);
        case Kind::variant:
            return expect_text(
                std::any_of(type.members.begin(), type.members.end(),
                            [&](const Member& one) { return text.starts_with(one.name + ' '); }),
                uikit::detail::list_names(names_of(type.members)) + " and then its value", text);
        default: break;
    }
    if (type.kind == Kind::floating && text.starts_with("nan(")) return {};
    const std::string zero(type.size, '\0');
    const auto parsed = parse_value(Value(schema, type, zero), text);
    if (!parsed) return parsed.error();
    return {};
}

/// `step` is a key or an index in its brackets.
uikit::Result<> check_row_step(const Schema& schema, const Type& table, std::string_view step) {
    if (!step.ends_with(']')) return expect_text(false, "a closing ]", step);
    const std::string_view key = step.substr(1, step.size() - 2);
    if (key == "*") return {};
    if (table.kind == Kind::map) return check_spelling(schema, schema.of(table.members[0]), key);
    const auto index = parse_digits<Count>(key);
    if (!index || table.count == 0) return expect_text(index.has_value(), "an index or *", key);
    return expect_text(*index < table.count, concat("an index below ", table.count), key);
}

/// In a table of entities, a step that is no key was meant as a name.
uikit::Error unknown_row(const Namer& namer, std::string_view table, std::string_view step,
                         const uikit::Error& as_key) {
    std::vector<std::string> names;
    for (const EntityRow& row : namer.entities()) {
        if (row.table == table) names.push_back(namer.name(row.entity));
    }
    if (names.empty() || !step.ends_with(']')) return as_key;
    const std::string_view name = step.substr(1, step.size() - 2);
    const std::vector<std::string_view> known(names.begin(), names.end());
    return make_error(ErrorCode::not_found, "there is no ", in_quotes(name), " at this tick",
                      uikit::detail::suggestion(name, known));
}

std::string_view unquoted(std::string_view text) {
    const bool is_quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
    return is_quoted ? text.substr(1, text.size() - 2) : text;
}

/// A record of zeros, to ask what one of its fields would mean. `storage` keeps its bytes.
Value blank_record(const Schema& schema, const Type& record, std::string& storage) {
    const auto index = static_cast<TypeIndex>(&record - schema.types.data());
    const Type optional{.kind = Kind::optional, .members = {{.type = index}}};
    auto filled = parse_value(Value(schema, optional, std::string_view("\0", 1)), "{}");
    if (!filled) return {};
    storage = filled->substr(1);
    return {schema, record, storage};
}

/// The first value that a path with `[*]` leads to.
Value first_match(const Value& root, std::string_view path) {
    const std::size_t star = path.find("[*]");
    const Value found = root.find(path.substr(0, star));
    if (star == std::string_view::npos) return found;
    Parts rows(found);
    for (Part row; rows.next(row);) {
        if (const Value match = first_match(row.value, path.substr(star + 3))) return match;
    }
    return {};
}

}  // namespace

Condition Condition::under(std::string_view rows) const {
    Condition whole = *this;
    const bool needs_dot = !field_.path.empty() && !field_.path.starts_with('[');
    whole.field_ = {concat(rows, "[*]", needs_dot ? "." : "", field_.path)};
    return whole;
}

Condition Condition::on_change(FieldRef field) {
    Condition condition;
    condition.field_ = std::move(field);
    return condition;
}

uikit::Result<Condition> Condition::parse(std::string_view text) {
    using uikit::detail::trim;
    text = trim(text);
    const std::size_t end = find_outside_keys(text, " =!<>");
    const std::string_view rest = trim(text.substr(end));
    Condition condition = on_change({std::string(text.substr(0, end))});
    if (rest == "changes") return condition;

    constexpr std::array<std::pair<std::string_view, Test>, 7> signs{{{"==", Test::equal},
                                                                      {"=", Test::equal},
                                                                      {"!=", Test::unequal},
                                                                      {"<=", Test::at_most},
                                                                      {">=", Test::at_least},
                                                                      {"<", Test::below},
                                                                      {">", Test::above}}};
    for (const auto& [sign, test] : signs) {
        if (!rest.starts_with(sign)) continue;
        condition.test_ = test;
        condition.text_ = trim(rest.substr(sign.size()));
        if (condition.text_.empty()) break;
        condition.number_ = decimal_number(condition.text_);
        if (condition.number_ || test == Test::equal || test == Test::unequal) return condition;
        return bad_data(sign, " needs a number, not ", in_quotes(condition.text_));
    }
    return bad_data("expected PATH changes, or PATH, one of == != < <= > >=, and a value");
}

uikit::Result<> Condition::resolve(const Namer& namer) {
    const Value& root = namer.state();
    field_ = FieldRef::of(namer, field_.path);
    const Schema& schema = root.schema();
    const Type* type = &root.type();
    std::string blank_bytes;
    Value blank;  // a field like the one at the end of the path, for when no row has that yet
    for (std::string_view rest = field_.path; !rest.empty();) {
        while (type->kind == Kind::optional) type = &schema.of(type->members[0]);
        blank = {};
        if (rest.starts_with('[') && (type->kind == Kind::list || type->kind == Kind::map)) {
            const std::string_view step =
                rest.substr(0, find_outside_keys(rest.substr(1), "]") + 2);
            if (auto known = check_row_step(schema, *type, step); !known) {
                const std::string table = field_.path.substr(0, field_.path.size() - rest.size());
                return unknown_row(namer, table, step, known.error());
            }
            rest.remove_prefix(step.size());
            type = &schema.of(type->members.back());
            continue;
        }
        if (rest.starts_with('.')) rest.remove_prefix(1);
        const std::string_view name = rest.substr(0, rest.find_first_of(".[", 1));
        rest.remove_prefix(name.size());
        std::vector<std::string_view> names;
        if (type->kind == Kind::record || type->kind == Kind::variant)
            names = names_of(type->members);
        const auto found = std::find(names.begin(), names.end(), name);
        if (found == names.end()) {
            return make_error(ErrorCode::not_found, "there is no field ", in_quotes(name),
                              uikit::detail::suggestion(name, names));
        }
        if (rest.empty()) blank = blank_record(schema, *type, blank_bytes).find(name);
        type = &schema.of(type->members[static_cast<std::size_t>(found - names.begin())]);
    }
    uikit::Result<> suits = check_test(schema, *type);
    if (suits || (test_ != Test::equal && test_ != Test::unequal)) return suits;

    // What is no value of the type may still be a name.
    const Value present = first_match(root, field_.path);
    const Value sample = present ? present : blank;
    if (!sample || namer.names().empty()) return suits;
    const auto raw = namer.raw_text(sample, unquoted(text_));
    if (raw && *raw != unquoted(text_)) return {};
    // A field's meaning may depend on its row, and it may still refer to someone who has gone.
    Condition probe = *this;
    probe.test_ = Test::equal;
    if (probe.holds(namer, root)) return {};
    return raw ? suits : raw.error();
}

uikit::Result<> Condition::check_test(const Schema& schema, const Type& field) const {
    if (test_ == Test::changes || (field.kind == Kind::optional && text_ == "none")) return {};
    if (field.kind == Kind::optional) return check_test(schema, schema.of(field.members[0]));
    const bool is_number = field.kind <= Kind::enumeration;
    if (test_ != Test::equal && test_ != Test::unequal) {
        if (is_number) return {};
        return bad_data(in_quotes(field_.path),
                        " is not a number, so it takes only ==, != or changes");
    }
    if (field.kind == Kind::text) return {};  // its quotes may be left out
    if (!is_number || !number_) return check_spelling(schema, field, text_);

    // A number is compared by value, however it is written: 5.0 is 5, and 1 is true.
    if (field.kind == Kind::floating || field.scale != 1) return {};
    const bool whole = *number_ == std::floor(*number_) && std::abs(*number_) < 1e15;
    if (whole && field.kind == Kind::enumeration) return {};
    if (field.kind == Kind::boolean && (*number_ == 0 || *number_ == 1)) return {};
    return check_spelling(schema, field, whole ? std::to_string(std::llround(*number_)) : text_);
}

bool Condition::equals(const Namer& namer, const Value& value) const {
    if (namer.is_named(value) && uikit::detail::same_name(namer.text(value), unquoted(text_))) {
        return true;
    }
    // What is shown counts too: a fixed-point field shows 2.8, though that is not quite what it
    // holds.
    const std::string shown = value.to_string(text_.size());
    if (shown == text_ || shown == '"' + text_ + '"') return true;
    const std::optional<double> number = value.number();
    return number && number_ && (number == number_ || decimal_number(shown) == number_);
}

bool Condition::passes(const Namer& namer, const Value& value) const {
    if (test_ == Test::changes) return true;
    if (test_ == Test::equal || test_ == Test::unequal)
        return equals(namer, value) == (test_ == Test::equal);
    const std::optional<double> number = value.number();
    if (!number) return false;
    // Only a number that is near can be shown as the same.
    const bool is_near = !(std::abs(*number - *number_) > 1 + std::abs(*number_) * 1e-6);
    if (is_near && equals(namer, value)) return test_ == Test::at_most || test_ == Test::at_least;
    return test_ == Test::at_most || test_ == Test::below ? *number < *number_ : *number > *number_;
}

void Condition::each_match(const Namer& namer, const Value& value, std::string_view rest,
                           std::string& path, Visit visit) const {
    const std::size_t star = rest.find("[*]");
    const std::size_t size = path.size();
    const Value found = value.find(rest.substr(0, star));
    path += rest.substr(0, star);
    if (star == std::string_view::npos) {
        if (found && passes(namer, found)) visit(path, found);
    } else {
        const std::size_t parent = path.size();
        found.each([&](const Part& row) {
            row.append_to(path);
            each_match(namer, row.value, rest.substr(star + 3), path, visit);
            path.resize(parent);
        });
    }
    path.resize(size);
}

void Condition::each_match_in_state(const Namer& namer, Visit visit) const {
    std::string path;
    if (!field_.moves) return each_match(namer, namer.state(), field_.path, path, visit);
    if (const EntityRow* row = namer.find(field_.entity)) {
        path = row->path();
        each_match(namer, row->part.value, std::string_view(field_.path).substr(field_.row_size),
                   path, visit);
    }
}

bool Condition::holds(const Namer& namer, const Value& root) const {
    bool found = false;
    std::string path;
    each_match(namer, root, field_.path, path,
               [&](const std::string&, const Value&) { found = true; });
    return found;
}

std::optional<FieldRef> Condition::starts_to_hold(const Namer& before, const Namer& now) const {
    // A match within an entity is told by that entity, since its row may move along a list.
    using Match = std::tuple<EntityRef, std::string, std::string_view>;
    const auto matches = [&](const Namer& namer) {
        std::vector<std::pair<Match, std::string>> paths;
        each_match_in_state(namer, [&](const std::string& path, const Value& value) {
            const EntityRow* row = namer.holder(value);
            const std::size_t row_size =
                row != nullptr ? std::min(row->path().size(), path.size()) : 0;
            paths.emplace_back(
                Match{row != nullptr ? row->entity : EntityRef{}, path.substr(row_size),
                      test_ == Test::changes ? value.bytes() : ""},
                path);
        });
        return paths;
    };
    const auto were = matches(before);
    const auto are = matches(now);
    if (were == are) return std::nullopt;
    const std::map<Match, std::string> earlier(were.begin(), were.end());
    const std::map<Match, std::string> later(are.begin(), are.end());
    for (const auto& [match, path] : later) {
        if (!earlier.contains(match)) return FieldRef::of(now, path);
    }
    for (const auto& [match, path] : earlier) {
        if (test_ == Test::changes && !later.contains(match)) return FieldRef::of(before, path);
    }
    return std::nullopt;
}

}  // namespace sim_bridge::detail
