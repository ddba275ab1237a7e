#pragma once

#include <uikit/save/section.hpp>

#include <nlohmann/json.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace uikit::detail {

class SaveEncoder;

/// What a `SaveWriter` leaves in the JSON in place of a value, as the subtype of a binary one.
enum class Placeholder : std::uint8_t {
    refusal = 0xFF,   ///< The bytes are the cause.
    deferred = 0xFE,  ///< The bytes are an index into `SectionCopy::deferred`.
};

/// A value that is written when the save is encoded.
struct DeferredValue {
    Callback<void(SaveWriter)> write{};
    /// Optional. It gives the same value as `write`, without building it first.
    Callback<void(SaveEncoder&)> encode{};
};

/// What a section wrote. It refers to nothing in the game, so any thread may encode it.
struct SectionCopy {  // NOLINT(bugprone-exception-escape): nlohmann's constructor does not throw
    std::int64_t version = 1;
    nlohmann::json data{};
    std::vector<DeferredValue> deferred{};
    /// True once the game has had a reference into `data`, through which it could see placeholders.
    bool is_exposed = false;

    [[nodiscard]] SaveWriter writer() noexcept { return {data, this}; }
    /// `SaveWriter::defer`, for the kit's own sections.
    static void defer(SaveWriter out, DeferredValue value);

    /// What `value` stands in for, or null if it is no placeholder of a deferred value.
    [[nodiscard]] const DeferredValue* deferred_at(const nlohmann::json& value) const;
    /// Writes the deferred value that `value` stands in for now, if there is one.
    void resolve(nlohmann::json& value);
    /// Writes every deferred value now, and has later ones written at once.
    void expose();

private:
    void resolve_below(nlohmann::json& value);
};

/// The sections of a save, by name.
using SectionCopies = std::map<std::string, std::shared_ptr<const SectionCopy>, std::less<>>;

}  // namespace uikit::detail
