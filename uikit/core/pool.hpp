#pragma once

#include <uikit/core/assert.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/scope_exit.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

namespace uikit {

/// Every hook is optional and may use the pool. `on_release` and `on_destroy` run from destructors,
/// so they must not throw.
template <class T>
struct PoolOptions {
    Callback<T()> create{};           ///< Makes an object. Without it, `T()` does.
    Callback<void(T&)> on_acquire{};  ///< Before an object, new or reused, is handed out.
    Callback<void(T&)> on_release{};  ///< When it comes back. A container is then cleared as well.
    Callback<void(T&)> on_destroy{};  ///< Just before its destructor.
    std::size_t max_idle = SIZE_MAX;  ///< An object that comes back beyond this many is destroyed.
};

struct PoolStats {
    std::size_t in_use = 0;
    std::size_t idle = 0;
    std::uint64_t created = 0;   ///< Once this stops growing, the pool is warm.
    std::uint64_t acquired = 0;  ///< All acquisitions, of new and of reused objects.
};

/// An object that was detached from its handle. It may be copied freely: the pool knows when it is
/// stale or another pool's.
struct PoolId {
    const void* pool = nullptr;
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    friend bool operator==(const PoolId&, const PoolId&) = default;
};

namespace detail {
struct NoLock {
    void lock() noexcept {}
    void unlock() noexcept {}
};
}  // namespace detail

/// Keeps objects for reuse. They never move, and a warm acquire or release is O(1) and allocates
/// nothing. It belongs to one thread; `SharedPool` is the same pool with a lock.
template <class T, class Lock = detail::NoLock>
class Pool {
public:
    /// Holds an object, and gives it back when destroyed. It must not outlive the pool.
    class [[nodiscard]] Handle {
    public:
        Handle() noexcept = default;
        Handle(Handle&& other) noexcept
            : pool_(other.pool_), object_(std::exchange(other.object_, nullptr)) {}
        Handle& operator=(Handle&& other) noexcept {
            Pool* pool = other.pool_;
            T* object = std::exchange(other.object_, nullptr);
            const Handle old(std::exchange(pool_, pool), std::exchange(object_, object));
            return *this;
        }
        ~Handle() { release(); }

        explicit operator bool() const noexcept { return object_ != nullptr; }
        T& operator*() const { return *operator->(); }
        T* operator->() const {
            UIKIT_ASSERT(object_, "an empty Pool::Handle was used");
            return object_;
        }

        /// Gives the object back now. Harmless on an empty handle.
        void release() noexcept {
            if (object_ != nullptr) pool_->take_back(*std::exchange(object_, nullptr));
        }
        /// Empties the handle and leaves the object in use until `Pool::release` gets the id.
        [[nodiscard]] PoolId detach() {
            return object_ != nullptr ? pool_->detach(object_) : PoolId{};
        }

    private:
        friend Pool;
        Handle(Pool* pool, T* object) noexcept : pool_(pool), object_(object) {}

        Pool* pool_ = nullptr;
        T* object_ = nullptr;
    };

