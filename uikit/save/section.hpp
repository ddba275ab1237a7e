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
#include <utility>
#include <vector>

// A section's functions are called on the thread that uses the `SaveGame`. Only what they pass to
// `defer` may run on another.

namespace uikit {

namespace detail {

struct SaveValue;
struct SectionCopy;
struct SectionLoad;

/// A parameter of each call that hands JSON between a game and the kit. nlohmann/json names its
/// types after its version and its layout macros, so a game whose copy differs does not link.
template <class Json = nlohmann::json>
struct NeedsTheSameJsonVersionAndMacrosAsUikit {};
using SameJson = NeedsTheSameJsonVersionAndMacrosAsUikit<>;

}  // namespace detail

/// A place in the save that is being written. Valid during the function that is given it.
///
///     out["name"] = hero.name;
///     for (int level : cleared) out["cleared"].append() = level;
class SaveWriter {
public:
    explicit SaveWriter(nlohmann::json& value) noexcept;
    SaveWriter(const SaveWriter&) = default;
    SaveWriter& operator=(const SaveWriter&) = delete;

    /// Makes this value an object, and gives its member `key`.
    SaveWriter operator[](std::string_view key) const;
    /// Makes this value a list, and gives a new last element.
    [[nodiscard]] SaveWriter append() const;
    /// Makes this value a list, even if nothing is appended.
    void make_list() const;

    /// Stores text. It loads as the same bytes, even if they are not UTF-8.
    SaveWriter& operator=(std::string_view text);
    /// Stores a number or a flag. NaN and infinity fail the save, with their place.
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

    /// Fails the save, blaming this place. Write nothing more here afterwards.
    void refuse(std::string_view cause) const;

    /// Has `write` fill in this value later, so that large data costs the game's thread only a
    /// copy. `write` is called and destroyed on the save's executor, so it must own what it uses.
    /// If the section adds anything else to this value, `write` runs on the game's thread instead.
    ///
    ///     out["tiles"].defer([tiles = map.tiles](uikit::SaveWriter list) {
    ///         for (int tile : tiles) list.append() = tile;
    ///     });
    void defer(Callback<void(SaveWriter)> write) const;

    /// This value, for code that already uses nlohmann/json. In a section that calls this, all that
    /// is deferred is written at once.
    [[nodiscard]] nlohmann::json& json(detail::SameJson /*same*/ = {}) const;

private:
    friend struct detail::SectionCopy;
    SaveWriter(nlohmann::json& value, detail::SectionCopy* section) noexcept
        : value_(&value), section_(section) {}
    SaveWriter(std::vector<nlohmann::json>& list, std::size_t index,
               detail::SectionCopy* section) noexcept
        : list_(&list), index_(index), section_(section) {}

    /// The value, to replace it.
    [[nodiscard]] nlohmann::json& place() const noexcept;
    /// The value, to add to it.
    [[nodiscard]] nlohmann::json& resolved() const;

    void set(bool flag) const;
    void set(double number) const;
    void set(std::int64_t number) const;
    void set(std::uint64_t number) const;

    // An element of a list is found by its index, because it moves when the list grows.
    nlohmann::json* value_ = nullptr;
    std::vector<nlohmann::json>* list_ = nullptr;
    std::size_t index_ = 0;
    detail::SectionCopy* section_ = nullptr;
};

/// A place in the save that is being loaded. Valid, with the text it gives, until the load ends.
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

    /// An object's member.
    SaveReader operator[](std::string_view key) const;
    /// Visits an object's members in the order of their keys.
    void each_member(CallbackRef<void(std::string_view key, SaveReader value)> visit) const;
    /// A list's length.
    [[nodiscard]] std::size_t size() const;
    /// A list's element, which is absent beyond the end of the list.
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

    /// Has `read` read this value later, on the load's executor, and before any section is applied.
    /// It must own what it uses, and may refuse. It is destroyed there too, after the section's
    /// `Apply`, so what an `Apply` swaps into the state that they share costs no frame to free.
    ///
    ///     auto tiles = std::make_shared<std::vector<int>>();
    ///     in["tiles"].defer([tiles](uikit::SaveReader list) { *tiles = read_tiles(list); });
    ///     return [&map, tiles] { map.tiles.swap(*tiles); };
    void defer(Callback<void(SaveReader)> read) const;
    /// In a deferred function: says how much of its work is done, from 0 to 1. Returns false once
    /// the load is cancelled, and the function may then return early.
    bool report_progress(float fraction) const;  // NOLINT(modernize-use-nodiscard)

    /// A copy of this value, for code that already uses nlohmann/json. Null when absent.
    [[nodiscard]] const nlohmann::json& json(detail::SameJson /*same*/ = {}) const;

private:
    friend struct detail::SectionLoad;
    SaveReader(const detail::SaveValue* value, bool absent, detail::SectionLoad* load) noexcept
        : value_(value), absent_(absent), load_(load) {}

    [[nodiscard]] bool holds(bool right_type, std::string_view expected) const;
    void refuse_type(std::string_view expected) const;
    [[nodiscard]] std::uint64_t integer_bits(std::uint64_t fallback, std::int64_t low,
                                             std::uint64_t high) const;

    const detail::SaveValue* value_;  // when absent, the nearest place that exists
    bool absent_;
    detail::SectionLoad* load_;
};

/// A function `Result<>(int from, nlohmann::json& data)` that rewrites `data`, saved at version
/// `from`, as version `from + 1`. A load calls it once for each step up to the current version. An
/// error that it returns, or an exception of nlohmann/json, fails the load.
class Migration {
public:
    using Step = Callback<Result<>(int from, nlohmann::json& data)>;

    Migration() = default;
    template <class F>
        requires(!std::same_as<F, Migration> && std::convertible_to<F, Step>)
    Migration(F step)  // NOLINT(google-explicit-constructor): stands in for any callable
        : Migration(std::move(step), detail::SameJson{}) {}

    explicit operator bool() const noexcept { return static_cast<bool>(step_); }
    Result<> operator()(int from, nlohmann::json& data) const { return step_(from, data); }

private:
    Migration(Step step, detail::SameJson /*same*/) noexcept;

    Step step_;
};

/// One system's part of a save.
struct SaveSection {
    /// A function that puts what `read` prepared into the game, and cannot fail.
    using Apply = Callback<void()>;

    /// The version of the section's data, from 1. Raise it, and add a step to `migrate`, when old
    /// data must be read differently.
    int version = 1;
    Callback<void(SaveWriter)> write{};
    /// Reads the section into a copy, and changes nothing. The `Apply` that it returns is called
    /// only once every section has been read without a problem. The section is absent for
    /// `SaveGame::reset`, and in a save that was written before the section existed. A load
    /// that waits for deferred work reads again in the frame that applies it, and uses that `Apply`
    /// unless this section deferred.
    Callback<Apply(SaveReader)> read{};
    /// Brings older data up to `version`. With no migration, `read` gets the data as it was saved.
    Migration migrate{};
    /// Optional. Called once every section has been applied, to tell listeners of the load.
    Callback<void()> after_load{};
};

}  // namespace uikit
