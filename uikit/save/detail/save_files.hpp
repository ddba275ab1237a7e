#pragma once

#include <uikit/save/detail/envelope.hpp>
#include <uikit/save/save_game.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace uikit::detail {

/// Tells the contents of files apart.
using Fingerprint = std::uint64_t;
Fingerprint fingerprint(std::string_view bytes);

/// The path of the save before the one at `path`.
std::string previous_of(std::string_view path);

/// The bytes of a file, or nothing if there is no such file. A file behind a link whose target is
/// away is an error, since it may well exist.
Result<std::optional<std::string>> read_if_present(std::string_view path, std::uint64_t max_bytes);

/// Copies a save that failed to load as damaged. Returns the copy's path, or "" if it cannot.
std::string copy_damaged(std::string_view path, std::string_view bytes);

/// Writes one game's save files under one rule: never destroy the last copy of something that this
/// game did not load or write. Files are recognised by their contents, so neither the path that
/// leads to a file nor its clock matters.
class SaveFiles {
public:
    void note_loaded(Fingerprint print, std::string_view file);
    /// For a whole save that a section or a migration refused, or threw on.
    void note_rejected(Fingerprint print) { rejected_.insert(print); }
    /// Stops counting the files that were loaded or written so far as this game's own.
    void disown();

    /// Whether the save before the one at `path` is worth offering to the player.
    [[nodiscard]] bool has_previous(std::string_view path, const SaveSchema& schema) const;
    WriteResult write(std::string_view path, std::string_view text, const SaveSchema& schema);

private:
    /// What this game last loaded from a file, or left in it.
    struct Contents {
        Fingerprint print = 0;
        /// If this game wrote it, `loads_` at that time. With no load since, the next write
        /// outdates it.
        std::optional<std::uint64_t> written_after{};
    };

    [[nodiscard]] Contents contents_of(std::string_view path) const;
    void remember(std::string_view path, Contents contents);
    [[nodiscard]] bool owns(Fingerprint print) const;
    /// Says why `bytes`, read from `file`, are not a save that this game can load.
    [[nodiscard]] std::optional<LoadError> fault_in(std::string_view bytes, std::string_view file,
                                                    const SaveSchema& schema) const;
    void remove_outdated_copies(std::string_view path, std::string_view target);

    std::map<std::string, Contents, std::less<>> own_;
    std::multiset<Fingerprint> own_prints_;  // of all in `own_`
    std::uint64_t loads_ = 0;
    std::set<Fingerprint> rejected_;
    std::optional<Fingerprint> last_loaded_;
};

}  // namespace uikit::detail
