#pragma once

#include <uikit/core/assert.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/compiler_hints.hpp>
#include <uikit/core/id.hpp>
#include <uikit/core/scope_exit.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

namespace uikit {

/// How a `Pool` makes and recycles its objects. Every hook is optional and may use the pool.
/// `on_release` and `on_destroy` run from destructors, so they must not throw.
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

/// The id of a pooled object that was detached from its handle. It may be copied freely: a stale
/// id, or one from another pool, finds nothing.
using PoolId = Id<struct PooledObjectTag>;

namespace detail {

struct NoLock {
    void lock() noexcept {}
    void unlock() noexcept {}
};

/// The objects of a `Pool`. It frees itself once the pool and every object are gone, so a handle
/// that outlives its pool stays valid.
template <class T, class Lock>
class PoolStorage {
public:
    PoolStorage(PoolOptions<T> options, std::pmr::memory_resource* memory)
        : options_(std::move(options)), memory_(memory), idle_(memory), detached_(memory) {}

    /// Called by the pool's destructor.
    void close() noexcept {
        options_.max_idle = 0;
        for (std::uint32_t index = 0; index < detached_.size(); ++index) {
            if (T* object = reattach({index, detached_[index].generation})) take_back(*object);
        }
        clear();
        if (!UIKIT_EXPECT(stats().in_use == 0,
                          "a Pool was destroyed before its handles, so their objects will skip its "
                          "hooks; declare the pool first")) {
            options_ = {.max_idle = 0};  // what the hooks captured may go with the pool
        }
        drop_owner();
    }

    T* acquire() {
        T* object = take_idle(1);
        if (object == nullptr || options_.on_acquire) [[unlikely]] {
            object = prepare(object);
        }
        return object;
    }

    void take_back(T& object) noexcept {
        if (options_.on_release) [[unlikely]] {
            options_.on_release(object);
        }
        if constexpr (requires { object.begin(), object.clear(); }) object.clear();
        make_idle(object);
    }

    PoolId detach(T*& object) {
        const Locked locked(lock_);
        if (first_vacant_ == none) {
            // Pools number their generations from far apart, so one's ids find nothing in another.
            const std::uint64_t mixed =
                reinterpret_cast<std::uintptr_t>(this) * 0x9E3779B97F4A7C15U;
            detached_.push_back({.generation = static_cast<std::uint32_t>(mixed >> 32U)});
            first_vacant_ = static_cast<std::uint32_t>(detached_.size() - 1);
        }
        Slot& slot = detached_[first_vacant_];
        slot.object = std::exchange(object, nullptr);
        if (++slot.generation == 0) slot.generation = 1;
        return {std::exchange(first_vacant_, slot.next_vacant), slot.generation};
    }

    T* reattach(PoolId id) noexcept {
        const Locked locked(lock_);
        if (!holds(id)) return nullptr;
        detached_[id.index].next_vacant = std::exchange(first_vacant_, id.index);
        return std::exchange(detached_[id.index].object, nullptr);
    }

    [[nodiscard]] T* find(PoolId id) const noexcept {
        const Locked locked(lock_);
        return holds(id) ? detached_[id.index].object : nullptr;
    }

    void prewarm(std::size_t count) {
        const std::size_t wanted = count < options_.max_idle ? count : options_.max_idle;
        for (std::size_t idle = stats().idle; idle < wanted; ++idle) {
            T* object = create();
            if (object == nullptr) return;
            make_idle(*object);
        }
    }

    void clear() noexcept {
        while (T* idle = take_idle(0)) destroy(*idle);
    }

