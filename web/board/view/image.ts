/** The board as a picture, for saving. */

import { layOut } from "../orientation";
import { say } from "../phrases";
import { count, squareName, width } from "../position";
import { isOver, state } from "../state";
import { standing } from "../words";

const [SIZE, MARGIN, CAPTION] = [960, 56, 44];
const INK = { X: "#16181b", O: "#f7f6f2" };

type Pen = CanvasRenderingContext2D;

function circle(pen: Pen, x: number, y: number, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function drawPiece(pen: Pen, cell: "X" | "O", x: number, y: number, step: number): void {
  pen.save();
  Object.assign(pen, { fillStyle: INK[cell], strokeStyle: INK[cell], lineWidth: step * 0.1, lineCap: "round" });
  Object.assign(pen, { shadowColor: "#0007", shadowBlur: 8, shadowOffsetY: 4 });
  const arm = step * 0.23;
  if (state.game.kind === "othello") {
    circle(pen, x, y, step * 0.42);
    pen.fill();
  } else if (cell === "O") {
    circle(pen, x, y, step * 0.26);
    pen.stroke();
  } else {
    pen.stroke(new Path2D(`M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`));
  }
  pen.restore();
}

export function boardImage(): Promise<Blob> {
  const canvas = new OffscreenCanvas(SIZE + 2 * MARGIN, SIZE + 2 * MARGIN + CAPTION);
  const pen = canvas.getContext("2d") as unknown as Pen;
  const { node } = state;
  const step = SIZE / width(node);
  const middle = (place: number) => MARGIN + (place + 0.5) * step;
  const write = (text: string, x: number, y: number) => {
    pen.fillStyle = "#c9d2cb";
    pen.fillText(text, x, y);
  };
  Object.assign(pen, {
    fillStyle: "#18211d",
    font: "500 28px Inter, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
  });
  pen.fillRect(0, 0, canvas.width, canvas.height);

  const { rows, top, left } = layOut(node, state.preferences.orientation);
  rows.flat().forEach((index, seat) => {
    const [column, row] = [seat % width(node), Math.floor(seat / width(node))];
    const [cell, name] = [node.cells[index], squareName(node, index)];
    const [x, y] = [middle(column), middle(row)];
    pen.fillStyle = "#27805a";
    pen.fillRect(x - step / 2 + 1, y - step / 2 + 1, step - 2, step - 2);
    if (row === 0) write(top[column] ?? "", x, MARGIN / 2);
    if (column === 0) write(left[row] ?? "", MARGIN / 2, y);
    if (cell === "X" || cell === "O") drawPiece(pen, cell, x, y, step);
    if (name === node.move && state.game.kind === "othello") {
      pen.fillStyle = "#f0553d";
      circle(pen, x, y, step * 0.08);
      pen.fill();
    }
  });
  const isCounted = state.game.kind === "othello" && !isOver();
  const counts = isCounted ? `${say.share.counts(count(node, "x"), count(node, "o"))} ` : "";
  write(counts + standing(), canvas.width / 2, canvas.height - (MARGIN + CAPTION) / 2);
  return canvas.convertToBlob();
}
