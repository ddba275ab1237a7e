#pragma once

#include <uikit/save/detail/envelope.hpp>
#include <uikit/save/detail/save_files.hpp>
#include <uikit/save/detail/section_load.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace uikit::detail {

/// What a `SaveGame` saves and loads. Only the game's thread touches it.
struct SavedGame {
    SaveOptions options;
    std::vector<NamedSection> sections{};
    SectionCopies unknown{};  ///< The loaded sections that nobody added.
};

/// Where a load gets its bytes.
struct LoadSource {
    enum class Kind { file, previous_file, bytes };

    Kind kind = Kind::file;
    std::string name{};  ///< The file's path, or what messages call the bytes.
    std::string_view bytes{};
    std::shared_ptr<const std::string> owner{};  ///< Of `bytes`, unless the caller waits.
};

/// One load, as steps that take turns between a worker and the game's thread. The game's code runs
/// on the game's thread, apart from what it defers, and all that grows with the save on the worker.
class Load {
public:
    enum class Turn { worker, game, nobody };

    /// `schema` and `unknown` are the game's, which must not change until the load ends.
    Load(LoadSource source, std::shared_ptr<const SaveSchema> schema, SectionCopies unknown);

    [[nodiscard]] Turn turn() const noexcept;
    void take_workers_turn(SaveFiles& files);
    /// `has_waited` says that the game has run on since its last turn.
    void take_games_turn(SavedGame& game, bool has_waited);
    /// Once it is nobody's turn.
    [[nodiscard]] Result<Loaded, LoadError> take_result() { return std::move(result_); }

    /// The game's thread may use these three at any time.
    [[nodiscard]] LoadProgress& progress() noexcept { return progress_; }
    [[nodiscard]] const LoadSource& source() const noexcept { return source_; }
    void drop_applies() noexcept { loads_.drop_applies(); }

    /// Tells `files` what became of the save. Call it last, however the load has ended.
    void settle(SaveFiles& files);

private:
    enum class Step { open, migrate, reread, read, prepare, apply, explain, done };

    void open();
    void migrate(const SavedGame& game);
    void reread();
    void sort_out_unknown();
    void read(const SavedGame& game);
    void prepare();
    void apply(SavedGame& game, bool has_waited);
    void explain(SaveFiles& files);

    [[nodiscard]] bool needs_migration() const;
    void fail(LoadError error);
    /// Fails the load as rejected unless `step` succeeded.
    bool accept(const Result<>& step);

    const LoadSource source_;
    const std::shared_ptr<const SaveSchema> schema_;
    Step step_ = Step::open;
    LoadProgress progress_;
    Result<Loaded, LoadError> result_ = Loaded{};

    std::optional<Fingerprint> print_;  // once the save is known to be whole
    std::optional<OpenedSave> save_;
    nlohmann::json migrating_;
    SectionLoads loads_{source_.name, progress_};
    SectionCopies old_unknown_;
    SectionCopies unknown_;
    bool drops_unknown_ = false;
    bool is_applied_ = false;
};

/// Gives a section that is added after a load what that load found for it, if anything.
Result<> load_late(const NamedSection& late, SectionCopies& unknown);

/// Loads every section as absent, and forgets the unknown ones. `executor` frees the old state.
void reset_game(SavedGame& game, Executor& executor);

}  // namespace uikit::detail