    [[nodiscard]] PoolStats stats() const noexcept {
        const Locked locked(lock_);
        const std::size_t idle = idle_count_ + (latest_ != nullptr ? 1 : 0);
        return {owners_ - 1 - idle, idle, created_, acquired_};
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
    UIKIT_NOINLINE T* prepare(T* idle) {
        T* object = idle != nullptr ? idle : create();
        const ScopeExit undo([&] {
            if (object != nullptr) take_back(*object);
        });
        if (object != nullptr && options_.on_acquire) options_.on_acquire(*object);
        return std::exchange(object, nullptr);
    }

    UIKIT_NOINLINE T* create() {
        if (!UIKIT_EXPECT(std::is_default_constructible_v<T> || options_.create,
                          "Pool: a type with no default constructor needs `PoolOptions::create`")) {
            return nullptr;
        }
        void* memory = allocate();
        T* object = nullptr;
        const ScopeExit undo([&] {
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
        return ::new (memory) T(options_.create());
    }

    void make_idle(T& object) noexcept {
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

    UIKIT_NOINLINE void destroy(T& object) noexcept {
        if (options_.on_destroy) options_.on_destroy(object);
        object.~T();
        deallocate(&object);
    }

    void* allocate() {
        const Locked locked(lock_);
        if (idle_.size() < owners_) idle_.push_back(nullptr);
        void* memory = memory_->allocate(sizeof(T), alignof(T));
        ++owners_;
        return memory;
    }

    void deallocate(void* memory) noexcept {
        {
            const Locked locked(lock_);
            memory_->deallocate(memory, sizeof(T), alignof(T));
        }
        drop_owner();
    }

    void drop_owner() noexcept {
        if (const Locked locked(lock_); --owners_ > 0) return;
        std::pmr::polymorphic_allocator<>(memory_).delete_object(this);
    }

    [[nodiscard]] bool holds(PoolId id) const noexcept {
        return id.index < detached_.size() && detached_[id.index].object != nullptr &&
               detached_[id.index].generation == id.generation;
    }

    PoolOptions<T> options_;
    std::pmr::memory_resource* memory_;
    T* latest_ = nullptr;        // the idle object that came back last, which skips the stack
    std::pmr::vector<T*> idle_;  // a stack with room for every object, so a release never allocates
    std::size_t idle_count_ = 0;
    std::size_t owners_ = 1;  // the pool, and each object
    std::pmr::vector<Slot> detached_;
    std::uint32_t first_vacant_ = none;
    std::uint64_t created_ = 0;
    std::uint64_t acquired_ = 0;
    mutable Lock lock_;
};

}  // namespace detail

/// Keeps objects for reuse. They never move, and a warm acquire or release is O(1) and allocates
/// nothing. Use a `Pool` on one thread only; `SharedPool` is the same pool with a lock.
template <class T, class Lock = detail::NoLock>
class Pool {
    using Storage = detail::PoolStorage<T, Lock>;

public:
    /// Holds an object, and gives it back to the pool when destroyed.
    class [[nodiscard]] Handle {
    public:
        Handle() noexcept = default;
        Handle(Handle&& other) noexcept
            : storage_(other.storage_), object_(std::exchange(other.object_, nullptr)) {}
        Handle& operator=(Handle&& other) noexcept {
            Storage* storage = other.storage_;
            T* object = std::exchange(other.object_, nullptr);
            const Handle old(std::exchange(storage_, storage), std::exchange(object_, object));
            return *this;
        }
        ~Handle() { release(); }

        /// Whether the handle holds an object. An empty one has none to give, so `*` and `->`
        /// abort.
        explicit operator bool() const noexcept { return object_ != nullptr; }
        T& operator*() const { return *operator->(); }
        T* operator->() const {
            UIKIT_ASSERT(object_, "an empty Pool::Handle was used: test it first");
            return object_;
        }

        /// Gives the object back now. Harmless on an empty handle.
        void release() noexcept {
            if (object_ != nullptr) storage_->take_back(*std::exchange(object_, nullptr));
        }
        /// Empties the handle and leaves the object in use until `Pool::release` gets the id.
        [[nodiscard]] PoolId detach() {
            return object_ != nullptr ? storage_->detach(object_) : PoolId{};
        }

    private:
        friend Pool;
        Handle(Storage* storage, T* object) noexcept : storage_(storage), object_(object) {}

        Storage* storage_ = nullptr;
        T* object_ = nullptr;
    };

    Pool() : Pool(PoolOptions<T>{}) {}
    /// `memory` must outlive the pool and its handles.
    explicit Pool(PoolOptions<T> options,
                  std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : storage_(std::pmr::polymorphic_allocator<>(memory).new_object<Storage>(std::move(options),
                                                                                 memory)) {}
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    /// Releases the detached objects, then destroys them and the idle ones. A handle that is still
    /// out is reported, and keeps its object for as long as it lives.
    ~Pool() { storage_->close(); }

    /// A handle to the object that came back last, or to a new one.
    Handle acquire() { return {storage_, storage_->acquire()}; }

    /// The detached object with this id, or null if the id is stale or another pool's.
    [[nodiscard]] T* find(PoolId id) const noexcept { return storage_->find(id); }
    /// Takes back a detached object. A second release, or one to the wrong pool, is reported and
    /// does nothing.
    void release(PoolId id) {
        T* object = storage_->reattach(id);
        if (UIKIT_EXPECT(
                object,
                "Pool::release: the object was released already, or is not from this pool")) {
            storage_->take_back(*object);
        }
    }

    /// Creates objects until `count` are idle, or `max_idle` are.
    void prewarm(std::size_t count) { storage_->prewarm(count); }
    /// Destroys the idle objects. Those in use come back as usual.
    void clear() noexcept { storage_->clear(); }
    [[nodiscard]] PoolStats stats() const noexcept { return storage_->stats(); }

private:
    Storage* storage_;
};

}  // namespace uikit
