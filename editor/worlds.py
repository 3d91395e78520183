"""Builds worlds off the UI thread."""

from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor

from qtpy.QtCore import QObject, Signal

from tonewright.projects.settings.project import Project
from tonewright.world.build import Blueprint, Superseded, World, WorldBuilder

LIVE = "live"


class Worlds(QObject):
    """Keeps the newest world of each slot, such as the live view or one tile. The latest request wins."""

    started = Signal()
    ready = Signal()
    _finished = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._worker = ThreadPoolExecutor(1, "worlds")
        self._builders: dict[Hashable, WorldBuilder] = {}
        self._wanted: dict[Hashable, Blueprint] = {}
        self._worlds: dict[Hashable, World] = {}
        self._building: Blueprint | None = None
        self._finished.connect(self._take)

    @property
    def is_busy(self) -> bool:
        return self._building is not None

    def newest(self, project: Project, slot: Hashable = LIVE) -> World | None:
        """The project's world if it is ready, and meanwhile the slot's last one."""
        self._wanted[slot] = blueprint = Blueprint.of(project)
        if match := next((world for world in self._worlds.values() if world.blueprint == blueprint), None):
            self._worlds[slot] = match
        self._start_next()
        return self._worlds.get(slot)

    def exact(self, project: Project, slot: Hashable = LIVE) -> World | None:
        world = self.newest(project, slot)
        return world if world and world.blueprint == self._wanted[slot] else None

    def forget(self, slot: Hashable) -> None:
        for table in (self._builders, self._wanted, self._worlds):
            table.pop(slot, None)

    def _start_next(self) -> None:
        built = [world.blueprint for world in self._worlds.values()]
        slot = next((slot for slot, blueprint in self._wanted.items() if blueprint not in built), None)
        if self._building is None and slot is not None:
            self._building = self._wanted[slot]
            builder = self._builders.setdefault(slot, WorldBuilder())
            self._worker.submit(self._build, slot, builder, self._building).add_done_callback(self._finished.emit)
            self.started.emit()

    def _build(self, slot: Hashable, builder: WorldBuilder, blueprint: Blueprint) -> tuple[Hashable, World | None]:
        chunks_built = builder.chunk_cache.builds["build_chunk"]

        def checkpoint() -> None:
            # Small builds run to the end even when outdated, or a long drag would never show anything.
            is_long = builder.chunk_cache.builds["build_chunk"] - chunks_built > 16
            if is_long and self._wanted.get(slot) != blueprint:
                raise Superseded

        try:
            return slot, builder.build(blueprint, checkpoint)
        except Superseded:
            return slot, None

    def _take(self, build: "Future[tuple[Hashable, World | None]]") -> None:
        self._building = None
        slot, world = build.result()
        if world and slot in self._wanted:
            self._worlds[slot] = world
        self._start_next()
        self.ready.emit()

    def stop(self) -> None:
        self._wanted.clear()
        self._worker.shutdown()
