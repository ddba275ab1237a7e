#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>

#include <nlohmann/json_fwd.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>

// Threads: a section is called on the one that saves or loads.

namespace uikit {

namespace detail {
struct SectionLoad;
}

/// A place in the save that is being written. Valid during the section's `write`.
///
///     out["name"] = hero.name;
///     for (int level : cleared) out["cleared"].append() = level;
class SaveWriter {
public:
    explicit SaveWriter(nlohmann::json& value) noexcept : value_(&value) {}
    SaveWriter(const SaveWriter&) = default;
    SaveWriter& operator=(const SaveWriter&) = delete;

    /// Makes this an object, and gives its member `key`.
    SaveWriter operator[](std::string_view key) const;
    /// Makes this a list, and gives a new last element, which is valid until the next `append`.
    [[nodiscard]] SaveWriter append() const;
    /// Makes this a list, even if nothing is appended.
    void make_list() const;

    /// Text must be UTF-8 and numbers finite, or saving fails and says where.
    SaveWriter& operator=(std::string_view text);
    template <class Number>
        requires std::is_arithmetic_v<Number>
    SaveWriter& operator=(Number number) {
        if constexpr (std::same_as<Number, bool>) {
            set(number);
        } else if constexpr (std::floating_point<Number>) {
            set(static_cast<double>(number));
        } else if constexpr (std::signed_integral<Number>) {
            set(static_cast<std::int64_t>(number));
        } else {
            set(static_cast<std::uint64_t>(number));
        }
        return *this;
    }

    /// For code that already speaks nlohmann/json.
    [[nodiscard]] nlohmann::json& json() const noexcept { return *value_; }

private:
    void set(bool flag);
    void set(double number);
    void set(std::int64_t number);
    void set(std::uint64_t number);

    nlohmann::json* value_;
};

/// A place in the save that is being loaded. Valid, with the text it gives, until the load returns.
///
/// Reading never throws and needs no checks. What is absent or null, even the whole section, reads
/// as the fallback or as empty. So does a value of the wrong type, but that also fails the load,
/// with a message that names its place.
class SaveReader {
public:
    enum class Kind { absent, boolean, integer, number, text, list, object };

    /// Whether there is a value here.
    explicit operator bool() const noexcept;
    [[nodiscard]] Kind kind() const noexcept;

    SaveReader operator[](std::string_view key) const;
    /// Visits an object's members in the order of their keys.
    void each_member(CallbackRef<void(std::string_view key, SaveReader value)> visit) const;
    /// A list's length, and its elements.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] SaveReader at(std::size_t index) const;

    [[nodiscard]] bool boolean(bool fallback = false) const;
    [[nodiscard]] double number(double fallback = 0) const;
    [[nodiscard]] std::string_view text(std::string_view fallback = {}) const;
    /// A value that `Integer` cannot hold fails the load.
    template <std::integral Integer = std::int64_t>
    [[nodiscard]] Integer integer(std::type_identity_t<Integer> fallback = 0) const {
        using Limits = std::numeric_limits<Integer>;
        return static_cast<Integer>(
            integer_bits(static_cast<std::uint64_t>(fallback), Limits::lowest(), (Limits::max)()));
    }

    /// Fails the load, blaming this place.
    void refuse(std::string cause) const;
    /// Lets the load go on, and adds a line about this section to `Loaded::notes`.
    void note(std::string text) const;

    /// For code that already speaks nlohmann/json. Null when absent.
    [[nodiscard]] const nlohmann::json& json() const noexcept;

private:
    friend struct detail::SectionLoad;
    SaveReader(const nlohmann::json* value, bool absent, detail::SectionLoad* load) noexcept
        : value_(value), absent_(absent), load_(load) {}

    [[nodiscard]] bool holds(bool right_type, std::string_view expected) const;
    [[nodiscard]] std::uint64_t integer_bits(std::uint64_t fallback, std::int64_t low,
                                             std::uint64_t high) const;

    const nlohmann::json* value_;  // when absent, the nearest place that exists
    bool absent_;
    detail::SectionLoad* load_;
};

/// Rewrites `data`, which was saved at version `from`, as version `from + 1`. A load calls it once
/// for each step up to the current version.
using Migration = Callback<Result<>(int from, nlohmann::json& data)>;

/// One system's part of a save.
struct SaveSection {
    /// Puts what `read` prepared into the game. It cannot fail.
    using Apply = Callback<void()>;

    /// From 1. Raise it, and add a step to `migrate`, when old data must be read differently.
    int version = 1;
    Callback<void(SaveWriter)> write{};
    /// Reads into a copy and changes nothing. What it returns is called only once every section
    /// has been read without a problem, which is what makes a load all or nothing.
    Callback<Apply(SaveReader)> read{};
    /// Without it, older data reaches `read` as it was saved.
    Migration migrate{};
};

}  // namespace uikit
