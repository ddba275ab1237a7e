#pragma once

#include <uikit/save/detail/save_tree.hpp>
#include <uikit/save/detail/section_copy.hpp>
#include <uikit/save/save_game.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

/// Format 1 of a save file:
///
///     {"format": 1, "checksum": "<16 hex digits>", "version": 1,
///      "sections": {"<name>": {"version": 1, "data": ...}}}
///
/// The checksum is of the values, not of their spelling, so a save still loads after a transfer or
/// an editor has changed its line ends, indentation or encoding.
namespace uikit::detail {

/// What a game can read and write. It is a copy, so that a worker needs no `SaveGame`.
struct SaveSchema {
    struct Version {
        int number = 1;
        bool has_migration = false;
    };

    std::uint64_t max_bytes = 0;
    Version file{};
    std::map<std::string, Version, std::less<>> sections{};
};

/// A save that is whole, and no newer than the game.
struct OpenedSave {
    SaveTree tree;
    std::int64_t version = 0;
    SaveValue sections{};  ///< An object of `"name": {"version": 1, "data": ...}` in `tree`.
};

/// The text of a save. It fails on a value that JSON cannot hold, and names its place.
Result<std::string> seal_save(const SectionCopies& sections, const SaveSchema& schema,
                              std::string_view file);

/// Parses and checks the bytes of a save.
Result<OpenedSave, LoadError> open_save(std::string_view bytes, const SaveSchema& schema,
                                        std::string_view file, SaveTree::Progress progress);

/// Refuses a save of more than `max_bytes`.
Result<> check_save_size(std::size_t size, std::uint64_t max_bytes, std::string_view file);

/// Refuses a section's version if it is later than the one that the game knows.
Result<> check_section_version(std::string_view name, std::int64_t found, int known,
                               std::string_view file);

/// Whether every member of `sections` is a version and data, and no more.
bool well_formed_sections(const SaveValue& sections);

/// One member of well-formed sections, to be written back as it came.
std::shared_ptr<const SectionCopy> copy_of_section(const SaveValue& section);

/// The positive whole number at `object[key]`, or 0.
std::int64_t version_at(const SaveValue& object, std::string_view key = "version");

inline LoadError load_error(LoadError::Kind kind, const Error& error) {
    return {.kind = kind, .problems = error.problems()};
}

}  // namespace uikit::detail
