/** Everything that the page says, in English. */

import { coach, coachPage } from "./coach-en";

function plural(amount: number, one: string, many = `${one}s`): string {
  return `${amount.toLocaleString("en")} ${amount === 1 ? one : many}`;
}

const DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** What in a message of the engine's is to be reworded, and how. They are applied in order. */
export type Rewordings = [RegExp, (match: string, ...groups: string[]) => string][];

const ENGINE: Rewordings = [
  [/^Pasted: (game 1 \(line 1\): )?/, () => ""],
  [/; ([xo]) can play (.*)/, (_, _side, moves) => `. The legal moves are ${moves.replaceAll(" ", ", ")}.`],
  [/; [xo] must pass/, () => ". The side to move has to pass."],
  [/^"[^"]*"(\.\.\.)?: /, () => ""],
  [
    /([xo]) cannot be to move with (.*); x starts/,
    (_, side, marks) => `${side.toUpperCase()} cannot be to move with ${marks}. X starts`,
  ],
  [/^the format moves /, () => "a list of moves "],
  [/\b(the format )?(?<!\.)(ggf|sgf|pgn)\b(?!:)/g, (_, _words, format) => format.toUpperCase()],
];

/** The engine's names for the openings are the English ones. */
const OPENINGS: Partial<Record<string, string>> = {};

