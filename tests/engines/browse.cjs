// Serves a kit on this machine, opens its demo in headless Chromium, and prints what each script returns there.
const fs = require("node:fs"), http = require("node:http"), path = require("node:path");
const { chromium } = require("playwright-core");

const { folder, query, scripts, executablePath, flags } = JSON.parse(fs.readFileSync(0, "utf8"));
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

const server = http.createServer((request, response) => {
  const name = path.normalize(decodeURIComponent(request.url.split("?")[0]));
  const file = path.join(name.startsWith("/node_modules/") ? path.dirname(process.env.NODE_PATH) : folder, name);
  fs.readFile(file, (error, content) => {
    response.writeHead(error ? 404 : 200, { "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream" });
    response.end(content);
  });
});

server.listen(0, "127.0.0.1", async () => {
  const browser = await chromium.launch({ executablePath, args: flags }), page = await browser.newPage();
  const problems = [], results = [];
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (note) => /error|warning/.test(note.type()) && !/ReadPixels/.test(note.text()) && problems.push(note.text()));
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/index.html?${query}`, { timeout: 120000 });
    while (!problems.length && !(await page.evaluate(() => "demo" in window))) await page.waitForTimeout(50);
    for (const script of problems.length ? [] : scripts) {
      results.push(await page.evaluate(`(async ({ THREE, look, renderer, draw }) => { ${script} })(window.demo)`));
    }
    process.stdout.write(JSON.stringify({ title: await page.title(), problems, results }));
  } finally {
    await browser.close();
    server.close();
  }
});
