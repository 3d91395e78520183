"""A glTF file's materials."""

from tonewright.exchange.formats.models.gltf.data import Data, GltfData, name_of, numbers
from tonewright.exchange.formats.models.pictures import Pictures
from tonewright.world.assets.asset import CLAMP, MIRROR, REPEAT, AlphaMode, Material, Texture

_WRAPS = {33071: CLAMP, 33648: MIRROR}
_ALPHA_MODES: dict[str, AlphaMode] = {"MASK": "mask", "BLEND": "blend"}


class GltfMaterials:
    """Each is read when it is first used, so that an unused picture is never decoded."""

    def __init__(self, file: GltfData) -> None:
        self._file = file
        self.pictures = Pictures()
        self.found: list[Material] = []
        self._indices: dict[int | None, int] = {}

    def index_for(self, primitive: Data) -> int:
        number = primitive.get("material")
        if number not in self._indices:
            self._indices[number] = len(self.found)
            self.found.append(self._material({} if number is None else self._file.json["materials"][number]))
        return self._indices[number]

    def _texture(self, use: Data | None) -> Texture | None:
        if not use:
            return None
        texture = self._file.json["textures"][use["index"]]
        source = texture.get("extensions", {}).get("EXT_texture_webp", texture).get("source")
        if source is None or (picture := self.pictures.index(source, lambda: self._file.picture(source))) is None:
            return None
        sampler = self._file.json["samplers"][texture["sampler"]] if "sampler" in texture else {}
        change = use.get("extensions", {}).get("KHR_texture_transform", {})
        return Texture(
            picture,
            int(change.get("texCoord", use.get("texCoord", 0))),
            tuple(_WRAPS.get(sampler.get(key, 0), REPEAT) for key in ("wrapS", "wrapT")),
            numbers(change, "scale", (1, 1)),
            numbers(change, "rotation", (0,))[0],
            numbers(change, "offset", (0, 0)),
        )

    def _material(self, given: Data) -> Material:
        extensions = given.get("extensions", {})
        glossy = extensions.get("KHR_materials_pbrSpecularGlossiness")
        surface, prefix = (glossy, "diffuse") if glossy else (given.get("pbrMetallicRoughness", {}), "baseColor")
        key = f"{prefix}Factor"
        factor = numbers({key: [*surface.get(key, (1, 1, 1)), 1][:4]}, key, (1, 1, 1, 1))  # some leave alpha out
        (strength,) = numbers(extensions.get("KHR_materials_emissive_strength", {}), "emissiveStrength", (1,))
        emission = tuple(strength * each for each in numbers(given, "emissiveFactor", (0, 0, 0)))
        return Material(
            name=name_of(given),
            colour=factor[:3],
            alpha=factor[3],
            texture=self._texture(surface.get(f"{prefix}Texture")),
            alpha_mode=_ALPHA_MODES.get(given.get("alphaMode", ""), "opaque"),
            alpha_cutoff=numbers(given, "alphaCutoff", (0.5,))[0],
            is_two_sided=bool(given.get("doubleSided")),
            emission=emission,
            emission_texture=self._texture(given.get("emissiveTexture")) if any(emission) else None,
        )
