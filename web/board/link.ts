/** Links to a place in a game. All of it is after the `#`, which no server sees. */

import { addLine, play, readSnapshot, rules, type Snapshot, setTags, startGame } from "./engine/game";
import { readFacts } from "./engine/searches";
import { reasonFor } from "./messages";
import { isOnMainLine, lineEnd, pathTo, squaresOf } from "./outline";
import { say } from "./phrases";
import { GAME_KINDS, isSame } from "./position";
import { state } from "./state";

const SHARED_TAGS = ["black", "white", "event", "date"];
/** A link that has `v` near its front has `end` at its back, so one that was cut short shows it. */
const VERSION = "2";

export async function linkHere(): Promise<string> {
  const { game, node } = state;
  const { root, end, kind, tags } = game;
  const parts = new URLSearchParams({ game: kind, v: VERSION });
  if (!isSame(root, (await rules)[kind].start)) parts.set("start", `${root.cells} ${root.turn}`);
  if (end.number > 0) parts.set("moves", squaresOf(end.place).join(""));
  if (!isOnMainLine(node) && lineEnd(node).number > 0) parts.set("variation", squaresOf(lineEnd(node).place).join(""));
  parts.set("ply", String(pathTo(node).length - 1));
  for (const [name, text] of Object.entries(tags)) if (text && SHARED_TAGS.includes(name)) parts.set(name, text);
  parts.set("end", "1");
  return new URL(`#${parts}`, location.href).href;
}

/** A language at the front of a link is for the page, and no part of the game. */
function withoutLanguage(link: string): string {
  return link.trim().replace(/#lang=[\w-]*&/, "#");
}

/** Whether a text is meant as a link, however little of it is left. */
export function isLink(text: string): boolean {
  return /^[^\s#]*#((game|moves|start)=|g(a(me?)?)?$)|^https?:\/\/\S*$/.test(withoutLanguage(text));
}

function partsOf(link: string): URLSearchParams {
  const text = link.slice(link.indexOf("#") + 1).trim();
  if (!/^(game|moves|start)=/.test(text)) throw new Error(say.link.empty);
  if (/&(amp;|amp%3B|#38;)|^game=\w+%26/i.test(text)) throw new Error(say.link.escaped);
  if (/[\r\n]/.test(text)) throw new Error(say.link.broken);
  const parts = new URLSearchParams(text);
  const [names, version] = [[...parts.keys()], parts.get("v")];
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw new Error(say.link.repeated(repeated));
  if (version && version !== VERSION) throw new Error(say.link.tooNew);

  const endsInMidPart = /(&[^=]*|(game|start|moves|variation|ply)=|%.?)$/.test(text);
  const isWhole =
    version === null
      ? !endsInMidPart && ["start", "moves", "ply"].some((name) => parts.has(name))
      : Boolean(parts.get("end"));
  if (!isWhole || [...parts.values()].some((value) => value.includes("\ufffd"))) throw new Error(say.link.cutShort);
  return parts;
}

async function replay(parts: URLSearchParams): Promise<Snapshot> {
  const [name, ply, variation] = [parts.get("game") ?? "othello", parts.get("ply"), parts.get("variation")];
  const kind = GAME_KINDS.find((kind) => kind === name);
  if (!kind) throw new Error(say.link.unknownGame(name));
  if (ply !== null && !/^\d+$/.test(ply)) throw new Error(say.link.badPly(ply));

  await startGame(kind, parts.get("start") ?? "start");
  await setTags(Object.fromEntries([...parts].filter(([name]) => SHARED_TAGS.includes(name))));
  const addWhole = async (moves: string, line: "main" | "variation"): Promise<void> => {
    await addLine(moves, line);
    // A link leaves out passes, but its `ply` counts them, even one at the end.
    if ((await readFacts(kind)).legal[0] === "pass") await play("pass", line);
  };
  await addWhole(parts.get("moves") ?? "", "main");
  if (variation) await addWhole(variation, "variation");

  const snapshot = await readSnapshot();
  const line = pathTo(snapshot.at);
  const at = line[Number(ply ?? line.length - 1)];
  if (!at) throw new Error(say.link.pastTheEnd(Number(ply), line.length - 1));
  return { ...snapshot, at };
}

/** The game that a link holds, and any doubt about it. It replaces the engine's game. */
export async function readLink(link: string): Promise<{ snapshot: Snapshot; warnings: string[] }> {
  try {
    const parts = partsOf(withoutLanguage(link));
    // The board has always written `ply`, but a person or a program may leave it out.
    return { snapshot: await replay(parts), warnings: parts.has("ply") ? [] : [say.link.maybeCutShort] };
  } catch (error) {
    throw new Error(say.link.refused(reasonFor(error)));
  }
}
