/** The comment on the move on the board, and the buttons that promote, delete and restore lines. */

import { comment, deleteFromHere, firstToDelete, promoteLine, restoreDeleted } from "../actions";
import { byId, singleClick } from "../dom";
import { isOnMainLine, type Place } from "../outline";
import { say } from "../phrases";
import { act, isActing } from "../scheduler";
import { state, watch } from "../state";

const box = byId<HTMLTextAreaElement>("comment");
const promoter = byId<HTMLButtonElement>("promote");
const deleter = byId<HTMLButtonElement>("delete");
/** The node whose comment is in the box. */
let shown: Place = "";

function draw(): void {
  const { node, deletions } = state;
  // What is being typed runs ahead of what the engine has.
  if (node.place !== shown || (!isActing() && box.value !== node.comment && document.activeElement !== box)) {
    box.value = node.comment;
  }
  shown = node.place;
  box.placeholder = box.ariaLabel = node.parent ? say.notes.commentOn(node.move) : say.notes.commentOnGame;

  const first = firstToDelete();
  promoter.disabled = isOnMainLine(node);
  deleter.disabled = !first;
  deleter.title = deleter.ariaLabel = say.notes.deleteFrom(first?.move);
  byId("restore").hidden = deletions.length === 0;
}

export function mountNotes(): void {
  box.oninput = () => {
    const [place, text] = [shown, box.value];
    act(() => comment(place, text));
  };
  box.onkeydown = ({ key }) => {
    if (key === "Escape") box.blur();
  };
  promoter.onclick = () => act(promoteLine);
  deleter.onclick = singleClick(() => act(deleteFromHere));
  byId("restore").onclick = singleClick(() => act(restoreDeleted));
  watch(draw);
}
