// Returns axe's serious findings. A large board has thousands of pencil marks, and the contrast of each
// takes long to work out, so a cell's marks are left out if an earlier cell looks just the same.
async () => {
  const seen = new Set();
  const exclude = [...document.querySelectorAll("#grid .marks")].filter((marks) => {
    const { color, background, opacity } = getComputedStyle(marks.parentElement);
    const look = [marks.parentElement.className, color, background, opacity, marks.outerHTML].join();
    const isRepeat = seen.has(look);
    seen.add(look);
    return isRepeat;
  });
  const { violations } = await axe.run({ exclude }, { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => [id, nodes[0].html]);
}
