/** Puts the page together. */

import { checkFlag } from "./actions";
import { mountClock } from "./clock";
import { mountControls } from "./controls";
import { catchUpWithLibrary, resume } from "./current";
import { mountLibrary } from "./dialogs/library";
import { mountNewGame } from "./dialogs/new-game";
import { mountOpen } from "./dialogs/open";
import { mountShare } from "./dialogs/share";
import { byId, h } from "./dom";
import { rules } from "./engine/game";
import { engine } from "./engine/start";
import { migrate } from "./library/migrate";
import { isLink } from "./link";
import { say } from "./phrases";
import { enterPractice } from "./practice/session";
import { openLink } from "./replace";
import { act, isActing, whenIdle } from "./scheduler";
import { placeholder, state } from "./state";
import { readPractising, readTab, restorePreferences } from "./tab";
import { think } from "./think";
import { mountAnalysis } from "./view/analysis";
import { mountBoard } from "./view/board";
import { mountConsole } from "./view/console";
import { mountDisplay } from "./view/display";
import { mountExplorer } from "./view/explorer";
import { mountGraph } from "./view/graph";
import { mountLevels } from "./view/levels";
import { mountMoves } from "./view/moves";
import { mountNotes } from "./view/notes";
import { mountPractice } from "./view/practice";
import { mountReason } from "./view/reason";
import { mountSetup } from "./view/setup";
import { mountStatus } from "./view/status";

/** Opens any link in the address, and takes it out, so that a reload keeps what is done next. */
async function openAddress(): Promise<void> {
  const { hash, pathname, search } = location;
  if (!isLink(hash)) return;
  await rules;
  history.replaceState(null, "", pathname + search);
  await openLink(hash);
}

const tab = readTab();
if (tab)
  Object.assign(state, placeholder(tab.kind, tab.position), { mode: tab.view.mode, opponent: tab.view.opponent });
restorePreferences();
mountDisplay();
mountControls();
mountBoard();
mountStatus();
mountAnalysis();
mountGraph();
mountMoves();
mountNotes();
mountSetup();
mountConsole();
mountNewGame();
mountOpen();
mountLibrary();
mountShare();
mountReason();
mountExplorer();
mountLevels();
mountPractice();
mountClock(() => isActing() || act(checkFlag));

whenIdle(think);
act(async () => {
  await rules;
  // Otherwise the higher levels would answer the same moves in the same way every time.
  await engine.ask("set variety 2");
  await resume((await migrate()) ?? tab);
  const practising = readPractising();
  if (!practising) return;
  await enterPractice();
  state.draft = practising.draft;
});
act(openAddress);
addEventListener("hashchange", () => act(openAddress));
document.addEventListener("visibilitychange", () => document.hidden || act(catchUpWithLibrary));
rules.then(
  () => byId("loading").remove(),
  (error: Error) => {
    const retry = h("button.link", { onclick: () => location.reload() }, say.loading.retry);
    byId("loading").replaceWith(h("div", { id: "loading" }, say.loading.failed(error.message), retry));
  },
);
