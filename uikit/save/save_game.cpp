#include <uikit/save/save_game.hpp>

#include <uikit/core/message.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/save/detail/file_jobs.hpp>
#include <uikit/save/detail/load.hpp>

#include <deque>
#include <list>
#include <map>

namespace uikit {
namespace {

using detail::FileJobs;
using detail::LoadSource;
using detail::SaveFiles;
using LoadResult = Result<Loaded, LoadError>;

std::string called_too_soon(std::string_view call) {
    return detail::concat("SaveGame::", call,
                          ": the game is being saved, loaded or reset: call it ",
                          "after that has ended");
}

LoadError too_soon_to_load() {
    return detail::load_error(LoadError::Kind::rejected,
                              Error(ErrorCode::wrong_state, called_too_soon("load")));
}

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
    std::unique_ptr<detail::Load> load;
    Executor* executor = nullptr;  ///< Null while the game's thread waits for the load.
    SaveGame::OnLoaded on_loaded{};
    std::shared_ptr<FileJobs::Job> job{};  ///< The worker's turn, while it lasts.
    bool has_waited = false;
    bool lacks_a_section = false;  ///< One was added after the load began.
};

}  // namespace

std::string LoadError::message() const {
    std::string text = problems.empty() ? "the save did not load" : Error(problems).message();
    if (!kept_as.empty()) text += "\nA copy is kept as " + detail::printable(kept_as);
    if (has_previous) text += "\nThe previous save is whole, and can be loaded instead";
    return text;
}

struct SaveGame::State {
    explicit State(SaveOptions options) : game{std::move(options)} {
        if (!UIKIT_EXPECT(game.options.version >= 1, "SaveOptions::version: versions start at 1")) {
            game.options.version = 1;
        }
        schema.max_bytes = game.options.max_bytes;
        schema.file = {game.options.version, static_cast<bool>(game.options.migrate)};
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (loading) loading->executor = nullptr;  // it may be gone
        cancel_load();
        jobs->finish();
        for (const StartedWrite& write : writes) {
            if (!write.job || write.written->result) continue;
            UIKIT_MISTAKE(
                "SaveGame: call finish before it is destroyed, to hear of this failure: " +
                write.written->result.error().message());
        }
    }

    [[nodiscard]] auto busy_for_scope() {
        busy = true;
        return detail::ScopeExit([this] { busy = false; });
    }

    std::shared_ptr<const detail::SaveSchema> schema_for_jobs() {
        if (!shared_schema) shared_schema = std::make_shared<detail::SaveSchema>(schema);
        return shared_schema;
    }

    /// Has the sections write their copies. The work that it gives encodes them, stores them at
    /// `path` if there is one, and fills in `written`.
    Result<FileJobs::Work> capture(const std::optional<std::string>& path,
                                   const std::shared_ptr<Written>& written) {
        if (path && path->empty()) {
            return Error(ErrorCode::file_access, "cannot write a save: the path is empty");
        }
        // No mistake: a listener that saves on every change also hears the changes of a load.
        if (busy || loading) return Error(ErrorCode::wrong_state, called_too_soon("write"));
        const auto saving = busy_for_scope();
        detail::SectionCopies copies = game.unknown;
        for (const auto& [name, section] : game.sections) {
            auto copy = std::make_shared<detail::SectionCopy>();
            copy->version = section.version;
            section.write(copy->writer());
            copies[name] = std::move(copy);
        }
        written->result = Error("a section's deferred function threw, or memory ran out");
        return [copies = std::move(copies), known = schema_for_jobs(), path,
                written](SaveFiles& files) mutable {
            auto text = seal_save(std::exchange(copies, {}), *known, path.value_or(""));
            if (!text) {
                written->result = text.error();
            } else if (path) {
                written->result = files.write(*path, *text, *known);
            } else {
                *written = {.bytes = *std::move(text)};
            }
        };
    }

