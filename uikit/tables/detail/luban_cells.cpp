// The part of CellReader that reads a cell of a Luban sheet.

#include <uikit/tables/detail/cell_reader.hpp>

#include <algorithm>
#include <charconv>
#include <set>
#include <tuple>

namespace uikit::tables::detail {
namespace {

// As .NET's Regex.Unescape, without its octal and control escapes.
std::optional<std::string> unescape(std::string_view text) {
    constexpr std::string_view letters = "abefnrtv";
    constexpr std::string_view controls = "\a\b\x1B\f\n\r\t\v";
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\\') {
            plain += text[i];
            continue;
        }
        const char c = ++i < text.size() ? text[i] : '\0';
        if (c == 'x' || c == 'u') {
            const std::string_view hex = text.substr(i + 1, c == 'x' ? 2 : 4);
            std::uint32_t unit = 0;
            const char* const stop =
                std::from_chars(hex.data(), hex.data() + hex.size(), unit, 16).ptr;
            if (stop - hex.data() != (c == 'x' ? 2 : 4) || unit >> 11U == 0x1B) return std::nullopt;
            append_utf8(plain, unit);
            i += hex.size();
        } else if (const std::size_t letter = letters.find(c); letter != letters.npos) {
            plain += controls[letter];
        } else if (std::string_view(R"( !"#$%&'()*+,-./:;<=>?@[\]^`{|}~)").find(c) !=
                   std::string_view::npos) {
            plain += c;
        } else {
            return std::nullopt;
        }
    }
    return plain;
}

bool is_luban_date(std::string_view text) {
    std::string shape(text.substr(0, 30));
    std::replace_if(shape.begin(), shape.end(), [](char c) { return c >= '0' && c <= '9'; }, '0');
    const std::size_t space = std::min(shape.find(' '), shape.size());
    const std::string day = shape.substr(0, space);
    const std::string time = shape.substr(space);
    return (day == "0000-0-0" || day == "0000-00-0" || day == "0000-0-00" || day == "0000-00-00") &&
           (time.empty() || time == " 00:00" || time == " 00:00:00");
}

// Luban takes fewer spellings than other tables do. Gives the ones to use, or nothing if `raw` is
// one.
std::string_view misspelt(const Raw& raw, Type type) {
    const std::string_view text = trim(raw.text);
    switch (type) {
        case Type::integer:
            if (Decimal::parse(text) && text.find_first_of(".eE") == text.npos) return {};
            return "a whole number in plain digits";
        case Type::number:
            return Decimal::parse(text) && is_ascii(raw.text)
                       ? ""
                       : "a plain number such as 1500 or 2.5";
        case Type::boolean:
            for (const char* word : {"true", "false", "1", "0", "yes", "no", "y", "n"}) {
                if (equal_ignoring_case(text, word)) return {};
            }
            return "true, false, 1, 0, yes, no, y or n";
        case Type::date:
            return raw.kind == RawKind::date || is_luban_date(raw.text)
                       ? ""
                       : "a date such as 2024-03-15 08:30";
        case Type::text:
            if (raw.kind != RawKind::date && !(raw.kind == RawKind::text && raw.punctuated))
                return {};
            return "text, in a cell that is not formatted as a date or a time";
        default: return {};
    }
}

std::string describe_bounds(const LubanType& type) {
    const auto side = [](const std::optional<LubanBound>& bound) {
        return bound ? bound->value.to_string() : "";
    };
    return concat(type.min && !type.min->open ? '[' : '(', side(type.min), ", ", side(type.max),
                  type.max && !type.max->open ? ']' : ')');
}

bool is_beyond(const Decimal& value, const LubanType& type) {
    const auto& [min, max] = std::tie(type.min, type.max);
    return (min && (min->open ? !is_less(min->value, value) : is_less(value, min->value))) ||
           (max && (max->open ? !is_less(value, max->value) : is_less(max->value, value)));
}

}  // namespace

Value CellReader::read_luban(std::span<const Raw> cells) {
    const LubanType& type = luban_->type;
    const bool single = !column_.list || (type.type != Type::any && !type.list);
    if (single && !cells.empty() && cells.back().position > 0 && type.type != Type::any &&
        !type.list)
        return fail(concat("Luban reads only the first cell under the heading of ",
                           in_quotes(type.spelling)));
    if (!luban_->default_text.empty() && (cells.empty() || !single)) {
        with_defaults_.assign(single ? 1 : luban_->width, {luban_->default_text});
        for (const Raw& raw : cells) with_defaults_[raw.position] = raw;
        cells = with_defaults_;
    }
    if (cells.empty()) return read_luban_blank();
    if (cells.size() == 1 && cells[0].text == "null" && type.nullable) {
        const Raw null{"", RawKind::null};
        return read_empty({&null, 1});
    }
    const bool own_list = type.list && column_.list && !luban_->schema_typed;
    const Value value = own_list ? read_luban_list(cells) : read_filled(cells);
    if (!type.set || value.kind() != Kind::list) return value;
    std::set<std::string> seen;
    std::string scratch;
    for (const Value& item : table_.items_of(value)) {
        const std::string_view text = table_.spelling(item, index_, scratch);
        if (!seen.emplace(text).second)
            return fail(concat("the set has ", in_quotes(text), " twice"));
    }
    return value;
}

