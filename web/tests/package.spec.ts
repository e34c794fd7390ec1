/** The npm package, installed in another project: with no bundler, under webpack and Vite, and in Node. */

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { test as base, expect, type Page } from "@playwright/test";
import * as vite from "vite";
import webpack from "webpack";
import { host } from "./host";

const web = fileURLToPath(new URL("..", import.meta.url));
const manual = readFileSync(join(web, "../docs/web.md"), "utf8");

/** With flags and without. */
const SCRIPT = `
  import { Engine } from "banmen";
  const show = (engine) => engine.ask("legal").then(({ closing }) => closing, String).then((text) => document.body.append(text));
  await show(new Engine());
  await show(new Engine({ game: "tictactoe" }));`;
/** Vite drops such a query. */
const WITH_QUERY = `
  await show(new Engine(new Worker(new URL("banmen/banmen-worker.js?game=tictactoe", import.meta.url), { type: "module" })));`;
const TICTACTOE = "ok a1 b1 c1 a2 b2 c2 a3 b3 c3";

function run(cwd: string, program: string, ...words: string[]): string {
  return execFileSync(program, words, { cwd, encoding: "utf8", stdio: "pipe", timeout: 100_000 }).trim();
}

const test = base.extend<object, { project: string }>({
  project: [
    async ({ browserName: _ }, use, { project: { outputDir }, workerIndex }) => {
      const project = join(outputDir, `project-${workerIndex}`);
      mkdirSync(project, { recursive: true });
      writeFileSync(join(project, "package.json"), '{ "type": "module" }');
      const archive = run(web, "npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", project);
      run(project, "npm", "install", "--offline", "--no-audit", `./${archive}`);
      writeFileSync(join(project, "main.js"), SCRIPT);
      writeFileSync(join(project, "index.html"), '<body><script type="module" src="main.js"></script>');
      await use(project);
    },
    { scope: "worker" },
  ],
});
test.describe.configure({ mode: "default" });

async function expectReplies(page: Page, address = "", flagged = 1): Promise<void> {
  await page.goto(address);
  await expect(page.locator("body")).toHaveText(`ok d3 c4 f5 e6${TICTACTOE.repeat(flagged)}`);
}

async function expectRepliesFrom(page: Page, folder: string, flagged = 1): Promise<void> {
  const site = await host(folder);
  await expectReplies(page, site.address, flagged).finally(site.close);
}

test("its types need no DOM", ({ project }) => {
  const use =
    'import { Engine } from "banmen"; const move: string = (await new Engine({ level: 3 }).ask("go")).closing;';
  writeFileSync(join(project, "use.ts"), use);
  const flags = ["--ignoreConfig", "--noEmit", "--strict", "--lib", "es2023"];
  expect(run(project, join(web, "node_modules/.bin/tsc"), ...flags, "use.ts")).toBe("");
});

test("the manual's pages work with no bundler", async ({ page, project }) => {
  for (const name of ["banmen-worker.js", "banmen.wasm"]) {
    cpSync(join(project, "node_modules/banmen/dist", name), join(project, name));
  }
  const site = await host(project);
  const pages = [...manual.matchAll(/```html\n(.*?)```/gs)];
  expect(pages).toHaveLength(2);
  for (const [, body = ""] of pages) {
    site.answers.set("/page.html", body);
    await page.goto(`${site.address}page.html`);
    await expect(page.locator("pre")).toContainText(/bestmove [a-h][1-8]/);
  }
  site.close();
});

for (const mode of ["development", "production"] as const) {
  test(`webpack keeps the flags in ${mode}`, async ({ page, project }) => {
    const path = join(project, mode);
    writeFileSync(join(project, "query.js"), SCRIPT + WITH_QUERY);
    const compiler = webpack({ mode, context: project, entry: "./query.js", output: { path } });
    const stats = await promisify(compiler.run.bind(compiler))();
    expect(stats?.hasErrors(), stats?.toString()).toBe(false);
    writeFileSync(join(path, "index.html"), '<body><script src="main.js"></script>');
    await expectRepliesFrom(page, path, 2);
  });
}

test("Vite's development server finds the Worker", async ({ page, project }) => {
  const server = await vite.createServer({ root: project, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
  await server.listen();
  await expectReplies(page, server.resolvedUrls?.local[0]).finally(() => server.close());
});

test("Vite's build finds the Worker", async ({ page, project }) => {
  await vite.build({ root: project, logLevel: "warn" });
  await expectRepliesFrom(page, join(project, "dist"));
});

test("Node runs the manual's script, and ends by itself", ({ project }) => {
  const script = /```js\n(.*?)```/s.exec(manual)?.[1] ?? "";
  expect(run(project, "node", "--input-type=module", "--eval", script)).toMatch(/^bestmove [a-h][1-8]$/);
});

test("Node stops a search, names a bad flag, and gives the native count", ({ project }) => {
  const script = `
    import { Engine } from "banmen";
    const [idle, engine] = [new Engine(), new Engine()];
    console.log((await engine.ask("go infinite", () => engine.stop())).closing);
    console.log(await new Engine({ level: 21 }).ask("id").catch(String));
    console.log((await engine.ask("bench")).closing);
    await engine.ask("quit");`;
  const nodes = readFileSync(join(web, "../tests/data/bench-nodes.txt"), "utf8").trim();
  expect(run(project, "node", "--input-type=module", "--eval", script).split("\n")).toEqual([
    expect.stringMatching(/^bestmove /),
    'Error: "21" is not a number from 1 to 20 for level',
    expect.stringContaining(` nodes ${nodes} `),
  ]);
});