    /// With no `executor`, the caller must call `FileJobs::finish` next.
    StartedWrite begin_write(std::optional<std::string> path, Executor* executor) {
        StartedWrite write{std::move(path)};
        auto work = capture(write.path, write.written);
        if (!work) {
            write.written->result = work.error();
            return write;
        }
        const auto saving = busy_for_scope();  // the executor may run the work at once
        if (executor != nullptr && write.path) write.callers = take_over_waiting_write(*write.path);
        write.job = jobs->add(*std::move(work), executor);
        return write;
    }

    /// Withdraws a write to `path` that has not begun, so that copies do not pile up behind a slow
    /// disk. Gives those who wait for it.
    std::list<Callback<void(Written&)>> take_over_waiting_write(const std::string& path) {
        const auto found = latest_writes.find(path);
        if (found == latest_writes.end() || !jobs->withdraw(found->second->job)) return {};
        auto callers = std::move(found->second->callers);
        writes.erase(latest_writes.extract(found).mapped());
        return callers;
    }

    Written write_now(std::optional<std::string> path) {
        const StartedWrite write = begin_write(std::move(path), nullptr);
        if (write.job) {
            const auto saving = busy_for_scope();
            jobs->finish();
            write.job->rethrow();
        }
        return std::move(*write.written);
    }

    void start_write(std::optional<std::string> path, Executor& executor,
                     Callback<void(Written&)> caller) {
        const auto write = writes.insert(writes.end(), begin_write(std::move(path), &executor));
        write->callers.push_back(std::move(caller));
        if (write->job && write->path) latest_writes[*write->path] = write;
        ++results_owed;
    }

    void begin_load(LoadSource source, Executor* executor, OnLoaded on_loaded) {
        cancel_load();
        latest_writes.clear();
        loading = {
            std::make_unique<detail::Load>(std::move(source), schema_for_jobs(), game.unknown),
            executor, std::move(on_loaded)};
        const auto starting = busy_for_scope();
        give_the_worker_its_turn();
    }

    void give_the_worker_its_turn() {
        // The load outlives this job, since a later one destroys it.
        const auto work = [load = loading->load.get()](SaveFiles& files) {
            load->take_workers_turn(files);
        };
        loading->job = jobs->add(work, loading->executor);
    }

    /// Moves the load on as far as it can, and gives its result if it has ended.
    std::optional<LoadResult> advance_load() {
        const auto advancing = busy_for_scope();
        bool goes_on = false;
        const detail::ScopeExit end_unless_waiting([&] {  // also when the game's code throws
            if (!goes_on) end_load();
        });
        for (detail::Load& load = *loading->load;;) {
            if (const auto job = loading->job) {
                if (loading->executor == nullptr) jobs->finish();
                if (!job->done()) {
                    goes_on = loading->has_waited = true;
                    return std::nullopt;
                }
                loading->job = nullptr;
                job->rethrow();
            }
            switch (load.turn()) {
                case detail::Load::Turn::worker: give_the_worker_its_turn(); break;
                case detail::Load::Turn::game:
                    load.take_games_turn(game, std::exchange(loading->has_waited, false));
                    break;
                case detail::Load::Turn::nobody: return load.take_result();
            }
        }
    }

    /// Leaves the load to a last job, which frees the parsed save and the game's old state.
    void end_load() {
        StartedLoad ended = *std::exchange(loading, std::nullopt);
        ended.load->drop_applies();
        jobs->add([load = std::move(ended.load)](SaveFiles& files) { load->settle(files); },
                  ended.executor);
        if (ended.executor == nullptr) jobs->finish();
    }

    LoadResult load_now(LoadSource source) {
        if (!UIKIT_EXPECT(!busy, called_too_soon("load"))) return too_soon_to_load();
        begin_load(std::move(source), nullptr, {});
        return *advance_load();
    }

    void start_load(LoadSource source, Executor& executor, OnLoaded on_loaded) {
        if (!UIKIT_EXPECT(!busy, called_too_soon("start_load"))) {
            return owe(std::move(on_loaded), too_soon_to_load());
        }
        begin_load(std::move(source), &executor, std::move(on_loaded));
    }

