/** A typed client of banmen's native protocol, over `banmen-worker.js`. */

/** The program's flags, without their dashes, such as `{ game: "tictactoe", level: 3 }`. */
export type Flags = Record<string, string | number | undefined>;

/** What an {@link Engine} needs of a Worker. */
export interface Thread {
  onmessage: ((event: never) => unknown) | null;
  onerror: ((event: never) => unknown) | null;
  postMessage(line: string): void;
  terminate(): unknown;
}

/** The answer to one command. */
export interface Reply {
  /** The lines before the last, unless a listener took them. */
  data: string[];
  /** The last line, which starts with `ok`, `bestmove` or `readyok`. It is empty if there is no reply. */
  closing: string;
}

/** A command that the engine refused, and which changed nothing. */
export class Refusal extends Error {
  /** One of the protocol's error codes, such as `illegal-move`. */
  readonly code: string;

  constructor(line: string) {
    const [, code = "", ...words] = line.split(" ");
    super(words.join(" "));
    this.code = code;
  }
}

/** The pairs of a name and a value in a line. `pv` and `choices` take the rest of it. */
export function fields(line: string): Partial<Record<string, string>> {
  const pairs = line.replace(/^(ok|info) /, "").matchAll(/(pv|choices) (.*)|(\S+) (\S+)/g);
  return Object.fromEntries(Array.from(pairs, (pair) => [pair[1] ?? pair[3], pair[2] ?? pair[4]]));
}

interface Question {
  onData(line: string): void;
  onClosing(line: string): void;
  onFailure(error: Error): void;
}

/** Flags as the query that a Worker reads, with its question mark. */
export function queryOf(flags: Flags): string {
  const given = Object.entries(flags).filter(([, value]) => value !== undefined);
  return `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

function isFlags(source: Flags | Thread | Promise<Thread>): source is Flags {
  return !("postMessage" in source || "then" in source);
}

function startWorker(flags: Flags): Thread {
  // A bundler finds the Worker by this exact form, with a fixed address, so the flags go as its name.
  return new Worker(new URL("./banmen-worker.js", import.meta.url), { type: "module", name: queryOf(flags) });
}

/** An engine in a Worker. Commands take effect in the order asked, so none has to wait for the last. */
export class Engine {
  /** Sees every line: `>` for those sent and `<` for those received. */
  onLine: (direction: ">" | "<", line: string) => void = () => {};

  readonly #worker: Promise<Thread>;
  readonly #questions: Question[] = [];
  /** `isready` may be answered out of turn. */
  readonly #probes: Question[] = [];
  #lastReply: Promise<unknown> = Promise.resolve();
  #failure: Error | undefined;

  /** Starts an engine with these flags, or takes over a Worker that runs `banmen-worker.js`. */
  constructor(source: Flags | Thread | Promise<Thread> = {}) {
    this.#worker = Promise.resolve(isFlags(source) ? startWorker(source) : source);
    this.#worker.then(
      (started) => {
        started.onmessage = ({ data }: MessageEvent<string>) => this.#hear(data);
        started.onerror = ({ message = "the Worker did not start" }: Partial<Error>) =>
          this.#fail(new Error(message.replace(/^(Uncaught )?\w*Error: /, "")));
      },
      (error: Error) => this.#fail(error),
    );
    // The first command picks the dialect, and a mistaken one such as `name` would pick GTP.
    this.#ask("id").catch(() => {});
  }

  /** Whether every command has been answered. */
  get isIdle(): boolean {
    return this.#questions.length === 0;
  }

  /** Resolves once every command so far has been answered, or the engine has failed. */
  async whenIdle(): Promise<void> {
    await this.#lastReply.catch(() => {});
  }

  /**
   * Sends one command, in which a line break counts as a space. It rejects with a {@link Refusal} on `error`.
   * `onData` takes each data line as it comes.
   */
  ask(command: string, onData?: (line: string) => void): Promise<Reply> {
    return this.#ask(command, onData);
  }

  #ask(command: string, onData?: (line: string) => void): Promise<Reply> {
    const line = command.replace(/[\s\u0085]/g, " ");
    const word = line.trim().toLowerCase();
    const unanswered = this.#questions.length;
    const reply = new Promise<Reply>((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      const data: string[] = [];
      const question: Question = {
        onData: onData ?? ((line) => data.push(line)),
        onClosing: (closing) =>
          closing.startsWith("error") ? reject(new Refusal(closing)) : resolve({ data, closing }),
        onFailure: reject,
      };
      if (/^(|#.*|stop|quit)$/.test(word) && line.length <= 65536) question.onClosing("");
      else (word === "isready" ? this.#probes : this.#questions).push(question);
      this.#post(line);
      if (word === "quit") this.#failure = new Error("the engine has quit");
    });
    if (this.#questions.length > unanswered) this.#lastReply = reply;
    return reply;
  }

  /** Ends every search that has been asked for. Each still gets its reply. */
  stop(): void {
    this.#post("stop");
  }

  /** Ends the Worker at once. */
  close(): void {
    this.#fail(new Error("the engine was closed"));
    this.#withWorker((worker) => worker.terminate());
  }

  #post(line: string): void {
    this.#withWorker((worker) => {
      this.onLine(">", line);
      worker.postMessage(line);
    });
  }

  #withWorker(use: (worker: Thread) => void): void {
    // The constructor reports a Worker that never came.
    this.#worker.then(use, () => {});
  }

  #hear(line: string): void {
    this.onLine("<", line);
    if (line === "readyok") this.#probes.shift()?.onClosing(line);
    else if (/^(ok|bestmove|error)( |$)/.test(line)) this.#questions.shift()?.onClosing(line);
    else this.#questions[0]?.onData(line);
  }

  #fail(error: Error): void {
    this.#failure ??= error;
    for (const question of [...this.#questions.splice(0), ...this.#probes.splice(0)]) question.onFailure(error);
  }
}
