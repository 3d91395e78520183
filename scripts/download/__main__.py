import sys
from pathlib import Path

from scripts.download.build import Build
from scripts.download.folder import archive, assemble
from scripts.download.freezing import prepare

step, system, work, site = sys.argv[1:]
{"prepare": prepare, "assemble": assemble, "archive": archive}[step](Build(system, Path(work), Path(site)))
