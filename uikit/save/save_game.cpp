#include <uikit/save/save_game.hpp>

#include <uikit/core/message.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/io/durable_file.hpp>
#include <uikit/io/file.hpp>
#include <uikit/save/detail/envelope.hpp>
#include <uikit/save/detail/section_load.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <optional>

namespace uikit {
namespace {

using LoadResult = Result<Loaded, LoadError>;
using LoadKind = LoadError::Kind;

constexpr const char* reentered_save = "SaveGame: a section called back into the save";

std::string previous_of(std::string_view path) {
    return detail::concat(path, ".previous");
}

// Named by content, so that meeting one file twice keeps one copy, and no copy replaces another.
std::string aside_of(std::string_view path, std::string_view why, std::string_view bytes) {
    return detail::concat(path, '.', why, '-', detail::fingerprint(bytes).substr(0, 8));
}

bool is_absent(std::string_view path) {
    std::error_code error;
    return std::filesystem::status(detail::to_path(path), error).type() ==
           std::filesystem::file_type::not_found;
}

LoadError load_error(LoadKind kind, const Error& error) {
    return {.kind = kind, .problems = error.problems()};
}

Result<> run_migration(const Migration& migrate, std::int64_t from, int to, nlohmann::json& data,
                       const Place& place) {
    for (; migrate && from < to; ++from) {
        if (const auto step = migrate(static_cast<int>(from), data); !step) {
            return Error(place, detail::concat("cannot migrate from version ", from, ": ",
                                               step.error().message()));
        }
    }
    return {};
}

}  // namespace

std::string LoadError::message() const {
    std::string text = problems.empty() ? "the save did not load" : Error(problems).message();
    if (!kept_as.empty()) text += "\nA copy is kept as " + detail::printable(kept_as);
    if (has_previous) text += "\nThe previous save is whole, and can be loaded instead";
    return text;
}

struct SaveGame::State {
    struct Named {
        std::string name;
        SaveSection section;
    };

    SaveOptions options;
    std::vector<Named> sections{};
    nlohmann::json unknown = nlohmann::json::object();
    std::string last_written{};           // a fingerprint: that file needs no second look
    std::vector<std::string> rejected{};  // fingerprints of whole saves that did not load
    bool busy = false;

    [[nodiscard]] auto occupy() {
        busy = true;
        return detail::ScopeExit([this] { busy = false; });
    }

    [[nodiscard]] Result<> check_versions(const nlohmann::json& document,
                                          std::string_view file) const {
        std::optional<Error> error;
        const auto compare = [&](const std::string& what, std::int64_t found, int known) {
            if (error || found <= known) return;
            error.emplace(Place{.file = std::string(file)},
                          detail::concat("a newer version of the game wrote this save: ", what,
                                         " is ", found, ", and this build knows up to ", known));
        };
        compare("its format", detail::version_at(document, "format"), detail::save_format);
        compare("its version", detail::version_at(document, "version"), options.version);
        if (const auto saved = document.find("sections"); saved != document.end()) {
            for (const auto& [name, section] : sections) {
                const auto found = saved->find(name);
                if (found == saved->end()) continue;
                compare("the version of section " + detail::in_quotes(name),
                        detail::version_at(*found, "version"), section.version);
            }
        }
        if (error) return *error;
        return {};
    }

