#include <uikit/save/detail/save_state.hpp>

#include <uikit/core/message.hpp>

namespace uikit::detail {
namespace {

LoadError too_soon_to_load() {
    return load_error(LoadError::Kind::rejected,
                      Error(ErrorCode::wrong_state, called_too_soon("load")));
}

}  // namespace

std::string called_too_soon(std::string_view call) {
    return concat("SaveGame::", call, ": the game is being saved, loaded or reset: call it ",
                  "after that has ended");
}

SaveState::SaveState(SaveOptions options) : game{std::move(options)} {
    if (!UIKIT_EXPECT(game.options.version >= 1, "SaveOptions::version: versions start at 1")) {
        game.options.version = 1;
    }
    schema.max_bytes = game.options.max_bytes;
    schema.file = {game.options.version, static_cast<bool>(game.options.migrate)};
}

SaveState::~SaveState() {
    if (loading) loading->executor = nullptr;  // it may be gone
    cancel_load();
    jobs->finish();
    for (const StartedWrite& write : writes) {
        if (!write.job || write.written->result) continue;
        UIKIT_MISTAKE("SaveGame: call finish before it is destroyed, to hear of this failure: " +
                      write.written->result.error().message());
    }
}

std::shared_ptr<const SaveSchema> SaveState::schema_for_jobs() {
    if (!shared_schema) shared_schema = std::make_shared<SaveSchema>(schema);
    return shared_schema;
}

Result<FileJobs::Work> SaveState::capture(const std::optional<std::string>& path,
                                          const std::shared_ptr<Written>& written) {
    if (path && path->empty()) {
        return Error(ErrorCode::file_access, "cannot write a save: the path is empty");
    }
    // No mistake: a listener that saves on every change also hears the changes of a load.
    if (busy || loading) return Error(ErrorCode::wrong_state, called_too_soon("write"));
    const auto saving = busy_for_scope();
    SectionCopies copies = game.unknown;
    for (const auto& [name, section] : game.sections) {
        auto copy = std::make_shared<SectionCopy>();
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

StartedWrite SaveState::begin_write(std::optional<std::string> path, Executor* executor) {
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

std::list<Callback<void(Written&)>> SaveState::take_over_waiting_write(const std::string& path) {
    const auto found = latest_writes.find(path);
    if (found == latest_writes.end() || !jobs->withdraw(found->second->job)) return {};
    auto callers = std::move(found->second->callers);
    writes.erase(latest_writes.extract(found).mapped());
    return callers;
}

Written SaveState::write_now(std::optional<std::string> path) {
    const StartedWrite write = begin_write(std::move(path), nullptr);
    if (write.job) {
        const auto saving = busy_for_scope();
        jobs->finish();
        write.job->rethrow();
    }
    return std::move(*write.written);
}

void SaveState::start_write(std::optional<std::string> path, Executor& executor,
                            Callback<void(Written&)> caller) {
    const auto write = writes.insert(writes.end(), begin_write(std::move(path), &executor));
    write->callers.push_back(std::move(caller));
    if (write->job && write->path) latest_writes[*write->path] = write;
    ++results_owed;
}

void SaveState::begin_load(LoadSource source, Executor* executor, OnLoaded on_loaded) {
    cancel_load();
    latest_writes.clear();
    loading = {std::make_unique<Load>(std::move(source), schema_for_jobs(), game.unknown), executor,
               std::move(on_loaded)};
    const auto starting = busy_for_scope();
    give_the_worker_its_turn();
}

void SaveState::give_the_worker_its_turn() {
    // The load outlives this job, since a later one destroys it.
    const auto work = [load = loading->load.get()](SaveFiles& files) {
        load->take_workers_turn(files);
    };
    loading->job = jobs->add(work, loading->executor);
}

std::optional<SaveState::LoadResult> SaveState::advance_load() {
    const auto advancing = busy_for_scope();
    bool goes_on = false;
    const ScopeExit end_unless_waiting([&] {  // also when the game's code throws
        if (!goes_on) end_load();
    });
    for (Load& load = *loading->load;;) {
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
            case Load::Turn::worker: give_the_worker_its_turn(); break;
            case Load::Turn::game:
                load.take_games_turn(game, std::exchange(loading->has_waited, false));
                break;
            case Load::Turn::nobody: return load.take_result();
        }
    }
}

void SaveState::end_load() {
    StartedLoad ended = *std::exchange(loading, std::nullopt);
    ended.load->drop_applies();
    jobs->add([load = std::move(ended.load)](SaveFiles& files) { load->settle(files); },
              ended.executor);
    if (ended.executor == nullptr) jobs->finish();
}

SaveState::LoadResult SaveState::load_now(LoadSource source) {
    if (!UIKIT_EXPECT(!busy, called_too_soon("load"))) return too_soon_to_load();
    begin_load(std::move(source), nullptr, {});
    return *advance_load();
}

void SaveState::start_load(LoadSource source, Executor& executor, OnLoaded on_loaded) {
    if (!UIKIT_EXPECT(!busy, called_too_soon("start_load"))) {
        return owe(std::move(on_loaded), too_soon_to_load());
    }
    begin_load(std::move(source), &executor, std::move(on_loaded));
}

void SaveState::poll_load() {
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

SaveGame::OnLoaded SaveState::abandon_load() {
    OnLoaded on_loaded = std::move(loading->on_loaded);
    loading->load->progress().cancel();
    end_load();
    return on_loaded;
}

void SaveState::cancel_load() {
    if (!loading) return;
    const Error cause(ErrorCode::cancelled, {.file = loading->load->source().name},
                      "the load was cancelled");
    owe(abandon_load(), load_error(LoadError::Kind::cancelled, cause));
}

void SaveState::owe(OnLoaded on_loaded, LoadResult result) {
    if (!on_loaded) return;
    ended_loads.emplace_back(
        [call = std::move(on_loaded), given = std::move(result)] { call(given); });
    ++results_owed;
}

void SaveState::forget_first_write() {
    const auto latest = latest_writes.find(writes.front().path.value_or(""));
    if (latest != latest_writes.end() && latest->second == writes.begin()) {
        latest_writes.erase(latest);
    }
    writes.pop_front();
}

Callback<void()> SaveState::take_result() {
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

}  // namespace uikit::detail
