#include <uikit/io/json.hpp>

#include <uikit/core/message.hpp>
#include <uikit/io/detail/json_tree.hpp>
#include <uikit/text/decimal.hpp>

#include <charconv>

namespace uikit::detail {
namespace {

std::optional<Decimal> decimal_of(const Json& value) {
    return value.is_number() ? Decimal::parse(value.text()) : std::nullopt;
}

}  // namespace

Place JsonTree::place(std::uint32_t index, const Token& token) const {
    std::string path;
    for (; index != 0; index = nodes[index].parent) {
        const Node& node = nodes[index];
        const bool in_array = nodes[node.parent].kind == JsonKind::array;
        path.insert(0, in_array ? concat('[', node.ordinal, ']') : json_path_step(text(node.key)));
    }
    if (path.starts_with('.')) path.erase(0, 1);
    return {.file = file, .line = token.line, .column = token.column, .within = std::move(path)};
}

JsonKind Json::kind() const noexcept {
    return *this ? tree_->nodes[index_].kind : JsonKind::absent;
}

std::string_view Json::text() const noexcept {
    if (!*this) return {};
    const JsonTree::Node& node = tree_->nodes[index_];
    return node.is_container() ? std::string_view() : tree_->text(node.value);
}

std::optional<bool> Json::boolean() const noexcept {
    if (kind() != JsonKind::boolean) return std::nullopt;
    return text() == "true";
}

std::optional<std::int64_t> Json::integer() const {
    const std::optional<Decimal> exact = decimal_of(*this);
    return exact ? exact->to_integer() : std::nullopt;
}

std::optional<std::uint64_t> Json::unsigned_integer() const {
    const std::optional<Decimal> exact = decimal_of(*this);
    if (!exact) return std::nullopt;
    const std::string digits = exact->to_string();
    const char* const last = digits.data() + digits.size();
    std::uint64_t value = 0;
    const auto [stop, error] = std::from_chars(digits.data(), last, value);
    if (error != std::errc{} || stop != last) return std::nullopt;
    return value;
}

std::optional<double> Json::number() const {
    const std::optional<Decimal> exact = decimal_of(*this);
    return exact ? exact->to_double() : std::nullopt;
}

std::size_t Json::size() const noexcept {
    return *this && tree_->nodes[index_].is_container() ? tree_->nodes[index_].value.size : 0;
}

Json::Iterator Json::begin() const noexcept {
    return Iterator(*this ? Json(tree_, index_ + 1) : Json());
}

Json::Iterator Json::end() const noexcept {
    return Iterator(*this ? Json(tree_, tree_->nodes[index_].next) : Json());
}

Json::Iterator& Json::Iterator::operator++() noexcept {
    at_.index_ = at_.tree_->nodes[at_.index_].next;
    return *this;
}

Json Json::find(std::string_view name) const noexcept {
    if (!is_object()) return {};
    for (const Json member : *this) {
        if (member.key() == name) return member;
    }
    return {};
}

std::string_view Json::key() const noexcept {
    return *this ? tree_->text(tree_->nodes[index_].key) : std::string_view();
}

Place Json::place() const {
    return *this ? tree_->place(index_, tree_->nodes[index_].value) : Place{};
}

Place Json::key_place() const {
    if (!*this || tree_->nodes[index_].key.line == 0) return place();
    return tree_->place(index_, tree_->nodes[index_].key);
}

std::uint32_t Json::line() const noexcept {
    return *this ? tree_->nodes[index_].value.line : 0;
}

std::uint32_t Json::column() const noexcept {
    return *this ? tree_->nodes[index_].value.column : 0;
}

std::string Json::describe() const {
    switch (kind()) {
        case JsonKind::absent: return "nothing";
        case JsonKind::array: return "an array";
        case JsonKind::object: return "an object";
        case JsonKind::string: return in_quotes(text());
        default: return concat(text().substr(0, 80), text().size() > 80 ? "..." : "");
    }
}

std::string Json::dump() const {
    if (is_string()) return json_string(text());
    if (!is_array() && !is_object()) return std::string(text());
    std::string result(1, is_array() ? '[' : '{');
    for (const Json item : *this) {
        if (result.size() > 1) result += ',';
        if (is_object()) result += json_string(item.key()) + ':';
        result += item.dump();
    }
    result += is_array() ? ']' : '}';
    return result;
}

std::string json_path_step(std::string_view key) {
    const bool awkward = key.empty() || key.size() > 80 || key.find_first_of(" .[]") != key.npos;
    return awkward ? concat('[', in_quotes(key), ']') : concat('.', key);
}

std::string json_string(std::string_view text) {
    std::string result(1, '"');
    while (!text.empty()) {
        const CodePoint c = first_code_point(text);
        text.remove_prefix(c.size);
        switch (c.value) {
            case '"': result += "\\\""; break;
            case '\\': result += "\\\\"; break;
            case '\n': result += "\\n"; break;
            case '\r': result += "\\r"; break;
            case '\t': result += "\\t"; break;
            default:
                if (c.value < 0x20 || (c.value >= 0x7F && c.value < 0xA0)) {
                    result += "\\u" + hex(c.value, 4);
                } else {
                    append_utf8(result, c.value);
                }
        }
    }
    result += '"';
    return result;
}

}  // namespace uikit::detail
