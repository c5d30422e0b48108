// What is kept in localStorage, which is written before the page can close: the journal of
// actions on their way to the database, the settings, and the last wish for a new puzzle.
// Where it is barred or full, it is skipped.

// Pages that know no rules write under the second, and must not take up what is under the first.
const PREFIXES = ["pending ", "unsaved "];
const DEFAULT_SETTINGS = { tidiesMarks: true, fillsMarks: false, showsClashes: true, showsTimer: true, showsEureka: false };

/** Returns what `use` returns, or `otherwise` if the browser refuses it. */
export function ifAllowed(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

// A key for each entry, so that no tab rewrites what another has added.
const keyOf = ({ tab, number }, prefix = PREFIXES[0]) => `${prefix}${tab} ${number}`;

export const journal = {
  add: (entry) => ifAllowed(() => localStorage.setItem(keyOf(entry), JSON.stringify(entry))),
  remove: (entry) => ifAllowed(() => PREFIXES.forEach((prefix) => localStorage.removeItem(keyOf(entry, prefix)))),
  entries() {
    const stored = ifAllowed(() => Object.entries(localStorage), []);
    return stored.filter(([key]) => PREFIXES.some((prefix) => key.startsWith(prefix))).map(([, text]) => JSON.parse(text));
  },
};

export const loadSettings = () => ({ ...DEFAULT_SETTINGS, ...ifAllowed(() => JSON.parse(localStorage.settings)) });
export const saveSettings = (settings) => ifAllowed(() => (localStorage.settings = JSON.stringify(settings)));

export const loadWish = () => ({ ...ifAllowed(() => JSON.parse(localStorage.wish)) });
export const saveWish = (wish) => ifAllowed(() => (localStorage.wish = JSON.stringify(wish)));
