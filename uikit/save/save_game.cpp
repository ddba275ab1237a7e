#include <uikit/save/save_game.hpp>

#include <uikit/core/message.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/save/detail/envelope.hpp>
#include <uikit/save/detail/save_files.hpp>
#include <uikit/save/detail/section_load.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <optional>
#include <span>

namespace uikit {
namespace {

using detail::NamedSection;
using LoadResult = Result<Loaded, LoadError>;
using LoadKind = LoadError::Kind;

// Each one costs a search of its section.
constexpr std::size_t max_load_problems = 20;

LoadError load_error(LoadKind kind, const Error& error) {
    return {.kind = kind, .problems = error.problems()};
}

std::string called_too_soon(std::string_view call) {
    return detail::concat("SaveGame::", call,
                          ": the game is being saved, loaded or reset: call it ",
                          "after that has returned");
}

/// nlohmann/json throws on a value of the wrong type, so a damaged save could end the game.
Result<> catching_json_errors(CallbackRef<Result<>()> call) {
#ifdef __cpp_exceptions
    try {
        return call();
    } catch (const nlohmann::json::exception& error) {
        return Error(ErrorCode::bad_data, error.what());
    }
#else
    return call();
#endif
}

Result<> check_version(std::string_view what, std::int64_t found, int known,
                       std::string_view file) {
    if (found <= known) return {};
    return Error(ErrorCode::newer_version, {.file = std::string(file)},
                 detail::concat("a newer version of the game wrote this save: ", what, " is ",
                                found, ", and this build knows up to ", known));
}

Result<> check_section_versions(std::span<const NamedSection> sections, const nlohmann::json& saved,
                                std::string_view file) {
    for (const auto& [name, section] : sections) {
        const auto found = saved.find(name);
        if (found == saved.end()) continue;
        auto known = check_version("the version of section " + detail::in_quotes(name),
                                   detail::version_at(*found, "version"), section.version, file);
        if (!known) return known;
    }
    return {};
}

Result<> run_migration(const Migration& migrate, std::int64_t from, int to, nlohmann::json& data,
                       const Place& place) {
    for (; migrate && from < to; ++from) {
        const auto step =
            catching_json_errors([&] { return migrate(static_cast<int>(from), data); });
        if (!step) {
            return Error(place, detail::concat("cannot migrate from version ", from, ": ",
                                               step.error().message()));
        }
    }
    return {};
}

/// Migrates and reads `sections` from `saved`, then applies all of them or none.
Result<Loaded> load_sections(std::span<const NamedSection> sections, nlohmann::json& saved,
                             std::string_view file) {
    Loaded loaded;
    detail::Problems problems(max_load_problems);
    std::vector<detail::SectionLoad> loads;
    loads.reserve(sections.size());  // readers point at these
    std::vector<SaveSection::Apply> prepared;
    for (const NamedSection& named : sections) {
        nlohmann::json& entry = saved[named.name];
        if (const std::int64_t version = detail::version_at(entry, "version"); version > 0) {
            const auto migrated = run_migration(
                named.section.migrate, version, named.section.version, entry["data"],
                {.file = std::string(file), .within = "section " + detail::in_quotes(named.name)});
            if (!migrated) return migrated.error();
        }
        loads.push_back({file, named.name, entry["data"], problems, loaded.notes});
        const auto read = catching_json_errors([&] {
            prepared.push_back(named.section.read(loads.back().reader()));
            return Result<>();
        });
        if (!read) loads.back().reader().refuse(read.error().message());
    }
    if (!problems.empty()) return problems.error();

    for (const SaveSection::Apply& apply : prepared) {
        if (apply) apply();
    }
    return loaded;
}

void call_after_load(std::span<const NamedSection> sections) {
    for (const NamedSection& named : sections) {
        if (named.section.after_load) named.section.after_load();
    }
}

}  // namespace

std::string LoadError::message() const {
    std::string text = problems.empty() ? "the save did not load" : Error(problems).message();
    if (!kept_as.empty()) text += "\nA copy is kept as " + detail::printable(kept_as);
    if (has_previous) text += "\nThe previous save is whole, and can be loaded instead";
    return text;
}

struct SaveGame::State {
    SaveOptions options;
    std::vector<NamedSection> sections{};
    nlohmann::json unknown = nlohmann::json::object();  // loaded sections that nobody added
    detail::SaveFiles files{};
    bool busy = false;

