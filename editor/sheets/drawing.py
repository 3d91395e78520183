"""Draws one clip of a set-up off the window's thread. The latest request wins."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import numpy as np
from qtpy.QtCore import QObject, Signal

from tonewright.editor.background import when_done
from tonewright.editor.studio import Studio
from tonewright.editor.viewport.renderer_proxy import RendererProxy
from tonewright.exchange.exports.job import ExportJob, export_shot
from tonewright.exchange.exports.sheets.frames import Sheet, SheetPlan
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.exporting import Export
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.sheets import SheetSetup
from tonewright.render.camera import Shot
from tonewright.world.arrays import Bytes
from tonewright.world.build import WorldBuilder

_ONLY_FILES = {"layout": "grid", "padding": 0, "godot": False, "aseprite": False, "gifs": False, "numbered": False}
_BARE = {"show_things": False, "overlays": (), "source": {}, "weather": {}, "output.game": None} | dict.fromkeys(
    ("scatter.density", "scatter.rocks", "scatter.animals", "creatures.wanderers", "birds.count", "sky.fog"), 0
)
_MOST_GROUND = 2048  # pixels a side


@dataclass(frozen=True)
class Request:
    """Holds only what can change a frame, so that equal requests need not be drawn again."""

    project: Project
    setup: SheetSetup
    key: str
    index: int  # of the clip to draw, among the set-up's
    wants_ground: bool
    has_gl: bool

    @classmethod
    def of(cls, studio: Studio, setup: SheetSetup, key: str, index: int, wants_ground: bool) -> "Request":
        project = studio.project.model_copy(update={"export": Export(scale=studio.project.export.scale)})
        has_gl = studio.viewport.renderer_in_use != "flat"
        return cls(project, setup.model_copy(update=_ONLY_FILES), key, index, wants_ground, has_gl)


@dataclass(frozen=True, eq=False)
class Drawn:
    sheet: Sheet  # with one run
    counts: dict[str, int]  # of each clip's frames, in one direction
    plan: SheetPlan
    ground: Bytes | None  # the pivot belongs at its middle


def _ground(job: ExportJob, plan: SheetPlan, sheet: Sheet) -> Bytes:
    """Where the subject stands, or else where the camera looks, at the sheet's own pitch and scale."""
    project, thing, scale = with_values(job.project, _BARE), plan.subject.thing, job.project.export.scale or 1
    place = (thing.x, thing.z) if thing in job.project.things else project.camera.target[::2]
    x, z = job.world.land.clamped(np.array(place, float))
    lens = {
        "projection": "orthographic",
        "pitch": project.camera.pitch if plan.setup.pitch is None else plan.setup.pitch,
        "texels_per_metre": sheet.pixels_per_metre / scale,
        "target": (float(x), float(job.world.land.surface_at(np.array(x), np.array(z))), float(z)),
    }
    project = project.model_copy(update={"camera": project.camera.model_copy(update=lens)})
    side = min(3 * max(sheet.size), _MOST_GROUND) // (2 * scale) * 2 * scale
    return np.asarray(job.draw(project, Shot((side, side), job.shot.time, scale), job.world))


class _Worker:
    """All that one spell of drawing holds. A plan is kept, since choosing another clip of it needs no new one."""

    def __init__(self, studio: Studio) -> None:
        self.thread, self.renderer = ThreadPoolExecutor(1, "sheets"), RendererProxy(studio)
        self.renderer.setParent(studio)  # or the thread, if it ends last, would destroy it
        self._builder = WorldBuilder()
        self._planned: tuple[object, SheetPlan, ExportJob] | None = None

    def job(self, studio: Studio, request: Request) -> ExportJob:
        project, linker = request.project, studio.document.linker
        job = ExportJob(project, Path("sheet.png"), export_shot(project), self.renderer.draw, request.has_gl, linker)
        job.builder = self._builder
        if world := studio.worlds.exact(studio.project):
            job.world = world
        return job

    def draw(self, request: Request, job: ExportJob, progress: Callable[[float], None]) -> Drawn:
        inputs = (request.project, request.setup, request.key, request.has_gl)
        if self._planned is None or self._planned[0] != inputs:
            self._planned = inputs, SheetPlan(job, request.setup, request.key), job
        _, plan, job = self._planned
        job.progress = progress
        sheet = plan.drawn(slice(request.index, request.index + 1))
        counts = {each.name: len(each.seconds) for each in plan.timings}
        return Drawn(sheet, counts, plan, _ground(job, plan, sheet) if request.wants_ground else None)


class Drawer(QObject):
    started = Signal()
    drawn = Signal(object)
    failed = Signal(str)

    def __init__(self, parent: QObject, studio: Studio) -> None:
        super().__init__(parent)
        self._studio = studio
        self._worker: _Worker | None = None
        self._request: Request | None = None
        self._latest: Future[Drawn] | None = None
        self._outdated = Event()

    @property
    def is_busy(self) -> bool:
        return self._latest is not None

    def ask(self, request: Request) -> None:
        if request == self._request:
            return
        self._drop()
        self._request, self._outdated = request, (outdated := Event())
        self._worker = worker = self._worker or _Worker(self._studio)

        def progress(_share: float) -> None:
            if outdated.is_set():
                raise CancelledError

        self._latest = worker.thread.submit(worker.draw, request, worker.job(self._studio, request), progress)
        when_done(self._latest, self, self._take)
        self.started.emit()

    def _take(self, work: "Future[Drawn]") -> None:
        if work is self._latest:
            self._latest = None
            try:
                self.drawn.emit(work.result())
            except TonewrightError as error:
                self.failed.emit(str(error))

    def _drop(self) -> None:
        self._outdated.set()
        if self._latest:
            self._latest.cancel()
        self._request = self._latest = None

    def stop(self) -> None:
        """Lets go of the thread and of what the renderer holds for it. A later request starts afresh."""
        self._drop()
        if worker := self._worker:
            self._worker = None
            worker.thread.shutdown(wait=False)
            worker.renderer.close()
            worker.renderer.deleteLater()
