#pragma once

#include <uikit/core/pool.hpp>

#include <mutex>

namespace uikit {

/// A `Pool` that any thread may use; an object may come back from another thread than the one that
/// took it. The memory resource is called under the pool's lock. The hooks are called outside it,
/// so several may run at once, each on its own object.
template <class T>
using SharedPool = Pool<T, std::mutex>;

}  // namespace uikit