    Pool() : Pool(PoolOptions<T>{}) {}
    /// `memory` must outlive the pool.
    explicit Pool(PoolOptions<T> options,
                  std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : options_(std::move(options)), memory_(memory), idle_(memory), detached_(memory) {}
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    /// Releases the detached objects, then destroys them all.
    ~Pool() {
        options_.max_idle = 0;
        for (std::uint32_t index = 0; index < detached_.size(); ++index) {
            if (detached_[index].object != nullptr)
                release({this, index, detached_[index].generation});
        }
        clear();
        UIKIT_ASSERT(alive_ == 0,
                     "a Pool was destroyed before its handles: declare the pool first");
    }

    /// The object that came back last, or a new one.
    Handle acquire() {
        T* object = take_idle(1);
        if (object == nullptr || options_.on_acquire) [[unlikely]] {
            object = prepare(object);
        }
        return {this, object};
    }

    /// A detached object, or null if the id is stale or another pool's.
    [[nodiscard]] T* find(PoolId id) const noexcept {
        const Locked locked(lock_);
        return holds(id) ? detached_[id.index].object : nullptr;
    }

    /// Takes back a detached object. A second release, or one to the wrong pool, is a mistake.
    void release(PoolId id) {
        if (!UIKIT_EXPECT(id.pool == this, "Pool::release: the id is not from this pool")) return;
        T* object = reattach(id);
        if (!UIKIT_EXPECT(object, "Pool::release: the object was released already")) return;
        take_back(*object);
    }

    /// Creates objects until `count` are idle, or `max_idle` are.
    void prewarm(std::size_t count) {
        const std::size_t wanted = count < options_.max_idle ? count : options_.max_idle;
        for (std::size_t idle = stats().idle; idle < wanted; ++idle) shelve(*create());
    }

    /// Destroys the idle objects. Those in use come back as usual.
    void clear() noexcept {
        while (T* idle = take_idle(0)) destroy(*idle);
    }

    [[nodiscard]] PoolStats stats() const noexcept {
        const Locked locked(lock_);
        const std::size_t idle = idle_count_ + (latest_ != nullptr ? 1 : 0);
        return {alive_ - idle, idle, created_, acquired_};
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// What a `PoolId` points at.
    struct Slot {
        T* object = nullptr;
        std::uint32_t generation = 0;
        std::uint32_t next_vacant = none;
    };

    /// Hooks and T's own code always run outside one of these.
    struct Locked {
        explicit Locked(Lock& mutex) noexcept : held(mutex) { held.lock(); }
        Locked(const Locked&) = delete;
        ~Locked() { held.unlock(); }
        Lock& held;
    };

    T* take_idle(std::uint64_t acquisitions) noexcept {
        const Locked locked(lock_);
        acquired_ += acquisitions;
        if (latest_ != nullptr) [[likely]] {
            return std::exchange(latest_, nullptr);
        }
        return idle_count_ > 0 ? idle_[--idle_count_] : nullptr;
    }

    /// Makes an object if there was none, and runs `on_acquire`. If that throws, it comes back.
    [[gnu::noinline]] T* prepare(T* idle) {
        Handle handle(this, idle != nullptr ? idle : create());
        if (options_.on_acquire) options_.on_acquire(*handle.object_);
        return std::exchange(handle.object_, nullptr);
    }

    [[gnu::noinline]] T* create() {
        void* memory = allocate();
        T* object = nullptr;
        const detail::ScopeExit undo([&] {
            if (object == nullptr) deallocate(memory);
        });
        object = construct(memory);
        const Locked locked(lock_);
        ++created_;
        return object;
    }

    T* construct(void* memory) {
        if constexpr (std::is_default_constructible_v<T>) {
            if (!options_.create) return ::new (memory) T();
        }
        UIKIT_ASSERT(options_.create, "Pool: a type with no default constructor needs `create`");
        return ::new (memory) T(options_.create());
    }

    void take_back(T& object) noexcept {
        if (options_.on_release) [[unlikely]] {
            options_.on_release(object);
        }
        if constexpr (requires { object.begin(), object.clear(); }) object.clear();
        shelve(object);
    }

    void shelve(T& object) noexcept {
        if (const Locked locked(lock_); latest_ == nullptr) [[likely]] {
            if (idle_count_ < options_.max_idle) [[likely]] {
                latest_ = &object;
                return;
            }
        } else if (idle_count_ + 1 < options_.max_idle) {
            idle_[idle_count_++] = std::exchange(latest_, &object);
            return;
        }
        destroy(object);
    }

    [[gnu::noinline]] void destroy(T& object) noexcept {
        if (options_.on_destroy) options_.on_destroy(object);
        object.~T();
        deallocate(&object);
    }

    void* allocate() {
        const Locked locked(lock_);
        if (idle_.size() == alive_) idle_.push_back(nullptr);
        void* memory = memory_->allocate(sizeof(T), alignof(T));
        ++alive_;
        return memory;
    }

    void deallocate(void* memory) noexcept {
        const Locked locked(lock_);
        memory_->deallocate(memory, sizeof(T), alignof(T));
        --alive_;
    }

    PoolId detach(T*& object) {
        const Locked locked(lock_);
        if (first_vacant_ == none) {
            detached_.emplace_back();
            first_vacant_ = static_cast<std::uint32_t>(detached_.size() - 1);
        }
        Slot& slot = detached_[first_vacant_];
        slot.object = std::exchange(object, nullptr);
        return {this, std::exchange(first_vacant_, slot.next_vacant), ++slot.generation};
    }

    T* reattach(PoolId id) noexcept {
        const Locked locked(lock_);
        if (!holds(id)) return nullptr;
        detached_[id.index].next_vacant = std::exchange(first_vacant_, id.index);
        return std::exchange(detached_[id.index].object, nullptr);
    }

    [[nodiscard]] bool holds(PoolId id) const noexcept {
        return id.pool == this && id.index < detached_.size() &&
               detached_[id.index].object != nullptr &&
               detached_[id.index].generation == id.generation;
    }

    PoolOptions<T> options_;
    std::pmr::memory_resource* memory_;
    T* latest_ = nullptr;        // the idle object that came back last, which skips the stack
    std::pmr::vector<T*> idle_;  // a stack with room for every object, so a release never allocates
    std::size_t idle_count_ = 0;
    std::size_t alive_ = 0;
    std::pmr::vector<Slot> detached_;
    std::uint32_t first_vacant_ = none;
    std::uint64_t created_ = 0;
    std::uint64_t acquired_ = 0;
    mutable Lock lock_;
};

}  // namespace uikit
