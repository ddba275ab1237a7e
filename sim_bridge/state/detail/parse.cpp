#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/fixed_text.hpp>
#include <sim_bridge/state/schema.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace sim_bridge::detail {
namespace {

using Parsed = uikit::Result<std::string>;

constexpr std::size_t max_edit_bytes = 64 << 20;

uikit::Error expected(std::string_view what, std::string_view text) {
    return bad_data("expected ", what, ", found ", in_quotes(text));
}

template <class Number>
std::string bytes_of(Number number, std::size_t size = sizeof(Number)) {
    return {reinterpret_cast<const char*>(&number), size};
}

Parsed parse_integer(const Type& type, std::string_view text) {
    const auto scale = static_cast<std::uint64_t>(type.scale);
    const auto number = uikit::detail::Decimal::parse(text);
    const bool negative = number && number->negative;
    std::uint64_t most = std::numeric_limits<std::uint64_t>::max() >> (64 - type.size * 8);
    if (type.is_signed) most = most / 2 + (negative ? 1 : 0);
    if (negative && !type.is_signed) most = 0;

    const bool readable = number && (scale != 1 || number->exponent >= 0);
    if (const auto steps = readable ? to_steps(*number, scale, most) : std::nullopt) {
        return bytes_of(negative ? 0 - *steps : *steps, type.size);
    }
    return expected(concat(scale == 1 ? "a whole number" : "a number", " that fits ", type.size * 8,
                           type.is_signed ? " bits" : " bits without a sign"),
                    text);
}

template <class Float>
Parsed parse_float(std::string_view text) {
    constexpr Float infinity = std::numeric_limits<Float>::infinity();
    if (text == "inf" || text == "-inf") return bytes_of(text == "inf" ? infinity : -infinity);
    const auto decimal = uikit::detail::Decimal::parse(text);
    const std::optional<double> number = decimal ? decimal->to_double() : std::nullopt;
    if (!number || std::isinf(static_cast<Float>(*number))) return expected("a number", text);
    return bytes_of(
        std::copysign(static_cast<Float>(*number), text[0] == '-' ? Float{-1} : Float{1}));
}

Parsed parse_id(std::string_view text) {
    if (text == "none") return bytes_of(std::uint64_t{0});
    const std::size_t colon = text.find(':');
    const auto index = parse_digits<std::uint32_t>(text.substr(0, colon));
    const auto generation = parse_digits<std::uint32_t>(text.substr(colon + 1));
    if (colon == text.npos || !index || !generation)
        return expected("an id such as 3:1, or none", text);
    return bytes_of(*index) + bytes_of(*generation);
}

/// Appends what the escape at the front of `text` stands for. Returns its size, or 0 if it is bad.
std::size_t append_escape(std::string& out, std::string_view text) {
    if (text.starts_with("\\\\") || text.starts_with("\\\"") || text.starts_with("\\n")) {
        out += text[1] == 'n' ? '\n' : text[1];
        return 2;
    }
    const bool is_byte = text.starts_with("\\x");
    const std::size_t size = is_byte ? 4 : 6;
    if ((!is_byte && !text.starts_with("\\u")) || text.size() < size) return 0;
    const auto code = parse_digits<std::uint16_t>(text.substr(2, size - 2), 16);
    if (!code) return 0;
    if (is_byte) {
        out += static_cast<char>(*code);
    } else {
        uikit::detail::append_utf8(out, *code);
    }
    return size;
}

/// Quoted text has the escapes that `Value::to_string` writes. Any other text stands for itself.
Parsed parse_text(std::string_view text) {
    if (text.size() < 2 || !text.starts_with('"') || !text.ends_with('"')) {
        return bytes_of(static_cast<Count>(text.size())).append(text);
    }
    std::string plain;
    for (std::string_view rest = text.substr(1, text.size() - 2); !rest.empty();) {
        if (!rest.starts_with('\\')) plain += rest[0];
        const std::size_t size = rest.starts_with('\\') ? append_escape(plain, rest) : 1;
        if (size == 0) return expected(R"(\\, \", \n, \xNN or \uNNNN)", rest);
        rest.remove_prefix(size);
    }
    return bytes_of(static_cast<Count>(plain.size())) + plain;
}

uikit::Result<std::size_t> parse_member(const Type& type, std::string_view text) {
    std::string names;
    for (std::size_t i = 0; i < type.members.size(); ++i) {
        if (type.members[i].name == text) return i;
        names += (i == 0 ? "one of " : ", ") + type.members[i].name;
    }
    return expected(names, text);
}

/// False when the type is endless or huge, as only one from a file can be.
bool append_zero(std::string& out, const Schema& schema, const Type& type, int depth) {
    if (depth > max_depth || out.size() > max_edit_bytes) return false;
    const auto append_member = [&](const Member& member) {
        return append_zero(out, schema, schema.of(member), depth + 1);
    };
    if (type.kind == Kind::enumeration) {
        out += bytes_of(type.members[0].value, type.size);
    } else if (type.kind == Kind::variant) {
        out += '\0';
        return append_member(type.members[0]);
    } else if (type.count != 0 || (type.kind == Kind::record && !type.members.empty())) {
        for (Count i = 0; i < std::max<Count>(type.count, 1); ++i) {
            if (!std::all_of(type.members.begin(), type.members.end(), append_member)) return false;
        }
    } else {
        out.append(type.size != 0 ? type.size : type.kind == Kind::optional ? 1 : sizeof(Count), 0);
    }
    return true;
}

Parsed with_zeros(std::string bytes, const Schema& schema, const Member& member,
                  std::size_t count) {
    for (; count > 0; --count) {
        if (!append_zero(bytes, schema, schema.of(member), 0)) {
            return make_error(ErrorCode::too_large, "the new value would be over 64 MB");
        }
    }
    return bytes;
}

Parsed parse_length(const Value& old, std::string_view text) {
    const std::optional<Count> parsed = parse_digits<Count>(text);
    if (!parsed) return expected("the list's new length", text);
    const Count length = *parsed;
    std::string bytes = bytes_of(length);
    old.each([&](const Part& part) {
        if (part.index < length) bytes += part.value.bytes();
    });
    return with_zeros(std::move(bytes), old.schema(), old.type().members[0],
                      length - std::min<std::size_t>(length, old.size()));
}

Parsed parse_optional(const Value& old, std::string_view text) {
    if (text == "none") return std::string(1, '\0');
    const Schema& schema = old.schema();
    const Member& member = old.type().members[0];
    Parsed held = old.bytes()[0] != 0 ? Parsed(std::string(old.bytes().substr(1)))
                                      : with_zeros("", schema, member, 1);
    if (held && text != "{}") {
        held = parse_value(Value(schema, schema.of(member), *held), text);
    }
    return held ? Parsed('\1' + *held) : held;
}

}  // namespace

uikit::Result<std::string> parse_value(const Value& old, std::string_view text) {
    const Type& type = old.type();
    switch (type.kind) {
        case Kind::boolean:
            if (text != "true" && text != "false") return expected("true or false", text);
            return bytes_of(text == "true");
        case Kind::integer: return parse_integer(type, text);
        case Kind::floating:
            return type.size == 4 ? parse_float<float>(text) : parse_float<double>(text);
        case Kind::id: return parse_id(text);
        case Kind::text: return parse_text(text);
        case Kind::optional: return parse_optional(old, text);
        case Kind::enumeration:
        case Kind::variant: {
            const auto index = parse_member(type, text);
            if (!index) return index.error();
            const Member& member = type.members[*index];
            if (type.kind == Kind::enumeration) return bytes_of(member.value, type.size);
            return with_zeros(bytes_of(*index, 1), old.schema(), member, 1);
        }
        case Kind::list:
            if (type.count == 0) return parse_length(old, text);
            [[fallthrough]];
        default: return bad_data("this has parts: set one of them");
    }
}

}  // namespace sim_bridge::detail