    [[nodiscard]] auto busy_for_scope() {
        busy = true;
        return detail::ScopeExit([this] { busy = false; });
    }

    /// Parses a save, and accepts it only if it is whole and not newer.
    [[nodiscard]] std::optional<LoadError> open(std::string_view text, std::string_view file,
                                                nlohmann::json& document) const {
        auto parsed = detail::parse_save(text, file, options.max_bytes);
        if (!parsed) return load_error(LoadKind::damaged, parsed.error());
        document = *std::move(parsed);
        // A later format may work its checksum out differently. In ours, damage can fake a version.
        auto known = check_version("its format", detail::version_at(document, "format"),
                                   detail::save_format, file);
        if (!known) return load_error(LoadKind::newer, known.error());
        if (const auto whole = detail::unseal_save(document, file); !whole) {
            return load_error(LoadKind::damaged, whole.error());
        }
        known = check_version("its version", detail::version_at(document, "version"),
                              options.version, file);
        if (known) known = check_section_versions(sections, document["sections"], file);
        if (!known) return load_error(LoadKind::newer, known.error());
        return std::nullopt;
    }

    /// The `SaveFiles::Check` for this game's versions.
    [[nodiscard]] auto checker() const {
        return [this](std::string_view text, std::string_view file) {
            nlohmann::json document;
            return open(text, file, document);
        };
    }

    LoadResult load(std::string_view text, std::string_view file) {
        if (!UIKIT_EXPECT(!busy, called_too_soon("load"))) {
            return load_error(LoadKind::rejected,
                              Error(ErrorCode::wrong_state, called_too_soon("load")));
        }
        const auto loading = busy_for_scope();
        nlohmann::json document;
        if (auto error = open(text, file, document)) return *std::move(error);

        files.begin_load(text);
        nlohmann::json& saved = document["sections"];
        const Place place{.file = std::string(file)};
        auto migrated = run_migration(options.migrate, detail::version_at(document, "version"),
                                      options.version, saved, place);
        if (migrated && !detail::well_formed_sections(saved)) {
            migrated = Error(place, "the migration left a section without a version or data");
        }
        if (!migrated) return load_error(LoadKind::rejected, migrated.error());
        auto loaded = load_sections(sections, saved, file);
        if (!loaded) return load_error(LoadKind::rejected, loaded.error());

        for (const NamedSection& known : sections) saved.erase(known.name);
        // Earlier files may now hold the last copy of the unknown sections that are dropped here.
        if (!unknown.empty() && unknown != saved) files.disown();
        unknown = std::move(saved);
        files.finish_load(text, file);
        call_after_load(sections);
        return *std::move(loaded);
    }

    LoadResult load_file(std::string_view path) {
        const auto text = detail::read_if_present(path, options.max_bytes);
        if (!text) return load_error(LoadKind::unreadable, text.error());
        if (!*text) return Loaded{.found = false};
        LoadResult result = load(**text, path);
        if (result || result.error().kind != LoadKind::damaged) return result;

        LoadError error = result.error();
        error.kept_as = detail::copy_damaged(path, **text);
        return error;
    }

    [[nodiscard]] Error too_large(std::string_view file, std::size_t size) const {
        return {ErrorCode::too_large,
                {.file = std::string(file)},
                detail::concat("the save is ", size, " bytes, over the limit of ",
                               options.max_bytes, " (SaveOptions::max_bytes)")};
    }

    Result<std::string> text_for(std::string_view file) {
        // No mistake: a listener that saves on every change also hears the changes of a load.
        if (busy) return Error(ErrorCode::wrong_state, called_too_soon("write"));
        const auto saving = busy_for_scope();
        nlohmann::json saved = unknown;
        for (const auto& [name, section] : sections) {
            nlohmann::json& entry = saved[name] = {{"version", section.version}};
            section.write(SaveWriter(entry["data"]));
        }
        auto text = detail::seal_save(options.version, std::move(saved), file);
        if (!text) return text;
        if (text->size() > options.max_bytes) return too_large(file, text->size());
        if (auto few = detail::check_value_count(*text, file, options.max_bytes); !few) {
            return few.error();
        }
        return text;
    }

