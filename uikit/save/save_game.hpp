#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/executor.hpp>
#include <uikit/core/result.hpp>
#include <uikit/save/section.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace uikit {
namespace detail {
struct SaveState;
}

struct SaveOptions {
    /// The game's version of the file as a whole, from 1. Sections have versions of their own.
    int version = 1;
    /// Migrates the whole file, for changes that span sections or reach into one of the kit's. It
    /// runs before the sections' migrations, on an object of `"name": {"version": 1, "data": ...}`.
    Migration migrate{};
    /// A save of more bytes than this is neither read nor written.
    std::uint64_t max_bytes = std::uint64_t{256} << 20U;
};

/// The outcome of a load that did not fail.
struct Loaded {
    bool found = true;             ///< False when there is no such file. Nothing was changed then.
    std::vector<Problem> notes{};  ///< What the player should know, such as items kept aside.
    /// The file is missing, but the save before it is whole: offer `SaveGame::load_previous`.
    bool has_previous = false;
};

/// Why a load failed. A failed load changes nothing in the game.
struct LoadError {
    enum class Kind {
        unreadable,  ///< The system would not give the file, or the file is over the size limit.
        damaged,     ///< The file is not what was written. A copy is at `kept_as`.
        newer,       ///< A later version wrote the file. `SaveGame::write` will not replace it.
        rejected,    ///< The file is whole, but a section or a migration refused its data.
        cancelled,   ///< `SaveGame::cancel_load`, a later load or a reset stopped the load.
    };

    Kind kind = Kind::unreadable;
    std::vector<Problem> problems{};
    std::string kept_as{};  ///< The path of the copy of a damaged file.
    /// The save before this one is whole: offer `SaveGame::load_previous`.
    bool has_previous = false;

    /// The problems, one to a line, then where the copy is and whether there is a previous save.
    [[nodiscard]] std::string message() const;
};

/// Whether `SaveGame::write` succeeded, and what the player should know if it did.
struct [[nodiscard]] WriteResult : Result<> {
    using Result::Result;
    WriteResult(Result<> result)  // NOLINT(google-explicit-constructor): passes a failure on
        : Result(std::move(result)) {}

    /// One note for each file that the write copied before replacing it. `place.file` is the copy.
    /// The code is `ErrorCode::conflict` for a whole save, such as one from a second running game.
    std::vector<Problem> notes{};
};

/// The systems that a game saves, each as a named section of one checksummed JSON file.
///
/// A `SaveGame` remembers the files that it has loaded and written, and the loaded sections that
/// nobody added, which it writes back as they came. Time and memory are linear in the size of the
/// save. Paths are UTF-8. Use a `SaveGame` on one thread at a time.
///
/// Each call that blocks has a `start_` form, which leaves the slow work to an `Executor`. Writes
/// and loads of both forms reach the files in the order of the calls.
class SaveGame {
public:
    /// The functions that `poll` calls with the result of a `start_` call. They may use or destroy
    /// the `SaveGame`.
    using OnWritten = Callback<void(const WriteResult&)>;
    using OnBytes = Callback<void(Result<std::string>)>;
    using OnLoaded = Callback<void(const Result<Loaded, LoadError>&)>;

    explicit SaveGame(SaveOptions options = {});
    SaveGame(SaveGame&& other) noexcept;
    SaveGame& operator=(SaveGame&& other) noexcept;
    /// Cancels a load, and waits until the writes that were started are on the disk. It calls none
    /// of the game's functions, and reports a write that failed unheard as a mistake.
    ~SaveGame();

    /// Adds a section under a name of its own. Sections load in the order in which they were added.
    /// If the last load had data under `name`, the section loads that data at once. What a section
    /// refers to must be alive whenever the game is saved, loaded or reset.
    void add_section(std::string_view name, SaveSection section);

    /// Replaces the file in one step, and returns once it is on the disk. Whenever the process or
    /// the power stops, `path` holds a whole save. Missing folders are made, and permissions and
    /// symbolic links are kept. The replaced save becomes `path.previous`.
    ///
    /// A write never destroys the last copy of anything that this `SaveGame` did not load or write:
    /// it copies such a file first, and says so in `WriteResult::notes`. During a load or a reset,
    /// also one from `start_load`, it writes nothing, and fails with `ErrorCode::wrong_state`.
    WriteResult write(std::string_view path);
    /// Loads every section of the save at `path`, or none of them.
    Result<Loaded, LoadError> load(std::string_view path);
    /// Loads the save that came before the one at `path`.
    Result<Loaded, LoadError> load_previous(std::string_view path);

    /// Starts a new game or another account: loads every section as absent, and forgets the unknown
    /// sections and the files of earlier loads and writes. No file is touched. What the sections'
    /// deferred functions hold, such as the bags' old entries, is freed on `executor`.
    void reset(Executor& executor = inline_executor());

    /// The bytes that `write` would store, for a platform's own storage.
    Result<std::string> to_bytes();
    /// Loads a save from bytes. Messages call it `name`.
    Result<Loaded, LoadError> parse(std::string_view bytes, std::string_view name = "save");

    /// `write` without the wait: it calls each section's `write` now, and leaves what they defer,
    /// the encoding, the checksum and the disk to `executor`. If an earlier write to `path` has not
    /// begun yet, this one takes its place, and both get this one's result.
    void start_write(std::string_view path, Executor& executor, OnWritten on_written);
    /// `to_bytes` without the wait, as `start_write` is for `write`.
    void start_to_bytes(Executor& executor, OnBytes on_bytes);

    /// `load` without the wait: `executor` reads, checks and parses the file, and runs what the
    /// sections defer. The game is unchanged until one `poll` applies every section. Another load
    /// or a reset cancels this one. `executor` must last until the load ends.
    void start_load(std::string_view path, Executor& executor, OnLoaded on_loaded);
    /// `load_previous` without the wait, as `start_load` is for `load`.
    void start_load_previous(std::string_view path, Executor& executor, OnLoaded on_loaded);
    /// `parse` without the wait, as `start_load` is for `load`.
    void start_parse(std::string bytes, Executor& executor, OnLoaded on_loaded,
                     std::string_view name = "save");
    /// How far the load that was started has come, from 0 to 1. Nothing when there is none.
    [[nodiscard]] std::optional<float> load_progress() const;
    /// Stops the load that was started, if any, without waiting. It fails as `cancelled`.
    void cancel_load();

    /// Call it once a frame. It moves a load on, and gives each finished `start_` call its result.
    /// It never waits. It throws what a section or a deferred function threw, in place of a result.
    void poll();
    /// Whether a `start_` call has yet to get its result.
    [[nodiscard]] bool pending() const noexcept;
    /// Waits for all that was started, and then polls. Call it before the game exits. It does the
    /// work that the executor has not begun on this thread.
    void finish();

private:
    // `poll` holds it weakly, to see that a callback destroyed it.
    std::shared_ptr<detail::SaveState> state_;
};

}  // namespace uikit
