"""Named cameras."""

from tonewright.projects.edits import with_value
from tonewright.projects.errors import SettingError, suggestion
from tonewright.projects.settings.project import Project


def _stored_name(project: Project, name: str) -> str:
    return next((stored for stored in project.bookmarks if stored.lower() == name.strip().lower()), name)


def with_bookmark(project: Project, name: str) -> Project:
    """Keeps the camera under a name, in place of any bookmark that has it."""
    return with_value(project, ("bookmarks", _stored_name(project, name)), project.camera)


def at_bookmark(project: Project, name: str) -> Project:
    if (stored := _stored_name(project, name)) not in project.bookmarks:
        advice = suggestion(name, project.bookmarks) if project.bookmarks else "this project has none"
        raise SettingError(f"bookmarks: {name!r} is not a bookmark; {advice}")
    return with_value(project, "camera", project.bookmarks[stored])
