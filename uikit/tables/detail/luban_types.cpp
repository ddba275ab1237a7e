#include <uikit/tables/detail/luban.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace uikit::tables::detail {
namespace {

struct BuiltIn {
    std::string_view name;
    std::string_view sized_name;
    Type type;
    std::string_view min{};
    std::string_view max{};
};

constexpr std::array<BuiltIn, 10> built_ins{{
    {"bool", "bool", Type::boolean},
    {"byte", "uint8", Type::integer, "0", "255"},
    {"short", "int16", Type::integer, "-32768", "32767"},
    {"int", "int32", Type::integer, "-2147483648", "2147483647"},
    {"long", "int64", Type::integer},
    {"bigint", "bigint", Type::integer},
    {"float", "float32", Type::number, "-3.4028235e38", "3.4028235e38"},
    {"double", "float64", Type::number},
    {"string", "text", Type::text},
    {"datetime", "time", Type::date},
}};

// Any bracket closes any other, as in the range `[0,1)`.
int depth_change(char c) {
    return c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
}

std::size_t find_outside_brackets(std::string_view text, std::string_view marks) {
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        depth += depth_change(text[i]);
        if (depth == 0 && marks.find(text[i]) != marks.npos) return i;
    }
    return text.npos;
}

std::string_view without_parentheses(std::string_view text) {
    while (text.starts_with('(') && find_outside_brackets(text, ")") == text.size() - 1)
        text = text.substr(1, text.size() - 2);
    return text;
}

// `int#range=[1,9]` or `(list#sep=\#)`.
struct Tagged {
    std::string_view name;
    std::map<std::string, std::string, std::less<>> tags{};

    std::optional<std::string> take(const std::string& key) {
        auto node = tags.extract(key);
        return node ? std::optional(std::move(node.mapped())) : std::nullopt;
    }
};

std::optional<Tagged> split_tags(std::string_view text) {
    text = without_parentheses(text);
    const std::size_t end = std::min(find_outside_brackets(text, "#"), text.size());
    Tagged tagged{text.substr(0, end)};
    std::vector<std::string> pairs;
    int depth = 0;
    for (std::size_t i = end; i < text.size(); ++i) {
        const bool escaped = text[i] == '\\' && i + 1 < text.size();
        depth += escaped ? 0 : depth_change(text[i]);
        if (text[i] == '#' && depth == 0) {
            pairs.emplace_back();
        } else {
            pairs.back() += text[escaped ? ++i : i];
        }
    }
    for (const std::string& written : pairs) {
        const std::string_view pair = without_parentheses(written);
        const std::size_t equals = pair.find_first_of("=:");
        if (!tagged.tags.emplace(trim(pair.substr(0, equals)), trim(pair.substr(equals + 1)))
                 .second)
            return std::nullopt;
    }
    return depth == 0 ? std::optional(tagged) : std::nullopt;
}

// Narrows the bounds of `type` to `[1,9]`, `(0,1]`, `[1,]` or `5`.
bool apply_range(std::string_view range, LubanType& type) {
    const auto narrow = [&](std::string_view text, bool open, bool upper) {
        if (text.empty()) return true;
        const std::optional<Decimal> value = Decimal::parse(text);
        if (!value || (type.type == Type::integer && text.find_first_of(".eE") != text.npos))
            return false;
        std::optional<LubanBound>& bound = upper ? type.max : type.min;
        if (!bound || !(upper ? is_less(bound->value, *value) : is_less(*value, bound->value)))
            bound = {*value, open};
        return true;
    };
    if (range.empty() || (type.type != Type::integer && type.type != Type::number)) return false;
    const std::size_t comma = range.find(',');
    if (comma == range.npos) return narrow(range, false, false) && narrow(range, false, true);
    return range.find_first_of("[(") == 0 && range.find_first_of("])") == range.size() - 1 &&
           narrow(trim(range.substr(1, comma - 1)), range.front() == '(', false) &&
           narrow(trim(range.substr(comma + 1, range.size() - comma - 2)), range.back() == ')',
                  true);
}

void note_unknown_tags(Tagged& tagged, LubanType& type) {
    tagged.take("sep");  // it means nothing to a single value
    if (!tagged.tags.empty() && type.unsupported.empty())
        type.unsupported = "the tag " + in_quotes('#' + tagged.tags.begin()->first);
}

