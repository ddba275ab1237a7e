#include <uikit/inventory/properties.hpp>

#include <uikit/core/decimal.hpp>
#include <uikit/core/spelling.hpp>

#include <algorithm>
#include <cmath>

namespace uikit {
namespace {

auto position_of(auto& properties, std::string_view name) {
    return std::partition_point(properties.begin(), properties.end(),
                                [&](const auto& property) { return property.name < name; });
}

std::optional<detail::Decimal> spelled_number(const Properties::Value* value) {
    const auto* text = std::get_if<std::string>(value);
    return text != nullptr ? detail::Decimal::parse(*text) : std::nullopt;
}

}  // namespace

Properties::Properties(std::initializer_list<Property> properties) {
    for (const auto& [name, value] : properties) set(name, value);
}

Properties& Properties::set(std::string_view name, Value value) {
    const auto at = position_of(properties_, name);
    if (at != properties_.end() && at->name == name) {
        at->value = std::move(value);
    } else {
        properties_.insert(at, {std::string(name), std::move(value)});
    }
    return *this;
}

const Properties::Value* Properties::find(std::string_view name) const noexcept {
    const auto at = position_of(properties_, name);
    if (at != properties_.end() && at->name == name) return &at->value;
    for (const auto& [other, value] : properties_) {
        if (detail::equal_ignoring_case(name, other)) return &value;
    }
    return nullptr;
}

std::int64_t Properties::integer(std::string_view name, std::int64_t fallback) const {
    const Value* value = find(name);
    if (const auto* whole = std::get_if<std::int64_t>(value)) return *whole;
    if (const auto* real = std::get_if<double>(value)) {
        const bool is_whole = std::abs(*real) <= 0x1p53 && *real == std::trunc(*real);
        return is_whole ? static_cast<std::int64_t>(*real) : fallback;
    }
    const auto spelled = spelled_number(value);
    return spelled ? spelled->to_integer().value_or(fallback) : fallback;
}

double Properties::number(std::string_view name, double fallback) const {
    const Value* value = find(name);
    if (const auto* real = std::get_if<double>(value)) return *real;
    if (const auto* whole = std::get_if<std::int64_t>(value)) return static_cast<double>(*whole);
    const auto spelled = spelled_number(value);
    return spelled ? spelled->to_double().value_or(fallback) : fallback;
}

bool Properties::boolean(std::string_view name, bool fallback) const {
    if (const auto* value = std::get_if<bool>(find(name))) return *value;
    const std::string_view word = text(name);
    if (word == "true" || word == "True" || word == "TRUE") return true;
    if (word == "false" || word == "False" || word == "FALSE") return false;
    return integer(name, fallback ? 1 : 0) != 0;
}

std::string_view Properties::text(std::string_view name, std::string_view fallback) const noexcept {
    const auto* value = std::get_if<std::string>(find(name));
    return value != nullptr ? *value : fallback;
}

std::string to_string(const Properties::Value& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return std::to_string(*whole);
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* real = std::get_if<double>(&value)) {
        return std::isfinite(*real) ? detail::number_text(*real) : std::to_string(*real);
    }
    return *std::get_if<std::string>(&value);
}

}  // namespace uikit
