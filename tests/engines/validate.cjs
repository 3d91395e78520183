// Prints what Khronos's validator finds in a .glb.
const [, , file] = process.argv;
require("gltf-validator")
  .validateBytes(new Uint8Array(require("node:fs").readFileSync(file)))
  .then((report) => console.log(JSON.stringify(report.issues)));
