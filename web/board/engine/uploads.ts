/** Puts files in the engine's memory, since it has no disk. */

import { Refusal } from "../../client/banmen";
import { say } from "../phrases";
import { engine } from "./start";

/** In Base64 this fits a line of the protocol. */
const PIECE_BYTES = 45_000;
const MOST_MEBIBYTES = 64;

/** The user's files that the engine has, which a long list would otherwise send again for each game. */
let uploaded: { files: File[]; names: string[] } | undefined;
let texts = 0;

async function send(name: string, bytes: Uint8Array): Promise<void> {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    await engine.ask(`upload ${name} ${btoa(String.fromCharCode(...bytes.subarray(start, start + PIECE_BYTES)))}`);
  }
}

/** Notes that the engine may have lost its files. */
export function forgetUploads(): void {
  uploaded = undefined;
}

async function dropAll(): Promise<void> {
  forgetUploads();
  await engine.ask("upload");
}

/** Makes these the engine's uploads, and gives the name that each file has there. */
export async function uploadFiles(files: File[]): Promise<string[]> {
  if (uploaded?.files === files) return uploaded.names;
  if (files.reduce((bytes, file) => bytes + file.size, 0) > MOST_MEBIBYTES << 20) {
    throw new Error(say.open.tooLarge(MOST_MEBIBYTES));
  }
  await dropAll();
  const names: string[] = [];
  for (const file of files) {
    let name = file.name.replace(/[\s\u0085"']/g, "_");
    while (names.includes(name)) name += "_";
    names.push(name);
    if (file.size === 0) throw new Error(say.open.emptyFile(file.name));
    await send(name, new Uint8Array(await file.arrayBuffer()));
  }
  uploaded = { files, names };
  return names;
}

/** Uploads a text beside the other files if there is room, and gives its name. */
export async function uploadText(text: string): Promise<string> {
  const [name, bytes] = [`record-${++texts}`, new TextEncoder().encode(text)];
  await send(name, bytes).catch(async (error: unknown) => {
    if (!(error instanceof Refusal && error.code === "too-long")) throw error;
    await dropAll();
    await send(name, bytes);
  });
  return name;
}
