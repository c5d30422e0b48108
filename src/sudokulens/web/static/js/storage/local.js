// What is kept in localStorage, which is written before the page can close: the journal of
// actions on their way to the database, and the settings. Where it is barred or full, it is skipped.

const PREFIX = "unsaved ";
const DEFAULT_SETTINGS = { tidiesMarks: true, fillsMarks: false, showsClashes: true, showsTimer: true };

/** Returns what `use` returns, or `otherwise` if the browser refuses it. */
export function ifAllowed(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

// A key for each entry, so that no tab rewrites what another has added.
const keyOf = ({ tab, number }) => `${PREFIX}${tab} ${number}`;

export const journal = {
  add: (entry) => ifAllowed(() => localStorage.setItem(keyOf(entry), JSON.stringify(entry))),
  remove: (entry) => ifAllowed(() => localStorage.removeItem(keyOf(entry))),
  entries() {
    const stored = ifAllowed(() => Object.entries(localStorage), []);
    return stored.filter(([key]) => key.startsWith(PREFIX)).map(([, text]) => JSON.parse(text));
  },
};

export const loadSettings = () => ({ ...DEFAULT_SETTINGS, ...ifAllowed(() => JSON.parse(localStorage.settings)) });
export const saveSettings = (settings) => ifAllowed(() => (localStorage.settings = JSON.stringify(settings)));
