// A puzzle as a link to the app. It is in the fragment, which a browser sends to no server.
//
// After "#open=" comes the puzzle's JSON, compressed as zlib does and written in base64url. zlib has
// a checksum, so a link that was cut or changed on its way never opens as another puzzle.

import { givensOf } from "./board.js";

const OPENING = "#open=";
const LONGEST_LINK = 20_000; // in characters. A 16x16 killer's has about a tenth of that.
const DAMAGED = "This link is damaged, or was cut short. Ask for it again. Your games are kept.";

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

/** Whether the text starts as such a link does, or as its fragment. */
export const startsLikeLink = (text) => new RegExp(`^\\s*(https?://\\S*)?${OPENING}`).test(text);

/** Returns the JSON of the link's puzzle. Rejects with a sentence if the link is damaged. */
export async function puzzleInLink(link) {
  if (link.length > LONGEST_LINK) throw new Error(DAMAGED);
  const [code] = link.split(OPENING)[1].match(/^[\w-]*/); // A message may go on after the link.
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
    const puzzle = await piped(bytes, new DecompressionStream("deflate")).json();
    if (typeof puzzle.givens === "string") return JSON.stringify(puzzle);
  } catch {
    // Whichever step has failed, the reader can do the same about it.
  }
  throw new Error(DAMAGED);
}