Value CellReader::read_luban_blank() {
    const LubanType& type = luban_->type;
    // A template's first column is optional if its schema's is.
    const bool key = luban_->first && !column_.list && !(type.nullable && luban_->schema_typed);
    if (luban_->non_empty || key) {
        return fail(concat("expected ", expectation(),
                           ", found an empty cell, which Luban refuses ",
                           luban_->non_empty ? "under this heading" : "in the first column"));
    }
    if (type.nullable || column_.list || column_.required || type.type == Type::any)
        return read_empty({});
    if (luban_->schema_default) return check_luban_rules(default_);
    if (type.type == Type::date) return fail("expected a date, found an empty cell");
    if (type.type == Type::text)
        return check_luban_rules(Value::of(data_.type == Type::text ? Kind::blank : Kind::null));
    const Value zero = read_item({type.type == Type::boolean ? "false" : "0"});
    if (!faults_.empty()) faults_.back() += ", which is how Luban reads an empty cell";
    return zero;
}

// The heading's separators split each cell. The type's split the first piece, and drop the rest.
Value CellReader::read_luban_list(std::span<const Raw> cells) {
    const LubanType& type = luban_->type;
    const std::size_t start = table_.items.size();
    std::size_t pieces = 0;
    for (const Raw& cell : cells) {
        const bool split = !column_.separators.empty();
        if ((split || cells.size() == 1) &&
            refuse_if_reformatted(cell, split ? column_.separators : ","))
            continue;
        // Luban does not split a default by the heading's separators.
        const bool is_default = cell.text.data() == luban_->default_text.data();
        each_piece(cell, is_default ? "" : luban_->separators, [&](const Raw& piece) {
            if (++pieces == 2 && !type.separators.empty())
                fail(
                    "Luban reads only the first cell of a list whose type has #sep; give #sep to "
                    "the heading");
            each_piece(piece, type.separators, [&](const Raw& item) {
                if (item.text == "}") fail("Luban ends a list at \"}\", and drops the rest");
                table_.items.push_back(read_item(item));
            });
        });
    }
    if (!faults_.empty()) return Value::of(Kind::invalid);
    return Value::range(Kind::list, start, table_.items.size() - start);
}

Value CellReader::read_luban_item(Raw raw) {
    const LubanType& type = luban_->type;
    if (raw.kind == RawKind::fault) return refuse(raw);
    if (raw.text == "null") {
        return fail(concat("Luban reads \"null\" as no value, which ",
                           column_.list ? "a list" : in_quotes(type.spelling), " cannot hold"));
    }
    // A schema that repeats the sheet's type, as a template's does, allows every usual spelling.
    if ((!luban_->schema_typed || data_.type != type.type) && (column_.list || !type.list)) {
        if (const std::string_view wanted = misspelt(raw, type.type); !wanted.empty()) {
            const bool unsplit = type.list && column_.separators.empty();
            return fail(
                concat("expected ", wanted, " for Luban's ", in_quotes(type.spelling), ", found ",
                       in_quotes(raw.text),
                       unsplit ? "; a list in one cell needs #sep, as in (list#sep=|),int" : ""));
        }
        if (type.type == Type::number) raw = {trim(raw.text), RawKind::number};
        if (type.type == Type::text && raw.kind == RawKind::boolean)
            raw = {raw.text == "true" ? "True" : "False"};
    }
    const bool textual = data_.type == Type::text || data_.type == Type::any;
    if (raw.text == "\"\"" && textual)
        return column_.required && !column_.list ? read_empty({})
                                                 : check_luban_rules(Value::of(Kind::blank));
    if (!type.escapes) return check_luban_rules(read_one(raw));
    const std::optional<std::string> plain = unescape(raw.text);
    if (!plain)
        return refuse(
            raw, R"(, which has an escape other than \n, \t, \\, \x41, \u91d1 and their like)");
    return check_luban_rules(read_one({*plain}));
}

Value CellReader::check_luban_rules(const Value& value) {
    const LubanType& type = luban_->type;
    if (value.kind() == Kind::invalid || !(type.min || type.max || type.not_default)) return value;
    std::string scratch;
    const std::string_view text = table_.spelling(value, index_, scratch);
    const std::optional<Decimal> number = Decimal::parse(text);
    if (number && is_beyond(*number, type))
        return fail(concat(text, " is outside ", describe_bounds(type), ", the range of ",
                           in_quotes(type.spelling)));
    const bool is_default = type.type == Type::text ? text.empty() : text == "0" || text == "false";
    if (type.not_default && is_default)
        return fail(
            concat("the ! of ", in_quotes(type.spelling), " rules out 0, false and empty text"));
    return value;
}

}  // namespace uikit::tables::detail
