/** Why a move was bad: the reasons in words, their squares for the board, and the refutation to step through. */

import { commit, show } from "../current";
import { byId, type Child, h, patch } from "../dom";
import type { Reason } from "../engine/coach";
import { play } from "../engine/game";
import { type Node, placeAfter } from "../outline";
import { say } from "../phrases";
import { practice } from "../practice/session";
import { act } from "../scheduler";
import { changed, reviewOf, state, watch } from "../state";

const REASONS_SHOWN = 3;

/** The marked move whose refutation is being stepped through. */
let followed: string | undefined;
/** The code of the reason that the user has asked to see, in place of the weightiest. */
let picked: string | undefined;

/** The place after each move of a marked move's refutation. */
function refutationOf(marked: Node): string[] {
  const [parent, moves] = [marked.parent, reviewOf(marked)?.why?.refutation ?? []];
  return parent ? moves.map((_, index) => placeAfter(parent, moves.slice(0, index + 1).join(" "))) : [];
}

/** The move that is being explained: the one whose refutation is on the board, or else the last one played. */
function subject(): Node | undefined {
  const { mode, draft, game, node } = state;
  const earlier = followed === undefined ? undefined : game.nodes.get(followed);
  const marked = earlier && refutationOf(earlier).includes(node.place) ? earlier : node;
  if (marked !== earlier) followed = undefined;
  return mode === "study" && !draft && reviewOf(marked)?.mark ? marked : undefined;
}

function reasons(): Reason[] {
  const marked = subject();
  const all = marked ? reviewOf(marked)?.why?.reasons : state.mode === "practice" && practice.attempt?.fault?.reasons;
  return (all || []).slice(0, REASONS_SHOWN);
}

/** The reason that the board draws. */
export function drawnReason(): Reason | undefined {
  const all = reasons();
  return all.find(({ code }) => code === picked) ?? all[0];
}

/** Shows the refutation's first moves. They join the game as a variation, unless it has them already. */
async function follow(marked: string, plies: number): Promise<void> {
  const node = state.game.nodes.get(marked);
  if (!node?.parent) return;
  await show(node.parent.place);
  await play(reviewOf(node)?.why?.refutation.slice(0, plies).join(" ") ?? "", "variation");
  await commit();
  followed = marked;
  state.isLive = false;
}

function stepper(marked: Node): Child {
  const places = refutationOf(marked);
  const at = places.indexOf(state.node.place);
  const step = (label: string, text: string, index: number): HTMLElement => {
    const works = places[index] !== undefined;
    const onclick = (): unknown => works && act(() => follow(marked.place, index + 1));
    return h("button.link", { type: "button", "aria-label": label, "aria-disabled": !works, onclick }, text);
  };
  const move = (place: string, index: number): HTMLElement => {
    const [name = ""] = place.split(" ").slice(-1);
    return h("span", { "aria-current": index === at && "step" }, `${name === "pass" ? say.moves.pass : name} `);
  };
  return (
    places.length > 1 &&
    h(
      "div.refutation",
      {},
      h("span.steps", {}, places.map(move).slice(Math.max(at - 2, 0))),
      step(say.coach.refutationBack, "‹", at - 1),
      step(say.coach.refutationNext, `${say.coach.refutation} ›`, at + 1),
    )
  );
}

function draw(): void {
  const [all, drawn, marked] = [reasons(), drawnReason(), subject()];
  const tab = ({ code }: Reason): HTMLElement => {
    const onclick = (): void => {
      picked = code;
      changed();
    };
    const name = say.coach.causes[code] ?? code;
    return h("button", { type: "button", "aria-pressed": String(code === drawn?.code), onclick }, name);
  };
  patch(
    byId("reason"),
    drawn && h("p", {}, say.coach.reason(drawn.code, drawn.squares, drawn.text)),
    marked && stepper(marked),
    all.length > 1 && h("div.causes", {}, all.map(tab)),
  );
}

export function mountReason(): void {
  watch(draw);
}
