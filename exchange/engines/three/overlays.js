// Titles, text and plates, on one sheet of texels. Each keeps its exported size, and is held inside the sheet.
import { textureOf } from "./store.js";
import { clamp } from "./sums.js";

/** `frame` is the corner and the size of the picture, in texels. */
export function overlaySheet(pieces, size, frame) {
  const sheet = new Uint32Array(size[0] * size[1]);
  for (const { picture, middle } of pieces) {
    const own = [picture.layout.shape[2], picture.layout.shape[1]], texels = new Uint32Array(picture.buffer, picture.byteOffset, picture.length / 4);
    const [left, bottom] = own.map((side, axis) => clamp(Math.round(frame[axis] + frame[axis + 2] * middle[axis] - side / 2), 0, size[axis] - side));
    texels.forEach((texel, at) => {
      const column = left + (at % own[0]), row = bottom + Math.floor(at / own[0]);
      if (picture[4 * at + 3] && column < size[0]) sheet[row * size[0] + column] = texel;
    });
  }
  return textureOf(new Uint8Array(sheet.buffer), { shape: [1, size[1], size[0], 4], type: "uint8" });
}
