/** How a reply matches a line of a transcript, as `banmen replay --exact` has it. */

/** A transcript outlives a release, so the version in a record is left out. */
function words(line: string): string[] {
  return line
    .replace(/(AP\[banmen):[^\]]*/, "$1")
    .trim()
    .split(/\s+/);
}

function matchesWord(pattern: string, word: string | undefined): boolean {
  if (word === undefined) return false;
  const [wanted, parts] = [pattern.split("/"), word.split("/")];
  const isAlike = wanted.length === parts.length && wanted.every((part, at) => part === "*" || part === parts[at]);
  return pattern === "*" || isAlike;
}

export function matches(pattern: string, line: string): boolean {
  const [wanted, heard] = [words(pattern), words(line)];
  const isOpen = wanted.at(-1) === "...";
  if (isOpen) wanted.pop();
  return (isOpen || wanted.length === heard.length) && wanted.every((word, at) => matchesWord(word, heard[at]));
}

/** Whether a transcript may leave out `line`. */
export function isOptional(line: string): boolean {
  const isProgress = /^(info(?! string error)|status(?! error)|nodestats|search|analysis)\b/.test(line);
  // The native `book` has a word fewer.
  const isNboardBook = /^book( \S+){4}$/.test(line);
  return isProgress || isNboardBook;
}
