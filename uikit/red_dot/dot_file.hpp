#pragma once

#include <uikit/core/result.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <string_view>
#include <utility>
#include <vector>

namespace uikit {

namespace detail {
struct DotPlan;
}

/// Wires a graph as a designer's JSON file says. Code adds the modules, each with its name and its
/// counting function; the file arranges them.
///
///     { "version": 1,
///       "collections": { "social": ["mail", "friends"], "home": ["social", "mail"] },
///       "modules": { "mail": { "switch": 0 } } }
///
/// Loading again replaces what the last load did and nothing else: a collection that is still in
/// the file keeps its id and listeners, and what code wired stays. A load that fails reports every
/// problem with its place, and changes nothing. The wiring stays when this object goes.
///
/// A file holds at most 16 MiB, 200,000 values and 10,000 collections, nested at most 64 deep.
/// Use a `DotFile` only on the thread that owns its `RedDots`.
class DotFile {
public:
    /// The graph must outlive every load.
    explicit DotFile(RedDots& dots) noexcept : dots_(&dots) {}

    /// `path` is UTF-8. So is the file, unless it has a byte order mark. It may have comments.
    Result<> load(std::string_view path);
    /// Like `load`, for a file that the host has read itself. Errors call the file `name`.
    Result<> parse(std::string_view bytes, std::string_view name = "red dots");

private:
    void apply(const detail::DotPlan& plan);

    RedDots* dots_;
    std::vector<Dot> collections_;               // that the file made, sorted
    std::vector<std::pair<Dot, Dot>> edges_;     // likewise
    std::vector<std::pair<Dot, int>> own_bits_;  // the switches that modules had without the file
};

}  // namespace uikit
