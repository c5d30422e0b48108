// A puzzle as a link to the app. It is in the fragment, which a browser sends to no server.
//
// After "#open=" comes the puzzle's JSON, compressed as zlib does and written in base64url. zlib has
// a checksum, so a link that was cut or changed on its way never opens as another puzzle.
// The engine reads it, like any other text (puzzle/formats/own_links.py).

import { givensOf } from "./board.js";

const OPENING = "#open=";

const piped = (content, stream) => new Response(new Blob([content]).stream().pipeThrough(stream));

/** Returns the puzzle without the player's work, as the JSON that the engine reads. */
export function cluesAsJson(board) {
  const sukaku = board.clueMarks && { marks: board.clueMarks, marks_are_clues: true };
  return JSON.stringify({ givens: givensOf(board), box: board.box, symbols: board.symbols, rules: board.rules ?? null, ...sukaku });
}

/** Returns the link that opens the board's puzzle in the app at `address`. */
export async function linkTo(board, address) {
  const bytes = new Uint8Array(await piped(cluesAsJson(board), new CompressionStream("deflate")).arrayBuffer());
  return address + OPENING + btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Whether an address's fragment is that of such a link. */
export const holdsPuzzle = (fragment) => fragment.startsWith(OPENING);
