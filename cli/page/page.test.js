// Opens pages in headless Chromium. WAVEPROOF names the binary, and CHROMIUM the browser if it is
// not on PATH. With SCREENSHOTS naming a folder, a picture of each page is left there.

import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const binary = process.env.WAVEPROOF ?? fileURLToPath(new URL("../../target/debug/waveproof", import.meta.url));
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const folder = mkdtempSync(join(tmpdir(), "waveproof-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @type {(args: string[], input: string) => string} */
const waveproof = (args, input) => spawnSync(binary, args, { input, encoding: "utf8" }).stdout;

/**
 * Draws `input`, runs `visit` on the page, and fails on any script error or network request.
 * @param {string} name
 * @param {string[]} args
 * @param {string} input
 * @param {(page: import("playwright-core").Page) => Promise<void>} visit
 */
async function withPage(name, args, input, visit) {
  const file = join(folder, `${name}.html`);
  waveproof([...args, "--html", file], input);
  const page = await browser.newPage({ viewport: { width: 1200, height: 640 }, offline: true });
  /** @type {string[]} */
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await visit(page);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  assert.deepEqual(trouble, []);
}

test("a replay marks the two accesses that crossed", async () => {
  const kernel = readFileSync(new URL("../../examples/double_buffer.s", import.meta.url), "utf8");
  const token = JSON.parse(waveproof(["sim", "-", "--format", "json"], kernel)).hazards[0].replay;
  await withPage("replay", ["sim", "-", "--replay", token], kernel, async (page) => {
    const [late, early] = await page.locator("text.alarm").allTextContents();
    assert.match(late, /^reads v1 at/);
    assert.match(early, /^overwrites v1 at/);
    const [producer, victim] = await Promise.all([0, 1].map((which) => page.locator("circle").nth(which).boundingBox()));
    assert.ok(producer && victim && victim.x < producer.x && victim.y > producer.y);
  });
});

test("markup in names and comments shows as text", async () => {
  const [name, comment] = ["<img src=x onerror=console.log(1)>", "</script><b>bold</b> &amp; <!--"];
  const kernels = `.type "${name}",@function\n"${name}":\nv_mov_b32 v1, 0 ; ${comment}\ns_endpgm\n.type other,@function\nother:\ns_endpgm\n`;
  await withPage("markup", ["time", "-"], kernels, async (page) => {
    await page.selectOption("#timeline", "other");
    assert.equal(await page.locator(".row").count(), 1);
    await page.selectOption("#timeline", name);
    await page.locator(".row").first().click();
    assert.ok((await page.innerText("#details")).includes(comment));
    assert.equal(await page.title(), `${name} – waveproof`);
    assert.equal(await page.locator("img, b").count(), 0);
  });
});

test("25,000 instructions can be searched, and a stall leads to its cause", async () => {
  const step = "ds_load_b32 v1, v0\nv_add_f32 v2, v3, v4\nv_exp_f32 v5, v6\ns_wait_dscnt 0\nv_mul_f32 v7, v1, v1\n";
  const kernel = `${step.repeat(5000)}global_load_b32 v9, v0, s[0:1]\ns_wait_loadcnt 0\ns_endpgm\n`;
  await withPage("long", ["time", "-"], kernel, async (page) => {
    assert.ok((await page.locator("*").count()) < 2000, "only the rows in view are elements");
    await page.fill("#find", "s_wait_loadcnt");
    await page.press("#find", "Enter");
    assert.match(await page.innerText("#details"), /^25002: .*stalled \d+ on loadcnt/);
    assert.match((await page.textContent("#rows")) ?? "", /s_endpgm/);
    await page.click("#details button");
    assert.match(await page.innerText("#details"), /^25001: global_load_b32/);
    await page.click("#overview");
    assert.match(await page.innerText("#details"), /^12\d{3}: /);
  });
});
