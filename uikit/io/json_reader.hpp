#pragma once

#include <uikit/io/json.hpp>
#include <uikit/io/problems.hpp>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

namespace uikit::detail {

/// Reads typed values out of JSON, and notes each that is wrong so that one pass finds them all.
/// An absent value gives nothing and is no problem, so only `require` makes a key necessary:
///
///     JsonReader read;
///     read.object(unit, {"name", "speed"});
///     name = read.text(read.require(unit, "name")).value_or("");
///     speed = read.integer(unit.find("speed"), 0, 100).value_or(10);
///     return read.or_value(Unit{name, speed});
class JsonReader : public Problems {
public:
    using Names = std::span<const std::string_view>;
    using Problems::Problems;

    void refuse(Json value, std::string cause) {
        add(full() ? Place{} : value.place(), std::move(cause));
    }
    /// Notes `expected <what>, found <value>`, unless the value is absent.
    void expected(Json value, std::string_view what);

    /// The value of a result. A failure gives nothing, and its cause is noted at `value`.
    template <class T>
    std::optional<T> take(Json value, Result<T> result) {
        return take(result || full() ? Place{} : value.place(), std::move(result));
    }
    using Problems::take;

    /// The root of a file's bytes, valid while the reader lives. Absent if they are not JSON.
    Json parse(std::string bytes, std::string_view file, const JsonLimits& limits = {});
    /// Whether a file's version is absent, or from 1 to `newest`. Read no further if it is not.
    bool version(Json value, std::int64_t newest);

    /// The member, noting a problem if `object` is an object that lacks it.
    Json require(Json object, std::string_view key);

    bool array(Json value);
    bool object(Json value);
    /// Also notes each key that is not `known`, with the likely spelling.
    bool object(Json value, Names known);
    bool object(Json value, std::initializer_list<std::string_view> known) {
        return object(value, Names(known.begin(), known.size()));
    }

    std::optional<bool> boolean(Json value);
    std::optional<std::string_view> text(Json value);
    std::optional<double> number(Json value);
    std::optional<std::int64_t> integer(Json value, std::int64_t min = INT64_MIN,
                                        std::int64_t max = INT64_MAX);
    /// The position of a string in `names`.
    std::optional<std::size_t> choice(Json value, Names names);
    std::optional<std::size_t> choice(Json value, std::initializer_list<std::string_view> names) {
        return choice(value, Names(names.begin(), names.size()));
    }

private:
    std::vector<JsonDocument> documents_;
};

}  // namespace uikit::detail
