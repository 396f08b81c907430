#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace gridhelm {

/// The time or cost of what cannot be reached, the end of what never ends, and the weight of what is closed.
inline constexpr double never = std::numeric_limits<double>::infinity();

/// A cell or an offset, as the map is drawn: x grows eastwards, y southwards.
struct Cell {
    int x = 0;
    int y = 0;

    friend auto operator<=>(const Cell&, const Cell&) = default;
    friend Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
    friend Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
};

enum class Direction : std::uint8_t { east, south, west, north };

/// The side of `cell` that faces `direction`.
struct Border {
    Cell cell;
    Direction direction = Direction::east;

    friend auto operator<=>(const Border&, const Border&) = default;
};

/// A cell and a mode. An empty mode means any; for a start, the robot's `start` if it has one.
struct Pose {
    int x = 0;
    int y = 0;
    std::string mode{};

    Cell cell() const { return {x, y}; }
    friend bool operator==(const Pose&, const Pose&) = default;
};

/// Places a map in the world, with y up: the pose of the lower-left corner of its lower-left cell.
struct Frame {
    double resolution = 1;  ///< Metres per cell.
    double x = 0;           ///< Metres.
    double y = 0;           ///< Metres.
    double yaw = 0;         ///< Radians, anticlockwise.
};

/// What a map's file says besides its cells, in terms that fit any format.
struct MapHints {
    bool true_to_scale = false;  ///< Obstacles have their own size, so a Planner refuses a robot without one.
    bool inflated = false;       ///< Obstacles were grown by the robot's size, so a robot without one is a point.
    std::string closed_by{};     ///< For messages: the file's name for what closes a cell.

    std::optional<double> speed{};        ///< Metres per second, for a lattice that is given none.
    std::optional<double> turn_rate{};    ///< Radians per second; infinite where turning takes no time.
    std::optional<double> start_angle{};  ///< Radians; which mode that is depends on the robot (see marked_start).
    std::optional<double> goal_angle{};
};

/// Free and blocked cells, with optional walls and weights. Copies share their cells until one changes them.
///
/// A weight is 1 or more. An infinite weight closes its cell or direction to the robot's reference point; the
/// body may still overhang it. Arrays are row-major, [y, x].
class Map {
public:
    /// All cells free.
    Map(int width, int height);
    /// Non-zero is blocked.
    Map(int width, int height, std::span<const std::uint8_t> blocked);

    int width() const { return width_; }
    int height() const { return height_; }
    bool contains(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_; }

    /// Cells off the map are blocked.
    bool blocked(Cell cell) const;
    bool wall(Cell cell, Direction side) const;
    /// The cell's own weight, or that of leaving it in one direction.
    double weight(Cell cell, std::optional<Direction> leaving = {}) const;

    void set_blocked(Cell cell, bool blocked = true);
    /// A wall stops the body both ways.
    void set_wall(Cell cell, Direction side, bool wall = true);
    void set_weight(Cell cell, double weight, std::optional<Direction> leaving = {});
    void set_weights(std::span<const double> weights, std::optional<Direction> leaving = {});

    bool has_walls() const;
    bool has_weights(std::optional<Direction> leaving = {}) const;  ///< Any other than 1, infinite ones included.
    /// The largest finite weight.
    double max_weight() const { return contents().max_weight; }

    std::optional<Frame> frame;      ///< Set on maps in metres.
    std::optional<Pose> start;       ///< Set where the file marks one.
    std::vector<Pose> goals;         ///< Likewise.
    std::vector<std::string> notes;  ///< What the reader wants its user to know, one line each.
    MapHints hints;

private:
    friend class MapLayers;
    struct Block;
    using Band = std::vector<std::shared_ptr<Block>>;

    /// What kinds of cell a block, or the whole map, holds.
    struct Contents {
        unsigned weight_layers = 0;
        unsigned bit_layers = 0;
        double max_weight = 1;
        std::int64_t weight_step = 1'000'000;  // Divides every weight, in millionths; 0 if one is finer than that.

        void add_weight(double weight, int layer);
        void add(const Contents& other);
    };

    Contents contents() const;
    const Block* block_at(Cell cell) const;
    Block& own_block(Cell cell);
    void require_inside(Cell cell) const;
    void store_weight(Block& block, Cell cell, double weight, int layer);

    int width_;
    int height_;
    std::vector<std::shared_ptr<Band>> bands_;
    std::optional<Contents> contents_ = Contents{};  // Unset once a weight or a wall has been taken back.
};

}  // namespace gridhelm
