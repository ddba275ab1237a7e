#include <demo_app/game/bag_jobs.hpp>

#include <uikit/task/wait.hpp>

#include <algorithm>
#include <utility>

namespace demo {
namespace {

constexpr std::size_t first_step_size = 512;
constexpr std::size_t least_step_size = 64;
constexpr std::size_t most_step_size = 4096;

}  // namespace

BagJobs::BagJobs(Services& services, PlayerBags& bags)
    : services_(services), tasks_(services.tasks, "bag") {
    loads_ = bags.inventory().subscribe([this](const uikit::ChangeSet& changes) {
        if (changes.cause == uikit::ChangeSet::Cause::load) stop();
    });
}

uikit::Result<> BagJobs::start(BagJob job) {
    if (busy()) return uikit::Error(std::string(tr("The bag is busy. Try again in a moment.")));
    job_ = std::make_shared<BagJob>(std::move(job));
    step_size_ = first_step_size;
    progress_ = 0;
    auto worked = take_step();
    while (busy() && job_->size <= first_step_size) worked = take_step();
    if (busy()) task_ = tasks_.start(label(), carry_on());
    return worked;
}

void BagJobs::stop() {
    services_.tasks.cancel(task_);
    end_job();
}

void BagJobs::end_job() {
    progress_ = 1;
    const std::shared_ptr<BagJob> ended = std::exchange(job_, nullptr);
    if (ended && ended->at_end) ended->at_end();
}

uikit::Task<> BagJobs::carry_on() {
    while (busy()) {
        co_await uikit::report_progress(progress_);
        co_await uikit::next_frame();
        work_for_a_frame();
    }
}

void BagJobs::work_for_a_frame() {
    FrameBudget& budget = services_.budget;
    const FrameBudget::Duration start = budget.now();
    for (FrameBudget::Duration now = start; job_;) {
        const auto share = FrameBudget::share_for(static_cast<std::int64_t>(job_->size)) * 2 / 3;
        if (const auto stepped = take_step(); !stepped) {
            services_.events.push(Toast{stepped.error().message(), Toast::Tone::refusal});
        }
        // Steps are sized so that a few fit the share, whatever the views that follow them cost.
        const FrameBudget::Duration began = std::exchange(now, budget.now());
        const FrameBudget::Duration took = now - began;
        budget.spend(took);
        if (took > share / 2) step_size_ = std::max(step_size_ / 2, least_step_size);
        if (took < share / 6) step_size_ = std::min(step_size_ * 2, most_step_size);
        if (now + took - start > share) break;
    }
}

uikit::Result<> BagJobs::take_step() {
    const std::shared_ptr<BagJob> job = job_;  // a listener to its trade may stop it
    const auto left = job->step(step_size_);
    if (job_ != job) return {};
    if (left && *left > 0) {
        const float done = 1 - static_cast<float>(*left) / static_cast<float>(job->size + 1);
        progress_ = std::max(progress_, done);
        return {};
    }
    end_job();
    if (!left) return left.error();
    return {};
}

BagJob::Step tidying_steps(PlayerBags& bags) {
    return [&bags, first = uikit::Slot{0}](std::size_t most) mutable -> uikit::Result<std::size_t> {
        const auto next =
            bags.inventory().tidy_part(bags.bag(), first, static_cast<uikit::Slot>(most));
        if (!next) return bags.explain(next.error());
        first = *next;
        const uikit::Bag& bag = bags.inventory()[bags.bag()];
        return static_cast<std::size_t>(first < bag.extent() ? std::max(bag.size() - first, 1) : 0);
    };
}

}  // namespace demo