    void poll_load() {
        if (!loading) return;
        if (loading->lacks_a_section) {  // it has checked and sorted the save without that one
            LoadSource source = loading->load->source();
            Executor* executor = loading->executor;
            begin_load(std::move(source), executor, abandon_load());
        }
        OnLoaded on_loaded = std::move(loading->on_loaded);
        if (auto result = advance_load()) return owe(std::move(on_loaded), *std::move(result));
        loading->on_loaded = std::move(on_loaded);
    }

    /// Gives the function that waited for the load.
    OnLoaded abandon_load() {
        OnLoaded on_loaded = std::move(loading->on_loaded);
        loading->load->progress().cancel();
        end_load();
        return on_loaded;
    }

    void cancel_load() {
        if (!loading) return;
        const Error cause(ErrorCode::cancelled, {.file = loading->load->source().name},
                          "the load was cancelled");
        owe(abandon_load(), detail::load_error(LoadError::Kind::cancelled, cause));
    }

    void owe(OnLoaded on_loaded, LoadResult result) {
        if (!on_loaded) return;
        ended_loads.emplace_back(
            [call = std::move(on_loaded), given = std::move(result)] { call(given); });
        ++results_owed;
    }

    void forget_first_write() {
        const auto latest = latest_writes.find(writes.front().path.value_or(""));
        if (latest != latest_writes.end() && latest->second == writes.begin()) {
            latest_writes.erase(latest);
        }
        writes.pop_front();
    }

    /// A function that hands over one result, or an empty one if none is ready.
    Callback<void()> take_result() {
        Callback<void()> hand_over;
        if (!writes.empty() && writes.front().done()) {
            StartedWrite& write = writes.front();
            // The notes and the bytes go to the last caller alone.
            const bool is_last = write.callers.size() == 1;
            const Result<>& outcome = write.written->result;
            hand_over = [job = write.job, call = std::move(write.callers.front()),
                         given = is_last ? std::move(*write.written) : Written{outcome}]() mutable {
                if (job) job->rethrow();
                call(given);
            };
            write.callers.pop_front();
            if (is_last) forget_first_write();
        } else if (!ended_loads.empty()) {
            hand_over = std::move(ended_loads.front());
            ended_loads.pop_front();
        }
        if (hand_over) --results_owed;
        return hand_over;
    }