Result<> read_value_type(Tagged tagged, LubanType& type) {
    std::string_view name = tagged.name;
    for (; name.ends_with('?') || name.ends_with('!'); name.remove_suffix(1))
        (name.ends_with('?') ? type.nullable : type.not_default) = true;
    if (type.list && type.nullable) return Error("the items of a list cannot be nullable");
    const auto known =
        std::find_if(built_ins.begin(), built_ins.end(), [&](const BuiltIn& built_in) {
            return built_in.name == name || built_in.sized_name == name;
        });
    if (known == built_ins.end()) {
        type.unsupported = "the type " + in_quotes(type.spelling);
        return {};
    }
    type.type = known->type;
    if (!known->max.empty()) {
        type.min = {*Decimal::parse(known->min)};
        type.max = {*Decimal::parse(known->max)};
    }
    if (const std::optional<std::string> range = tagged.take("range");
        range && !apply_range(*range, type))
        return Error(concat("the range ", in_quotes(*range), " does not suit ", name,
                            "; write one of numbers, such as [0,9] or (0,]"));
    const std::string escape = fold_name(tagged.take("escape").value_or("0"));
    type.escapes = type.type == Type::text && (escape == "1" || escape == "true");
    if (escape != "0" && escape != "false" && !type.escapes)
        return Error("#escape is 0 or 1, and is for strings");
    note_unknown_tags(tagged, type);
    return {};
}

}  // namespace

Result<LubanType> parse_luban_type(std::string_view text) {
    const std::vector<std::string> parts = split_unescaped(text, '&');
    LubanType type{.spelling = parts.empty() ? "" : std::string(trim(parts[0])), .nullable = false};
    if (type.spelling.empty()) return LubanType{.unsupported = "a column with no type"};
    for (const std::string_view attribute : std::span(parts).subspan(1)) {
        const std::size_t equals = attribute.find('=');
        const std::string_view key = trim(attribute.substr(0, equals));
        if (equals == attribute.npos || (key != "group" && key != "comment" && key != "tags"))
            return Error(concat("Luban takes only group, comment and tags after &, and not ",
                                in_quotes(attribute)));
        if (key == "comment") type.comment = trim(attribute.substr(equals + 1));
    }

    const std::string spelling = type.spelling;
    std::string_view rest = without_parentheses(spelling);
    const std::size_t comma = find_outside_brackets(rest, ",;");
    std::optional<Tagged> container = split_tags(rest.substr(0, comma));
    if (container && comma != rest.npos &&
        (container->name == "list" || container->name == "array" || container->name == "set")) {
        type.list = true;
        type.set = container->name == "set";
        type.separators = container->take("sep").value_or("");
        note_unknown_tags(*container, type);
        rest = trim(rest.substr(comma + 1));
    }
    std::optional<Tagged> value = split_tags(rest);
    if (!container || !value)
        return Error(concat("the type ", in_quotes(spelling),
                            " repeats a tag, or has a bracket with no match"));
    if (Result<> read = read_value_type(std::move(*value), type); !read) return read.error();
    return type;
}

std::vector<std::string> split_unescaped(std::string_view text, char mark) {
    std::vector<std::string> parts(1);
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == mark) {
            parts.emplace_back();
        } else if (text[i] != '\\') {
            parts.back() += text[i];
        } else if (++i < text.size()) {
            parts.back() += concat(text[i] == mark ? "" : "\\", text[i]);
        }
    }
    if (parts.size() > 1 && parts.back().empty()) parts.pop_back();
    return parts;
}

bool is_less(const Decimal& a, const Decimal& b) {
    const auto sign = [](const Decimal& d) { return d.digits.empty() ? 0 : d.negative ? -1 : 1; };
    const auto size = [](const Decimal& d) {
        return std::pair(static_cast<int>(d.digits.size()) + d.exponent,
                         std::string_view(d.digits));
    };
    if (sign(a) != sign(b) || sign(a) == 0) return sign(a) < sign(b);
    return a.negative ? size(b) < size(a) : size(a) < size(b);
}

}  // namespace uikit::tables::detail
