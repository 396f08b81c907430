"""ROS maps as plain geometry, and a collision check that shares nothing with the planner."""

import json
import math
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image
from scipy import ndimage

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("GRIDHELM_PROGRAM", ROOT / "build/release/gridhelm")
DATA = Path(os.environ.get("GRIDHELM_SHARED", ROOT.parent / "shared")) / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason=f"no real data at {DATA}")


def run(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, check=False)


def pose_text(pose):
    return ",".join(str(float(part)) for part in pose)


def rectangle(length, width):
    return [[x * length / 2, y * width / 2] for x, y in [(1, 1), (-1, 1), (-1, -1), (1, -1)]]


def reach_of(body):
    """A body is a radius or a list of corners."""
    return max(math.hypot(*corner) for corner in body) if isinstance(body, list) else body


def turned(x, y, yaw):
    return x * np.cos(yaw) - y * np.sin(yaw), x * np.sin(yaw) + y * np.cos(yaw)


@dataclass
class Floor:
    path: Path
    blocked: np.ndarray  # [j, i], with j counting up from the bottom row
    resolution: float
    origin: tuple

    @classmethod
    def save(cls, folder, blocked, resolution=0.05, origin=(0, 0, 0)):
        Image.fromarray(np.where(blocked[::-1], 0, 254).astype(np.uint8)).save(folder / "floor.pgm")
        (folder / "floor.yaml").write_text(
            f"image: floor.pgm\nresolution: {resolution}\norigin: {list(origin)}\n"
            "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
        )
        return cls(folder / "floor.yaml", blocked, resolution, origin)

    @classmethod
    def load(cls, path):
        """A trinary map."""
        keys = dict(re.findall(r"^(\w+): *(.*\S)", path.read_text(), re.MULTILINE))
        pixels = np.asarray(Image.open(path.parent / keys["image"]).convert("LA"))[::-1]
        shade, alpha = pixels[..., 0], pixels[..., 1]
        darkness = shade / 255 if keys["negate"] == "1" else 1 - shade / 255
        free = (darkness <= float(keys["free_thresh"])) & (shade != 205) & (alpha == 255)
        return cls(path, ~free, float(keys["resolution"]), tuple(json.loads(keys["origin"])))

    def world(self, i, j, yaw=0.0):
        """The pose at the centre of a cell, heading `yaw` from the map's own x axis."""
        x, y = turned((i + 0.5) * self.resolution, (j + 0.5) * self.resolution, self.origin[2])
        return self.origin[0] + x, self.origin[1] + y, self.origin[2] + yaw

    def roomy_poses(self, body, count, random):
        """Poses between which there is a way along which the body could spin."""
        clearance = ndimage.distance_transform_edt(np.pad(~self.blocked, 1))[1:-1, 1:-1]
        areas, _ = ndimage.label(clearance > reach_of(body) / self.resolution + 2)
        cells = np.argwhere(areas == 1 + np.argmax(np.bincount(areas.ravel())[1:]))
        return [self.world(i, j, random.uniform(-3, 3)) for j, i in random.choice(cells, count)]

    def plan(self, robot, body, start, goal, *flags):
        size = ["--footprint", json.dumps(body)] if isinstance(body, list) else ["--radius", body]
        ends = ["--from", pose_text(start), "--to", pose_text(goal)]
        result = run("plan", self.path, "--robot", robot, *size, *ends, "--json", *flags)
        assert result.returncode in (0, 1), result.stderr
        return json.loads(result.stdout)

    def collisions(self, plan, body):
        """How often the body meets a blocked cell or the map's edge, at steps of a tenth of a cell."""
        x, y, yaw = fine_poses(plan, self.resolution / 10, max(reach_of(body), self.resolution))
        x, y = turned(x - self.origin[0], y - self.origin[1], -self.origin[2])
        rows, columns = np.nonzero(self.obstacles_near(x, y, reach_of(body)))
        squares = shapely.STRtree(shapely.box(*(np.array([columns - 1, rows - 1, columns, rows]) * self.resolution)))
        if not isinstance(body, list):
            return squares.query(shapely.points(x, y), "dwithin", body + 1e-12).shape[1]
        ahead, left = turned(*np.transpose(body), yaw[:, None] - self.origin[2])
        outlines = shapely.polygons(np.stack([x[:, None] + ahead, y[:, None] + left], axis=-1))
        return squares.query(outlines, "intersects").shape[1]

    def obstacles_near(self, x, y, reach):
        """With a blocked border round the map."""
        blocked = np.pad(self.blocked, 1, constant_values=True)
        way = np.zeros_like(blocked)
        way[(y / self.resolution + 1).astype(int), (x / self.resolution + 1).astype(int)] = True
        return blocked & ndimage.maximum_filter(way, 2 * int(reach / self.resolution) + 5)


def poses_of(plan):
    poses = [plan["start"]] + [pose for step in plan["steps"] for pose in step["poses"]]
    return np.array([[pose["x"], pose["y"], pose["yaw"]] for pose in poses]).T


def fine_poses(plan, step, reach):
    """So close together that no point within `reach` moves further than `step` from one to the next."""
    x, y, yaw = poses_of(plan)
    yaw = np.unwrap(yaw)
    travel = np.append(0, np.cumsum(np.hypot(np.diff(x), np.diff(y)) + reach * abs(np.diff(yaw))))
    fine = np.union1d(np.arange(0, travel[-1], step), travel)
    return (np.interp(fine, travel, part) for part in (x, y, yaw))
