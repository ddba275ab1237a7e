#include <uikit/save/save_game.hpp>

#include <uikit/core/message.hpp>
#include <uikit/save/detail/save_state.hpp>

namespace uikit {

using detail::called_too_soon;
using detail::LoadSource;
using detail::SaveFiles;
using detail::SaveState;
using detail::Written;

std::string LoadError::message() const {
    std::string text = problems.empty() ? "the save did not load" : Error(problems).message();
    if (!kept_as.empty()) text += "\nA copy is kept as " + detail::printable(kept_as);
    if (has_previous) text += "\nThe previous save is whole, and can be loaded instead";
    return text;
}

SaveGame::SaveGame(SaveOptions options) : state_(std::make_shared<SaveState>(std::move(options))) {}

SaveGame::SaveGame(SaveGame&&) noexcept = default;
SaveGame& SaveGame::operator=(SaveGame&&) noexcept = default;
SaveGame::~SaveGame() = default;

void SaveGame::add_section(std::string_view name, SaveSection section) {
    SaveState& state = *state_;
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
    const std::weak_ptr<SaveState> state = state_;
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
    SaveState& state = *state_;
    if (!UIKIT_EXPECT(!state.busy, called_too_soon("reset"))) return;
    state.cancel_load();
    const auto resetting = state.busy_for_scope();
    state.latest_writes.clear();
    state.jobs->add_quick([](SaveFiles& files) { files = {}; });
    reset_game(state.game, executor);
}

}  // namespace uikit
