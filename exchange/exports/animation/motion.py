"""The frames of an animation. Each kind of motion ends where it began."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tonewright.projects.blending import blended
from tonewright.projects.edits import with_values
from tonewright.projects.errors import SettingError
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.view import Camera
from tonewright.projects.variants import with_variant
from tonewright.render.camera import Shot, camera_axes
from tonewright.world.arrays import smoothstep
from tonewright.world.land.grid import Land
from tonewright.world.scene.siting import pivot

_SECONDS = 4.0
_REST = 0.12  # of each leg of a round, at either end


def _pivot(project: Project, camera: Camera, land: Land) -> list[float]:
    """The point to turn about. An orthographic pan may have left the camera's target above or below the land."""
    is_flat = camera.projection == "orthographic"
    hit = pivot(project, land, np.array(camera.target), camera_axes(camera)[2]) if is_flat else None
    return list(camera.target if hit is None else hit)


def _between(project: Project, start: Camera, end: Camera, share: float, land: Land) -> dict[str, object]:
    def mixed(name: str) -> float:
        return float(getattr(start, name) + (getattr(end, name) - getattr(start, name)) * share)

    return dict(start if share < 0.5 else end) | {
        **{name: mixed(name) for name in ("pitch", "texels_per_metre", "distance", "fov")},
        "yaw": (start.yaw + ((end.yaw - start.yaw + 180) % 360 - 180) * share) % 360,
        "target": (
            np.multiply(_pivot(project, start, land), 1 - share) + np.multiply(_pivot(project, end, land), share)
        ).tolist(),
    }


@dataclass(frozen=True)
class Motion:
    project: Project
    shot: Shot

    def __post_init__(self) -> None:
        settings = self.project.export.animation
        if settings.motion == "bookmarks" and len(self.project.bookmarks) < 2:
            raise SettingError("export.animation.motion: a round of the bookmarks needs two or more")
        if settings.motion == "variants" and len(self.project.variants) < 2:
            raise SettingError("export.animation.motion: a round of the variants needs two or more")
        if not self.frames or self.frames[-1] >= self.count:
            raise SettingError(
                f"frames: {settings.first} to {settings.last or 'the end'} is not within 1 to {self.count}"
            )

    @cached_property
    def _variants(self) -> list[Project]:
        return [with_variant(self.project, name) for name in self.project.variants]

    @property
    def count(self) -> int:
        settings = self.project.export.animation
        return max(round((settings.seconds or self.project.time.loop or _SECONDS) * settings.rate), 1)

    @property
    def frames(self) -> range:
        """The indices of the frames to export, counted from 0."""
        settings = self.project.export.animation
        return range(settings.first - 1, settings.last or self.count)

    def frame(self, index: int, land: Land) -> tuple[Project, Shot]:
        project, settings, share = self.project, self.project.export.animation, index / self.count
        changes: dict[str, object] = {"time.loop": min(self.count / settings.rate, 600)}
        if settings.motion == "turntable":
            changes |= {
                "camera.yaw": (project.camera.yaw + 360 * share) % 360,
                "camera.target": _pivot(project, project.camera, land),
            }
        elif settings.motion == "day":
            changes["light.hour"] = (project.light.hour + 24 * share) % 24
        elif settings.motion == "bookmarks":
            stops = list(project.bookmarks.values())
            leg, along = divmod(share * len(stops), 1)
            eased = float(smoothstep(_REST, 1 - _REST, along))
            changes["camera"] = _between(project, stops[int(leg)], stops[(int(leg) + 1) % len(stops)], eased, land)
        elif settings.motion == "variants":
            leg, along = divmod(share * len(self._variants), 1)
            start, end = (self._variants[index % len(self._variants)] for index in (int(leg), int(leg) + 1))
            project = blended(start, end, float(smoothstep(_REST, 1 - _REST, along)))
        return with_values(project, changes), replace(self.shot, time=self.shot.time + index / settings.rate)
