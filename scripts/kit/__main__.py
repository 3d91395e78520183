from pathlib import Path

from scripts.kit.catalogue import kit_files

for name, content in kit_files().items():
    path = Path(__file__).parents[2] / "projects/kits" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