    /// Parses a save, and accepts it only if it is whole and not newer.
    [[nodiscard]] std::optional<LoadError> open(std::string_view text, std::string_view file,
                                                nlohmann::json& document) const {
        auto parsed = detail::parse_save(text, file, options.max_bytes);
        if (!parsed) return load_error(LoadKind::damaged, parsed.error());
        document = *std::move(parsed);
        // A later format may work its checksum out differently. In ours, damage can fake a version.
        if (detail::version_at(document, "format") <= detail::save_format) {
            if (const auto whole = detail::verify_save(document, file); !whole) {
                return load_error(LoadKind::damaged, whole.error());
            }
        }
        if (const auto known = check_versions(document, file); !known) {
            return load_error(LoadKind::newer, known.error());
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<LoadError> examine(std::string_view text,
                                                   std::string_view file) const {
        const std::string print = detail::fingerprint(text);
        if (std::find(rejected.begin(), rejected.end(), print) != rejected.end()) {
            return LoadError{.kind = LoadKind::rejected};
        }
        if (print == last_written) return std::nullopt;
        nlohmann::json document;
        return open(text, file, document);
    }

    Result<> migrate(nlohmann::json& document, std::string_view file) const {
        nlohmann::json& saved = document["sections"];
        Place place{.file = std::string(file)};
        auto done = run_migration(options.migrate, detail::version_at(document, "version"),
                                  options.version, saved, place);
        if (!done) return done;
        if (!detail::well_formed_sections(saved)) {
            return Error(place, "the migration left a section without a version or data");
        }
        for (const auto& [name, section] : sections) {
            const auto found = saved.find(name);
            if (found == saved.end()) continue;
            place.within = "section " + detail::in_quotes(name);
            done = run_migration(section.migrate, detail::version_at(*found, "version"),
                                 section.version, (*found)["data"], place);
            if (!done) break;
        }
        return done;
    }

    LoadResult apply(nlohmann::json& saved, std::string_view file) {
        Loaded loaded;
        std::vector<Problem> problems;
        std::vector<detail::SectionLoad> loads;
        loads.reserve(sections.size());  // readers point at these
        std::vector<SaveSection::Apply> prepared;
        for (const auto& [name, section] : sections) {
            loads.push_back({file, name, saved[name]["data"], problems, loaded.notes});
            prepared.push_back(section.read(loads.back().reader()));
        }
        if (!problems.empty()) return load_error(LoadKind::rejected, Error(std::move(problems)));

        for (const SaveSection::Apply& step : prepared) {
            if (step) step();
        }
        for (const Named& known : sections) saved.erase(known.name);
        unknown = std::move(saved);
        return loaded;
    }

    LoadResult load(std::string_view text, std::string_view file) {
        if (!UIKIT_EXPECT(!busy, reentered_save)) {
            return load_error(LoadKind::rejected, Error(reentered_save));
        }
        const auto occupied = occupy();
        nlohmann::json document;
        if (auto error = open(text, file, document)) return *std::move(error);

        // Listed first, so that it stays listed if a section throws.
        const std::string print = detail::fingerprint(text);
        rejected.push_back(print);
        if (const auto done = migrate(document, file); !done) {
            return load_error(LoadKind::rejected, done.error());
        }
        LoadResult result = apply(document["sections"], file);
        if (result) std::erase(rejected, print);
        return result;
    }

    LoadResult load_file(std::string_view path) {
        const auto text = detail::read_file(path, options.max_bytes);
        if (!text) return load_error(LoadKind::unreadable, text.error());
        LoadResult result = load(*text, path);
        if (result || result.error().kind != LoadKind::damaged) return result;

        LoadError error = result.error();
        const std::string aside = aside_of(path, "damaged", *text);
        const detail::FolderLock lock(path);
        if (detail::replace_files({{aside, *text}})) error.kept_as = aside;
        return error;
    }

    [[nodiscard]] Error too_large(std::string_view file, std::size_t size) const {
        return {{.file = std::string(file)},
                detail::concat("the save is ", size, " bytes, over the limit of ",
                               options.max_bytes, " (SaveOptions::max_bytes)")};
    }

    Result<std::string> text_for(std::string_view file) {
        if (!UIKIT_EXPECT(!busy, reentered_save)) return Error(reentered_save);
        const auto occupied = occupy();
        nlohmann::json saved = unknown;
        for (const auto& [name, section] : sections) {
            nlohmann::json& entry = saved[name] = {{"version", section.version}};
            section.write(SaveWriter(entry["data"]));
        }
        auto text = detail::seal_save(options.version, saved, file);
        if (!text) return text;
        if (text->size() > options.max_bytes) return too_large(file, text->size());
        if (auto few = detail::check_value_count(*text, file, options.max_bytes); !few) {
            return few.error();
        }
        return text;
    }
};

SaveGame::SaveGame(SaveOptions options) : state_(new State{std::move(options)}) {
    if (!UIKIT_EXPECT(state_->options.version >= 1, "SaveGame: versions start at 1")) {
        state_->options.version = 1;
    }
}

SaveGame::SaveGame(SaveGame&&) noexcept = default;
SaveGame& SaveGame::operator=(SaveGame&&) noexcept = default;
SaveGame::~SaveGame() = default;

void SaveGame::add_section(std::string_view name, SaveSection section) {
    auto& sections = state_->sections;
    const auto mistake = [&](std::string_view cause) {
        return detail::concat("SaveGame::add_section: ", detail::in_quotes(name), ' ', cause);
    };
    const bool taken = std::any_of(sections.begin(), sections.end(),
                                   [&](const State::Named& other) { return other.name == name; });
    if (UIKIT_EXPECT(!state_->busy, reentered_save) &&
        UIKIT_EXPECT(!taken, mistake("was added already")) &&
        UIKIT_EXPECT(section.write && section.read && section.version >= 1,
                     mistake("needs a write, a read and a version from 1")) &&
        UIKIT_EXPECT(!state_->unknown.contains(std::string(name)),
                     mistake("is in a save that was loaded without it: add it before loading"))) {
        sections.push_back({std::string(name), std::move(section)});
    }
}

Result<> SaveGame::write(std::string_view path) {
    if (path.empty()) return Error("cannot write a save: the path is empty");
    const auto text = state_->text_for(path);
    if (!text) return text.error();

    const detail::FolderLock lock(path);
    const detail::FileContent next{std::string(path), *text};
    Result<> written;
    if (is_absent(path)) {
        written = detail::replace_files({next});
    } else {
        const auto old = detail::read_file(path, state_->options.max_bytes);
        if (!old) return old.error();
        const auto fault = state_->examine(*old, path);
        if (fault && fault->kind == LoadKind::newer) return Error(fault->problems);
        std::string keep_as = previous_of(path);
        if (fault) {
            keep_as =
                aside_of(path, fault->kind == LoadKind::damaged ? "damaged" : "rejected", *old);
        }
        // A copy, since renaming the old file would leave a moment with nothing at `path`.
        written = detail::replace_files({{keep_as, *old}, next});
    }
    if (written) state_->last_written = detail::fingerprint(*text);
    return written;
}

Result<Loaded, LoadError> SaveGame::load(std::string_view path) {
    if (is_absent(path)) {
        state_->unknown.clear();  // they belong to another slot
        return Loaded{.found = false};
    }
    LoadResult result = state_->load_file(path);
    if (result) return result;

    LoadError error = result.error();
    const std::string previous = previous_of(path);
    const auto text = detail::read_file(previous, state_->options.max_bytes);
    error.has_previous = text && !state_->examine(*text, previous);
    return error;
}

Result<Loaded, LoadError> SaveGame::load_previous(std::string_view path) {
    return state_->load_file(previous_of(path));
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
