#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

/// Each file in this folder enters its rows and figures from objects at namespace scope.
namespace bench {

/// One workload, set up for us and for a baseline. Setting up is not timed.
class Contest {
public:
    virtual ~Contest() = default;

    /// Each does one batch of the work and returns a digest of what it computed, which also keeps
    /// the optimiser from removing it. After equally many calls, the two digests must be equal.
    virtual std::uint64_t ours() = 0;
    virtual std::uint64_t baseline() = 0;
    /// Called before each batch of that side, and not timed, if the row `prepares`.
    virtual void prepare_ours() {}
    virtual void prepare_baseline() {}
};

struct Sizes {
    std::size_t ours = 0;
    std::size_t baseline = 0;
};

struct Row {
    std::string name{};
    std::string baseline{};
    double target = 1;      ///< For the baseline's time over ours.
    int operations = 1;     ///< In one batch. Times are reported for one.
    bool same_work = true;  ///< False when the sides compute different things, so digests differ.
    bool threaded = false;  ///< Timed by the wall clock, not by this thread's CPU time.
    bool prepares = false;  ///< Whether a batch uses up its input, so that each needs its own.
    std::function<std::unique_ptr<Contest>()> set_up{};
    std::function<Sizes()> weigh{};  ///< In place of `set_up`, for a row of bytes and not of time.
};

/// A measurement that has no baseline.
struct Figure {
    std::string name{};
    double value = 0;
    std::string unit{};
};
using Survey = std::function<std::vector<Figure>()>;

struct Enter {
    explicit Enter(Row row);
    /// `topic` is what `--filter` matches.
    Enter(std::string topic, Survey survey);
};

/// Bytes that the C heap has handed out and not got back, its own bookkeeping included.
std::size_t heap_bytes();

}  // namespace bench
