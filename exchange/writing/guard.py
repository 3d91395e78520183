"""Decides which files a job may not replace."""

from pathlib import Path

from tonewright.exchange.carrying import carried
from tonewright.exchange.linking import Linker
from tonewright.exchange.writing.delivery import Delivery
from tonewright.projects.inputs import inputs
from tonewright.projects.links import built_in_files
from tonewright.projects.settings.project import Project


def guarded(project: Project, linker: Linker, saves_project: bool = False) -> Delivery:
    """A delivery that spares what the job has read, what the project links to, and the built-in kits."""
    job = inputs()  # now, since the files may be written on another thread

    def spared() -> dict[Path, str]:
        linked = [file for each in (project, *job.projects) for file in linker.watched(each)]
        linked += [need.link.path for need in carried(project)]
        read = job.files - job.project_files if saves_project else job.files | job.project_files
        return (
            dict.fromkeys(read, "this file is one of the inputs")
            | dict.fromkeys(linked, "the project links to this file")
            | dict.fromkeys(built_in_files(), "this file is part of a built-in kit")
        )

    return Delivery(spared)
