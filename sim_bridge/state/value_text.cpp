#include <sim_bridge/state/detail/value_text.hpp>

#include <sim_bridge/state/fixed_text.hpp>
#include <sim_bridge/state/namer.hpp>
#include <sim_bridge/state/schema.hpp>
#include <sim_bridge/state/value.hpp>
#include <uikit/core/message.hpp>
#include <uikit/io/json.hpp>

#include <array>
#include <charconv>
#include <cmath>
#include <set>

namespace sim_bridge {
namespace {

using detail::characters;
using uikit::detail::hex;
using uikit::detail::json_string;

template <class Number>
void append_chars(std::string& out, Number number) {
    std::array<char, 32> digits{};
    out.append(digits.data(),
               std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

void append_integer(std::string& out, const detail::Type& type, std::int64_t raw) {
    const bool negative = type.is_signed && raw < 0;
    const auto bits = static_cast<std::uint64_t>(raw);
    detail::append_fixed(out, negative, negative ? 0 - bits : bits,
                         static_cast<std::uint64_t>(type.scale));
}

template <class Float, class Bits>
void append_float(std::string& out, const char* at) {
    const auto number = detail::load<Float>(at);
    if (!std::isnan(number)) return append_chars(out, number);
    out += "nan(0x" + hex(detail::load<Bits>(at), 0) + ')';
}

/// Unlike JSON, this keeps bytes that are not UTF-8 apart, so that the text reads back exactly.
void append_quoted(std::string& out, std::string_view text, std::size_t limit) {
    out += '"';
    for (const std::size_t start = out.size(); !text.empty();) {
        if (out.size() - start > limit) {
            out += "...";
            break;
        }
        const auto point = uikit::detail::first_code_point(text);
        if (point.value == '\n') {
            out += "\\n";
        } else if (!point.valid || point.value < 0x20 || point.value == 0x7f) {
            out += (point.valid ? "\\u00" : "\\x") + hex(static_cast<unsigned char>(text[0]), 2);
        } else {
            if (point.value == '"' || point.value == '\\') out += '\\';
            out += text.substr(0, point.size);
        }
        text.remove_prefix(point.size);
    }
    out += '"';
}

void append_enumerator(std::string& out, const detail::Type& type, std::int64_t value) {
    for (const detail::Member& member : type.members) {
        if (member.value == value) return void(out += member.name);
    }
    append_chars(out, value);
}

void append_parts(std::string& out, const Value& value, std::size_t limit, const Namer* namer) {
    const Kind kind = value.kind();
    const std::size_t start = out.size();
    if (kind != Kind::variant) out += kind == Kind::list ? '[' : '{';
    detail::Parts parts(value);
    for (Part part; parts.next(part);) {
        if (part.index > 0) out += ", ";
        const std::size_t used = out.size() - start;
        if (used > limit) {
            out += "...";
            break;
        }
        if (namer != nullptr && namer->append_label(out, part)) {
            out += ": ";
        } else if (part.key) {
            detail::append_text(out, part.key, limit - used, namer);
            out += ": ";
        } else if (kind == Kind::record) {
            (out += part.name) += ": ";
        } else if (kind == Kind::variant &&
                   (namer == nullptr || part.value.kind() == Kind::record)) {
            (out += part.name) += ' ';
        }
        detail::append_text(out, part.value, limit - used, namer);
    }
    if (kind != Kind::variant) out += kind == Kind::list ? ']' : '}';
}

/// Names can be far longer than the bytes that they stand for. Beyond this, JSON goes without.
constexpr std::size_t max_named_json = 256U << 20U;

void append_json(std::string& out, const Value& value, std::size_t depth, const Namer* namer);

/// Whether a list's or a map's parts have names, and so are the members of an object. Those differ.
bool has_distinct_names(const Value& value, const Namer* namer) {
    if (namer == nullptr || value.size() > Namer::max_entities) return false;
    bool any_named = false;
    std::string label;
    value.each(
        [&](const Part& part) { any_named = any_named || namer->append_label(label, part); });
    if (!any_named) return false;
    std::set<std::uint64_t> labels;
    value.each([&](const Part& part) { labels.insert(detail::hash_bytes(namer->label(part))); });
    return labels.size() == value.size();
}

void append_json_parts(std::string& out, const Value& value, std::size_t depth,
                       const Namer* namer) {
    const bool by_name = has_distinct_names(value, namer);
    const bool is_list = value.kind() == Kind::list && !by_name;
    bool one_line = is_list || value.size() <= 4;
    value.each([&](const Part& part) { one_line = one_line && part.value.size() == 0; });
    const auto new_line = [&](std::size_t indent) { (out += '\n').append(2 * indent, ' '); };

    out += is_list ? '[' : '{';
    value.each([&](const Part& part) {
        if (part.index > 0) out += one_line ? ", " : ",";
        if (!one_line) new_line(depth + 1);
        if (by_name) {
            out += json_string(namer->label(part));
        } else if (part.key.kind() == Kind::text &&
                   uikit::detail::is_valid_utf8(characters(part.key))) {
            // Keys that differ only in bytes that are not UTF-8 must not come out the same.
            out += json_string(characters(part.key));
        } else if (!is_list) {
            out += json_string(part.key ? part.key.to_string(std::string::npos) : part.name);
        }
        if (!is_list) out += ": ";
        append_json(out, part.value, depth + 1, namer);
    });
    if (!one_line) new_line(depth);
    out += is_list ? ']' : '}';
}

void append_json(std::string& out, const Value& value, std::size_t depth, const Namer* namer) {
    if (out.size() > max_named_json) namer = nullptr;
    if (std::string name; namer != nullptr && namer->append_name(name, value)) {
        return void(out += name == "none" ? "null" : json_string(name));
    }
    switch (value.kind()) {
        case Kind::optional: out += "null"; break;
        case Kind::text: out += json_string(characters(value)); break;
        case Kind::boolean:
        case Kind::integer: value.append_string(out); break;
        case Kind::floating:
            if (std::isfinite(*value.number())) return value.append_string(out);
            [[fallthrough]];
        case Kind::enumeration:
        case Kind::id: out += json_string(value.to_string()); break;
        default: append_json_parts(out, value, depth, namer); break;
    }
}

}  // namespace

void detail::append_text(std::string& out, const Value& value, std::size_t limit,
                         const Namer* namer) {
    if (!value) return void(out += "absent");
    if (namer != nullptr && namer->append_name(out, value)) return;
    const Type& type = value.held().type();
    const char* at = value.held().bytes().data();
    switch (type.kind) {
        case Kind::optional: out += "none"; break;
        case Kind::boolean: out += *at != 0 ? "true" : "false"; break;
        case Kind::integer: append_integer(out, type, detail::load_integer(type, at)); break;
        case Kind::enumeration: append_enumerator(out, type, detail::load_integer(type, at)); break;
        case Kind::text: append_quoted(out, characters(value), limit); break;
        case Kind::floating:
            if (type.size == 4) return append_float<float, std::uint32_t>(out, at);
            return append_float<double, std::uint64_t>(out, at);
        case Kind::id:
            if (detail::load<std::uint64_t>(at) == 0) return void(out += "none");
            append_chars(out, detail::load<std::uint32_t>(at));
            out += ':';
            append_chars(out, detail::load<std::uint32_t>(at + 4));
            break;
        default: append_parts(out, value, limit, namer); break;
    }
}

std::string detail::to_json(const Value& value, const Namer* namer) {
    std::string out;
    append_json(out, value, 0, namer);
    return out;
}

void Value::append_string(std::string& out, std::size_t limit) const {
    detail::append_text(out, *this, limit, nullptr);
}

std::string Value::to_string(std::size_t limit) const {
    std::string out;
    append_string(out, limit);
    return out;
}

std::string Value::to_json() const {
    return detail::to_json(*this, nullptr);
}

}  // namespace sim_bridge
