/** Plays a game on the board, in a frame, and then has it reviewed. */

async function until(isDone: () => unknown): Promise<void> {
  while (!isDone()) await new Promise((resolve) => setTimeout(resolve, 10));
}

/** Gives the status at the end of the game, and the uncaught errors. It returns once a proof and a mistake are shown. */
export async function playAndStudy(): Promise<{ status: string; errors: string[] }> {
  const frame = Object.assign(document.createElement("iframe"), { src: "./?lang=en", width: 1000, height: 700 });
  await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));
  const board = frame.contentWindow as Window;
  const find = (selector: string) => board.document.querySelector<HTMLElement>(selector);
  const status = (): string => find("#status")?.textContent ?? "";
  const errors: string[] = [];
  board.onerror = (message) => errors.push(String(message));
  board.document.head.insertAdjacentHTML(
    "beforeend",
    "<style>*, ::before, ::after { transition: none !important; animation: none !important }</style>",
  );
  // The pauses and the motion that let a person follow a game would make up most of the test.
  const wait = board.setTimeout.bind(board);
  Object.assign(board, { setTimeout: (run: () => void, time = 0) => wait(run, time <= 2000 ? 0 : time) });

  await until(() => {
    if (!find("#loading, [aria-busy=true]")) find("[data-legal]")?.click();
    return status().includes("Review the game") || errors.length > 0;
  });
  const outcome = { status: status(), errors };
  find("#study")?.click();
  find("#back")?.click();
  await until(() => (find("#moves [data-mark]") && find(".square [data-kind=proof]")) || errors.length > 0);
  return outcome;
}
