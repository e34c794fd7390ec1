/** A static host of a folder, with no special headers, whose answers a test can change. */

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export interface Host {
  address: string;
  folder: string;
  /** What these paths give in place of their files. */
  answers: Map<string, string>;
  /** The first text that is posted to `/outcome`. */
  posted: Promise<string>;
  close(): void;
}

export async function host(folder = DIST): Promise<Host> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const site: Host = {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    folder,
    answers: new Map(),
    posted: new Promise((resolve) =>
      server.on("request", async (request, response) => {
        const path = new URL(request.url ?? "", site.address).pathname.replace(/\/$/, "/index.html");
        if (path === "/outcome") resolve(await text(request));
        const body = site.answers.get(path) ?? (await readFile(join(site.folder, path)).catch(() => undefined));
        response.writeHead(body === undefined ? 404 : 200, { "content-type": TYPES[extname(path)] ?? "text/plain" });
        response.end(body);
      }),
    ),
    close: () => server.close().closeAllConnections(),
  };
  return site;
}
