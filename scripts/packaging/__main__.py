import sys
from pathlib import Path

from scripts.packaging.build import Build
from scripts.packaging.folder import archive, assemble
from scripts.packaging.freezing import prepare

step, system, work, site = sys.argv[1:]
{"prepare": prepare, "assemble": assemble, "archive": archive}[step](Build(system, Path(work), Path(site)))
