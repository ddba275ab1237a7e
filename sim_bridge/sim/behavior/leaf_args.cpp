#include <sim_bridge/sim/behavior/leaf_args.hpp>

#include <sim_bridge/sim/behavior/tree_json.hpp>
#include <sim_bridge/sim/math/decimal.hpp>
#include <sim_bridge/state/errors.hpp>

#include <algorithm>

namespace sim_bridge {
namespace {

using uikit::detail::Json;
using uikit::detail::JsonReader;

std::optional<Fixed> read_number(JsonReader& read, Json value) {
    if (value.is_number()) return read.take(value, parse_fixed(value.text()));
    read.expected(value, "a number");
    return std::nullopt;
}

}  // namespace

struct detail::LeafSource {
    JsonReader& read;
    Json leaf;
    std::uint32_t ticks_per_second;
    std::vector<std::string> asked{};

    Json take(std::string_view key, bool required) {
        if (std::find(asked.begin(), asked.end(), key) == asked.end()) asked.emplace_back(key);
        return required ? read.require(leaf, key) : leaf.find(key);
    }
};

void detail::read_members(JsonReader& read, Json object, std::uint32_t ticks_per_second,
                          uikit::CallbackRef<void(LeafArgs&)> take) {
    if (!read.object(object)) return;
    LeafSource source{read, object, ticks_per_second};
    LeafArgs args(source);
    take(args);
    read.object(object, std::vector<std::string_view>(source.asked.begin(), source.asked.end()));
}

std::optional<std::uint32_t> detail::read_ticks(JsonReader& read, Json value,
                                                std::uint32_t ticks_per_second) {
    if (!value.is_object()) {
        const std::optional<std::int64_t> ticks = read.integer(value, 0, max_ticks);
        return ticks ? std::optional(static_cast<std::uint32_t>(*ticks)) : std::nullopt;
    }
    read.object(value, {"seconds"});
    const Json written = read.require(value, "seconds");
    const std::optional<Fixed> seconds = read_number(read, written);
    if (!seconds) return std::nullopt;
    const std::int64_t ticks = round_to_int(*seconds * ticks_per_second);
    if (*seconds >= 0 && ticks <= max_ticks) return static_cast<std::uint32_t>(ticks);
    read.expected(written, concat("0 to ", max_ticks / ticks_per_second, " seconds"));
    return std::nullopt;
}

bool LeafArgs::has(std::string_view key) {
    return static_cast<bool>(source_->take(key, false));
}

bool LeafArgs::boolean(std::string_view key, std::optional<bool> fallback) {
    return source_->read.boolean(source_->take(key, !fallback)).value_or(fallback.value_or(false));
}

Fixed LeafArgs::number(std::string_view key, std::optional<Fixed> fallback) {
    return read_number(source_->read, source_->take(key, !fallback)).value_or(fallback.value_or(0));
}

std::int64_t LeafArgs::integer(std::string_view key, std::int64_t min, std::int64_t max,
                               std::optional<std::int64_t> fallback) {
    return source_->read.integer(source_->take(key, !fallback), min, max)
        .value_or(fallback.value_or(min));
}

Percent LeafArgs::percent(std::string_view key, std::optional<Percent> fallback) {
    const Json value = source_->take(key, !fallback);
    if (value.is_number() || value.is_string()) {
        return source_->read.take(value, parse_percent(value.text())).value_or(Percent{});
    }
    source_->read.expected(value, R"(a percentage such as "20%" or 0.2)");
    return fallback.value_or(Percent{});
}

Vec2 LeafArgs::point(std::string_view key, std::optional<Vec2> fallback) {
    const Json value = source_->take(key, !fallback);
    if (value.is_array() && value.size() == 2) {
        return {read_number(source_->read, *value.begin()).value_or(0),
                read_number(source_->read, *++value.begin()).value_or(0)};
    }
    source_->read.expected(value, "[x, y]");
    return fallback.value_or(Vec2{});
}

std::uint32_t LeafArgs::ticks(std::string_view key, std::optional<std::uint32_t> fallback) {
    return detail::read_ticks(source_->read, source_->take(key, !fallback),
                              source_->ticks_per_second)
        .value_or(fallback.value_or(0));
}

std::string LeafArgs::text(std::string_view key, std::optional<std::string_view> fallback) {
    return std::string(
        source_->read.text(source_->take(key, !fallback)).value_or(fallback.value_or("")));
}

std::size_t LeafArgs::choice(std::string_view key, std::span<const std::string_view> names,
                             std::optional<std::size_t> fallback) {
    return source_->read.choice(source_->take(key, !fallback), names)
        .value_or(fallback.value_or(0));
}

void LeafArgs::refuse(std::string_view key, std::string cause) {
    const Json value = source_->take(key, false);
    source_->read.refuse(value ? value : source_->leaf, std::move(cause));
}

}  // namespace sim_bridge
