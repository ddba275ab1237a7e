#pragma once

#include <uikit/core/assert.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/detail/scope_exit.hpp>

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
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();  ///< Outlives the pool.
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
            : pool_(other.pool_),
              object_(std::exchange(other.object_, nullptr)),
              index_(other.index_) {}
        Handle& operator=(Handle&& other) noexcept {
            Handle taken(std::move(other));
            std::swap(pool_, taken.pool_);
            std::swap(object_, taken.object_);
            std::swap(index_, taken.index_);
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
            if (object_ != nullptr) pool_->take_back(*std::exchange(object_, nullptr), index_);
        }
        /// Empties the handle and leaves the object in use until `Pool::release` gets the id.
        [[nodiscard]] PoolId detach() noexcept {
            return std::exchange(object_, nullptr) != nullptr ? pool_->detach(index_) : PoolId{};
        }

    private:
        friend Pool;
        Handle(Pool* pool, T* object, std::uint32_t index) noexcept
            : pool_(pool), object_(object), index_(index) {}

        Pool* pool_ = nullptr;
        T* object_ = nullptr;
        std::uint32_t index_ = 0;
    };

    Pool() : Pool(PoolOptions<T>{}) {}
    explicit Pool(PoolOptions<T> options) : options_(std::move(options)), slots_(options_.memory) {}
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    /// Releases the detached objects, then destroys them all.
    ~Pool() {
        options_.max_idle = 0;
        for (std::uint32_t index = 0; index < slots_.size(); ++index) {
            if (slots_[index].detached()) release({this, index, slots_[index].generation});
        }
        clear();
        UIKIT_ASSERT(alive_ == 0,
                     "a Pool was destroyed before its handles: declare the pool first");
    }

    /// The object that came back last, or a new one.
    Handle acquire() {
        Handle handle = take_idle(1);
        if (!handle) [[unlikely]] {
            handle = create();
        }
        if (options_.on_acquire) options_.on_acquire(*handle.object_);
        return handle;
    }

    /// A detached object, or null if the id is stale or another pool's.
    [[nodiscard]] T* find(PoolId id) const noexcept {
        const Locked locked(lock_);
        return holds(id) ? slots_[id.index].object : nullptr;
    }

    /// Takes back a detached object. A second release, or one to the wrong pool, is a mistake.
    void release(PoolId id) {
        if (!UIKIT_EXPECT(id.pool == this, "Pool::release: the id is not from this pool")) return;
        T* object = reattach(id);
        if (!UIKIT_EXPECT(object, "Pool::release: the object was released already")) return;
        take_back(*object, id.index);
    }

    /// Creates objects until `count` are idle, or `max_idle` are.
    void prewarm(std::size_t count) {
        const std::size_t wanted = count < options_.max_idle ? count : options_.max_idle;
        for (std::size_t idle = stats().idle; idle < wanted; ++idle) {
            Handle fresh = create();
            shelve(*std::exchange(fresh.object_, nullptr), fresh.index_);
        }
    }

    /// Destroys the idle objects. Those in use come back as usual.
    void clear() noexcept {
        while (Handle idle = take_idle(0)) {
            destroy(*std::exchange(idle.object_, nullptr), idle.index_);
        }
    }

    [[nodiscard]] PoolStats stats() const noexcept {
        const Locked locked(lock_);
        return {
            .in_use = alive_ - idle_, .idle = idle_, .created = created_, .acquired = acquired_};
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Slot {
        T* object = nullptr;
        std::uint32_t next = none;  // in the idle or the vacant chain
        std::uint32_t generation = 0;

        [[nodiscard]] bool detached() const noexcept { return generation % 2 == 1; }
    };

    /// Hooks and T's own code always run outside one of these.
    struct Locked {
        explicit Locked(Lock& mutex) noexcept : held(mutex) { held.lock(); }
        Locked(const Locked&) = delete;
        ~Locked() { held.unlock(); }
        Lock& held;
    };

    Handle take_idle(std::uint64_t acquisitions) noexcept {
        const Locked locked(lock_);
        acquired_ += acquisitions;
        if (idle_ == 0) return {};
        --idle_;
        const std::uint32_t index = std::exchange(first_idle_, slots_[first_idle_].next);
        return {this, slots_[index].object, index};
    }

    Handle create() {
        void* memory = nullptr;
        std::uint32_t index = none;
        T* object = nullptr;
        const detail::ScopeExit undo([&] {
            if (object == nullptr && index != none) vacate(memory, index);
        });
        {
            const Locked locked(lock_);
            if (first_vacant_ == none) {
                slots_.emplace_back();
                first_vacant_ = static_cast<std::uint32_t>(slots_.size() - 1);
            }
            memory = options_.memory->allocate(sizeof(T), alignof(T));
            index = std::exchange(first_vacant_, slots_[first_vacant_].next);
            ++alive_;
        }
        object = construct(memory);
        const Locked locked(lock_);
        slots_[index].object = object;
        ++created_;
        return {this, object, index};
    }

    T* construct(void* memory) {
        if constexpr (std::is_default_constructible_v<T>) {
            if (!options_.create) return ::new (memory) T();
        }
        UIKIT_ASSERT(options_.create, "Pool: a type with no default constructor needs `create`");
        return ::new (memory) T(options_.create());
    }

    void take_back(T& object, std::uint32_t index) noexcept {
        if (options_.on_release) options_.on_release(object);
        if constexpr (requires { object.begin(), object.clear(); }) object.clear();
        shelve(object, index);
    }

    void shelve(T& object, std::uint32_t index) noexcept {
        if (const Locked locked(lock_); idle_ < options_.max_idle) [[likely]] {
            slots_[index].next = std::exchange(first_idle_, index);
            ++idle_;
            return;
        }
        destroy(object, index);
    }

    void destroy(T& object, std::uint32_t index) noexcept {
        if (options_.on_destroy) options_.on_destroy(object);
        object.~T();
        vacate(&object, index);
    }

    void vacate(void* memory, std::uint32_t index) noexcept {
        const Locked locked(lock_);
        options_.memory->deallocate(memory, sizeof(T), alignof(T));
        slots_[index].next = std::exchange(first_vacant_, index);
        --alive_;
    }

    PoolId detach(std::uint32_t index) noexcept {
        const Locked locked(lock_);
        return {this, index, ++slots_[index].generation};
    }

    T* reattach(PoolId id) noexcept {
        const Locked locked(lock_);
        if (!holds(id)) return nullptr;
        ++slots_[id.index].generation;
        return slots_[id.index].object;
    }

    [[nodiscard]] bool holds(PoolId id) const noexcept {
        return id.pool == this && id.index < slots_.size() && slots_[id.index].detached() &&
               slots_[id.index].generation == id.generation;
    }

    PoolOptions<T> options_;
    std::pmr::vector<Slot> slots_;
    std::uint32_t first_idle_ = none;
    std::uint32_t first_vacant_ = none;
    std::size_t idle_ = 0;
    std::size_t alive_ = 0;
    std::uint64_t created_ = 0;
    std::uint64_t acquired_ = 0;
    mutable Lock lock_;
};

}  // namespace uikit
