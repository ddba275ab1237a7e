#pragma once

#include <uikit/save/detail/checksum.hpp>
#include <uikit/save/detail/section_copy.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace uikit::detail {

/// How deep the values of a section may nest.
inline constexpr int max_data_depth = 64;

/// Turns values into the text of a save and into its checksum, in one pass. Give it each
/// container's size first, and an object's members in the order of their keys.
class SaveEncoder {
public:
    /// The first value that would not come back from a file as it is.
    struct Fault {
        std::string path;  ///< Within the section, as in `.party[2]`.
        std::string cause;
    };

    void flag(bool value);
    void whole(std::int64_t number);
    void text(std::string_view bytes);
    void begin_list(std::size_t size);
    void end_list() { close(']'); }
    void begin_object(std::size_t size);
    void key(std::string_view bytes);
    void end_object() { close('}'); }
    /// The value that `write` gives.
    void written_by(CallbackRef<void(SaveWriter)> write);
    /// Makes room for about this much more text.
    void expect(std::size_t bytes);

    /// For the envelope: text that the checksum does not cover.
    void raw(std::string_view text);
    /// For the envelope: a section, as a member of "sections".
    void section(std::string_view name, const SectionCopy& copy);

    [[nodiscard]] SaveChecksum& checksum() noexcept { return checksum_; }
    [[nodiscard]] const std::optional<Fault>& fault() const noexcept { return fault_; }
    /// How many commas and opening brackets the sections' data has so far.
    [[nodiscard]] std::uint64_t value_count() const noexcept { return value_count_; }
    [[nodiscard]] std::string take_text();

private:
    void value(const nlohmann::json& json, const SectionCopy& copy);
    void members(const nlohmann::json::object_t& object, const SectionCopy& copy);
    void real(double number);
    void awkward_text(std::string_view bytes);
    void refuse(std::string cause);

    void open(char bracket);
    void close(char bracket);
    /// Writes the comma that is due, and makes room in the buffer for a number or a short text.
    void begin_value();
    template <class Number>
    void spell(Number number);
    void flush();

    static constexpr std::size_t max_short_value = 128;

    std::string text_;
    std::array<char, 8192> buffer_{};  // spares each value the checks of a `std::string`
    std::size_t buffered_ = 0;
    SaveChecksum checksum_;
    std::uint64_t value_count_ = 0;
    int depth_ = 0;
    bool comma_is_due_ = false;
    std::optional<Fault> fault_;
};

}  // namespace uikit::detail
