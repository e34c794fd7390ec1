/** What the coach says, in Japanese. A language model made the translation. */

import type * as English from "./coach-en";

const REASONS: Partial<Record<string, (squares: string) => string>> = {
  "wipe-out": (squares) => `相手の ${squares} で石が全滅します。`,
  corner: (squares) => `隅の ${squares} を相手に取られる形になります。`,
  parity: (squares) => `偶数理論で損をします。${squares} の空きで、相手に手止まりを打たれます。`,
  access: (squares) => `${squares} に打てなくなり、相手に打たれます。`,
  mobility: (squares) => `打てる場所が減ります。最善の進行なら ${squares} に打てました。`,
  freedom: (squares) => `相手の打てる場所が増えます。${squares} に打てるようになります。`,
  frontier: (squares) => `壁を作ってしまいます。${squares} が空きマスに接します。`,
  stable: (squares) => `相手に確定石を与えます（${squares}）。`,
  "missed-stable": (squares) => `取れたはずの確定石を逃します（${squares}）。`,
};

export const coach: typeof English.coach = {
  causes: {
    "wipe-out": "全滅",
    corner: "隅",
    parity: "偶数理論",
    access: "打てないマス",
    mobility: "手数の減少",
    freedom: "相手の手数",
    frontier: "壁",
    stable: "確定石を与える",
    "missed-stable": "確定石を逃す",
    other: "理由不明",
  },
  reason: (code, squares, english) => REASONS[code]?.(squares.join("、")) ?? english,
  refutation: "咎め方",
  refutationBack: "咎め方を1手戻る",
  refutationNext: "咎め方を1手進む",

  level: (loss, isBetter, tournament) =>
    `1局あたりの損は${isBetter ? `${loss}石未満` : `約${loss}石`}です。大会の選手は約${tournament}石です。`,
  playedLike: (level, isTop) => `レベル${level}${isTop ? "以上" : "相当"}の打ち方でした。`,

  player: "対局者",
  preparing: "次の問題を用意しています",
  notSaved: "このブラウザーには練習の記録を保存できません。",
  due: (due) => `復習 ${due}問`,
  progress: (learned, waiting, due) => `習得 ${learned} · 復習待ち ${waiting}${due > 0 ? ` · 今すぐ ${due}` : ""}`,

  endgames: {
    title: "終盤",
    length: "長さ",
    empties: (empties) => `${empties}マス空き`,
    task: (side) => `${side}番です。勝ち切ってください。`,
    thrown: (move, loss, better) =>
      `${move} は勝ちを逃し、${loss > 0 ? `${loss}石負け` : "引き分け"}です。${better} なら勝ちでした。`,
    solved: "勝ち切りました。",
  },

  mistakes: {
    title: "悪手",
    reason: "理由",
    all: "すべての理由",
    none: "悪手はまだありません。対局を検討すると、ここに集まります。",
    task: (side, played) => `${side}はここで ${played} と打ちました。もっと良い手は？`,
    wrong: (move, loss, better) => `${move} は${loss}石の損です。${better} が優ります。`,
    solved: "正解です。",
  },

  openings: {
    title: "定石",
    repertoire: "レパートリー",
    named: "名前のある定石",
    missed: "前に間違えた手",
    task: (title, side) => `${title}: ${side}番です。`,
    left: (move, right) => `${move} はレパートリーにありません。${right.join(" か ")} に打ちましょう。`,
    done: (faults) => `この進行はここまでです。${faults > 0 ? `間違いは${faults}手でした。` : "全問正解です。"}`,
  },

  explorer: {
    collecting: "棋譜を読み込んでいます…",
    badDate: "日付は 2024、2024-03、2024-03-31 の形で、古いほうを先に入力してください。",
    reached: (games, listed) =>
      `この局面になった対局は${games.toLocaleString("ja")}局です。${games > listed ? `最後の${listed}局を表示します。` : ""}`,
    played: (move, games, x, draws, o) => `${move}: ${games}局、黒勝ち${x}、引き分け${draws}、白勝ち${o}`,
  },
};

export const coachPage: typeof English.coachPage = {
  practice: "練習",
  why: "理由",
  tryAgain: "もう一度",
  studyIt: "検討する",
  next: "次へ",
  explorer: "棋譜検索",
  exploreIn: "検索する棋譜",
  openedFiles: "開いたファイル",
  player: "対局者",
  playersColour: "その対局者の色",
  eitherColour: "黒白どちらも",
  asBlack: "黒番",
  asWhite: "白番",
  since: "開始日",
  until: "終了日",
  diagram: "印刷用の棋譜図",
  fromMove: "最初の手",
  toMove: "最後の手",
  saveDiagram: "図を保存",
};
