#pragma once

#include <uikit/core/result.hpp>
#include <uikit/save/section.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace uikit {

struct SaveOptions {
    /// The game's version of the file as a whole, from 1. Sections have versions of their own.
    int version = 1;
    /// For changes that span sections, or reach into one of the kit's. It runs before the sections'
    /// migrations, on an object of `"name": {"version": 1, "data": ...}`.
    Migration migrate{};
    /// A larger save is neither read nor written. Values may nest 64 deep.
    std::uint64_t max_bytes = std::uint64_t{256} << 20U;
};

/// What a successful load has to say.
struct Loaded {
    bool found = true;             ///< False when there is no file yet. Nothing was changed then.
    std::vector<Problem> notes{};  ///< What the player should know, such as items kept aside.
};

/// Why a load changed nothing.
struct LoadError {
    enum class Kind {
        unreadable,  ///< The system would not give the file, or it is over the size limit.
        damaged,     ///< It is not what was written. A copy is at `kept_as`.
        newer,       ///< A later version wrote it. `write` will not replace it.
        rejected,    ///< It is whole, but a section or a migration refused its data.
    };

    Kind kind = Kind::unreadable;
    std::vector<Problem> problems{};
    std::string kept_as{};
    bool has_previous = false;  ///< The save before it is whole: offer `load_previous`.

    /// The problems, one to a line, then where the copy is and whether there is a previous save.
    [[nodiscard]] std::string message() const;
};

/// The systems that a game saves, each as a named section of one checksummed JSON file.
///
/// Sections of the last load that nobody added are written back as they came. Time and memory are
/// linear in the size of the save. Paths are UTF-8. It belongs to one thread, and sections must not
/// call back into it.
class SaveGame {
public:
    explicit SaveGame(SaveOptions options = {});
    SaveGame(SaveGame&& other) noexcept;
    SaveGame& operator=(SaveGame&& other) noexcept;
    ~SaveGame();

    /// Add every section, each under its own name, before loading. They are read and applied in
    /// this order. What a section refers to must be alive whenever the game is saved or loaded.
    void add_section(std::string_view name, SaveSection section);

    /// Replaces the file in one step, and returns once it is on the disk. Whenever the process or
    /// the power stops, `path` holds a whole save. Missing folders are made. The file it replaces
    /// becomes `path.previous`, or is kept under another name if it is damaged or failed to load.
    Result<> write(std::string_view path);
    /// Applies every section or none.
    Result<Loaded, LoadError> load(std::string_view path);
    /// Loads the save that came before the one at `path`.
    Result<Loaded, LoadError> load_previous(std::string_view path);

    /// The same bytes without a file, for a platform's own storage. Messages call them `name`.
    Result<std::string> to_bytes();
    Result<Loaded, LoadError> parse(std::string_view bytes, std::string_view name = "save");

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace uikit
