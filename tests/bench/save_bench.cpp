#include <tests/bench/bench.hpp>
#include <uikit/core/random.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/save/save_game.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <string>
#include <thread>
#include <vector>

namespace {

constexpr std::uint32_t saved_entries = 1'000'000;

/// A game whose save is one bag, with stacks of 1,000 items.
struct SavedBag {
    explicit SavedBag(std::uint32_t entries = saved_entries) {
        for (int item = 0; item < 1000; ++item) {
            UIKIT_ASSERT(catalog.add({.key = "item_" + std::to_string(item), .stack_limit = 99}),
                         "the keys differ");
        }
        uikit::Random random(1);
        uikit::Trade trade = inventory.trade();
        for (std::uint32_t made = 0; made < entries; ++made) {
            const uikit::ItemId item = catalog.items()[random.below(catalog.size())];
            trade.add_stack(bag, item, random.between(1, 99));
        }
        UIKIT_ASSERT(trade.commit(), "the bag has no limits");
        save.add_section("bags", inventory.save_section());
    }

    uikit::Catalog catalog;
    uikit::Inventory inventory{catalog};
    uikit::BagId bag = inventory.add_bag("bag");
    uikit::SaveGame save;
};

/// We start from the inventory, and work out the checksum too. The baseline starts from a document
/// that was built beforehand.
class SaveWrite : public bench::Contest {
public:
    std::uint64_t ours() override {
        constexpr std::size_t line_breaks = 3;
        return game_.save.to_bytes()->size() - line_breaks;
    }
    std::uint64_t baseline() override { return document_.dump().size(); }

private:
    SavedBag game_;
    nlohmann::json document_ = nlohmann::json::parse(*game_.save.to_bytes());
};

/// We parse, check the checksum, fill the bag, and free the parsed save and the old bag. The
/// baseline only parses.
class SaveLoad : public bench::Contest {
public:
    std::uint64_t ours() override {
        if (!game_.save.parse(bytes_)) return 0;
        return static_cast<std::uint64_t>(game_.inventory[game_.bag].size());
    }
    std::uint64_t baseline() override {
        nlohmann::json document = nlohmann::json::parse(bytes_);
        const std::size_t entries = document["sections"]["bags"]["data"]["bags"]["bag"].size();
        std::thread([&] { document = nullptr; }).join();  // only this thread is timed
        return entries;
    }

private:
    SavedBag game_;
    std::string bytes_ = *game_.save.to_bytes();
};

/// Runs its jobs between frames, so that they stay out of the frames' times.
struct BetweenFrames final : uikit::Executor {
    void submit(uikit::Callback<void()> job) override { jobs.push_back(std::move(job)); }
    [[nodiscard]] std::size_t worker_count() const noexcept override { return 1; }

    std::vector<uikit::Callback<void()>> jobs;
};

/// The longest call on the game's thread, in ms, from `start` until the result has come.
double worst_frame(uikit::SaveGame& save, uikit::CallbackRef<void(uikit::Executor&)> start) {
    using Clock = std::chrono::steady_clock;
    BetweenFrames executor;
    std::chrono::duration<double, std::milli> worst{};
    for (bool is_first = true; is_first || save.pending(); is_first = false) {
        const Clock::time_point before = Clock::now();
        is_first ? start(executor) : save.poll();
        worst = std::max<decltype(worst)>(worst, Clock::now() - before);
        for (const auto& job : std::exchange(executor.jobs, {})) job();
    }
    return worst.count();
}

std::vector<bench::Figure> save_frames() {
    std::vector<bench::Figure> figures;
    for (const std::uint32_t entries : {saved_entries / 20, saved_entries}) {
        SavedBag game(entries);
        std::string bytes;
        const double saving = worst_frame(game.save, [&](uikit::Executor& executor) {
            game.save.start_to_bytes(executor, [&](auto made) { bytes = *std::move(made); });
        });
        const double loading = worst_frame(game.save, [&](uikit::Executor& executor) {
            game.save.start_parse(std::move(bytes), executor,
                                  [](const auto& loaded) { UIKIT_ASSERT(loaded, "a save loads"); });
        });
        const std::string size = std::to_string(entries) + " bag entries";
        figures.push_back({"worst frame of saving " + size, saving, "ms"});
        figures.push_back({"worst frame of loading " + size, loading, "ms"});
    }
    return figures;
}

const bench::Enter save_write_row({.name = "save_write",
                                   .baseline = "nlohmann's dump of the same document",
                                   .target = 0.5,
                                   .set_up = [] { return std::make_unique<SaveWrite>(); }});
const bench::Enter save_load_row({.name = "save_load",
                                  .baseline = "nlohmann's parse of the same bytes",
                                  .target = 0.5,
                                  .set_up = [] { return std::make_unique<SaveLoad>(); }});
const bench::Enter save_frame_figures("save_frames", save_frames);

}  // namespace