export const en = {
  /** The language's own name for itself. */
  name: "English",
  engine: ENGINE,
  coach,
  openings: OPENINGS,
  unexpected: "Something went wrong. Reload the page to carry on.",
  games: { othello: "Othello", tictactoe: "Tic-tac-toe" },
  sides: { othello: { x: "Black", o: "White" }, tictactoe: { x: "X", o: "O" } },
  marks: { inaccuracy: "Inaccuracy", mistake: "Mistake", blunder: "Blunder" },
  certainties: { estimate: "estimate", likely: "likely", proof: "proof" },

  loading: {
    notFetched: (status: number): string => `banmen.wasm could not be fetched: status ${status}`,
    failed: (reason: string): string => `The engine did not start. ${reason}`,
    damaged: "Its download was damaged.",
    retry: "Try again",
  },

  players: {
    you: "You",
    level: (level: number): string => `Level ${level}`,
    strategy: (name: string): string => name.charAt(0).toUpperCase() + name.slice(1),
    pairing: (black: string, white: string): string => `${black} – ${white}`,
  },

  board: {
    empty: "empty",
    last: "last move",
    legal: "legal",
    hint: "hint",
    stable: "stable",
    winning: "winning line",
    next: "played next",
    betterThan: (played: string): string => `better than ${played}`,
  },

  status: {
    toMove: (side: string): string => `${side} to move`,
    mustPass: (side: string): string => `${side} has no move and must pass`,
    passed: (side: string): string => `${side} passed. `,
    youPass: "You have no move, so you pass",
    youPassed: (side: string, moves: string[]): string => `You had to pass. ${side} played ${moves.join(", ")}. `,
    wins: (side: string, counts: string): string => `${side} wins ${counts}`.trim(),
    draw: (counts: string): string => `Draw ${counts}`.trim(),
    resignation: (loser: string): string => `${loser} resigned`,
    time: (loser: string): string => `${loser} lost on time`,
    youWon: (result: string): string => `${result}. You won!`,
    youLost: (result: string): string => `${result}. You lost.`,
    gameOver: (result: string): string => `The game is over. ${result}.`,
    illegal: (side: string, square: string, legal: string[]): string =>
      `${side} cannot play ${square}. The legal moves are ${legal.join(", ")}.`,
    yourMove: (hint: string | undefined): string => (hint ? `Your move: try ${hint}` : "Your move"),
    hint: (move: string): string => `Hint: ${move}.`,
    thinking: "Thinking",
    cost: (move: string, discs: number | undefined): string =>
      discs === undefined ? `: ${move}` : `: ${move}, ${plural(discs, "disc")} lost`,
    tryMove: (move: string): string => `Try ${move}`,
    review: "Review the game",
    playOn: "Play on from here",
    backToGame: "Back to the game",
  },

  speech: {
    start: (standing: string): string => `Start of the game. ${standing}.`,
    pass: (side: string, standing: string): string => `${side} passes. ${standing}.`,
    discs: (flips: number, x: number, o: number): string => `, flipping ${flips}. Black ${x}, White ${o}`,
    move: (side: string, move: string, discs: string, mark: string, standing: string): string =>
      `${side} plays ${move}${discs}.${mark && ` ${mark}.`} ${standing}.`,
  },

  analysis: {
    forSide: (side: string): string => `for ${side}`,
    searching: "Searching",
    estimate: (depth: number): string => `Estimate at depth ${depth}`,
    likely: (percent: number): string => `Likely, ${percent}% sure`,
    proof: "Proof",
    book: "book",
  },

  review: {
    running: (done: number, moves: number): string => `Reviewing: ${done} of ${moves}`,
    pointed: (move: string, mark: string | undefined): string => (mark ? `${move}: ${mark.toLowerCase()}` : move),
    tally: (side: string, amount: number, mark: "inaccuracy" | "mistake" | "blunder"): string =>
      `${side}: ${plural(amount, mark, mark === "inaccuracy" ? "inaccuracies" : undefined)}`,
  },

  moves: {
    pass: "pass",
    inviteToPlay: "Click a marked square to play.",
    inviteToStudy: "Try a move, or paste or drop a game.",
  },

  notes: {
    commentOn: (move: string): string => `Comment on ${move}`,
    commentOnGame: "Comment on the game",
    deleteFrom: (move: string | undefined): string => `Delete ${move ?? "a move"} and all after it`,
    deleted: (moves: number): string => `${plural(moves, "move")} deleted.`,
  },

  setup: {
    title: "Set up a position",
    place: "Place",
    toMove: "To move",
    empty: "Empty",
    clear: "Clear",
    usualStart: "Usual start",
    paste: "Paste",
  },

  newGame: {
    noClock: "None",
    clock: (minutes: number, increment: number): string => `${minutes} min${increment > 0 ? ` + ${increment} s` : ""}`,
    strength: {
      othello: (level: number): string =>
        `${level}: ${level <= 3 ? "easy" : level <= 6 ? "medium" : level <= 9 ? "hard" : "very hard"}`,
      tictactoe: (level: number): string => (level >= 10 ? `${level}: perfect` : String(level)),
    },
  },

  list: {
    found: (games: number, shown: number): string =>
      plural(games, "game") + (games > shown ? `; search to see past the first ${shown}` : ""),
    moves: (moves: number): string => plural(moves, "move"),
    variations: (variations: number): string => plural(variations, "variation"),
    when: (time: number): string => DATES.format(time),
  },

  open: {
    pasted: "Pasted",
    reading: "Reading…",
    game: (number: number): string => `Game ${number}`,
    noText: "There is no text to open.",
    noGames: "No games were found.",
    refused: (reason: string): string => `That cannot be opened: ${reason}`,
    unreadable: "The file cannot be read. It may be a folder, or have been moved or changed.",
    emptyFile: (file: string): string => `${file} is empty.`,
    tooLarge: (mebibytes: number): string => `The board opens at most ${mebibytes} MiB at a time.`,
    problems: (games: number, first: string): string => `${games} could not be read. ${first}`,
  },

  link: {
    refused: (reason: string): string => `The link cannot be opened: ${reason}`,
    empty: "it holds no game. It may have been cut short.",
    cutShort: "it has been cut short. Ask for the whole link.",
    broken: "it is broken across lines. Join them and try again.",
    escaped: 'each "&" in it has been rewritten, as "&amp;" or the like. Put the plain "&" back.',
    tooNew: "it is from a later version of the board.",
    repeated: (part: string): string => `it has "${part}" twice.`,
    unknownGame: (game: string): string => `"${game}" is not a game that the board knows. It may have been cut short.`,
    badPly: (ply: string): string => `its ply, "${ply}", is not a number.`,
    pastTheEnd: (ply: number, plies: number): string => `it points to ply ${ply}, but has only ${plies}.`,
    maybeCutShort: "This link ends before its ply. If it was cut short, some moves are missing.",
  },

  library: {
    empty: "Every game that you play or change is kept here.",
    recent: "Opened and not changed",
    position: "A position",
    name: "Name",
    rename: (game: string): string => `Rename ${game}`,
    delete: (game: string): string => `Delete ${game}`,
    deleted: (game: string): string => `Deleted: ${game}`,
    undo: "Undo",
    gone: "That game has been deleted in another tab.",
    forked: "Another tab has changed this game, so your version is now a separate game. The library has both.",
    full: "Not saved: this browser's storage is full. Export your games, then delete some from the library.",
    unavailable: (reason: string): string =>
      `Not saved: this browser refuses to store games. Export them before you leave. (${reason})`,
    partlyMoved:
      "Some of what an earlier version stored is damaged, and is not in the library. It has not been deleted.",
  },

  archive: {
    notOne: (file: string): string => `${file} is not an exported library. Use Open for other files of games.`,
    tooNew: (file: string): string => `${file} is from a later version of the board.`,
    damaged: (file: string): string => `${file} is damaged or cut short, so nothing was imported.`,
    badFields: "a field is missing or wrong",
    badGame: (file: string, number: number, reason: string): string =>
      `Game ${number} of ${file} is damaged, so nothing was imported: ${reason}`,
    imported: (added: number, known: number): string =>
      `Imported ${plural(added, "game")}.${known > 0 ? ` The library had ${known} already.` : ""}`,
  },

  share: {
    copied: "Copied.",
    copyByHand: "The browser does not let the page copy. The text is selected, so copy it yourself.",
    counts: (x: number, o: number): string => `Black ${x}, White ${o}.`,
  },

  console: { cannotQuit: "The board needs its engine. Close the tab to quit." },

  /** The fixed words of `index.html`. */
  page: {
    ...coachPage,
    title: "banmen: play and study Othello",
    game: "Game",
    menu: "Menu",
    language: "Language",
    newTip: "New game (N)",
    openTip: "Open a game (O)",
    libraryTip: "Your games (L)",
    setUpTip: "Set up a position (I)",
    shareTip: "Share or save (S)",
    protocolTip: "Show the protocol (P)",
    view: "View",
    viewTip: "Turn the board, stable discs, light or dark",
    turn: "Turn",
    turnTip: "Turn the board clockwise (R)",
    mirror: "Mirror",
    mirrorTip: "Swap left and right (V)",
    upright: "Upright",
    stableDiscs: "Stable discs",
    stableTip: "Mark the discs that can never be flipped (X)",
    dark: "Dark",
    helpTip: "Rules, help and keys (?)",
    board: "Board",
    players: "Players",
    setUp: "Set up",
    bestLines: "Best lines",
    moves: "Moves",
    commentAndEdit: "Comment and edit",
    promote: "Make this the main line",
    protocol: "Protocol",
    linesInAndOut: "Lines in and out",
    command: "Command",
    boardLinesTip: "Also show what the board itself asks",
    graphOfTheGame: "Graph of the game",
    steps: "Steps",
    undoTip: "Undo (U)",
    hintTip: "Hint (T)",
    startTip: "Start (Home)",
    backTip: "Back (←)",
    forwardTip: "Forward (→)",
    endTip: "End (End)",
    youPlay: "You play",
    close: "Close",
    search: "Search",
    searchFile: "Search by player, event or date",
    searchLibrary: "Search names, dates or moves",
    record: "Record",
    play: "Play",
    study: "Study",
    new: "New",
    open: "Open",
    library: "Library",
    share: "Share",
    help: "Help",
    loadingTheEngine: "Loading the engine",
    exportAll: "Export all",
    undoDelete: "Undo delete",
    boardLines: "board",
    undo: "Undo",
    hint: "Hint",
    resign: "Resign",
    nextMistake: "Next mistake",
    mistakeTip: "Go to the next marked move (])",
    cancel: "Cancel",
    done: "Done",
    toTheStart: "To the start",
    back: "Back",
    forward: "Forward",
    toTheEnd: "To the end",
    newGame: "New game",
    othello: "Othello",
    tictactoe: "Tic-tac-toe",
    strategy: "Strategy",
    expert: "Expert",
    level: "Level",
    clock: "Clock",
    balanced: "Start after eight random moves that leave the game level",
    start: "Start",
    playFromHere: "Play from here",
    openAGame: "Open a game",
    paste: "Paste moves, a position, a link, GGF, SGF or PGN, or drop a file on the page",
    chooseFiles: "Choose files",
    lastList: "Last list",
    pickAGame: "Pick a game",
    import: "Import",
    shareOrSave: "Share or save",
    link: "A link to this place in the game",
    copyLink: "Copy link",
    whatToSave: "What to save",
    theWholeGame: "The whole game",
    onlyThisLine: "Only the line on the board",
    theGameAs: "The game as",
    moveList: "A list of moves",
    copy: "Copy",
    saveFile: "Save file",
    saveImage: "Save image",
    helpRules: "The rules",
    helpOthello:
      "Black moves first. Place a disc so that it and another of yours trap a straight line of the opponent's discs, across, down or diagonally. Every line that you trap is flipped to your colour. If you can trap nothing, you pass. When neither side can move, whoever has more discs wins.",
    helpTictactoe: "In tic-tac-toe, X moves first, and the first to have three in a row wins.",
    helpMarks: "Marks",
    helpReview:
      "Study reviews the game, and marks each move that was clearly worse than the best one. Next mistake takes you through them.",
    helpInaccuracy: "An inaccuracy: it loses 2 discs or more.",
    helpMistake: "A mistake: it loses 6 or more, or changes the result.",
    helpBlunder: "A blunder: it loses 12 or more, or changes the result of tic-tac-toe.",
    helpSquares: "On the squares",
    helpTerms: "Players' terms",
    helpStable: "Discs that can never be flipped, such as a corner. View marks them.",
    mobility: "Mobility",
    helpMobility: "How many moves you have. A side with few is soon forced into a bad one.",
    frontier: "Frontier",
    helpFrontier: "Discs beside an empty square. Flip few of them, since they give the opponent moves.",
    parity: "Parity",
    helpParity: "It pays to move last in each group of empty squares, so play where their number is odd.",
    helpKeys: "Keys",
    helpView: "Turn, mirror, and stable discs",
    helpAbout: "Everything runs on this device, and your games stay on it.",
    helpScores:
      "In Study, each square has its score: the discs by which the side to move should win. The graph and the list of moves count for Black.",
    helpEstimate: "An estimate",
    helpLikely: "Likely: solved, skipping unpromising lines",
    helpProof: "A proof",
    helpBook: "The opening book's value",
    helpNext: "The move that was played next",
    helpBetter: "The move that was better than the marked one",
    helpType: "Play f5, or Tab to the board and use arrows and Enter",
    helpStep: "Back and forward",
    helpEnds: "To the start or the end",
    helpMistakes: "The last or next mistake",
    helpLeave: "Leave a variation",
    helpPlay: "Undo, hint, and Play or Study",
    helpNew: "New, open and set up",
    helpShare: "Library, share, and the protocol",
  },
};
