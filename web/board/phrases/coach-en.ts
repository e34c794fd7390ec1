/** What the coach says, in English: reasons, Practice, the explorer and the levels. */

/** The names of the engine's reasons, by their codes. */
const CAUSES: Partial<Record<string, string>> = {
  "wipe-out": "Wipe-out",
  corner: "Corner",
  parity: "Parity",
  access: "Access",
  mobility: "Few moves",
  freedom: "Their moves",
  frontier: "Wall",
  stable: "Stable discs given",
  "missed-stable": "Stable discs missed",
  other: "No reason found",
};

export const coach = {
  causes: CAUSES,
  reason: (_code: string, _squares: string[], english: string): string => english,
  refutation: "Refutation",
  refutationBack: "Back in the refutation",
  refutationNext: "Next move of the refutation",

  level: (loss: number, isBetter: boolean, tournament: number): string =>
    `It loses ${isBetter ? "fewer than" : "about"} ${loss} discs a game to mistakes. Tournament players lose ${tournament}.`,
  playedLike: (level: number, isTop: boolean): string => `You played like level ${level}${isTop ? " or above" : ""}.`,

  player: "Player",
  preparing: "Setting the next one",
  notSaved: "This browser refuses to store your progress.",
  due: (due: number): string => `${due} due now`,
  progress: (learned: number, waiting: number, due: number): string =>
    `${learned} learned · ${waiting} to come back${due > 0 ? ` · ${due} due now` : ""}`,

  endgames: {
    title: "Endgames",
    length: "Length",
    empties: (empties: number): string => `${empties} empty squares`,
    task: (side: string): string => `${side} to play and win.`,
    thrown: (move: string, loss: number, better: string): string =>
      `${move} throws the win away: it ${loss > 0 ? `loses by ${loss}` : "only draws"}. ${better} wins.`,
    solved: "You won it.",
  },

  mistakes: {
    title: "Mistakes",
    reason: "Reason",
    all: "Every reason",
    none: "No mistakes yet. Review a game in Study, and they come here.",
    task: (side: string, played: string): string => `${side} played ${played} here. Find a better move.`,
    wrong: (move: string, loss: number, better: string): string => `${move} loses ${loss} discs. ${better} is better.`,
    solved: "Right.",
  },

  openings: {
    title: "Openings",
    repertoire: "Repertoire",
    named: "Named openings",
    missed: "A move that you missed",
    task: (title: string, side: string): string => `${title}: ${side} to move.`,
    left: (move: string, right: string[]): string => `${move} leaves the repertoire. Play ${right.join(" or ")}.`,
    done: (faults: number): string => `The line ends here. You missed ${faults || "none"} of its moves.`,
  },

  explorer: {
    collecting: "Reading the games…",
    badDate: "Write the dates as 2024, 2024-03 or 2024-03-31, with the earlier one first.",
    reached: (games: number, listed: number): string =>
      `${games.toLocaleString("en")} ${games === 1 ? "game" : "games"} reached this position.` +
      (games > listed ? ` These are the last ${listed}.` : ""),
    played: (move: string, games: number, x: number, draws: number, o: number): string =>
      `${move}: played ${games}, Black won ${x}, drawn ${draws}, White won ${o}`,
  },
};

/** The coach's fixed words in `index.html`. */
export const coachPage = {
  practice: "Practice",
  why: "Why",
  tryAgain: "Try again",
  studyIt: "Study it",
  next: "Next",
  explorer: "Explorer",
  exploreIn: "Games to explore",
  openedFiles: "Opened files",
  player: "Player",
  playersColour: "That player's colour",
  eitherColour: "Either colour",
  asBlack: "As Black",
  asWhite: "As White",
  since: "Since",
  until: "Until",
  diagram: "A diagram for print",
  fromMove: "From move",
  toMove: "To move",
  saveDiagram: "Save diagram",
};
