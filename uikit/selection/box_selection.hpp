#pragma once

#include <uikit/core/callback.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

// Threads: use a selection on one thread.

namespace uikit {

/// Picks things that lie about on a plane, as in a strategy game or on a desktop:
///
/// | Gesture      | Selects                               | With `add` (Shift)    |
/// |--------------|---------------------------------------|-----------------------|
/// | click        | the thing under the pointer, or none  | flips it              |
/// | drag         | all that the box touches              | adds them             |
/// | double click | all of that thing's kind              | adds them             |
///
/// A selection keeps only keys. Coordinates are the game's own, so a box stays anchored to the
/// ground while the camera moves. A warm update allocates nothing.
class BoxSelection {
public:
    using Key = std::uint64_t;

    struct Point {
        float x = 0;
        float y = 0;
    };
    struct Box {
        Point min{};
        Point max{};
    };
    struct Candidate {
        Key key = 0;
        Point center{};
        float radius = 0;
        std::uint64_t kind = 0;
        /// A box takes only the highest priority that it touches: your units before the enemy's.
        int priority = 0;
    };
    struct Pointer {
        Point position{};
        bool inside = true;  ///< Whether it is over the scene, where a gesture can start.
        bool down = false;
        bool double_click = false;  ///< True in the frame that the second press goes down.
        bool add = false;
        float drag_distance = 4;  ///< How far a press must move to become a box.
    };

    using Offer = CallbackRef<void(const Candidate&)>;
    /// Offers each thing that can be picked now, usually those on screen.
    using Candidates = CallbackRef<void(Offer)>;

    /// Reads the pointer, once a frame. Returns whether the selection changed. O(candidates) while
    /// the pointer is inside or dragging, and otherwise O(1).
    bool update(const Pointer& pointer, Candidates candidates);
    /// Drops the gesture under way, as Escape should.
    void cancel() noexcept;

    /// The selected keys, ascending.
    [[nodiscard]] std::span<const Key> keys() const noexcept { return selected_; }
    /// Whether `key` is selected. O(log n).
    [[nodiscard]] bool contains(Key key) const noexcept;
    /// Whether a click, or letting go of the box, would pick `key`. O(log n).
    [[nodiscard]] bool highlights(Key key) const noexcept;
    /// The thing whose centre is nearest, of those under the pointer.
    [[nodiscard]] std::optional<Key> hovered() const noexcept { return hovered_; }
    /// The box that is being dragged, if there is one.
    [[nodiscard]] std::optional<Box> box() const noexcept;

    /// Replaces the selection, with keys in any order.
    void select(std::span<const Key> keys);
    void clear() noexcept { selected_.clear(); }
    /// Deselects each key that `keep` refuses, such as a unit that died. Returns whether anything
    /// was dropped.
    bool keep_if(CallbackRef<bool(Key)> keep);

private:
    enum class Gesture { none, pressed, dragging };

    std::optional<Candidate> point_at(Point position, Candidates candidates);
    void touch_box(Candidates candidates);
    bool take_highlighted(bool add);
    bool click(bool add);

    std::vector<Key> selected_;
    std::vector<Key> highlighted_;
    std::optional<Key> hovered_;
    std::optional<Key> pressed_on_;
    Gesture gesture_ = Gesture::none;
    bool was_down_ = false;
    Point anchor_;
    Point position_;
};

}  // namespace uikit
