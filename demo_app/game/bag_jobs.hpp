#pragma once

#include <demo_app/game/player_bags.hpp>

#include <cstddef>
#include <memory>

namespace demo {

/// Work on more of the bag than one frame can afford, as many small trades. Each is whole, so the
/// player may trade or save between any two.
struct BagJob {
    /// Works on at most so many entries, and says about how many are left: 0 once it is done.
    using Step = uikit::Callback<uikit::Result<std::size_t>(std::size_t most)>;

    const char* label = "";  ///< For the player, before translation.
    std::size_t size = 0;    ///< About how many entries there are to work on.
    Step step{};
    uikit::Callback<void()> at_end{};  ///< Optional. Also called if the job fails or is stopped.
};

/// Runs one `BagJob` at a time, for a part of each frame. A load stops it.
class BagJobs {
public:
    BagJobs(Services& services, PlayerBags& bags);

    /// Takes the first step now, or all of them for a few hundred entries. Refused while `busy`. A
    /// refusal in a later frame ends the job, and is shown as a toast.
    uikit::Result<> start(BagJob job);
    /// Ends the job, if there is one, and keeps what it has done.
    void stop();

    [[nodiscard]] bool busy() const noexcept { return job_ != nullptr; }
    [[nodiscard]] const char* label() const noexcept { return job_ ? job_->label : ""; }
    /// From 0 to 1.
    [[nodiscard]] float progress() const noexcept { return progress_; }

private:
    uikit::Result<> take_step();
    void work_for_a_frame();
    uikit::Task<> carry_on();
    void end_job();

    Services& services_;
    std::shared_ptr<BagJob> job_;
    std::size_t step_size_ = 0;
    float progress_ = 1;
    uikit::Subscription loads_;
    uikit::TaskId task_;
    uikit::TaskScope tasks_;
};

/// The steps that tidy the player's bag.
[[nodiscard]] BagJob::Step tidying_steps(PlayerBags& bags);

}  // namespace demo
