#include <uikit/inventory/properties.hpp>

#include <uikit/core/message.hpp>
#include <uikit/core/result.hpp>
#include <uikit/inventory/property_source.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <cmath>

namespace uikit {
namespace {

auto position_of(auto& properties, std::string_view name) {
    return std::partition_point(properties.begin(), properties.end(),
                                [&](const auto& property) { return property.name < name; });
}

detail::NumberStyle style_of(const Properties::Property& property,
                             const detail::PropertySource* source) {
    if (!std::holds_alternative<std::string>(property.value)) return {.exact = true};
    if (source == nullptr) return {};
    const auto found = source->columns->styles.find(property.name);
    return found != source->columns->styles.end() ? found->second : detail::NumberStyle{};
}

std::string unreadable(std::string_view call, const Properties::Property& property,
                       const detail::PropertySource* source, std::string_view expected,
                       const detail::Unreadable& why) {
    using detail::concat, detail::in_quotes;
    Place place{.within = "property " + in_quotes(property.name)};
    if (source != nullptr) {
        place = {.file = source->columns->file,
                 .within = concat("item ", in_quotes(source->item), ", column ",
                                  in_quotes(property.name))};
    }
    const std::string cause = why.cause(expected, to_string(property.value));
    return Problem{place, concat("Properties::", call, ": ", cause)}.message();
}

}  // namespace

Properties::Properties(std::initializer_list<Property> properties) {
    for (const auto& [name, value] : properties) set(name, value);
}

Properties& Properties::set(std::string_view name, Value value) {
    const auto at = position_of(properties_, name);
    const auto spelling = spellings_.begin() + (at - properties_.begin());
    std::string spelled = std::holds_alternative<std::string>(value) ? "" : to_string(value);
    if (at != properties_.end() && at->name == name) {
        *spelling = std::move(spelled);
        at->value = std::move(value);
    } else {
        spellings_.insert(spelling, std::move(spelled));
        properties_.insert(at, {std::string(name), std::move(value)});
    }
    return *this;
}

const Properties::Property* Properties::named(std::string_view name) const noexcept {
    const auto at = position_of(properties_, name);
    if (at != properties_.end() && at->name == name) return &*at;
    // An empty cell of `drop_1_1` must not be answered from `drop_11`.
    if (source_ && source_->columns->styles.contains(name)) return nullptr;
    for (const Property& property : properties_) {
        if (detail::same_name(name, property.name)) return &property;
    }
    return nullptr;
}

std::string_view Properties::text_of(const Property& property) const noexcept {
    const auto* text = std::get_if<std::string>(&property.value);
    return text != nullptr ? *text
                           : spellings_[static_cast<std::size_t>(&property - properties_.data())];
}

const Properties::Value* Properties::find(std::string_view name) const noexcept {
    const Property* found = named(name);
    return found != nullptr ? &found->value : nullptr;
}

std::int64_t Properties::integer(std::string_view name, std::int64_t fallback) const {
    const Property* found = named(name);
    if (found == nullptr || detail::trim(text_of(*found)).empty()) return fallback;
    if (const auto* whole = std::get_if<std::int64_t>(&found->value)) return *whole;
    const auto [value, why] = parse_integer(text_of(*found), style_of(*found, source_.get()));
    if (!value) UIKIT_MISTAKE(unreadable("integer", *found, source_.get(), "a whole number", why));
    return value.value_or(fallback);
}

double Properties::number(std::string_view name, double fallback) const {
    const Property* found = named(name);
    if (found == nullptr || detail::trim(text_of(*found)).empty()) return fallback;
    if (const auto* real = std::get_if<double>(&found->value)) return *real;
    const auto [value, why] = parse_double(text_of(*found), style_of(*found, source_.get()));
    if (!value) UIKIT_MISTAKE(unreadable("number", *found, source_.get(), "a number", why));
    return value.value_or(fallback);
}

bool Properties::boolean(std::string_view name, bool fallback) const {
    const Property* found = named(name);
    if (found == nullptr || detail::trim(text_of(*found)).empty()) return fallback;
    if (const auto* flag = std::get_if<bool>(&found->value)) return *flag;
    const auto [value, why] = detail::parse_boolean(text_of(*found));
    if (!value) UIKIT_MISTAKE(unreadable("boolean", *found, source_.get(), "true or false", why));
    return value.value_or(fallback);
}

std::string_view Properties::text(std::string_view name, std::string_view fallback) const {
    const Property* found = named(name);
    if (found == nullptr) return fallback;
    if (!source_ || std::ranges::count(source_->formula_errors, text_of(*found)) == 0)
        return text_of(*found);
    UIKIT_MISTAKE(unreadable("text", *found, source_.get(), "text", {", a spreadsheet's error"}));
    return fallback;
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
