#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/executor.hpp>

#include <cstddef>
#include <memory>

namespace uikit {

/// A loop whose slices run on an executor while the calling thread does something else.
///
///     search.start(executor, units.size(), 256, [&](std::size_t begin, std::size_t end) { ... });
///     move_projectiles();
///     search.wait();
///
/// The slices depend only on `count` and `slice_size`, never on the threads. Keep the object and
/// reuse it: only its first `start` allocates. It belongs to one thread at a time.
class ParallelFor {
public:
    /// Handles the indices in [begin, end), at the same time as other slices. It must not throw on
    /// a worker.
    using Body = Callback<void(std::size_t begin, std::size_t end)>;

    ParallelFor() noexcept = default;
    ParallelFor(ParallelFor&&) noexcept = default;
    /// Waits for the loop that it replaces.
    ParallelFor& operator=(ParallelFor&& other) noexcept;
    ~ParallelFor() { wait(); }

    /// Covers [0, count) in slices of `slice_size`, or of 1 if that is 0. It first waits for the
    /// previous loop. An executor with no workers runs the whole loop here.
    void start(Executor& executor, std::size_t count, std::size_t slice_size, Body body);

    /// Runs the slices that no worker has taken, then waits for the rest. So a busy executor never
    /// holds the loop up, and waiting inside one of its jobs is safe. Afterwards all that the body
    /// wrote is visible. Does nothing when no loop was started.
    void wait();

private:
    struct Loop;
    std::shared_ptr<Loop> loop_;  // shared with jobs that may start after the loop has ended
};

}  // namespace uikit