    detail::SavedGame game;
    detail::SaveSchema schema;
    std::shared_ptr<const detail::SaveSchema> shared_schema;  // a copy, made on demand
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

SaveGame::SaveGame(SaveOptions options) : state_(std::make_shared<State>(std::move(options))) {}

SaveGame::SaveGame(SaveGame&&) noexcept = default;
SaveGame& SaveGame::operator=(SaveGame&&) noexcept = default;
SaveGame::~SaveGame() = default;

void SaveGame::add_section(std::string_view name, SaveSection section) {
    State& state = *state_;
    const auto mistake = [&](std::string_view cause) {
        return detail::concat("SaveGame::add_section: ", detail::in_quotes(name), ' ', cause);
    };
    const bool taken = state.schema.sections.contains(name);
    if (!UIKIT_EXPECT(!state.busy, called_too_soon("add_section"))) return;
    if (!UIKIT_EXPECT(!taken, mistake("was added already: choose another name"))) return;
    if (!UIKIT_EXPECT(section.write && section.read, mistake("needs a write and a read"))) return;
    if (!UIKIT_EXPECT(section.version >= 1, mistake("needs a version from 1"))) section.version = 1;

    detail::NamedSection added{std::string(name), std::move(section)};
    const auto loaded = [&] {
        const auto loading = state.busy_for_scope();
        return load_late(added, state.game.unknown);
    }();
    if (!UIKIT_EXPECT(loaded, mistake("is left out, and its saved data is kept: ") +
                                  loaded.error().message())) {
        return;
    }
    state.schema.sections[added.name] = {added.section.version,
                                         static_cast<bool>(added.section.migrate)};
    state.shared_schema = nullptr;
    state.game.sections.push_back(std::move(added));
    if (state.loading) state.loading->lacks_a_section = true;
}

WriteResult SaveGame::write(std::string_view path) {
    return state_->write_now(std::string(path)).result;
}

Result<std::string> SaveGame::to_bytes() {
    return state_->write_now(std::nullopt).to_bytes();
}

void SaveGame::start_write(std::string_view path, Executor& executor, OnWritten on_written) {
    state_->start_write(std::string(path), executor,
                        [call = std::move(on_written)](Written& written) {
                            if (call) call(written.result);
                        });
}

void SaveGame::start_to_bytes(Executor& executor, OnBytes on_bytes) {
    state_->start_write(std::nullopt, executor, [call = std::move(on_bytes)](Written& written) {
        call(std::move(written).to_bytes());
    });
}

Result<Loaded, LoadError> SaveGame::load(std::string_view path) {
    return state_->load_now({LoadSource::Kind::file, std::string(path)});
}

Result<Loaded, LoadError> SaveGame::load_previous(std::string_view path) {
    return state_->load_now({LoadSource::Kind::previous_file, detail::previous_of(path)});
}

Result<Loaded, LoadError> SaveGame::parse(std::string_view bytes, std::string_view name) {
    return state_->load_now({LoadSource::Kind::bytes, std::string(name), bytes});
}

void SaveGame::start_load(std::string_view path, Executor& executor, OnLoaded on_loaded) {
    state_->start_load({LoadSource::Kind::file, std::string(path)}, executor, std::move(on_loaded));
}

void SaveGame::start_load_previous(std::string_view path, Executor& executor, OnLoaded on_loaded) {
    state_->start_load({LoadSource::Kind::previous_file, detail::previous_of(path)}, executor,
                       std::move(on_loaded));
}

void SaveGame::start_parse(std::string bytes, Executor& executor, OnLoaded on_loaded,
                           std::string_view name) {
    const auto owner = std::make_shared<const std::string>(std::move(bytes));
    state_->start_load({LoadSource::Kind::bytes, std::string(name), *owner, owner}, executor,
                       std::move(on_loaded));
}

std::optional<float> SaveGame::load_progress() const {
    if (!state_->loading) return std::nullopt;
    return state_->loading->load->progress().fraction();
}

void SaveGame::cancel_load() {
    if (UIKIT_EXPECT(!state_->busy, called_too_soon("cancel_load"))) state_->cancel_load();
}

void SaveGame::poll() {
    if (!UIKIT_EXPECT(!state_->busy, called_too_soon("poll"))) return;
    state_->poll_load();
    const std::weak_ptr<State> state = state_;
    // Counted first, or a callback that saves again could keep this loop going for ever.
    for (std::size_t left = state_->results_owed; left > 0 && !state.expired(); --left) {
        const Callback<void()> hand_over = state.lock()->take_result();
        if (!hand_over) break;
        hand_over();
    }
}

bool SaveGame::pending() const noexcept {
    return state_->loading || state_->results_owed > 0;
}

void SaveGame::finish() {
    if (!UIKIT_EXPECT(!state_->busy, called_too_soon("finish"))) return;
    if (state_->loading) state_->loading->executor = nullptr;
    {
        const auto finishing = state_->busy_for_scope();
        state_->jobs->finish();
    }
    poll();
}

void SaveGame::reset(Executor& executor) {
    State& state = *state_;
    if (!UIKIT_EXPECT(!state.busy, called_too_soon("reset"))) return;
    state.cancel_load();
    const auto resetting = state.busy_for_scope();
    state.latest_writes.clear();
    state.jobs->add_quick([](SaveFiles& files) { files = {}; });
    reset_game(state.game, executor);
}

}  // namespace uikit
