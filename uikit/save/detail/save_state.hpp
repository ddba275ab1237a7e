#pragma once

#include <uikit/core/scope_exit.hpp>
#include <uikit/save/detail/file_jobs.hpp>
#include <uikit/save/detail/load.hpp>
#include <uikit/save/save_game.hpp>

#include <deque>
#include <list>
#include <map>

namespace uikit::detail {

/// The message for a call to `SaveGame` from the code that it is running.
std::string called_too_soon(std::string_view call);

/// What a job of encoding leaves behind.
struct Written {
    WriteResult result{};
    std::string bytes{};  ///< If they were not for a file.

    Result<std::string> to_bytes() && {
        if (!result) return result.error();
        return std::move(bytes);
    }
};

struct StartedWrite {
    std::optional<std::string> path{};     ///< None for bytes alone.
    std::shared_ptr<FileJobs::Job> job{};  ///< Null if the write was refused at once.
    std::shared_ptr<Written> written = std::make_shared<Written>();
    std::list<Callback<void(Written&)>> callers{};  ///< Those of the writes it replaced come first.

    [[nodiscard]] bool done() const noexcept { return !job || job->done(); }
};

struct StartedLoad {
    std::unique_ptr<Load> load;
    Executor* executor = nullptr;  ///< Null while the game's thread waits for the load.
    SaveGame::OnLoaded on_loaded{};
    std::shared_ptr<FileJobs::Job> job{};  ///< The worker's turn, while it lasts.
    bool has_waited = false;
    bool lacks_a_section = false;  ///< One was added after the load began.
};

/// The work behind `SaveGame`: its sections, and the writes and the load that are under way.
struct SaveState {
    using LoadResult = Result<Loaded, LoadError>;
    using OnLoaded = SaveGame::OnLoaded;

    explicit SaveState(SaveOptions options);
    SaveState(const SaveState&) = delete;
    SaveState& operator=(const SaveState&) = delete;
    ~SaveState();

    [[nodiscard]] auto busy_for_scope() {
        busy = true;
        return ScopeExit([this] { busy = false; });
    }

    std::shared_ptr<const SaveSchema> schema_for_jobs();
    /// Has the sections write their copies. The work that it gives encodes them, stores them at
    /// `path` if there is one, and fills in `written`.
    Result<FileJobs::Work> capture(const std::optional<std::string>& path,
                                   const std::shared_ptr<Written>& written);
    /// With no `executor`, the caller must call `FileJobs::finish` next.
    StartedWrite begin_write(std::optional<std::string> path, Executor* executor);
    /// Withdraws a write to `path` that has not begun, so that copies do not pile up behind a slow
    /// disk. Gives those who wait for it.
    std::list<Callback<void(Written&)>> take_over_waiting_write(const std::string& path);
    Written write_now(std::optional<std::string> path);
    void start_write(std::optional<std::string> path, Executor& executor,
                     Callback<void(Written&)> caller);
    void begin_load(LoadSource source, Executor* executor, OnLoaded on_loaded);
    void give_the_worker_its_turn();
    /// Moves the load on as far as it can, and gives its result if it has ended.
    std::optional<LoadResult> advance_load();
    /// Leaves the load to a last job, which frees the parsed save and the game's old state.
    void end_load();
    LoadResult load_now(LoadSource source);
    void start_load(LoadSource source, Executor& executor, OnLoaded on_loaded);
    void poll_load();
    /// Gives the function that waited for the load.
    OnLoaded abandon_load();
    void cancel_load();
    void owe(OnLoaded on_loaded, LoadResult result);
    void forget_first_write();
    /// A function that hands over one result, or an empty one if none is ready.
    Callback<void()> take_result();

    SavedGame game;
    SaveSchema schema;
    std::shared_ptr<const SaveSchema> shared_schema;  // a copy, made on demand
    std::shared_ptr<FileJobs> jobs = std::make_shared<FileJobs>();
    bool busy = false;  // the game's own code may be running below a call
    std::list<StartedWrite> writes;
    /// By path. A load or a reset empties it, since a copy of one game is no stand-in for
    /// another's.
    std::map<std::string, std::list<StartedWrite>::iterator> latest_writes;
    std::optional<StartedLoad> loading;
    std::deque<Callback<void()>> ended_loads;
    std::size_t results_owed = 0;
};

}  // namespace uikit::detail
