/**
 * Runs a function of `inside/index.ts` in Chromium, Firefox or WebKit, on a plain static host of the built site.
 *
 * Playwright cannot drive a system's Firefox or WebKit. So the page does the work alone, and posts its result.
 */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { chromium } from "../playwright.config";
import { host } from "./host";
import type * as Inside from "./inside";

type Tasks = typeof Inside;
type Command = (address: URL, profile: string) => string[];

function firefox(address: URL, profile: string): string[] {
  // Whatever Firefox would ask of its makers goes to the test's own server, which has none of it.
  const preferences = {
    "network.proxy.type": 1,
    "network.proxy.http": address.hostname,
    "network.proxy.http_port": Number(address.port),
    "network.proxy.ssl": address.hostname,
    "network.proxy.ssl_port": Number(address.port),
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
    "network.dns.forceResolve": address.hostname,
    "network.trr.mode": 5,
    "network.connectivity-service.enabled": false,
    "network.captive-portal-service.enabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "browser.preonboarding.enabled": false,
    "browser.aboutwelcome.enabled": false,
  };
  const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`);
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  return [process.env.FIREFOX ?? "firefox-esr", "--headless", "--no-remote", "--profile", profile, address.href];
}

function webkit({ href }: URL): string[] {
  const debians = readdirSync("/usr/lib").map((system) => `/usr/lib/${system}/webkit2gtk-4.1/MiniBrowser`);
  // Xvfb has no GPU, and imitating one takes most of the time.
  return [
    "env",
    "WEBKIT_DISABLE_COMPOSITING_MODE=1",
    "xvfb-run",
    "--auto-servernum",
    process.env.WEBKIT ?? debians.find(existsSync) ?? "MiniBrowser",
    href,
  ];
}

export const BROWSERS = {
  Chromium: ({ href }, profile) => [
    chromium.executablePath,
    ...chromium.args,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ...["--headless", "--no-first-run", "--disable-sync", `--user-data-dir=${profile}`, href],
  ],
  Firefox: firefox,
  WebKit: webkit,
} satisfies Record<string, Command>;

export type Browser = keyof typeof BROWSERS;

function script(task: string, input: unknown[]): string {
  const contents = `
    import { ${task} as task } from "./inside";
    const post = (outcome) => fetch("outcome", { method: "POST", body: JSON.stringify(outcome) });
    task(...${JSON.stringify(input)}).then((result) => post({ result }), (error) => post({ error: String(error) }));`;
  const stdin = { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) };
  return buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles[0]?.text ?? "";
}

export async function inBrowser<Name extends keyof Tasks>(
  browser: Browser,
  task: Name,
  ...input: Parameters<Tasks[Name]>
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  const site = await host();
  site.answers.set("/task.html", '<!doctype html><body><script type="module" src="task.js"></script>');
  site.answers.set("/task.js", script(task, input));
  const profile = mkdtempSync(join(tmpdir(), "banmen-"));
  const [program = "", ...words] = BROWSERS[browser](new URL("task.html", site.address), profile);
  const env = { ...process.env, HOME: profile, XDG_CACHE_HOME: profile, XDG_DATA_HOME: profile };
  const child = spawn(program, words, { detached: true, stdio: "ignore", env });
  const ended = once(child, "exit");
  const end = () => child.pid && child.exitCode === null && process.kill(-child.pid);
  // A test that runs out of time never comes back here.
  process.once("exit", end);
  try {
    const early = ended.then(() => JSON.stringify({ error: `${program} ended early` }));
    const { result, error } = JSON.parse(await Promise.race([site.posted, early]));
    if (error) throw new Error(error);
    return result;
  } finally {
    process.off("exit", end);
    end();
    site.close();
    await ended;
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}
