#pragma once

#include <uikit/core/assert.hpp>
#include <uikit/core/executor.hpp>
#include <uikit/core/parallel_for.hpp>
#include <uikit/core/scope_exit.hpp>

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace sim_bridge {

/// Work for many entities that runs on the host's executor, and gives the same state on any number
/// of threads. Keep the object: once warm it allocates nothing.
///
///     units.each([&](Entity id, const Unit& unit) { search.add({id, unit.position}); });
///     search.start(executor, [&](const Seeker& seeker, std::size_t) { return nearest(seeker); });
///     expire_buffs();                                    // other systems run meanwhile
///     search.commit([&](const Seeker& seeker, Entity found) { if (can_aim(seeker.id)) ... });
///
/// Other systems run before the commit, so check there that an answer still applies.
template <class Job, class Answer>
class Phase {
    static_assert(!std::is_same_v<Answer, bool>, "threads cannot share a std::vector<bool>");

public:
    Phase() = default;
    Phase(const Phase&) = delete;
    Phase& operator=(const Phase&) = delete;

    void reserve(std::size_t count) {
        if (!UIKIT_EXPECT(!running_, "Phase::reserve: commit the running phase first")) return;
        jobs_.reserve(count);
        answers_.reserve(count);
    }

    /// Copies in what one computation needs. `EntityTable::each` adds jobs in id order.
    void add(const Job& job) {
        if (UIKIT_EXPECT(!running_, "Phase::add: commit the running phase first")) {
            jobs_.push_back(job);
        }
    }

    /// Starts `compute(job, index) -> Answer` for every job. It may read only its job and what
    /// nothing changes before the commit. It is stored inline if it fits three pointers.
    template <class Compute>
    void start(uikit::Executor& executor, Compute compute, std::size_t slice_size = 128) {
        if (!UIKIT_EXPECT(!running_, "Phase::start: commit the running phase first")) return;
        running_ = true;
        answers_.resize(jobs_.size());
        loop_.start(executor, jobs_.size(), slice_size,
                    [this, compute = std::move(compute)](std::size_t begin, std::size_t end) {
                        for (std::size_t i = begin; i < end; ++i) {
                            answers_[i] = compute(std::as_const(jobs_[i]), i);
                        }
                    });
    }

    /// Waits, and gives the answers in the order of their jobs. They last until the next `start`.
    std::span<const Answer> wait() {
        loop_.wait();
        return answers_;
    }

    /// Waits, then calls `apply(job, answer)` on this thread in the order that jobs were added, and
    /// forgets them.
    template <class Apply>
    void commit(Apply apply) {
        if (!UIKIT_EXPECT(running_, "Phase::commit: the phase was not started")) return;
        loop_.wait();
        const uikit::detail::ScopeExit finish([this] { clear(); });
        for (std::size_t i = 0; i < jobs_.size(); ++i) {
            apply(std::as_const(jobs_[i]), std::as_const(answers_[i]));
        }
    }

    /// Waits, and forgets the jobs without applying them. Call it in `after_restore` if a step can
    /// throw between `add` and `commit`.
    void clear() {
        loop_.wait();
        jobs_.clear();
        running_ = false;
    }

private:
    std::vector<Job> jobs_;
    std::vector<Answer> answers_;
    bool running_ = false;
    uikit::ParallelFor loop_;  // last, so that it waits before the vectors go
};

}  // namespace sim_bridge
