#pragma once

#include <uikit/core/result.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <memory>
#include <string_view>

namespace uikit {

namespace detail {
class DotWiring;
}

/// Wires a graph as a designer's JSON file says. Code adds the modules, each with its name and its
/// counting function; the file arranges them.
///
///     { "version": 2,
///       "collections": { "home": ["mail", "hero.*.card"],
///                        "hero.*.card": { "children": ["hero.*.ascend"], "combine": "any" } },
///       "modules": { "mail": { "switch": 0 }, "hero.*.ascend": { "kind": "reward" } } }
///
/// Loading again replaces what the last load did and nothing else: a collection that is still in
/// the file keeps its id and listeners, and what code wired stays. A load that fails reports every
/// problem with its place, and changes nothing. While this object lives, it also wires the nodes
/// that are added later, or removed and added again. The wiring stays when this object goes.
///
/// A file holds at most 16 MiB, 200,000 values, 256 names with a `*`, and 10,000 collections,
/// nested at most 64 deep. Use a `DotFile` only on the thread that owns its `RedDots`.
class DotFile {
public:
    /// The graph must outlive every load.
    explicit DotFile(RedDots& dots) noexcept;
    DotFile(DotFile&& other) noexcept;
    DotFile& operator=(DotFile&& other) noexcept;
    ~DotFile();

    /// `path` is UTF-8. So is the file, unless it has a byte order mark. It may have comments.
    Result<> load(std::string_view path);
    /// Like `load`, for a file that the host has read itself. Errors call the file `name`.
    Result<> parse(std::string_view bytes, std::string_view name = "red dots");

private:
    RedDots* dots_;
    std::unique_ptr<detail::DotWiring> wiring_;  // from the last load that succeeded
};

}  // namespace uikit
