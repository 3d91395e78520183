"""A sheet's JSON and its Godot resource."""

from collections.abc import Mapping

from tonewright.exchange.exports.aseprite import Data, frame_entry, sheet_data, tag_entry
from tonewright.exchange.exports.sheets.frames import Sheet
from tonewright.exchange.exports.sheets.layout import Layout, Tag, each_frame


def _tag(sheet: Sheet, tag: Tag) -> Data:
    entry, timing = tag_entry(tag.name, tag.first, len(tag.frames)), tag.run.timing
    if timing.clip:
        entry |= {"clip": timing.name, "angle": sheet.angles[tag.frames[0][0]]}
    return entry if timing.loops else entry | {"repeat": "1"}


def aseprite_json(
    sheet: Sheet, tags: list[Tag], layout: Layout, files: Mapping[str, str], bones: tuple[str, ...]
) -> Data:
    """`files` are the pictures' names, by layer."""
    (width, height), (x, y), frames = sheet.size, sheet.pivot, []
    placed = zip(each_frame(tags), layout.corners.tolist(), layout.boxes.tolist(), strict=True)
    for number, ((run, at), corner, box) in enumerate(placed):
        entry = frame_entry(str(number), corner, box[2:], run.timing.milliseconds) | {
            "trimmed": box[2:] != [width, height],
            "spriteSourceSize": dict(zip("xywh", box, strict=True)),
            "sourceSize": {"w": width, "h": height},
        }
        if bones:
            places = (dict(zip("xyz", place, strict=True)) for place in run.bones[at].round(2).tolist())
            entry["bones"] = dict(zip(bones, places, strict=True))
        frames.append(entry)
    pivot = {"frame": 0, "bounds": {"x": 0, "y": 0, "w": width, "h": height}, "pivot": {"x": x, "y": y}}
    data = sheet_data(
        files["final"],
        layout.size,
        frames,
        [_tag(sheet, tag) for tag in tags],
        slices=[{"name": "pivot", "color": "#0000ffff", "keys": [pivot]}],
        pixelsPerMetre=sheet.pixels_per_metre,
        **{layer: name for layer, name in files.items() if layer != "final"},
        **({"depthMetres": sheet.metres_deep} if "depth" in files else {}),
    )
    if sheet.runs[0].timing.clip is None:
        # These frames are named by their angles, but Phaser plays frames by number. It reads `textures` if it can.
        named = [
            each | {"filename": f"{sheet.name} {angle:g}"} for each, angle in zip(frames, sheet.angles, strict=True)
        ]
        data |= {"frames": named, "textures": [{"image": files["final"], "frames": frames + named}]}
    return data


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\r", "\\r") + '"'


def sprite_frames(sheet: Sheet, tags: list[Tag], layout: Layout, picture: str) -> str:
    """For Godot 4. The picture's path is relative, so the two can go anywhere in a project together."""
    width, height = sheet.size
    blocks = [
        f'[gd_resource type="SpriteFrames" load_steps={len(layout.boxes) + 2} format=3]',
        f'[ext_resource type="Texture2D" path={_quoted(picture)} id="1"]',
    ]
    for number, ((x, y), (left, top, across, down)) in enumerate(zip(layout.corners, layout.boxes, strict=True)):
        blocks.append(
            f'[sub_resource type="AtlasTexture" id="{number}"]\natlas = ExtResource("1")\n'
            f"region = Rect2({x}, {y}, {across}, {down})\n"
            f"margin = Rect2({left}, {top}, {width - across}, {height - down})"
        )
    animations = []
    for tag in tags:
        numbers, timing = range(tag.first, tag.first + len(tag.frames)), tag.run.timing
        frames = ", ".join(f'{{"duration": 1.0, "texture": SubResource("{number}")}}' for number in numbers)
        animations.append(
            f'{{\n"frames": [{frames}],\n"loop": {str(timing.loops).lower()},\n'
            f'"name": &{_quoted(tag.name)},\n"speed": {1000 / timing.milliseconds:.4f}\n}}'
        )
    offset = f"Vector2({width / 2 - sheet.pivot[0]:g}, {height / 2 - sheet.pivot[1]:g})"
    blocks.append(f"[resource]\nanimations = [{', '.join(animations)}]\nmetadata/offset = {offset}")
    return "\n\n".join(blocks) + "\n"
