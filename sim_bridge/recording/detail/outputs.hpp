#pragma once

#include <sim_bridge/recording/detail/replay_writer.hpp>

#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace sim_bridge::detail {

/// Where a recording's chunks go.
class Output {
public:
    Output() = default;
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    virtual ~Output() = default;

    /// Takes the header from the writer.
    virtual uikit::Result<> begin(const ReplayWriter& writer) = 0;
    /// Takes the one tick that the writer holds, and any new names before it.
    virtual uikit::Result<> add(ReplayWriter& writer) = 0;
    /// Called once, also after a failure. `in_order` says that nothing is missing.
    virtual uikit::Result<> close(bool in_order) = 0;
    /// Whether what it has taken outlives a crash, so that no tick should be kept waiting.
    [[nodiscard]] virtual bool outlives_crash() const noexcept = 0;
};

/// Hands each tick to the operating system at once.
class FileOutput final : public Output {
public:
    explicit FileOutput(std::string_view path) : path_(path) {}
    ~FileOutput() override;

    uikit::Result<> begin(const ReplayWriter& writer) override;
    uikit::Result<> add(ReplayWriter& writer) override;
    uikit::Result<> close(bool in_order) override;
    [[nodiscard]] bool outlives_crash() const noexcept override { return true; }

private:
    uikit::Result<> write(std::string_view bytes);
    [[nodiscard]] uikit::Error system_error() const;

    std::string path_;
    std::FILE* stream_ = nullptr;
};

/// Keeps the latest ticks in a block of memory. The oldest go a chain at a time, a chain being a
/// full tick and those that build on it.
class RingOutput final : public Output {
public:
    explicit RingOutput(std::size_t capacity) : ring_(capacity, '\0') {}

    uikit::Result<> begin(const ReplayWriter& writer) override;
    uikit::Result<> add(ReplayWriter& writer) override;
    uikit::Result<> close(bool /*in_order*/) override { return {}; }
    [[nodiscard]] bool outlives_crash() const noexcept override { return false; }

    [[nodiscard]] bool empty() const noexcept { return chains_.empty(); }
    /// A whole file.
    [[nodiscard]] std::string to_bytes() const;

private:
    struct Chain {
        std::size_t size;
        std::size_t names_size;  ///< Of the names that it starts with, or 0.
        FileTotals before;
    };

    void drop_oldest();
    void append_oldest(std::string& out, std::size_t size) const;

    std::string header_;
    std::string names_;  // the last that left the ring, which its oldest ticks still go by
    std::string ring_;
    std::size_t start_ = 0;
    std::size_t size_ = 0;
    std::vector<Chain> chains_;
    FileTotals totals_;
};

}  // namespace sim_bridge::detail
