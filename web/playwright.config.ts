import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const port = process.env.PORT ?? "8418";

export const chromium = {
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};

export default defineConfig({
  projects: ["tests", "benches"].map((name) => ({ name, testDir: name })),
  timeout: 120_000,
  expect: { timeout: 30_000 },
  fullyParallel: true,
  workers: Number(process.env.WORKERS ?? 2),
  reporter: "list",
  webServer: { command: `./serve ${port}`, url: `http://127.0.0.1:${port}`, stderr: "ignore" },
  use: {
    baseURL: `http://127.0.0.1:${port}`,
    actionTimeout: 60_000,
    launchOptions: chromium,
    // With no GPU, turning discs over would take most of a test's time.
    contextOptions: { reducedMotion: "reduce" },
  },
});