    /// Gives a section that is added after a load what that load found for it.
    Result<> load_late(const NamedSection& late) {
        const auto found = unknown.find(late.name);
        if (found == unknown.end()) return {};
        const auto loading = busy_for_scope();
        if (auto known = check_section_versions({&late, 1}, unknown, {}); !known) return known;
        nlohmann::json saved{{late.name, *found}};
        if (const auto loaded = load_sections({&late, 1}, saved, {}); !loaded)
            return loaded.error();
        unknown.erase(found);
        call_after_load({&late, 1});
        return {};
    }
};

SaveGame::SaveGame(SaveOptions options) : state_(new State{std::move(options)}) {
    if (!UIKIT_EXPECT(state_->options.version >= 1, "SaveOptions::version: versions start at 1")) {
        state_->options.version = 1;
    }
}

SaveGame::SaveGame(SaveGame&&) noexcept = default;
SaveGame& SaveGame::operator=(SaveGame&&) noexcept = default;
SaveGame::~SaveGame() = default;

void SaveGame::add_section(std::string_view name, SaveSection section) {
    const auto mistake = [&](std::string_view cause) {
        return detail::concat("SaveGame::add_section: ", detail::in_quotes(name), ' ', cause);
    };
    const bool taken = std::ranges::any_of(
        state_->sections, [&](const NamedSection& other) { return other.name == name; });
    if (!UIKIT_EXPECT(!state_->busy, called_too_soon("add_section"))) return;
    if (!UIKIT_EXPECT(!taken, mistake("was added already: choose another name"))) return;
    if (!UIKIT_EXPECT(section.write && section.read, mistake("needs a write and a read"))) return;
    if (!UIKIT_EXPECT(section.version >= 1, mistake("needs a version from 1"))) section.version = 1;

    NamedSection added{std::string(name), std::move(section)};
    const auto loaded = state_->load_late(added);
    if (UIKIT_EXPECT(loaded, mistake("is left out, and its saved data is kept: ") +
                                 loaded.error().message())) {
        state_->sections.push_back(std::move(added));
    }
}

WriteResult SaveGame::write(std::string_view path) {
    if (path.empty())
        return Error(ErrorCode::file_access, "cannot write a save: the path is empty");
    const auto text = state_->text_for(path);
    if (!text) return text.error();
    return state_->files.write(path, *text, state_->options.max_bytes, state_->checker());
}

Result<Loaded, LoadError> SaveGame::load(std::string_view path) {
    LoadResult result = state_->load_file(path);
    if (result && result->found) return result;

    const bool has_previous =
        state_->files.has_previous(path, state_->options.max_bytes, state_->checker());
    if (!result) {
        LoadError error = result.error();
        error.has_previous = has_previous;
        return error;
    }
    result->has_previous = has_previous;
    if (has_previous) {
        result->notes.push_back({{.file = std::string(path)},
                                 "the save is missing, but the previous save is whole",
                                 ErrorCode::not_found});
    }
    return result;
}

Result<Loaded, LoadError> SaveGame::load_previous(std::string_view path) {
    const std::string previous = detail::previous_of(path);
    LoadResult result = state_->load_file(previous);
    if (!result || result->found) return result;
    return load_error(LoadKind::unreadable,
                      Error(ErrorCode::not_found, {.file = previous},
                            "cannot read the file: there is no previous save"));
}

void SaveGame::reset() {
    if (!UIKIT_EXPECT(!state_->busy, called_too_soon("reset"))) return;
    const auto resetting = state_->busy_for_scope();
    state_->unknown.clear();
    state_->files = {};
    // One at a time, so that a section which refuses does not keep the others from being cleared.
    for (const NamedSection& section : state_->sections) {
        nlohmann::json nothing;
        if (const auto cleared = load_sections({&section, 1}, nothing, {}); !cleared) {
            UIKIT_MISTAKE("SaveGame::reset: let a section's read accept that it is absent: " +
                          cleared.error().message());
        }
    }
    call_after_load(state_->sections);
}

Result<std::string> SaveGame::to_bytes() {
    return state_->text_for({});
}

Result<Loaded, LoadError> SaveGame::parse(std::string_view bytes, std::string_view name) {
    if (bytes.size() > state_->options.max_bytes) {
        return load_error(LoadKind::unreadable, state_->too_large(name, bytes.size()));
    }
    return state_->load(bytes, name);
}

}  // namespace uikit
