// Returns what is too narrow, what runs off the screen, and what a person would see overlap.
() => {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const root = dialog ?? document.body;
  const parts = "button:not(.handle, #note *, #step *), input, textarea, h1, h2, #board, #note, #step, #technique-text, .figure, .status";
  const shown = [...root.querySelectorAll(parts)].filter((part) => part.checkVisibility());
  const name = (part) => part.id || part.textContent.trim() || part.className;
  const faults = [document.documentElement, root, ...root.querySelectorAll("button, #note > div")]
    .filter((part) => part.scrollWidth > part.clientWidth + 1)
    .map((part) => `${name(part)} is too narrow`);
  for (const [index, one] of shown.entries()) {
    const a = one.getBoundingClientRect();
    if (a.left < 0 || a.right > innerWidth + 1) faults.push(`${name(one)} runs off the side`);
    if (dialog && (a.top < 0 || a.bottom > innerHeight + 1)) faults.push(`${name(one)} is out of sight`);
    for (const other of shown.slice(index + 1)) {
      const b = other.getBoundingClientRect();
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) faults.push(`${name(one)} overlaps ${name(other)}`);
    }
  }
  return faults;
}
