#pragma once

#include <uikit/core/result.hpp>

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <string>
#include <string_view>

/// Format 1 of a save file:
///
///     {"format": 1, "checksum": "<16 hex digits>", "version": 1,
///      "sections": {"<name>": {"version": 1, "data": ...}}}
///
/// The checksum is of the values, not of their spelling, so a save still loads after a transfer or
/// an editor has changed its line ends, indentation or encoding. A byte of text that is not UTF-8
/// is stored as the noncharacter U+FDD0 and two hex digits.
namespace uikit::detail {

inline constexpr int save_format = 1;
/// Marks the binary value in which `SaveWriter::refuse` leaves its cause.
inline constexpr std::uint8_t refusal_subtype = 0xFF;

/// The text of a save. It fails on a value that JSON cannot hold, and names its place.
Result<std::string> seal_save(int version, nlohmann::json sections, std::string_view file);

/// Refuses JSON of more values than a save of `max_bytes` may have. Parsed, a value takes up to 150
/// bytes, however short its spelling, so the size alone would let a save take tens of gigabytes.
Result<> check_value_count(std::string_view text, std::string_view file, std::uint64_t max_bytes);

/// The JSON in the bytes of a text file.
Result<nlohmann::json> parse_save(std::string_view bytes, std::string_view file,
                                  std::uint64_t max_bytes);

/// Checks that `document` has the shape above and the checksum that it states, and turns its
/// sections back into those that `seal_save` was given.
Result<> unseal_save(nlohmann::json& document, std::string_view file);

/// Whether every member of `sections` is a version and data, and no more.
bool well_formed_sections(const nlohmann::json& sections);

/// The positive whole number at `object[key]`, or 0.
std::int64_t version_at(const nlohmann::json& object, const char* key);

}  // namespace uikit::detail
