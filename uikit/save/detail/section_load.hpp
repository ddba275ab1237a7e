#pragma once

#include <uikit/io/problems.hpp>
#include <uikit/save/detail/save_tree.hpp>
#include <uikit/save/section.hpp>

#include <nlohmann/json.hpp>

#include <atomic>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace uikit::detail {

struct NamedSection {
    std::string name;
    SaveSection section;
};

/// How far a load has come, and whether it is still wanted. The game's thread may call `fraction`
/// and `cancel` while a worker makes the other calls.
class LoadProgress {
public:
    /// From now on, `report` covers this stretch of the whole load.
    void begin_stretch(float from, float to) noexcept;
    /// Returns false once the load is cancelled.
    bool report(float part_of_the_stretch) noexcept;

    /// From 0 to 1. It never falls.
    [[nodiscard]] float fraction() const noexcept { return fraction_.load(); }
    void cancel() noexcept { cancelled_.store(true); }
    [[nodiscard]] bool cancelled() const noexcept { return cancelled_.load(); }

private:
    float from_ = 0;
    float to_ = 0;
    std::atomic<float> fraction_{0};
    std::atomic<bool> cancelled_{false};
};

/// What the readers of one section share.
struct SectionLoad {
    /// What `SaveReader::defer` does with its function.
    enum class Deferring { keep, run, drop };
    struct Deferred {
        SaveReader in;
        Callback<void(SaveReader)> read;
    };

    std::string_view file;
    std::string name;
    const SaveValue& data;
    Problems& problems;
    LoadProgress& progress;
    Deferring deferring = Deferring::keep;
    std::vector<Deferred> deferred{};
    std::vector<Problem> notes{};
    std::unordered_map<const SaveValue*, nlohmann::json> json_copies{};
    std::unordered_map<const SaveValue*, float> weights{};
    const SaveValue* last_refused = nullptr;

    [[nodiscard]] SaveReader reader() noexcept { return {&data, false, this}; }
    /// About how many values `in` holds, which gives its deferred function a share of the progress.
    [[nodiscard]] float weight_of(SaveReader in);
    void refuse(const SaveValue* value, std::string cause);
    void note(std::string text);
    void defer(SaveReader in, Callback<void(SaveReader)> read);
};

/// Loads all of some sections or none. Call `read`, `run_deferred` and `apply` in turn, for as long
/// as they succeed. Only `run_deferred` and the destructor may be called off the game's thread.
class SectionLoads {
public:
    /// `file` and `progress` must outlive this.
    SectionLoads(std::string_view file, LoadProgress& progress);

    /// Calls each section's `read` on its member of `saved`, which must outlive this. A second call
    /// reads afresh, but keeps what the sections that deferred have prepared.
    Result<> read(std::span<const NamedSection> sections, const SaveValue& saved);
    [[nodiscard]] bool has_deferred() const;
    /// Moves the load's progress on to 1.
    Result<> run_deferred();
    /// Gives the sections' notes.
    std::vector<Problem> apply();
    /// Destroys the sections' `Apply` functions, which belong to the game's thread.
    void drop_applies() noexcept { applies_.clear(); }

private:
    std::string_view file_;
    LoadProgress& progress_;
    Problems problems_;
    std::vector<std::unique_ptr<SectionLoad>> loads_;  // readers point at these
    std::vector<SaveSection::Apply> applies_;
};

/// Runs the game's code. nlohmann/json throws on a value of the wrong type, so without this a
/// damaged save could end the game.
Result<> catching_json_errors(CallbackRef<Result<>()> call);

/// `.player.slots[3]` for a value inside `data`. It searches, so that reading pays nothing for
/// keeping track of its place.
std::string path_to(const SaveValue* value, const SaveValue& data);
/// `section "bags", player.slots[3]`.
std::string place_in_section(std::string_view name, std::string_view path = {});

}  // namespace uikit::detail
